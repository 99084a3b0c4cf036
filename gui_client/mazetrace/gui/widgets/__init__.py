"""Thin widgets: they show the model, and pass on what the user does."""
