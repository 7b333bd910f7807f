"""What a command's flags ask to be played: a game's options, a party's rules, or something stored."""

import contextlib
import random
from argparse import Namespace

from msgspec.structs import replace

from chess_rules.chess960 import POSITIONS, start_fen
from fpschess.cli import console
from fpschess.failure import FailureError, UsageError
from fpschess.match.options import Options
from fpschess.match.party.formats.registry import FORMATS
from fpschess.match.party.state import PartyRules
from fpschess.match.record import PartyRecord
from fpschess.match.refusals import RefusedError
from fpschess.match.room import lobby
from fpschess.store.folders import Folders
from fpschess.store.games import Games
from fpschess.wiring.arenas import load_arenas
from fpschess.wiring.resuming import Stored, is_free, resumable, whole

_PARTY_FLAGS = ("party", "teams", "boards", "sit_out", "players", "games", "streak", "bots")


def options_of(call: Namespace, defaults: Options) -> Options:
    chosen = {name: getattr(call, name) for name in Options.__struct_fields__ if name in call}
    if "chess960" in call:
        number = random.Random(call.seed).randrange(POSITIONS) if call.chess960 == "random" else call.chess960
        chosen |= {"fen": start_fen(number), "chess960": True}
    if "mix" in call and chosen.setdefault("duel", "mixed") != "mixed":
        raise UsageError("--mix is only for --duel mixed.")
    try:
        return lobby.checked(replace(defaults, **chosen), load_arenas())
    except RefusedError as error:
        raise UsageError(str(error)) from error


def rules_of(call: Namespace) -> PartyRules | None:
    """--teams alone is a single game of four."""
    given = [name for name in _PARTY_FLAGS if name in call]
    if not {"party", "teams"} & set(given):
        if given:
            raise UsageError(f"{_flag(given[0])} is for a party. Add --party, with its format.")
        return None
    rules = PartyRules(
        getattr(call, "party", "one-game"),
        getattr(call, "boards", 1),
        "teams" in call,
        "sit_out" not in call,
        getattr(call, "streak", 0),
        getattr(call, "games", 0),
    )
    if rules.format != "winner-stays" and (stray := [name for name in ("games", "streak") if name in call]):
        raise UsageError(
            f"{_flag(stray[0])} is only for --party winner-stays. The other formats end by themselves."
        )
    if max(players_of(call), getattr(call, "bots", 0) + rules.host_plays) > (
        seats := FORMATS[rules.format].seats
    ):
        raise UsageError(f"That has places for {seats} players, with the bots and a host who plays.")
    return rules


def players_of(call: Namespace) -> int:
    """For how many a host that nobody attends waits."""
    bots = getattr(call, "bots", 0) + ("sit_out" not in call)
    return int(getattr(call, "players", max(4 if "teams" in call else 2, bots)))


def stored_game(call: Namespace, folders: Folders, company: str | None = None) -> Stored:
    """The newest with that company. `host` also takes any other that is named, or whose ending is owed."""
    if chosen := [
        name for name in (*Options.__struct_fields__, "level", "aim", *_PARTY_FLAGS) if name in call
    ]:
        raise UsageError(
            f"A resumed game keeps its own options, so {_flag(chosen[0])} cannot go with --resume."
        )
    with contextlib.closing(Games(folders.database, console.warn)) as games:
        for stored in _named(games, call.resume) if call.resume else resumable(games, folders, ("host",)):
            if _is_resumable(stored, company, bool(call.resume)) and is_free(folders, stored.code, "host"):
                return whole(games, stored)
        owed = next(
            (each.id for each in games.history() if each.outcome and each.reopens_as and not company), None
        )
    hint = (
        f" Game {owed} is over, but its guest may not know: `--resume {owed}` hands the result over."
        if owed
        else ""
    )
    which = f"no game {call.resume}" if call.resume else "no game"
    raise FailureError(
        f"There is {which} to resume: it must be unfinished, begun here with this command, "
        "and not open in another window. "
        f"`fpschess history` lists the stored games.{hint}"
    )


def _named(games: Games, start_of_id: str) -> list[Stored]:
    parties = (each for each in games.open_parties("host") if each.party.id.startswith(start_of_id.lower()))
    return [*games.find(start_of_id), *parties]


def _is_resumable(stored: Stored, company: str | None, is_named: bool) -> bool:
    if isinstance(stored, PartyRecord):
        return company is None
    is_open = stored.role == "host" and stored.code and (stored.is_owed or not stored.game.outcome)
    return bool(
        is_open and ((stored.company and stored.company.kind) == company or (is_named and not company))
    )


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"
