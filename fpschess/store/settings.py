"""Every setting, with its default and its range."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, convert, structs

from chess_rules.board import Rules
from chess_rules.clocks import TimeControl
from fpschess.match.kinds.registry import USUAL, KindName
from fpschess.match.options import Color, DuelKind, Handicap, Loadout, Options
from fpschess.match.state import Avatar, Level
from fpschess.store.bindings import RIGHT_HALF, Bindings, Buttons, Half, Keys, is_reserved
from fpschess.store.keys import button_called, code_of
from netcode.schedule import Rate

Volume = Annotated[int, Meta(ge=0, le=100)]
Crosshair = Literal["cross", "dot", "circle"]
CrosshairColor = Literal["white", "green", "cyan", "yellow", "pink", "red"]


class Profile(Struct, frozen=True):
    name: str = ""
    """Empty stands for the system's user name."""
    avatar: Avatar = 1
    is_welcomed: bool = False
    """The first start has asked for those two, and offered the lesson."""


class AimSettings(Struct, frozen=True):
    sensitivity: Annotated[float, Meta(ge=0.05, le=50)] = 4.0
    """Each count of the mouse turns the view by 0.022 degrees times this, as in Quake."""
    invert_y: bool = False
    field_of_view: Annotated[int, Meta(ge=60, le=120)] = 90
    """Degrees across a 4:3 picture. A wider window shows more."""
    crosshair: Crosshair = "cross"
    crosshair_color: CrosshairColor = "white"
    crosshair_size: Annotated[int, Meta(ge=50, le=200)] = 100
    """Percent."""


class Feel(Struct, frozen=True):
    """A pad's."""

    turn_speed: Annotated[int, Meta(ge=25, le=300)] = 100
    """Percent."""
    dead_zone: Annotated[float, Meta(ge=0, le=0.5)] = 0.16
    invert_y: bool = False
    aim_assist: bool = True
    rumble: bool = True


class PictureSettings(Struct, frozen=True):
    quality: Literal["auto", "low", "medium", "high"] = "auto"
    full_screen: bool = False
    vsync: bool = True
    frame_cap: Annotated[int, Meta(ge=30, le=1000)] = 240
    interface_scale: Annotated[int, Meta(ge=70, le=120)] = 100
    reduced_motion: bool = False
    flat_board: bool = False
    stacked: bool = False
    """A split screen has one view over the other, and not the two side by side."""


class Sound(Struct, frozen=True):
    master: Volume = 80
    board: Volume = 100
    duel: Volume = 100
    ambience: Volume = 50


class ReplaySettings(Struct, frozen=True):
    space_mb: Annotated[int, Meta(ge=0, le=100_000)] = 200
    """For the recordings of duels. Starred ones are kept beyond it."""


class LobbySettings(Struct, frozen=True):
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
    aim_assist: bool = True

    @classmethod
    def of(cls, options: Options) -> "LobbySettings":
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
    aim: AimSettings = AimSettings()
    keys: Keys = Keys()
    left_half: Half = Half()
    right_half: Half = RIGHT_HALF
    pad: Feel = Feel()
    buttons: Buttons = Buttons()
    picture: PictureSettings = PictureSettings()
    sound: Sound = Sound()
    replays: ReplaySettings = ReplaySettings()
    lobby: LobbySettings = LobbySettings()
    solo: LobbySettings = LobbySettings()
    bot: Opponent = Opponent()
    network: Network = Network()


def check_meaning(section: Struct) -> None:
    """Raises ValueError for what has the right type and still makes no sense."""
    if isinstance(section, LobbySettings):
        if (options := section.options()).duel == "mixed" and len(options.kinds) < 2:
            raise ValueError("a mix needs at least two kinds")
    elif isinstance(section, Bindings):
        for action, binding in structs.asdict(section).items():
            for name in binding:
                if not isinstance(section, Buttons):
                    code_of(name)
                elif is_reserved(button_called(name), action):
                    raise ValueError(f"{name} is kept for the menus")
