"""What `mazetrace check` finds beside the judge, and how it prints it."""
