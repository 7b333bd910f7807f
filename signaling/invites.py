"""An offer, or its answer, as one short text that people pass through a chat.

The text is a marker and then base64. The compressed stream inside knows where it ends and has a
checksum, so whatever a chat program adds round it, or between its lines, can be thrown away.
"""

import base64
import re
import zlib
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

Kind = Literal["invite", "reply"]

MAX_TEXT = 16 * 1024

_MARKERS: dict[Kind, str] = {"invite": "FPSCHESS-INVITE:", "reply": "FPSCHESS-REPLY:"}
_MAX_BYTES = 16 * 1024
_NOT_BASE64 = re.compile(r"&(?:gt|quot|nbsp);|[^A-Za-z0-9+/]")
# What nearly every description holds, so that it need not be sent. Part of the format: never change it.
_DICTIONARY = (
    rb'{"protocol":1,"version":"0.1.0","code":"","id":"","sdp":"v=0\r\no=- IN IP4 0.0.0.0\r\ns=-\r\nt=0 0\r\n'
    rb"a=group:BUNDLE 0\r\na=msid-semantic:WMS *\r\nm=application UDP/DTLS/SCTP webrtc-datachannel\r\n"
    rb"c=IN IP4 192.168.\r\na=mid:0\r\na=sctp-port:5000\r\na=max-message-size:262144\r\na=candidate: 1 udp "
    rb"2130706431 typ host\r\na=candidate: 1 udp 1694498815 typ srflx raddr 1 udp 16777215 typ relay raddr "
    rb"rport \r\na=end-of-candidates\r\na=ice-ufrag:\r\na=ice-pwd:\r\na=fingerprint:sha-256 \r\n"
    rb'a=setup:active\r\na=setup:actpass\r\n"}'
)


class InviteError(ValueError):
    """The text is not the invite, or the reply, that was expected. The message says why."""


class IncompleteError(InviteError):
    """More lines may complete it."""


class Letter(Struct, frozen=True):
    protocol: int
    version: Annotated[str, Meta(max_length=40)]
    code: Annotated[str, Meta(max_length=40)]
    id: Annotated[str, Meta(max_length=40)]
    """Ties a reply to its invite."""
    sdp: str
    locked: bool = False


def write_letter(kind: Kind, letter: Letter) -> str:
    packer = zlib.compressobj(9, zdict=_DICTIONARY)
    packed = packer.compress(msgspec.json.encode(letter)) + packer.flush()
    return _MARKERS[kind] + base64.b64encode(packed + bytes(-len(packed) % 3)).decode()


def has_marker(text: str) -> bool:
    return any(_body(text, kind) is not None for kind in _MARKERS)


def read_letter(kind: Kind, text: str) -> Letter:
    if len(text) > MAX_TEXT:
        raise InviteError(f"That is too long for an FPS Chess {kind}.")
    body = _body(text, kind)
    if body is None:
        other = "reply" if kind == "invite" else "invite"
        if has_marker(text):
            raise InviteError(
                f"That is the {other}, which is for the other player. Paste the {kind} that they sent you."
            )
        raise InviteError(f"That is no FPS Chess {kind}. One begins with {_MARKERS[kind]}")
    unpacker = zlib.decompressobj(zdict=_DICTIONARY)
    try:
        data = unpacker.decompress(base64.b64decode(body[: len(body) // 4 * 4]), _MAX_BYTES)
        if unpacker.eof or len(data) == _MAX_BYTES:
            return msgspec.json.decode(data, type=Letter)
    except (zlib.error, ValueError, RecursionError):
        raise InviteError(f"That {kind} was damaged on its way. Have it sent again.") from None
    raise IncompleteError(f"That {kind} is cut short or damaged. Copy all of it.")


def _body(text: str, kind: Kind) -> str | None:
    """Of the last one in the text: a copied chat may hold older ones."""
    _, marker, body = _NOT_BASE64.sub("", text).rpartition(_NOT_BASE64.sub("", _MARKERS[kind]))
    return body if marker else None
