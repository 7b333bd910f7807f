"""Reads the text that people bring, whatever saved it."""

import math

# Latin-1 takes any bytes, so a name in some other code page costs that name, and never the file.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]


def decoded(data: bytes) -> str:
    """As text whose lines end in a line feed, with no byte order marks and no zeros."""
    from charset_normalizer import from_bytes  # a start with no file to read should not wait for it

    # The library rates an encoding by how much its text looks like prose, which moves and nicknames do not:
    # it takes "1. ♘f3 ♘f6" for Chinese. Shown a single byte, it goes by what decodes the whole.
    best = from_bytes(data, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=_ENCODINGS).best()
    text = str(best).replace("\ufeff", "").replace("\0", "").rstrip("\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
