"""The solver service, which runs searches for clients and keeps their library."""
