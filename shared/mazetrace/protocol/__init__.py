"""What the service and its clients say to each other. Nothing here does I/O.

docs/protocol.md describes it for those who write another client.
"""
