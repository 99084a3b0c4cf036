"""The service on the network: its sockets and its keys."""
