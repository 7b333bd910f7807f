"""Games as PGN files, in and out."""

import functools
import itertools
import re
import time
from collections.abc import Iterator
from pathlib import Path

from chess_rules.board import DuelBoard, LostAttack
from chess_rules.pgn.reader import play_out, stated_result, variant_of
from chess_rules.pgn.splitting import GameText, split_games
from chess_rules.pgn.writer import VARIANT, write_pgn
from fpschess.failure import FailureError
from fpschess.match.game.scoresheet import board_after, duels_won
from fpschess.match.options import Options
from fpschess.match.record import Record
from fpschess.match.state import Ply
from fpschess.match.text import clean
from fpschess.store.decoding import decoded
from fpschess.store.replays import Loader, Replay

MAX_BYTES = 16 * 1024 * 1024

_MAX_TAG = 100
_BEFORE_EVENT = re.compile(rb'[^\]\s]\s++(?<=[\r\n])(?=(?:\xef\xbb\xbf)?\[Event ")')
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")
_SAMPLE_BYTES = 8192
_MOST_CONTROLS = 0.03  # in a film, a picture or an archive they are a tenth
_TERMINATIONS = {"abandonment": "abandoned", "aborted": "unterminated", "adjudication": "adjudication"}


def pgn_of(record: Record) -> str:
    game, clock = record.game, record.game.options.clock
    reason = game.outcome.reason if game.outcome else "aborted"
    tags = {
        "Event": "FPS Chess game",
        "Date": time.strftime("%Y.%m.%d", time.localtime(record.started_at)),
        "White": game.name("white"),
        "Black": game.name("black"),
        "Result": game.outcome.result if game.outcome else "*",
        "TimeControl": f"{clock.base_s}+{clock.increment_s}" if clock else "-",
        "Termination": "time forfeit"
        if reason.startswith("timeout")
        else _TERMINATIONS.get(reason, "normal"),
    }
    if game.options.duels_only:  # it has no moves, and so any program reads it
        white, black = duels_won(game)
        return write_pgn(DuelBoard(), tags | {"Duels": f"{white}-{black}"})
    return write_pgn(board_after(game.options, game.plies), tags)


def read_games(path: Path, data: bytes | None = None) -> Iterator[GameText]:
    """Each is cut out when it is asked for. Raises FailureError at once for a file that has none."""
    return (game for _, game in _games_in(path, data))


def read_loaders(path: Path, data: bytes | None = None) -> Iterator[Loader]:
    """For going back and forth in a large file: a loader keeps only its game's text."""
    games = enumerate(_games_in(path, data), 1)
    return (functools.partial(_replay_at, text, game.start, number) for number, (text, game) in games)


def _games_in(path: Path, data: bytes | None) -> Iterator[tuple[str, GameText]]:
    """`data` is what the file holds, if it has been read: a pipe can be read only once."""
    data = beginning_of(path, MAX_BYTES + 1) if data is None else data
    if _is_binary(data):
        raise FailureError(f"{path} is not a game. FPS Chess opens only .fpschess and PGN files.")
    if len(data) > MAX_BYTES:
        raise FailureError(
            f"{path} is over {MAX_BYTES >> 20} MB, the most that FPS Chess opens. Split it first."
        )
    games = ((text, game) for text in map(decoded, _parts(data)) for game in split_games(text))
    if not (first := next(games, None)):
        raise FailureError(f"{path} holds no game in PGN.")
    return itertools.chain([first], games)


def _is_binary(data: bytes) -> bool:
    """Any noise has something in it that reads as a move. A game with tags is read in any company."""
    sample = decoded(data[:_SAMPLE_BYTES])
    return len(_CONTROL.findall(sample)) > max(2, _MOST_CONTROLS * len(sample)) and b'[Event "' not in data


def beginning_of(path: Path, size: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(size)
    except (OSError, ValueError) as error:
        raise FailureError(f"{path} cannot be read: {getattr(error, 'strerror', None) or error}.") from error


def _parts(data: bytes) -> Iterator[bytes]:
    """Cut where a game surely starts. Collections are joined from files, each with an encoding of its own."""
    starts = (found.end() for found in _BEFORE_EVENT.finditer(data))
    return (data[start:end] for start, end in itertools.pairwise(itertools.chain([0], starts, [len(data)])))


def _replay_at(text: str, start: int, number: int) -> Replay:
    return file_replay(next(split_games(text, start)), number)


def players_of(game: GameText) -> tuple[str, str]:
    white, black = (clean(game.tags.get(tag, ""), _MAX_TAG) or "?" for tag in ("White", "Black"))
    return white, black


def file_replay(game: GameText, number: int) -> Replay:
    """Raises FailureError, naming the game and its move."""
    white, black = players_of(game)
    try:
        board, result = play_out(game), stated_result(game)
    except ValueError as error:
        raise FailureError(f"Game {number} ({white} - {black}): {clean(str(error), 300)}") from error
    start = board.root()
    plies, fen, has_duels = [], start.fen(), game.tags.get("Variant", "").startswith(VARIANT)
    for move in board.move_stack:
        is_won = has_duels and bool(move) and start.is_capture(move)
        plies.append(Ply(move.uci(), "lost" if isinstance(move, LostAttack) else "won" if is_won else None))
        if has_duels:
            start.push(move)
    rules, duel = variant_of(game).rules, Options().duel if has_duels else "off"
    options = Options(fen=fen, clock=None, rules=rules, duel=duel, chess960=board.chess960)
    return Replay(white, black, result, options, tuple(plies), board.fen())
