"""Fits the names of a team or a pairing into one line, so that none of them is lost off its end."""

import re

from fpschess.match.text import AND
from fpschess.render.flat.canvas import Canvas, Style

AGAINST = " – "

_JOINTS = re.compile(f"({AND}|{AGAINST}|: )")  # a knockout's pairing follows its round and a colon


def fitted(canvas: Canvas, line: str, style: Style, width: float) -> str:
    """The names share the room equally, and what a short one leaves goes to the others."""
    if canvas.width(line, style) <= width:
        return line
    parts = _JOINTS.split(line)
    left = width - sum(canvas.width(joint, style) for joint in parts[1::2])
    shortest_first = sorted(range(0, len(parts), 2), key=lambda at: canvas.width(parts[at], style))
    for done, at in enumerate(shortest_first):
        parts[at] = canvas.shortened(parts[at], style, left / (len(shortest_first) - done))
        left -= canvas.width(parts[at], style)
    return "".join(parts)
