"""Every setting, with its default and its range."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, convert, structs

from chess_rules.board import Rules
from chess_rules.clocks import TimeControl
from fpschess.match.kinds.registry import USUAL, KindName
from fpschess.match.options import Color, DuelKind, Handicap, Loadout, Options
from fpschess.match.state import Avatar, Level
from fpschess.store.keys import code_of
from netcode.schedule import Rate

Volume = Annotated[int, Meta(ge=0, le=100)]
Binding = tuple[str, ...]
Crosshair = Literal["cross", "dot", "circle"]
CrosshairColor = Literal["white", "green", "cyan", "yellow", "pink", "red"]


class Profile(Struct, frozen=True):
    name: str = ""
    """Empty stands for the system's user name."""
    avatar: Avatar = 1
    is_welcomed: bool = False
    """The first start has asked for those two, and offered the lesson."""


class Aim(Struct, frozen=True):
    sensitivity: Annotated[float, Meta(ge=0.05, le=50)] = 4.0
    """Each count of the mouse turns the view by 0.022 degrees times this, as in Quake."""
    invert_y: bool = False
    field_of_view: Annotated[int, Meta(ge=60, le=120)] = 90
    """Degrees across a 4:3 picture. A wider window shows more."""
    crosshair: Crosshair = "cross"
    crosshair_color: CrosshairColor = "white"
    crosshair_size: Annotated[int, Meta(ge=50, le=200)] = 100
    """Percent."""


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


DUEL_ACTIONS = frozenset({"jump", "fire", "ability", "tactic", "zoom"})
_EVERYWHERE = {"forward", "back", "left", "right", "turn_left", "turn_right", "look_up", "look_down"}
_EVERYWHERE |= {"statistics", "full_screen"}
_SPARE_KEYS = ("V", "G", "B", "1", "2", "3", "4")
ADDED_ACTIONS = ("tactic", "replay")
"""Those that release 0.1.0 lacks."""


def clash(action: str, other: str) -> bool:
    """Whether two actions need different keys. One key may serve both the board and a duel."""
    return bool({action, other} & _EVERYWHERE) or (action in DUEL_ACTIONS) == (other in DUEL_ACTIONS)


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


class Picture(Struct, frozen=True):
    quality: Literal["auto", "low", "medium", "high"] = "auto"
    full_screen: bool = False
    vsync: bool = True
    frame_cap: Annotated[int, Meta(ge=30, le=1000)] = 240
    interface_scale: Annotated[int, Meta(ge=70, le=120)] = 100
    reduced_motion: bool = False
    flat_board: bool = False


class Sound(Struct, frozen=True):
    master: Volume = 80
    board: Volume = 100
    duel: Volume = 100
    ambience: Volume = 50


class Replays(Struct, frozen=True):
    space_mb: Annotated[int, Meta(ge=0, le=100_000)] = 200
    """For the recordings of duels. Starred ones are kept beyond it."""


class Lobby(Struct, frozen=True):
    """The last choices as a host or, apart from those, against a bot."""

    color: Color | Literal["random"] = "white"
    clock: str = "10+0"
    rules: Rules = "standard"
    duel: DuelKind = USUAL
    loadout: Loadout = "classic"
    arena: str = "board"
    rate: Rate = 20
    handicap: Handicap = (100, 100)
    mix: tuple[KindName, ...] = ()

    @classmethod
    def of(cls, options: Options) -> "Lobby":
        return convert(structs.asdict(options) | {"clock": str(options.clock or "off")}, cls)

    def options(self) -> Options:
        return convert(structs.asdict(self) | {"clock": TimeControl.parse(self.clock)}, Options)


class Opponent(Struct, frozen=True):
    """The bot last played."""

    chess: Level = 2
    aim: Level = 2


class Network(Struct, frozen=True):
    recent: tuple[str, ...] = ()
    """The addresses last joined, newest first."""
    dismissed: str = ""
    """The id of an unfinished game that the menu is no longer to offer."""
    has_hosted: bool = False
    admits_spectators: bool = False
    turn: str = ""
    """An ICE configuration, as it was pasted."""


class Settings(Struct, frozen=True):
    profile: Profile = Profile()
    aim: Aim = Aim()
    keys: Keys = Keys()
    picture: Picture = Picture()
    sound: Sound = Sound()
    replays: Replays = Replays()
    lobby: Lobby = Lobby()
    solo: Lobby = Lobby()
    bot: Opponent = Opponent()
    network: Network = Network()


def check_meaning(section: Struct) -> None:
    """Raises ValueError for what has the right type and still makes no sense."""
    if isinstance(section, Lobby):
        if (options := section.options()).duel == "mixed" and len(options.kinds) < 2:
            raise ValueError("a mix needs at least two kinds")
    elif isinstance(section, Keys):
        for binding in structs.astuple(section):
            for name in binding:
                code_of(name)
