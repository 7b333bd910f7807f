"""The little that the game reads or changes in a session description."""

import hashlib
import ipaddress
import re

from netcode.link import PeerError

MAX_CANDIDATES = 16

_CANDIDATE = re.compile(
    r"a=candidate:\S+ 1 udp [0-9]+ (\S+) ([0-9]{1,5}) typ (host|srflx|relay)\b", re.IGNORECASE
)


def trimmed(sdp: str) -> str:
    """Ours, without the spare fingerprints, which would make an invite half as long again."""
    return re.sub(r"a=fingerprint:sha-(384|512) \S+\r\n", "", sdp)


def vetted(sdp: str, is_patient: bool) -> str:
    """The peer's, with only a few plain addresses left for us to send to.

    A name would be looked up, by multicast if it ends in .local. With `is_patient` the list is left
    open, so that ICE never gives up on a peer who has yet to be handed our answer.
    """
    lines = sdp.splitlines()
    if [line[:14] for line in lines if line.startswith("m=")] != ["m=application "]:
        raise PeerError("an SDP that describes something other than data channels")
    kept, candidates = [], 0
    for line in lines:
        if line.startswith("a=candidate"):
            if candidates == MAX_CANDIDATES or not _is_plain(line):
                continue
            candidates += 1
        if not (is_patient and line.startswith("a=end-of-candidates")):
            kept.append(line)
    return "\r\n".join([*kept, ""])


def _is_plain(candidate: str) -> bool:
    found = _CANDIDATE.match(candidate)
    try:
        address = ipaddress.ip_address(found[1] if found else "")
    except ValueError:
        return False
    is_everyone = address.is_multicast or address.is_unspecified or str(address) == "255.255.255.255"
    return bool(found and 0 < int(found[2]) < 65536 and not is_everyone)


def binding(one: str, other: str) -> str:
    """The same at both ends of a link, and different on each leg if anyone stands between them."""
    fingerprints = sorted(
        {
            line.strip()
            for sdp in (one, other)
            for line in sdp.splitlines()
            if line.startswith("a=fingerprint")
        }
    )
    return hashlib.sha256("\n".join(fingerprints).encode()).hexdigest()
