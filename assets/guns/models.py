"""The seven weapons, as a maker of fine chess sets would build them. `parts.py` gives the units."""

import functools
from collections import defaultdict

from assets.guns.parts import Finish, Lathed, Sawn, toothed
from assets.pieces import Detail
from assets.plates import strip
from assets.shapes import Mesh, joined

Part = Lathed | Sawn

# fmt: off
_GRIP = [(45, -25), (20, -95), (-5, -165), (-20, -215), (-115, -195), (-95, -120), (-55, -50), (-40, -25)]
_STOCK = [(10, 20), (-70, 0), (-130, -25), (-330, -35), (-340, -175), (-150, -100), (-90, -95), (10, -50)]


def _trigger(ahead: float, up: float, finish: Finish = "brass") -> tuple[Part, Part]:
    """With its guard, whose back end is at that place."""
    guard = [(-10, -48), (25, -70), (70, -66), (98, -38), (100, 10)]
    blade = [(28, 10), (34, -25), (58, -48), (52, 10)]
    return (
        Sawn(finish, strip([(ahead + x, up + y) for x, y in guard], 9), 22),
        Sawn("silver", [(ahead + x, up + y) for x, y in blade], 10),
    )


def _hammer(ahead: float, up: float, finish: Finish, right: float = 0) -> Part:
    outline = [(30, -20), (34, 30), (2, 34), (-42, 62), (-30, 26), (-12, -20)]
    return Sawn(finish, [(ahead + x, up + y) for x, y in outline], 14, right=right)


def _sight(ahead: float, up: float) -> Part:
    return Sawn("brass", [(ahead - 45, up - 5), (ahead - 5, up + 26), (ahead + 8, up - 5)], 8)


