"""This computer's addresses on the local network, read from its interfaces. No packet is sent."""

from ipaddress import IPv4Address

import ifaddr

_VIRTUAL_ADAPTERS = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "bridge",
    "tun",
    "utun",
    "wg",
)


def local_addresses() -> list[str]:
    """Returns the IPv4 addresses, starting with the likeliest for a phone on the same wifi."""
    found = [
        (adapter.nice_name.lower(), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    ranked = [
        (name.startswith(_VIRTUAL_ADAPTERS) or "virtual" in name, _rank(address), str(address))
        for name, address in found
        if not (address.is_loopback or address.is_link_local)
    ]
    return [address for *_, address in sorted(ranked)]


def _rank(address: IPv4Address) -> int:
    """Returns a sort key. Home routers most often use 192.168.x.x, then 10.x.x.x."""
    return {192: 0, 10: 1}.get(address.packed[0], 2) if address.is_private else 3
