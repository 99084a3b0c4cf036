"""A search's steps, and what can be seen at each of them."""
