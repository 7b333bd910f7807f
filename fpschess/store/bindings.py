"""Which keys and buttons do what, and which of them may not do two things."""

from msgspec import Struct, structs

from fpschess.store.keys import code_of

Binding = tuple[str, ...]


class Keys(Struct, frozen=True):
    forward: Binding = ("W",)
    back: Binding = ("S",)
    left: Binding = ("A",)
    right: Binding = ("D",)
    jump: Binding = ("Space",)
    fire: Binding = ("Left Mouse", "E")
    ability: Binding = ("Q", "Right Mouse")
    tactic: Binding = ("F", "X")
    zoom: Binding = ("Left Shift", "Z")
    turn_left: Binding = ("Left",)
    turn_right: Binding = ("Right",)
    look_up: Binding = ("Up",)
    look_down: Binding = ("Down",)
    camera_up: Binding = ("Space",)
    camera_down: Binding = ("Left Shift", "Right Shift")
    look_around: Binding = ("Right Mouse",)
    free_look: Binding = ("L",)
    reset_camera: Binding = ("R",)
    flip_board: Binding = ("F",)
    top_view: Binding = ("T",)
    """Switches between the flat board and the solid one."""
    replay: Binding = ("V",)
    command_box: Binding = ("Enter", "Slash")
    chat: Binding = ("C",)
    statistics: Binding = ("F3",)
    full_screen: Binding = ("F11",)


class Half(Struct, frozen=True):
    """A fighter's keys, where two share a keyboard. As it stands, it is the left half."""

    forward: Binding = ("W",)
    back: Binding = ("S",)
    left: Binding = ("A",)
    right: Binding = ("D",)
    look_up: Binding = ("T",)
    look_down: Binding = ("G",)
    turn_left: Binding = ("F",)
    turn_right: Binding = ("H",)
    fire: Binding = ("Space",)
    jump: Binding = ("C",)
    ability: Binding = ("Q",)
    tactic: Binding = ("E",)
    zoom: Binding = ("Z",)


RIGHT_HALF = Half(
    forward=("I",),
    back=("K",),
    left=("J",),
    right=("L",),
    look_up=("Up",),
    look_down=("Down",),
    turn_left=("Left",),
    turn_right=("Right",),
    fire=("Enter", "Period"),
    jump=("N",),
    ability=("U",),
    tactic=("O",),
    zoom=("M",),
)


class Buttons(Struct, frozen=True):
    """A pad's."""

    fire: Binding = ("RT",)
    jump: Binding = ("A", "LS")
    ability: Binding = ("RB",)
    tactic: Binding = ("LB",)
    zoom: Binding = ("LT",)
    flip_board: Binding = ("Y",)
    top_view: Binding = ("LS",)
    reset_camera: Binding = ("RS",)
    replay: Binding = ("X",)
    previous: Binding = ("LB",)
    """A move, a tab or a piece."""
    next: Binding = ("RB",)
    to_buttons: Binding = ("Back",)
    """From the board to the buttons beside it, and back."""


Bindings = Keys | Half | Buttons

DUEL_ACTIONS = frozenset({"jump", "fire", "ability", "tactic", "zoom"})
_EVERYWHERE = {"forward", "back", "left", "right", "turn_left", "turn_right", "look_up", "look_down"}
_EVERYWHERE |= {"statistics", "full_screen"}
_SPARE_KEYS = ("V", "G", "B", "1", "2", "3", "4")
ADDED_ACTIONS = ("tactic", "replay")
"""Those that release 0.1.0 lacks."""


def clash(action: str, other: str) -> bool:
    """Whether two actions need different keys. One key may serve both the board and a duel."""
    return bool({action, other} & _EVERYWHERE) or (action in DUEL_ACTIONS) == (other in DUEL_ACTIONS)


def is_reserved(button: str, action: str) -> bool:
    """Some of a pad's buttons always work the menus and the board, so that no choice locks a player out."""
    steers = button in ("A", "B") or button.startswith("D-pad")
    return button in ("Start", "Guide") or (steers and action not in DUEL_ACTIONS)


def with_free_keys(keys: Keys, added: str) -> Keys:
    """For a file that does not name that action, and may use its usual keys for something else."""
    taken = {
        code_of(name)
        for action, binding in structs.asdict(keys).items()
        if action != added and clash(added, action)
        for name in binding
    }
    usual, spare = (
        tuple(name for name in names if code_of(name) not in taken)
        for names in (getattr(keys, added), _SPARE_KEYS)
    )
    return structs.replace(keys, **{added: usual or spare[:1]})
