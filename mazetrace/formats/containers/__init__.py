"""Files that hold a maze inside a general format. Each is opened with that format's own parser."""
