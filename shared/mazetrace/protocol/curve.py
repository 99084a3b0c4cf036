"""CURVE keys, as 32 raw bytes."""

import hashlib

import zmq
from zmq.utils import z85


def public_key(secret_key: bytes) -> bytes:
    key: bytes = z85.decode(zmq.curve_public(z85.encode(secret_key)))
    return key


def client_secret_key(token: bytes) -> bytes:
    """A client's key pair follows from its token, so the token itself never crosses the wire."""
    return hashlib.sha256(b"mazetrace client key " + token).digest()
