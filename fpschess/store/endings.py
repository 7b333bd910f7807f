"""Hands a game's ending to the other player's store, whenever the two programs meet in any room.

Each side proves itself with the secret of the guest's seat, which only those two know.
"""

import contextlib
import itertools

import msgspec
from msgspec.structs import replace

from fpschess.match import messages as m
from fpschess.match.game.copies import copy_of, mended, seal_of
from fpschess.match.protocol.proofs import is_proof, proof_of
from fpschess.match.record import Record, Role
from fpschess.match.state import MemberId
from fpschess.match.verdicts import verdict
from fpschess.store.database import StoreError
from fpschess.store.games import Games

_ROLES: tuple[Role, ...] = ("guest", "host")
_MOST_AT_ONCE = 8


def seek(games: Games, present_game: str) -> m.Seek:
    """For the newest unfinished games but the one that this room is playing."""
    records = [each for role in _ROLES for each in games.unfinished(role, way="network")]
    missing = [
        m.Missing(record.game.id, proof_of(secret, _seeking(record.game.id)))
        for record in sorted(records, key=lambda each: -each.started_at)
        for secret in filter(None, record.secrets)
        if record.game.id != present_game
    ]
    return m.Seek(tuple(missing[: m.MAX_SOUGHT]))


def answer(games: Games, sought: m.Sought) -> list[m.Deliver]:
    deliveries = (_delivery(games, wanted, sought.by) for wanted in sought.missing)
    return list(itertools.islice(filter(None, deliveries), _MOST_AT_ONCE))


def _delivery(games: Games, wanted: m.Missing, seeker: MemberId) -> m.Deliver | None:
    for record in games.copies(wanted.id):
        proven = [each for each in record.secrets if is_proof(wanted.proof, each, _seeking(wanted.id))]
        if proven and record.game.outcome:
            if record.is_owed:  # no longer: should this go astray, the seeker asks again in the next room
                with contextlib.suppress(StoreError):
                    games.save(replace(record, game=replace(record.game, owed=())))
            copy = copy_of(record.game, _seal_of(record))
            return m.Deliver(seeker, copy, proof_of(proven[0], _delivering(copy)))
    return None


def accept(games: Games, delivered: m.Delivered) -> str:
    """Stores the ending if it is true and new here. Returns what to tell the player, or nothing."""
    copy = delivered.copy
    for record in games.copies(copy.id):
        is_vouched = any(is_proof(delivered.proof, each, _delivering(copy)) for each in record.secrets)
        game = is_vouched and mended(record.game, copy, record.seal if record.role == "host" else None)
        if game and game.outcome:
            seal = record.seal if record.role == "host" else copy.seal
            games.save(replace(record, game=replace(game, owed=()), seal=seal, password=""))
            told = verdict(game.outcome, game.white.name, game.black.name)
            return f"The unfinished game {game.white.name} – {game.black.name} had ended. {told}"
    return ""


def _seal_of(record: Record) -> str:
    return seal_of(record.game, record.seal) if record.role == "host" or not record.seal else record.seal


def _seeking(game_id: str) -> str:
    return f"seek {game_id}"


def _delivering(copy: m.Copy) -> str:
    return f"deliver {msgspec.json.encode(copy).decode()}"
