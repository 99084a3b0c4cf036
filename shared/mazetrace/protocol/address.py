"""The address to tell others."""

import socket

# Interfaces that lead to containers or virtual machines, and not to the classroom.
_INNER_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "utun", "vEthernet")


def reachable_host(listening_on: str) -> str:
    """Listening everywhere is no address, so find one that others on the network can use."""
    if listening_on not in ("0.0.0.0", "[::]"):
        return listening_on
    import psutil

    states = psutil.net_if_stats()
    for name, addresses in psutil.net_if_addrs().items():
        if name in states and states[name].isup and not name.startswith(_INNER_INTERFACES):
            for each in addresses:
                if each.family == socket.AF_INET and not each.address.startswith(
                    ("127.", "169.254.")
                ):
                    return str(each.address)
    return socket.gethostname()
