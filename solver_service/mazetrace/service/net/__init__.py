"""The service on the network: its sockets, its keys and its address."""
