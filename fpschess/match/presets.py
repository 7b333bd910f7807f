"""The usual ways to play, each of which sets several options; and what a game's options are called."""

from msgspec.structs import replace

from chess_rules.clocks import TimeControl
from fpschess.match.options import DuelKind, Options

PRESETS: dict[str, dict[str, str]] = {
    "Original": {"rules": "standard", "loadout": "classic"},
    "Champions": {"rules": "standard", "loadout": "champions"},
    "Regicide": {"rules": "regicide", "loadout": "champions"},
    "Plain chess": {"rules": "standard", "duel": "off"},
}


def with_preset(options: Options, name: str, duel: DuelKind = "arena") -> Options:
    """`duel` is the usual kind where it is played."""
    return replace(options, **{"duel": duel, **PRESETS[name]})


def preset_of(options: Options, duel: DuelKind = "arena") -> str | None:
    return next((name for name in PRESETS if with_preset(options, name, duel) == options), None)


def game_name(options: Options) -> str:
    """For a list of games."""
    if options.duels_only:
        return f"{'Pong' if options.duel == 'pong' else 'Duels'} only, first to {options.duels_only}"
    with_pong = preset_of(options, "pong")
    name = preset_of(options) or (f"{with_pong} with Pong" if with_pong else "Custom")
    return f"{name}, Chess960" if options.chess960 else name


def clock_name(clock: TimeControl | None) -> str:
    if clock is None:
        return "No clocks"
    return f"{clock.base_s / 60:.3g} min" + (f" + {clock.increment_s} s" if clock.increment_s else "")
