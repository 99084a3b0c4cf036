"""The solver service, and the searches that it runs."""
