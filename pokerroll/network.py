"""This computer's addresses on the local network, read from its interfaces. No packet is sent."""

from ipaddress import IPv4Address

import ifaddr

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "bridge", "tun", "utun", "wg")


def local_addresses() -> list[str]:
    """The one that a phone on the same wifi is likeliest to reach comes first."""
    found = [
        (adapter.nice_name.lower(), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    ranked = [
        (name.startswith(_VIRTUAL) or "virtual" in name, _rank(address), str(address))
        for name, address in found
        if not (address.is_loopback or address.is_link_local)
    ]
    return [address for *_, address in sorted(ranked)]


def _rank(address: IPv4Address) -> int:
    """Home routers hand out 192.168 most often, then 10."""
    return {192: 0, 10: 1}.get(address.packed[0], 2) if address.is_private else 3
