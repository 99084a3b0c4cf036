"""One module a command. Each has `run(args, service)`, which returns the exit status."""
