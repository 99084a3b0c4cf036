"""One module for each kind of file. Each turns a sheet of shapes into that kind."""
