"""Compresses the long messages of one direction of one link.

Each is compressed against the longest before it, which both ends know. So an arena's shapes, most of a
duel's set-up, cross a link once, and nothing here needs to know what they are.
"""

import zlib

from netcode.link import PeerError

MAX_UNPACKED_BYTES = 256 * 1024


class Packing:
    def __init__(self) -> None:
        self._longest = b""

    def pack(self, message: bytes) -> bytes:
        packer = zlib.compressobj(zdict=self._longest)
        self._remember(message)
        return packer.compress(message) + packer.flush()

    def unpack(self, data: bytes) -> bytes:
        unpacker = zlib.decompressobj(zdict=self._longest)
        try:
            message = unpacker.decompress(data, MAX_UNPACKED_BYTES)
        except zlib.error:
            raise PeerError("a packed message that is damaged") from None
        if not unpacker.eof:
            raise PeerError("a packed message that is cut short or too long")
        self._remember(message)
        return message

    def _remember(self, message: bytes) -> None:
        self._longest = max(self._longest, message, key=len)
