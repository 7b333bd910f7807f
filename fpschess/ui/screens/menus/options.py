"""The controls for a game's options."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from chess_rules.clocks import TimeControl
from fpschess.match.options import Options
from fpschess.ui.widgets import Stack, Ui
from fpschess.wiring.arenas import load_arenas

Choices = Sequence[tuple[Any, str]]

_CLOCKS = [
    TimeControl.parse(text)
    for text in ("1+0", "3+0", "3+2", "5+0", "5+3", "10+0", "10+5", "15+10", "30+0", "off")
]
_HANDICAPS = [(100, 100), (100, 125), (100, 150), (100, 200), (200, 100), (150, 100), (125, 100)]
_PRESETS: dict[str, dict[str, str]] = {
    "Original": {"rules": "standard", "duel": "arena", "loadout": "classic"},
    "Champions": {"rules": "standard", "duel": "arena", "loadout": "champions"},
    "Regicide": {"rules": "regicide", "duel": "arena", "loadout": "champions"},
    "Plain chess": {"rules": "standard", "duel": "off"},
}
ROW = 32


def clock_name(clock: TimeControl | None) -> str:
    if clock is None:
        return "No clocks"
    return f"{clock.base_s / 60:.3g} min" + (f" + {clock.increment_s} s" if clock.increment_s else "")


def _handicap_name(handicap: tuple[int, int]) -> str:
    return "None" if handicap == (100, 100) else f"White {handicap[0]}%, Black {handicap[1]}%"


def _rows(options: Options) -> list[tuple[str, str, Choices]]:
    """A value from the command line joins the usual ones."""
    return [
        ("color", "Host plays", [("white", "White"), ("black", "Black"), ("random", "Random")]),
        ("clock", "Clock", [(each, clock_name(each)) for each in dict.fromkeys([*_CLOCKS, options.clock])]),
        ("rules", "Rules", [("standard", "Standard"), ("regicide", "Regicide")]),
        ("duel", "Captures", [("arena", "Arena duel"), ("pong", "Pong duel"), ("off", "Plain chess")]),
        ("loadout", "Loadout", [("classic", "Classic"), ("champions", "Champions")]),
        ("arena", "Arena", [(name, name.title()) for name in dict.fromkeys([*load_arenas(), options.arena])]),
        (
            "handicap",
            "Handicap",
            [(each, _handicap_name(each)) for each in dict.fromkeys([*_HANDICAPS, options.handicap])],
        ),
        ("rate", "Updates", [(20, "20 a second"), (60, "60 a second")]),
    ]


def edit_preset(ui: Ui, rows: Stack, options: Options, may_edit: bool = True) -> Options:
    names = (name for name, values in _PRESETS.items() if replace(options, **values) == options)
    current = next(names, "Custom")
    choices = [(name, name) for name in dict.fromkeys([*_PRESETS, current])]
    return replace(
        options, **_PRESETS.get(ui.choice(rows.take(ROW), "Preset", choices, current, may_edit), {})
    )


def edit_options(
    ui: Ui, rows: Stack, options: Options, may_edit: bool = True, **changed: tuple[str, Choices | None] | None
) -> Options:
    """`changed` gives a field another label and perhaps other choices, or with None leaves it out."""
    idle = {"off": ("loadout", "arena", "handicap", "rate"), "pong": ("arena",)}.get(options.duel, ())
    for field, label, usual in _rows(options):
        row = changed.get(field, (label, None))
        if row and field not in idle:
            value = ui.choice(rows.take(ROW), row[0], row[1] or usual, getattr(options, field), may_edit)
            options = replace(options, **{field: value})
    return options


def summary(options: Options) -> str:
    rules = (
        "Checkmate wins."
        if options.rules == "standard"
        else "Check is only a warning: the game ends when a king falls."
    )
    if options.duel == "off":
        return rules
    support = " Pieces that bear on the square lend strength." if options.loadout == "champions" else ""
    return f"{rules} Lose a duel, and your piece falls.{support}"
