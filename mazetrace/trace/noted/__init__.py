"""The `noted` kind of trace, whose steps are told by notes. ../notes.py lists them."""
