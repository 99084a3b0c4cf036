"""Each dialog has a file here."""
