"""What to do about each step of a join that can fail, on each operating system."""

import sys

from signaling.greeting import Cause

STEPS: dict[Cause, str] = {
    "name": "Name",
    "code": "Name",
    "nobody": "TCP port",
    "silent": "TCP port",
    "stranger": "TCP port",
    "version": "Version",
    "udp": "UDP",
    "route": "UDP",
    "turn": "TURN",
}

# A firewall goes by the name of the program that it sees.
_PROGRAM = "FPS Chess" if getattr(sys, "frozen", False) else "Python"
_LAUNCHER = "FPS Chess" if getattr(sys, "frozen", False) else "your terminal"

_FIREWALLS = {
    "win32": (
        f"On Windows: in Windows Security, under Firewall, allow {_PROGRAM} on "
        "private networks, and mark this network as private."
    ),
    "darwin": (
        f"On macOS: in System Settings, allow {_PROGRAM} under Network, Firewall, "
        f"and allow {_LAUNCHER} under Privacy, Local Network."
    ),
    "linux": "On Linux: let the other computer in, for example with `sudo ufw allow from ITS_ADDRESS`.",
}
_PROMPTS = {
    "win32": f"Windows may ask whether {_PROGRAM} may use the network. Allow it, or nobody can join.",
    "darwin": (
        "macOS may ask about incoming connections and the local network. Allow both, or nobody can join."
    ),
    "linux": "If this computer has a firewall, it must let in TCP port {port} and UDP, or nobody can join.",
}
_ISOLATION = (
    "Guest Wi-Fi, as in hotels and schools, often keeps its devices apart: use a phone's hotspot instead."
)


def remedy(cause: Cause, platform: str = sys.platform) -> str:
    """What there is to add to the failure's own message."""
    firewall = _FIREWALLS.get(platform, _FIREWALLS["linux"])
    return {"silent": f"{firewall}\n{_ISOLATION}", "udp": firewall, "code": _ISOLATION}.get(cause, "")


def first_hosting_warning(port: int, platform: str = sys.platform) -> str:
    return _PROMPTS.get(platform, _PROMPTS["linux"]).format(port=port)
