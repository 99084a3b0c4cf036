"""What the service does with each request. Nothing here opens a socket."""
