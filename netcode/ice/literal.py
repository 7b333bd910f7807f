"""Finds the JSON, or the JavaScript literal, in a pasted text."""

import re
from collections.abc import Iterable
from functools import partial

from netcode.ice.servers import SHAPE, IceConfigError

_PLAIN_QUOTES = str.maketrans("“”‘’\u00a0", "\"\"'' ")
_HTTP_HEADERS = re.compile(r"(?:\s*HTTP/[0-9.]+ .*(?:\n[\w-]+:.*)*+)*+")
_POLICY = re.compile(r"ice_?transport", re.IGNORECASE)
_START = re.compile(r"(?mi)^\s*[\"']?(?:ice_?servers|ice_?transport_?policy|urls?|username)[\"']?\s*:|[\[{]")


def literal_in(text: str) -> object:
    """What stands round it is left out: `const config =`, a chat's backquotes, the headers of `curl -i`."""
    headers = _HTTP_HEADERS.match(text)
    start = _START.search(text, headers.end() if headers else 0)
    if start is None:
        raise IceConfigError(f"it should look like {SHAPE}")
    padding = re.sub(r"[^\n]", " ", text[: start.start()])  # so that lines and columns stay true
    if start[0] not in "[{":
        return _parsed("{" + padding + text[start.start() :].rstrip("`; \r\n") + "\n}")
    end = max(text.rfind("}"), text.rfind("]")) + 1 or len(text)
    if _POLICY.search(text, end) or _POLICY.search(text, 0, start.start()):
        raise IceConfigError("its iceTransportPolicy stands outside the braces")
    return _parsed(padding + text[start.start() : end])


def _parsed(literal: str) -> object:
    import json5  # here, because most games never need it

    complaint, clashes = "", list[str]()
    for spelling in (literal, literal.translate(_PLAIN_QUOTES)):
        try:
            value = json5.loads(spelling, object_pairs_hook=partial(_object, clashes))
        except (ValueError, RecursionError) as error:
            complaint = str(error)
            continue
        if clashes:
            raise IceConfigError("it gives one key two values between the same braces")
        return value
    if "end of input" in complaint:
        raise IceConfigError("it ends before its brackets close, so a part of it is missing")
    place = re.search(r":(\d+) .* column (\d+)$", complaint)
    raise IceConfigError("it is not valid JSON" + (f" (line {place[1]}, column {place[2]})" if place else ""))


def _object(clashes: list[str], pairs: Iterable[tuple[str, object]]) -> dict[str, object]:
    """Notes each key that comes with a second value, of which JSON would keep the last in silence."""
    fields: dict[str, object] = {}
    clashes += [key for key, value in pairs if fields.setdefault(key, value) != value]
    return fields
