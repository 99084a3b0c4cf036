"""What the window knows and does, with no Qt in it."""
