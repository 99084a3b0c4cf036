"""The address at which other machines can reach a service on this one."""

import socket

# Interfaces that lead to containers or virtual machines, and not to the classroom.
_INNER_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "utun", "vEthernet")
_LOCAL_ADDRESSES = ("127.", "169.254.")


def reachable_host(listening_on: str) -> str:
    """The host to put in a link. For a service that listens everywhere, it is looked up."""
    if listening_on not in ("0.0.0.0", "[::]"):
        return listening_on
    import psutil

    states = psutil.net_if_stats()
    for name, addresses in psutil.net_if_addrs().items():
        if name in states and states[name].isup and not name.startswith(_INNER_INTERFACES):
            for each in addresses:
                if each.family == socket.AF_INET and not each.address.startswith(_LOCAL_ADDRESSES):
                    return str(each.address)
    return socket.gethostname()
