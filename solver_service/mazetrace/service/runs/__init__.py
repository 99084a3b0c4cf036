"""The runs that the service holds, and their playheads."""
