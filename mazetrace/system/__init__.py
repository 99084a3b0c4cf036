"""The machine and the interpreter: files, compiling, processes. Nothing here knows of mazes."""