# The first part of each is its barrel.
_GUNS: dict[str, tuple[Part, ...]] = {
    # An ivory bulb with a fin, and a glowing stem between two brass collars.
    "blaster": (
        Lathed((
            "brass", (-105, 0), (-85, 20), (-55, 24),
            "ivory", (-20, 58), (50, 74), (150, 60), (230, 34),
            "brass", (250, 60), (268, 26),
            "charge", (360, 26),
            "brass", (376, 48), (392, 21),
            "charge", (480, 21),
            "brass", (550, 24), (600, 46),
            "charge", (580, 0),
        ), sides=10),
        Sawn("brass", [(190, 40), (60, 100), (-45, 118), (-5, 55)], 10),
        Sawn("walnut", _GRIP, 60, 14),
        *_trigger(25, -62),
    ),
    # A duelling pistol: stocked to the muzzle, with a pawn's head for a pommel.
    "pistol": (
        Lathed((
            "silver", (0, 0), (0, 31), (150, 29),
            "brass", (175, 29),
            "silver", (400, 22),
            "brass", (440, 32),
            "steel", (420, 0),
        ), up=12),
        Sawn("walnut", [
            (350, 4), (20, 12), (-45, 0), (-105, -50), (-140, -130), (-140, -175),
            (-65, -175), (-50, -115), (-10, -68), (70, -48), (335, -26),
        ], 62, 13),
        Lathed(("brass", (-225, 0), (-210, 38), (-175, 50), (-150, 0)), stands_at=-102),
        _hammer(-5, 35, "brass"),
        _sight(405, 36),
        *_trigger(0, -58),
    ),
    # Side by side, with bell mouths and two hammers.
    "shotgun": (
        *(Lathed((
            "steel", (110, 0), (110, 32), (380, 29),
            "brass", (410, 29),
            "steel", (620, 27),
            "brass", (675, 32), (720, 46),
            "steel", (680, 0),
        ), right=right) for right in (-31, 31)),
        Sawn("silver", [(135, 34), (60, 36), (-10, 16), (-10, -52), (135, -52)], 122, 20),
        Sawn("walnut", [(130, -5), (130, -58), (380, -52), (450, -10)], 104, 18),
        Sawn("walnut", _STOCK, 66, 16),
        *(_hammer(20, 30, "brass", right) for right in (-32, 32)),
        *_trigger(0, -52),
    ),
    # Long and plated, with a fluted cylinder and an ivory grip.
    "revolver": (
        Lathed((
            "silver", (180, 0), (180, 27), (560, 22),
            "brass", (565, 28), (600, 28),
            "steel", (585, 0),
        ), up=24),
        Sawn("steel", toothed(6, [(-0.27, 64), (0.27, 64), (0.5, 47)], up=-8), 135, 7, crosses_at=108),
        Sawn("silver", [
            (215, 62), (25, 66), (-15, 25), (-55, -30), (-30, -62), (30, -84), (190, -84), (225, -30),
        ], 38, 8),
        Lathed(("brass", (16, 0), (26, 34), (42, 50), (42, 0)), up=-8),
        Lathed(("brass", (210, 0), (210, 12), (430, 12), (450, 0)), up=-14, sides=6),
        Sawn("ivory", [(x - 22, y - 20) for x, y in _GRIP], 58, 14),
        _hammer(-12, 38, "steel"),
        _sight(565, 48),
        *_trigger(20, -82),
    ),
    # A bronze barrel on a wooden bed. Its mouth is a rook's battlement.
    "cannon": (
        Lathed((
            "brass", (-120, 0), (-100, 30), (-66, 20),
            "steel", (-48, 72), (0, 100),
            "brass", (18, 112), (40, 98),
            "steel", (240, 90),
            "brass", (260, 102), (282, 84),
            "steel", (500, 74),
            "brass", (545, 96), (609, 92),
            "steel", (620, 72), (612, 48),
            "ember", (610, 0),
        ), sides=10),
        Sawn("brass", toothed(6, [(-0.28, 92), (-0.24, 120), (0.24, 120), (0.28, 92)]), 56, crosses_at=578),
        Sawn("walnut", [
            (420, -50), (400, -115), (150, -135), (60, -260), (-30, -245), (10, -130), (-20, -60),
        ], 90, 18),
        Lathed(("brass", (85, 0), (85, 22), (116, 14), "ember", (140, 0)), sides=6, stands_at=90),
    ),
    # A finned barrel with a coronet for a muzzle, and a drum.
    "automatic rifle": (
        Lathed((
            "silver", (250, 0), (250, 24), (300, 44), (305, 22), (365, 42), (370, 21),
            (430, 40), (435, 20), (495, 38), (500, 19),
            "steel", (710, 16),
            "brass", (790, 36),
            "ember", (770, 0),
        )),
        Sawn("steel", [(270, 34), (40, 44), (-30, 30), (-50, -10), (-40, -45), (270, -40)], 74, 14),
        Lathed(("steel", (140, 0), (140, 38), "brass", (150, 112), (215, 112), (222, 0)), up=-92, sides=12),
        Sawn("ember", [(230, 30), (215, 52), (60, 58), (20, 36)], 18),
        Sawn("walnut", [(x - 10, y) for x, y in _GRIP], 58, 14),
        Sawn("walnut", [(480, -25), (450, -70), (425, -185), (365, -175), (375, -70), (300, -30)], 48, 11),
        _sight(730, 18),
        *_trigger(20, -45),
    ),
    # A long hunting rifle, with a brass telescope and a king's cross for a sight.
    "heavy rifle": (
        Lathed((
            "steel", (0, 0), (20, 30), (240, 28), (860, 18),
            "brass", (875, 30), (950, 27),
            "steel", (930, 0),
        )),
        Sawn("walnut", [(620, -5), (20, 0), *_STOCK[1:-1], (20, -72), (260, -62), (600, -38)], 70, 14),
        Lathed((
            "charge", (-22, 0), (-30, 27),
            "steel", (-30, 34), (20, 34),
            "brass", (55, 21), (270, 21), (330, 40),
            "steel", (385, 42),
            "charge", (372, 0),
        ), up=86),
        *(Sawn("steel", [(x - 22, 20), (x - 10, 75), (x + 10, 75), (x + 22, 20)], 20) for x in (85, 240)),
        Sawn("brass", [
            (-6, 20), (-6, 48), (-20, 48), (-20, 60), (-6, 60), (-6, 76),
            (6, 76), (6, 60), (20, 60), (20, 48), (6, 48), (6, 20),
        ], 10, crosses_at=910),
        *_trigger(-10, -72),
    ),
}
# fmt: on


def finishes_of(name: str) -> list[Finish]:
    used = (
        each for part in _GUNS[name] for each in (part.profile if isinstance(part, Lathed) else [part.finish])
    )
    return list(dict.fromkeys(each for each in used if isinstance(each, str)))


def gun_mesh_name(name: str, finish: Finish) -> str:
    return f"{name}, {finish}"


GUN_MESHES = {gun_mesh_name(name, finish): (name, finish) for name in _GUNS for finish in finishes_of(name)}


def muzzle_place(name: str) -> tuple[float, float, float]:
    barrel = _GUNS[name][0]
    assert isinstance(barrel, Lathed)
    return 0.0, barrel.up / 1000, -max(step[0] for step in barrel.profile if not isinstance(step, str)) / 1000


@functools.cache
def gun_meshes(name: str, detail: Detail) -> dict[Finish, Mesh]:
    """All that has one finish is one mesh, and so one draw."""
    meshes = defaultdict(list)
    for part in _GUNS[name]:
        for finish, mesh in part.meshes(detail):
            meshes[finish].append(mesh)
    return {finish: joined(*each) for finish, each in meshes.items()}
