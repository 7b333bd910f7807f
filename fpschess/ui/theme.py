"""The one palette and type scale of the interface."""

from fpschess.render.flat.canvas import Style
from fpschess.render.scene import Rgba
from fpschess.store.settings import CrosshairColor


def _hex(code: str, opacity: float = 1.0) -> Rgba:
    red, green, blue = (byte / 255 for byte in bytes.fromhex(code))
    return red, green, blue, opacity


def faded(color: Rgba, share: float) -> Rgba:
    return color[0], color[1], color[2], color[3] * max(0.0, min(1.0, share))


TEXT = _hex("f3eee3")
QUIET = _hex("a9adba")
DISABLED = _hex("676b78")
INK = _hex("17140f")
GOLD = _hex("e5b95c")
GOLD_BRIGHT = _hex("f6d488")
GOLD_DEEP = _hex("c4983e")
GOOD = _hex("6fd39b")
BAD = _hex("ff7666")
ARROW = _hex("ee3a24")
CRIMSON = _hex("b3122b")
RING = _hex("cf8cff")
PANEL = _hex("12141c")
GLASS = _hex("0c0e14", 0.7)
WELL = _hex("07080c", 0.6)
RAISED = _hex("ffffff", 0.08)
RAISED_HOVER = _hex("ffffff", 0.16)
RAISED_PRESSED = _hex("ffffff", 0.04)
HAIRLINE = _hex("ffffff", 0.1)
SHADE = _hex("04050a", 0.55)
LESSON = _hex("10261d")
CURSOR = _hex("4fe3ff")
PAST = _hex("6fa8ff")
LIGHT_SQUARE, DARK_SQUARE = _hex("e9d9b6"), _hex("ad8158")
PLATE = _hex("b39b78")
WHITE_PIECE, BLACK_PIECE = _hex("fffdf7"), _hex("35343c")
PENS = _hex("35b552"), _hex("e8452f"), _hex("3c8bff"), _hex("ffc21f")
"""For drawing on the board: plain, with Ctrl, with Alt, and with both."""

CROSSHAIR_COLORS: dict[CrosshairColor, Rgba] = {
    "white": _hex("ffffff"),
    "green": _hex("3dff5e"),
    "cyan": _hex("2ef2ff"),
    "yellow": _hex("ffe92e"),
    "pink": _hex("ff5ce1"),
    "red": _hex("ff3b30"),
}

HUGE = Style(72, "black")
TITLE = Style(32, "black")
HEADING = Style(22, "bold")
STRONG = Style(18, "bold")
BODY = Style(18)
SMALL = Style(15)
CAPTION = Style(13, "bold")

RADIUS = 8
ROW = 44
PAD = 24

AVATARS = (
    ("pawn", _hex("3f9b6e")),
    ("knight", _hex("c9733a")),
    ("bishop", _hex("8a62c9")),
    ("rook", _hex("3f7fc4")),
    ("queen", _hex("c94f82")),
    ("king", _hex("b08d2a")),
    ("star", _hex("2f9ba6")),
    ("bolt", _hex("c9483f")),
)
