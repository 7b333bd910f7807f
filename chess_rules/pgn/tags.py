"""Reads one game's tag section."""

import re
from typing import NamedTuple

_TAG = r"""
    \[[ \t]*(?P<name>[^\s"“„'\[\]%][^"“„'\[\]\n]{0,60}+)["“„”'‘«]
    (?P<value>
        (?:\\.|[^"\\\n]|\n(?![\[\n])){0,2000}+  # standard, or wrapped by a mail program
      | [^\n]{0,300}? )  # with bare quotes inside
    ["”“'’»][ \t]*\]
"""
TAG_START = rf"""(?!\[\w+=){_TAG} | ^[ \t]*\[[A-Za-z_]++(?:[ \t]*" | [ \t:=][^\n]{{0,300}}+\n[ \t]*\[\w)"""
"""A whole tag, or a broken one that its quote or the next line gives away. A forum's `[url="…"]` is none."""
COMMENT = r"""\{(?P<comment>(?:[^}\n]++|\n(?!\[Event\ "|\n\[\w+\ "))*+)(?P<closed>\})?"""
"""One that is never closed ends where the next game begins."""
LINE_COMMENT = r"(?:;|^%|^--\ $|^```\w*$)[^\n]*"
"""Also the mark before a mail's signature, and a chat's fence."""

_NEXT = re.compile(
    rf"""
    (?P<space>[\s,]*+)
    (?: {_TAG}
      | \[(?P<broken>[A-Za-z_]++)(?![0-9-])[ \t:=]*"?(?P<rest>[^"\]\n]*+)"?[ \t]*\]?
      | \{{[^{{}}]*\}} | {LINE_COMMENT} )
    """,
    re.VERBOSE | re.MULTILINE,
)
_DECISIVE = ("White", "Black", "Result", "FEN", "Variant")


class Section(NamedTuple):
    tags: dict[str, str]
    end: int
    clash: str | None = None
    """The name of a tag that counts, and that is there twice with different values."""


def read_tags(text: str, start: int) -> Section:
    """A name that comes again after an empty line starts the next game, and so does a section's first.

    An empty line alone does not: ChessBase writes one after `Event`, and some editors after every line.
    """
    earlier: dict[str, str] = {}
    latest: dict[str, str] = {}
    clash, gap, position = None, start, start
    while found := _NEXT.match(text, position):
        if found["space"].count("\n") > 1:
            earlier |= latest
            latest, gap = {}, position
        if name := _plain(found["name"] or found["broken"] or ""):
            value = re.sub(r'\\(["\\])', r"\1", found["value"] or found["rest"] or "")
            if name in earlier:
                return Section(earlier, gap, clash)
            if name in latest and name in ("Event", next(iter(latest))):
                break
            if name in _DECISIVE and latest.get(name, value) != value:
                clash = name
            latest[name] = value
        position = found.end()
    return Section(earlier | latest, position, clash)


def _plain(name: str) -> str:
    name = name.strip(" \t\u00a0:=")
    return "FEN" if name.upper() == "FEN" else name.capitalize()
