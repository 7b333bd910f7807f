"""Turns messages into frames and back, at one end of one link."""

from typing import Generic, Protocol, TypeVar, get_args

import msgspec
from msgspec import Struct

from fpschess.match import messages as m
from fpschess.match.protocol.features import ROOMS, may_send
from fpschess.match.protocol.packing import Packing
from netcode.link import Channel, Frame, PeerError

MAX_REQUEST_BYTES = 8 * 1024

_PACKED_FROM_BYTES = 1000  # under this, a message is one packet anyway

MessageT = TypeVar("MessageT")
ReadT = TypeVar("ReadT", covariant=True)
WrittenT = TypeVar("WrittenT", contravariant=True)


class _Typed(Struct):
    type: str


class Reader(Generic[MessageT]):
    """For one set of messages. Any other well-formed one is `Unknown`."""

    def __init__(self, messages: object) -> None:
        self._decoder: msgspec.json.Decoder[MessageT] = msgspec.json.Decoder(messages)
        self._tags = {each.__struct_config__.tag for each in get_args(messages)}

    def read(self, data: bytes) -> MessageT | m.Unknown:
        try:
            tag = msgspec.json.decode(data, type=_Typed).type
            return self._decoder.decode(data) if tag in self._tags else m.Unknown(tag)
        except (ValueError, RecursionError) as error:
            raise PeerError(f"a malformed message ({str(error)[:120]})") from None


REQUESTS = Reader[m.Request | m.Packed](m.Request | m.Packed)
ANNOUNCEMENTS = Reader[m.Announcement | m.Packed](m.Announcement | m.Packed)


def framed(message: m.Message) -> Frame:
    return Frame(Channel.STATE, msgspec.json.encode(message))


class End(Protocol[ReadT, WrittenT]):
    def read(self, data: bytes) -> ReadT | m.Unknown:
        """Raises PeerError."""

    def write(self, message: WrittenT) -> list[Frame]:
        """Nothing, if the peer would not understand it."""


class Wire(Generic[MessageT]):
    """To a peer that speaks of rooms, or has yet to say what it speaks."""

    def __init__(self, reader: Reader[MessageT | m.Packed], features: tuple[str, ...] = ()) -> None:
        """`features` are the peer's."""
        self._reader, self._features = reader, features
        self._inward, self._outward = Packing(), Packing()

    def read(self, data: bytes) -> MessageT | m.Unknown:
        message = self._reader.read(data)
        if isinstance(message, m.Packed):
            message = self._reader.read(self._inward.unpack(message.data))
        if isinstance(message, m.Packed):
            raise PeerError("a message that is packed twice")
        return message

    def write(self, message: m.Message) -> list[Frame]:
        if not may_send(message, self._features):
            return []
        frame = framed(message)
        if len(frame.data) < _PACKED_FROM_BYTES or ROOMS not in self._features:
            return [frame]
        return [framed(m.Packed(self._outward.pack(frame.data)))]
