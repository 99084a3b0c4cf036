"""The window: `mazetrace-gui`. Its state is in model/, which has no Qt; widgets/ shows it."""
