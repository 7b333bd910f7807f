"""The commands for stored games and files of games."""

import json
import time
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

import msgspec

from fpschess.cli import console
from fpschess.cli.interrupts import stopping_in_order
from fpschess.cli.narration import table_of
from fpschess.cli.stored.sources import find_record, loaders_for, opened_games, with_recordings
from fpschess.failure import FailureError
from fpschess.match.party.formats.registry import format_of
from fpschess.match.party.standings import standings_event
from fpschess.store.files.exports import holds_only
from fpschess.store.files.game_file import SUFFIX, game_file
from fpschess.store.files.pgn import pgn_of
from fpschess.store.folders import Folders, typed_path
from fpschess.store.replays import Loader, Replay
from fpschess.store.sql.summaries import Summary


def history(call: Namespace, folders: Folders) -> int:
    if call.parties:
        return _list_parties(call, folders)
    with opened_games(folders) as store:
        games = store.history()
    if call.json:
        console.say(json.dumps([_fields(game) for game in games]))
    else:
        console.say("\n".join(map(_line, games)) or "No games are stored yet.")
    return 0


def _list_parties(call: Namespace, folders: Folders) -> int:
    with opened_games(folders) as store:
        parties = [(each.party, each.started_at, standings_event(each.party)) for each in store.parties()]
    if call.json:
        fields = (
            {"id": party.id, "format": party.rules.format, "rows": table.rows, "final": table.final}
            for party, _, table in parties
        )
        console.say(json.dumps(msgspec.to_builtins(list(fields))))
        return 0
    for party, started_at, table in parties:
        title = (
            f"{party.id}  {_day(started_at)}  {format_of(party).title}{', unfinished' * (not table.final)}"
        )
        console.say("\n".join([title, *table_of(table.rows)]))
    if not parties:
        console.say("No parties are stored yet.")
    return 0


def export(call: Namespace, folders: Folders) -> int:
    record = find_record(call.id, folders)
    if record is None:
        raise FailureError(f"No stored game is called {call.id}. `fpschess history` lists them.")
    is_game_file = Path(call.file or "").suffix.lower() == SUFFIX
    data = game_file(with_recordings(record, folders)) if is_game_file else pgn_of(record).encode()
    if call.file in (None, "-"):
        if console.is_missing():
            raise FailureError(
                f"There is no console to print the game on. Name a file: export {call.id} game.pgn"
            )
        console.say(data)  # UTF-8, whatever the console's code page
        return 0
    path = typed_path(call.file)
    try:
        if path.is_file() and path.stat().st_size and not (call.force or holds_only(path, data)):
            raise FailureError(f"{path} already exists. Choose another name, or add --force to replace it.")
        path.write_bytes(data)
    except OSError as error:
        raise FailureError(f"{path} cannot be written: {error.strerror}.") from error
    return 0


def replay(call: Namespace, folders: Folders) -> int:
    loaders = loaders_for(call.source, folders, is_read_once=call.json)
    if call.json:
        return _print_replays(loaders)
    from fpschess.cli.windowed import run_viewer  # pygame is not needed, or wanted, without a window

    with stopping_in_order():
        return run_viewer(folders, loaders)


def _print_replays(loaders: Iterable[Loader]) -> int:
    status = 0
    for load in loaders:
        try:
            each = load()
        except FailureError as error:
            console.warn(str(error))
            status = 1
        else:
            console.say(json.dumps(_replay_fields(each)))
            for trouble in each.troubles:
                console.warn(trouble)
                status = 1
    return status


def _replay_fields(game: Replay) -> dict[str, object]:
    duels = [
        {"ply": ply, "kind": each.kind, "winner": game.duel_winner(ply), "seconds": round(each.seconds, 2)}
        for ply, each in game.recordings.items()
    ]
    fields = {"white": game.white, "black": game.black, "result": game.result}
    return fields | {"plies": len(game.plies), "fen": game.end, "duels": duels}


def _fields(game: Summary) -> dict[str, object]:
    result, reason = game.outcome or ("*", "unfinished")
    players = {"white": game.white, "black": game.black}
    return {"id": game.id, **players, "result": result, "reason": reason, "plies": game.plies}


def _day(at: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(at))


def _line(game: Summary) -> str:
    line = "{id}  {day}  {result:<7}  {white} - {black}, {plies} {unit}, {reason}"
    return line.format(day=_day(game.started_at), unit="ply" if game.plies == 1 else "plies", **_fields(game))
