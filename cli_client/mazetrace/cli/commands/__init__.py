"""Each module is one command, with its `Options` and a `run` that returns the exit status.

Whatever loads numpy is imported inside the function that uses it. So `--help` answers at once,
and a private service starts before the slow imports do.
"""
