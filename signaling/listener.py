"""Opens the host's TCP port."""

import errno
import ipaddress
import socket
import sys

from signaling.addresses import DEFAULT_PORT
from signaling.interfaces import LOOPBACK, list_interfaces

_PORTS_TRIED = 20
# Windows reports a port that another program holds exclusively as "access denied".
_TAKEN = (errno.EADDRINUSE, errno.EACCES)


class ListenError(Exception):
    """The port could not be opened. The message says what to do about it."""


def listen(bind: str | None, port: int | None, preferred: int = DEFAULT_PORT) -> socket.socket:
    """On `port` or, if none was asked for, on the first free one from `preferred`."""
    ports = range(preferred, min(preferred + _PORTS_TRIED, 65536)) if port is None else [port]
    for candidate in ports:
        try:
            return _listen_on(bind, candidate)
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                raise ListenError(f"{bind} is not one of this computer's addresses.") from error
            if port is not None or error.errno not in _TAKEN:
                cause = "another program uses it" if error.errno == errno.EADDRINUSE else error.strerror
                raise ListenError(f"Cannot host on port {candidate}: {cause}. Try another --port.") from error
    raise ListenError(f"Ports {ports[0]} to {ports[-1]} are all in use. Choose another with --port.")


def _listen_on(bind: str | None, port: int) -> socket.socket:
    if bind is not None:
        family = socket.AF_INET6 if ipaddress.ip_address(bind).version == 6 else socket.AF_INET
        return socket.create_server((bind, port), family=family)
    if sys.platform != "linux":
        _refuse_if_shared(port)
    try:
        return socket.create_server(("::", port), family=socket.AF_INET6, dualstack_ipv6=True)
    except (OSError, ValueError) as error:
        if getattr(error, "errno", None) in _TAKEN:
            raise
        # There is no IPv6 here. Any other trouble shows again.
        return socket.create_server(("0.0.0.0", port))


def _refuse_if_shared(port: int) -> None:
    """Windows and macOS refuse a port only if another server has it on the very same address.

    Beside a server on 0.0.0.0, or on one of our addresses, we would listen and that one would get the guests.
    """
    for address in ("0.0.0.0", LOOPBACK, *(each.address for each in list_interfaces())):
        try:
            socket.create_server((address, port)).close()
        except OSError as error:
            if error.errno != errno.EADDRNOTAVAIL:  # Windows also lists adapters that are not connected
                raise
