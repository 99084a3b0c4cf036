"""A client's side of the protocol: the sockets, the requests, and a private service."""
