"""One file for each format of text or bytes."""
