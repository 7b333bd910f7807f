"""The .fpschess file: a game and its duels. Each is a chunk of its own, so damage costs only what it hits."""

import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from chess_rules.notation.positions import parse_fen
from fpschess.failure import FailureError
from fpschess.match.game.scoresheet import Scoresheet
from fpschess.match.options import Options
from fpschess.match.recording.packed import Recording, UnreadableError, decoded, deflated, inflated
from fpschess.match.state import Avatar, Count, Ply, Token
from fpschess.match.text import MAX_TEAM_NAME, clean, clean_name
from fpschess.store.replays import Replay

SUFFIX = ".fpschess"
SIGNATURE = b"\x89FPSCHESS\r\n"
"""As in PNG, its odd bytes show when a file has been passed on as text."""
VERSION = 1
MAX_BYTES = 16 * 1024 * 1024
MAX_UNPACKED_BYTES = 32 * 1024 * 1024
MAX_PLIES, MAX_CHUNKS = 5_000, 1_000

_HEAD, _CHUNK = struct.Struct(f"<{len(SIGNATURE)}sH"), struct.Struct("<4sI")
_GAME, _DUEL = b"GAME", b"DUEL"
_MAX_GAME_BYTES = 1024 * 1024
_MAX_FAULTS = 16


class _Player(Struct, frozen=True):
    name: Annotated[str, Meta(max_length=1000)]
    avatar: Avatar = 0


class _Game(Struct, frozen=True):
    id: Token
    started_at: Annotated[float, Meta(ge=0, le=1e10)]
    white: _Player
    black: _Player
    result: Literal["1-0", "0-1", "1/2-1/2", "*"]
    options: Options
    plies: Annotated[tuple[Ply, ...], Meta(max_length=MAX_PLIES)]
    recorded: Count
    """How many duels follow, which shows a cut between two chunks."""


def game_file(replay: Replay) -> bytes:
    """It holds no secret, address or password. Raises FailureError for a game beyond the limits."""
    white, black = map(_Player, (replay.white, replay.black), replay.avatars)
    duels = [(_DUEL, each.data) for each in replay.recordings.values()]
    fields = (
        replay.id,
        replay.started_at,
        white,
        black,
        replay.result,
        replay.options,
        replay.plies,
        len(duels),
    )
    chunks = (_GAME, deflated(dict(zip(_Game.__struct_fields__, fields, strict=True)))), *duels
    data = _HEAD.pack(SIGNATURE, VERSION) + b"".join(
        _CHUNK.pack(tag, len(body)) + body for tag, body in chunks
    )
    if len(data) > MAX_BYTES or len(replay.plies) > MAX_PLIES:
        raise FailureError(f"This game is too long for an {SUFFIX} file. Save it as PGN.")
    return data


def read_game_file(path: Path, data: bytes) -> Replay:
    """`data` may end just past the limit. Raises FailureError unless the moves are whole."""
    if len(data) > MAX_BYTES:
        raise FailureError(f"{path} is over {MAX_BYTES >> 20} MB, the most that an {SUFFIX} file holds.")
    try:
        replay, recorded, end = _game_in(data)
    except UnreadableError as error:
        raise FailureError(f"{path} {error}.") from None
    found, faults = list(_duels_in(data, end)), []
    recordings = {
        each.ply: each for each in found if isinstance(each, Recording) and each.belongs_to(replay.plies)
    }
    if (lost := recorded - len(recordings)) > 0:
        cause = next((each for each in found if isinstance(each, str)), None)
        cause = cause or ("is cut off" if len(found) < recorded else "is damaged")
        faults.append(f"{path} {cause}: {lost} of its {recorded} duels cannot be shown. The rest plays.")
    return replay._replace(recordings=dict(sorted(recordings.items())), troubles=tuple(faults))


def _game_in(data: bytes) -> tuple[Replay, int, int]:
    """With the number of its recordings, and where they start."""
    if len(data) < _HEAD.size:
        raise UnreadableError("is cut off")
    if _HEAD.unpack_from(data)[1] > VERSION:
        raise UnreadableError("was written by a newer FPS Chess. Update the game to open it")
    _, body, end = _chunk_at(data, _HEAD.size)
    game = decoded(inflated(body, _MAX_GAME_BYTES), _Game)
    try:
        parse_fen(game.options.fen, game.options.variant)
        sheet = Scoresheet(game.options.variant, game.options.fen)
        sheet.follow(game.plies)
    except ValueError as error:
        raise UnreadableError(f"holds a game that cannot be played ({clean(str(error), 200)})") from None
    white, black = (clean_name(each.name, MAX_TEAM_NAME) for each in (game.white, game.black))
    avatars = game.white.avatar, game.black.avatar
    replay = Replay(white, black, game.result, game.options, game.plies, sheet.fen, avatars)
    return replay._replace(id=game.id, started_at=game.started_at), game.recorded, end


def _chunk_at(data: bytes, start: int) -> tuple[bytes, bytes, int]:
    """Its tag, its body, and where it ends."""
    if len(data) < start + _CHUNK.size:
        raise UnreadableError("is cut off")
    tag, length = _CHUNK.unpack_from(data, start)
    if (end := start + _CHUNK.size + length) > len(data):
        raise UnreadableError("is damaged" if data.find(_DUEL, start + 1) > 0 else "is cut off")
    return tag, data[end - length : end], end


def _duels_in(data: bytes, start: int) -> Iterator[Recording | str]:
    """Each, or why it cannot be read. It goes by their tags, since a length may be what is damaged."""
    unpacked = faults = 0
    for _ in range(MAX_CHUNKS):
        if (start := data.find(_DUEL, start)) < 0 or faults == _MAX_FAULTS:
            return
        try:
            _, body, end = _chunk_at(data, start)
            if (unpacked := unpacked + len(inflated(body))) > MAX_UNPACKED_BYTES:
                yield f"unpacks to over {MAX_UNPACKED_BYTES >> 20} MB"
                return
            recording = Recording.read(body)
            recording.unpacked()
        except UnreadableError as error:
            start, faults = start + 1, faults + 1
            yield str(error)
        else:
            start = end
            yield recording
