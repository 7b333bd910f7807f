"""All that the game makes of a data folder, or of a game's file, as plain data.

The recorder runs this file on the release's code, and the test on today's. Every field is named, also one
at its default, so a field that is added changes nothing and a default that is changed shows. The profile and
the awards are left out: all that they count is here, and how they count it is free to change.
"""

import contextlib
import hashlib
import json
from typing import NamedTuple

import msgspec

from fpschess.match.party.standings import standings
from fpschess.match.recording.packed import Recording
from fpschess.match.recording.playback import Playback
from fpschess.match.recording.transcripts import Beat
from fpschess.store.files.opening import loaders_in
from fpschess.store.folders import Folders
from fpschess.store.games import Games
from fpschess.store.recordings import Recordings


class Store(NamedTuple):
    games: Games
    recordings: Recordings


@contextlib.contextmanager
def opened(folder, warn):
    folders = Folders.within(folder)
    store = Store(Games(folders.database, warn), Recordings(folders.recordings, warn))
    with contextlib.closing(store.games), contextlib.closing(store.recordings):
        yield store


def of_store(store):
    history, roles = store.games.history(), ("host", "guest")
    return plain(
        {
            "history": history,
            "games": [_of_game(store, record) for each in history for record in store.games.copies(each.id)],
            "unfinished": [each.game.id for role in roles for each in store.games.unfinished(role)],
            "secrets": [store.games.secret_at(each.code) for each in history],
            "parties": [
                {"record": each, "standings": standings(each.party)} for each in store.games.parties()
            ],
            "open parties": [each.party.id for role in roles for each in store.games.open_parties(role)],
            "ratings": sorted(store.games.ratings().items()),
        }
    )


def of_file(path):
    (load,) = loaders_in(path)
    replay = load()
    return plain(replay._replace(recordings=list(replay.recordings.values())))


def plain(value):
    if isinstance(value, msgspec.Struct):
        tag = value.__struct_config__.tag
        return plain(msgspec.structs.asdict(value) | ({"tag": tag} if tag else {}))
    if isinstance(value, Recording):
        return plain(_of_recording(value))
    if hasattr(value, "_asdict"):
        return plain(value._asdict())
    if isinstance(value, dict):
        return {str(key): plain(part) for key, part in value.items()}
    return list(map(plain, value)) if isinstance(value, list | tuple) else value


def _of_game(store, record):
    recordings = list(store.recordings.of_game(record.game).values())
    return {
        "record": record,
        "recordings": recordings,
        "stars": list(map(store.recordings.is_starred, recordings)),
        "footage": _of_ticks(store.recordings.unfinished(record.game)),
    }


def _of_recording(recording):
    (setup, ticks), playback = recording.unpacked(), Playback.of(recording)
    shown = {"setup": setup, "ticks": _of_ticks(ticks), "winner": playback.winner, "hits": playback.hits}
    return recording._asdict() | {"data": None} | shown


def _of_ticks(ticks):
    """A duel of turns stays whole. Of a timed one, each field has a digest of all its values."""
    if not ticks or isinstance(ticks[0], Beat):
        return ticks
    worlds, fighters = zip(*(each.standing for each in ticks), strict=True)
    return {
        "count": len(ticks),
        "tracks": [_digests(each) for each in (worlds, *zip(*fighters, strict=True))],
        "shots": [(number, each.shots) for number, each in enumerate(ticks) if each.shots],
    }


def _digests(states):
    columns = {name: [float(getattr(each, name)) for each in states] for name in states[0].__struct_fields__}
    return {
        name: hashlib.sha256(json.dumps(each).encode()).hexdigest()[:16] for name, each in columns.items()
    }
