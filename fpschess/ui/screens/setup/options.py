"""The rows in which a game's options are chosen, each with a line on what its value means."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from chess_rules.clocks import TimeControl
from fpschess.match.kinds.registry import KINDS
from fpschess.match.options import DuelKind, Options
from fpschess.match.presets import clock_name
from fpschess.render.flat.canvas import Rect
from fpschess.ui import theme
from fpschess.ui.stack import Stack
from fpschess.ui.widgets import Ui
from fpschess.wiring.arenas import load_arenas

ROW = 32
ALL_DUELS: tuple[DuelKind, ...] = (*KINDS, "mixed", "off")

_HELPED_ROW, _HELP = 28, 20
_CLOCKS = [
    TimeControl.parse(text)
    for text in ("1+0", "3+0", "3+2", "5+0", "5+3", "10+0", "10+5", "15+10", "30+0", "off")
]
_HANDICAPS = [(100, 100), (100, 125), (100, 150), (100, 200), (200, 100), (150, 100), (125, 100)]


class Choice(NamedTuple):
    value: Any
    name: str
    help: str = ""


class OptionRow(NamedTuple):
    label: str
    choices: Sequence[Choice]


_COLORS = [Choice(each, each.title()) for each in ("white", "black", "random")]
_RULES = [
    Choice("standard", "Standard", "Checkmate wins, as in chess."),
    Choice("regicide", "Regicide", "Check is only a warning. Fell the king to win."),
]
_DUELS = [
    *(Choice(name, kind.words.title, kind.words.rule) for name, kind in KINDS.items()),
    Choice("mixed", "Mixed", "Another kind each time. Tick them under More."),
    Choice("off", "Plain chess", "Every capture succeeds."),
]
_LOADOUTS = [
    Choice("classic", "Classic", "All pieces fight alike."),
    Choice("champions", "Champions", "Each piece has its own strength, and support adds to it."),
]
_RATES = [
    Choice(20, "20 a second", "How often a duel is sent. Enough for most networks."),
    Choice(60, "60 a second", "Duels feel more direct, on a good network."),
]
_ARENAS = {
    "board": "The position itself, with the other pieces as cover.",
    "courtyard": "A walled yard, the same from both ends.",
    "keep": "Stairs, bridges and terraces.",
}


def _handicap(percents: tuple[int, int]) -> Choice:
    name = "None" if percents == (100, 100) else f"White {percents[0]}%, Black {percents[1]}%"
    return Choice(percents, name, "More strength in duels for the one who wins fewer of them.")


def _duels_only(count: int) -> Choice:
    return Choice(count, f"Duels only, first to {count}" if count else "Chess with duels")


def rows_of(options: Options, duels: Sequence[DuelKind] = ALL_DUELS) -> dict[str, OptionRow]:
    """By field, those that apply. A value from the command line joins the usual ones.

    A row comes before those that it can take away, so that it stays under the pointer.
    """
    arenas = dict.fromkeys([*load_arenas(), options.arena])
    rows = {
        "duel": OptionRow(
            "Duels" if options.duels_only else "Captures", [each for each in _DUELS if each.value in duels]
        ),
        "duels_only": OptionRow("Game", [*map(_duels_only, sorted({0, 1, 3, 5, options.duels_only}))]),
        "clock": OptionRow(
            "Clock", [Choice(each, clock_name(each)) for each in dict.fromkeys([*_CLOCKS, options.clock])]
        ),
        "color": OptionRow("Host plays", _COLORS),
        "rules": OptionRow("Rules", _RULES),
        "loadout": OptionRow("Loadout", _LOADOUTS),
        "arena": OptionRow("Arena", [Choice(name, name.title(), _ARENAS.get(name, "")) for name in arenas]),
        "handicap": OptionRow("Handicap", [*map(_handicap, dict.fromkeys([*_HANDICAPS, options.handicap]))]),
        "rate": OptionRow("Updates", _RATES),
        "aim_assist": OptionRow("Aim assist", [Choice(True, "allowed"), Choice(False, "forbidden")]),
    }
    idle = [] if options.kinds else ["loadout", "handicap", "duels_only"]
    idle += [] if options.has_arena else ["arena", "aim_assist"]
    idle += [] if any(each.is_timed for each in options.kinds) else ["rate"]
    idle += ["clock", "rules"] if options.duels_only else []
    return {field: row for field, row in rows.items() if field not in idle}


def chosen_in(row: OptionRow, value: object) -> Choice:
    return next(each for each in row.choices if each.value == value)


def helped(ui: Ui, rows: Stack, help: str) -> Rect:
    """Returns the room for a control, with that line under it."""
    rect = rows.take(_HELPED_ROW + _HELP)
    help = ui.canvas.shortened(help, theme.SMALL, rect.width)
    ui.canvas.text(help, (rect.right, rect.bottom - _HELP / 2), theme.SMALL, theme.QUIET, "right")
    return rect._replace(height=_HELPED_ROW)


def choose(ui: Ui, rows: Stack, row: OptionRow, value: Any, may_edit: bool = True) -> Any:
    """Returns the value as it should now be."""
    help = chosen_in(row, value).help
    rect = helped(ui, rows, help) if help else rows.take(ROW)
    return ui.choice(rect, row.label, [(each.value, each.name) for each in row.choices], value, may_edit)


def edit_fields(
    ui: Ui, rows: Stack, options: Options, fields: Mapping[str, OptionRow], may_edit: bool = True
) -> Options:
    return replace(
        options,
        **{field: choose(ui, rows, row, getattr(options, field), may_edit) for field, row in fields.items()},
    )
