"""The usual ways to play, each of which sets several options; and what a game's options are called."""

from msgspec.structs import replace

from chess_rules.clocks import TimeControl
from fpschess.match.kinds.registry import KINDS, USUAL
from fpschess.match.options import DuelKind, Options

PRESETS: dict[str, dict[str, str]] = {
    "Original": {"rules": "standard", "loadout": "classic"},
    "Champions": {"rules": "standard", "loadout": "champions"},
    "Regicide": {"rules": "regicide", "loadout": "champions"},
    "Plain chess": {"rules": "standard", "duel": "off"},
}


def with_preset(options: Options, name: str, usual: DuelKind = USUAL) -> Options:
    """The kind of duel stays, if there is one. `usual` is that of the place where it is played."""
    return replace(options, **{"duel": usual if options.duel == "off" else options.duel, **PRESETS[name]})


def preset_of(options: Options) -> str | None:
    return next((name for name in PRESETS if with_preset(options, name) == options), None)


def duel_name(duel: DuelKind) -> str:
    return "Mixed duels" if duel == "mixed" else "Plain chess" if duel == "off" else KINDS[duel].words.title


def game_name(options: Options) -> str:
    """For a list of games."""
    duel = "" if options.duel in (USUAL, "off") else duel_name(options.duel)
    if options.duels_only:
        return f"{duel or 'Duels'} only, first to {options.duels_only}"
    preset = preset_of(options)
    name = f"{preset} with {duel}" if preset and duel else preset or "Custom"
    return f"{name}, Chess960" if options.chess960 else name


def clock_name(clock: TimeControl | None) -> str:
    if clock is None:
        return "No clocks"
    return f"{clock.base_s / 60:.3g} min" + (f" + {clock.increment_s} s" if clock.increment_s else "")
