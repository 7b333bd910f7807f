"""This machine's addresses, with the one that a friend most likely needs first."""

import ipaddress
import re
import sys
from collections.abc import Iterable
from typing import NamedTuple

import ifaddr

from signaling.addresses import is_loopback

LOOPBACK = "127.0.0.1"

_MAX_ICE_ADDRESSES = 6
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lxc|lxd|tun|tap|utun|wg|zt|ppp|bridge)"
    r"|virtual|vmware|vpn|tailscale|wireguard|zerotier",
    re.IGNORECASE,
)


class Interface(NamedTuple):
    address: str
    name: str


def list_interfaces() -> list[Interface]:
    """Every IPv4 address but loopback, the primary one first. Empty on a machine with no network."""
    found = [
        Interface(ip.ip, ip.nice_name)  # on Windows the only source of a name such as "Wi-Fi"
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not is_loopback(ip.ip)
    ]
    return ranked(found, _addresses_with_default_route())


def live_addresses() -> set[str]:
    """Those of adapters that are connected. One whose cable is out may still be listed with its address."""
    import psutil  # only a host that misses a player needs it

    is_up = {name: each.isup for name, each in psutil.net_if_stats().items()}
    adapters = psutil.net_if_addrs().items()
    return {
        each.address.partition("%")[0]
        for name, addresses in adapters
        if is_up.get(name, True)
        for each in addresses
    }


def nearest_first(addresses: Iterable[str]) -> list[str]:
    """Those on one of this machine's own networks, and then the rest."""
    networks = [
        ipaddress.IPv4Network((ip.ip, ip.network_prefix), strict=False)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    return sorted(addresses, key=lambda each: not any(ipaddress.ip_address(each) in net for net in networks))


def ranked(interfaces: list[Interface], routed: set[str]) -> list[Interface]:
    """A VPN may hold the default route, but a friend in the same room is not on it."""

    def rank(interface: Interface) -> tuple[bool, ...]:
        is_unconfigured = interface.address.startswith("169.254.")
        return is_unconfigured, bool(_VIRTUAL.search(interface.name)), interface.address not in routed

    return sorted(interfaces, key=rank)


def _addresses_with_default_route() -> set[str]:
    if sys.version_info >= (3, 15):  # netifaces has no wheel there
        return set()
    import netifaces

    try:
        _, adapter = netifaces.gateways()["default"][netifaces.AF_INET][:2]
        return {entry["addr"] for entry in netifaces.ifaddresses(adapter)[netifaces.AF_INET]}
    except (KeyError, OSError, ValueError):
        return set()


def shown_interfaces(bind: str | None) -> list[Interface]:
    """Where a host that listens on `bind`, or on everything, can be reached."""
    interfaces = list_interfaces()
    if bind is None:
        return interfaces or [Interface(LOOPBACK, "this computer")]
    named = [interface for interface in interfaces if interface.address == bind]
    return named or [Interface(bind, "this computer")]


def ice_addresses(used: str, bind: str | None) -> list[str]:
    """Where to gather candidates, given the local address that the HTTP request used."""
    if bind is not None or is_loopback(used):
        return [bind or used]
    return [used, *(interface.address for interface in list_interfaces() if interface.address != used)][
        :_MAX_ICE_ADDRESSES
    ]
