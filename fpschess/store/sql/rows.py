"""A record as the values of columns, and back. What cannot be read raises ValueError or TypeError."""

import functools
import hashlib
import sqlite3
import zlib
from collections.abc import Sequence
from typing import Any

import msgspec

from chess_rules.outcome import Outcome
from fpschess.match.options import COLORS, Options
from fpschess.match.record import Record
from fpschess.match.state import Company, PendingDuel, Ply

_MEMBER_IDS = {"white": 1, "black": 2}
_TEAM_COLUMNS = ("name", "avatar", "points", "away_s")


def columns_of(record: Record) -> dict[str, Any]:
    """Without the key, the times and the marksmanship."""
    game, duel = record.game, record.game.duel
    columns: dict[str, Any] = {
        "code": record.code,
        "options": msgspec.json.encode(game.options).decode(),
        "color": record.color,
        "plies": len(game.plies),
        "plies_digest": digest(game.plies),
        "takebacks": game.takebacks,
        "white_ms": game.clocks and game.clocks.white_ms,
        "black_ms": game.clocks and game.clocks.black_ms,
        "result": game.outcome and game.outcome.result,
        "reason": game.outcome and game.outcome.reason,
        "owed": " ".join(game.owed),
        "seal": record.seal,
        "password": record.password,
        "admits_spectators": record.admits_spectators,
        "address": record.address,
        "port": record.port,
        "by_invite": record.by_invite,
        "company": record.company and msgspec.json.encode(record.company).decode(),
        "setup_digest": duel and digest(duel.setup),
        "duel": duel and packed(_standing(duel)),
    }
    for color, secret in zip(COLORS, record.secrets, strict=True):
        columns |= {f"{color}_{name}": getattr(game.team(color), name) for name in _TEAM_COLUMNS}
        columns[f"{color}_secret"] = secret
    return columns


def ply_columns(ply: Ply) -> tuple[str | int | None, ...]:
    return ply.uci, ply.duel, *(ply.tallies[0] + ply.tallies[1] if ply.tallies else (None,) * 4)


def digest(value: object) -> bytes:
    """Lets a save see that something is stored already, without reading it."""
    return hashlib.blake2b(msgspec.json.encode(value), digest_size=8).digest()


def packed(value: object) -> bytes:
    return zlib.compress(msgspec.json.encode(value))


def record_of(row: sqlite3.Row, plies: Sequence[Sequence[Any]]) -> Record:
    """Without its duel. `row` also says whether `has_twin`."""
    game = {
        "id": row["id"],
        "options": options_of(row["options"]),
        "plies": list(map(_ply_fields, plies)),
        "takebacks": row["takebacks"],
        "clocks": None if row["white_ms"] is None else (row["white_ms"], row["black_ms"]),
        "outcome": outcome_of(row),
        "owed": str(row["owed"]).split(),
    }
    for color, member in _MEMBER_IDS.items():
        side = {name: row[f"{color}_{name}"] for name in _TEAM_COLUMNS}
        game[color] = side | {"mover": member, "fighter": member}
    company = company_of(row["company"])
    plain = ("code", "role", "color", "seal", "password", "address", "port", "started_at")
    fields = {name: row[name] for name in plain} | {
        "game": game,
        "secrets": (row["white_secret"], row["black_secret"]),
        "by_invite": bool(row["by_invite"]),
        "company": company,
        "admits_spectators": bool(row["admits_spectators"]),
        "is_both_sides": is_both_sides(row["has_twin"], company),
    }
    return msgspec.convert(fields, Record)


def duel_of(standing: bytes, setup: bytes) -> PendingDuel:
    try:
        fields = msgspec.json.decode(zlib.decompress(standing), type=dict[str, Any])
        return msgspec.convert(fields | {"setup": msgspec.json.decode(zlib.decompress(setup))}, PendingDuel)
    except zlib.error as error:
        raise ValueError(error) from error


def outcome_of(row: sqlite3.Row) -> Outcome | None:
    return Outcome(row["result"], row["reason"]) if row["result"] else None


def ply_of(columns: Sequence[Any]) -> Ply:
    """Unchecked, to be compared."""
    return Ply(*_ply_fields(columns))


def is_both_sides(has_twin: int, company: Company | None) -> bool:
    return bool(has_twin) or (company is not None and company.kind == "couch")


@functools.lru_cache(maxsize=256)
def options_of(text: str) -> Options:
    return msgspec.json.decode(text, type=Options)


@functools.lru_cache(maxsize=64)
def company_of(text: str | None) -> Company | None:
    return msgspec.json.decode(text, type=Company) if text else None


def _standing(duel: PendingDuel) -> dict[str, Any]:
    """All of it but the set-up, and but what says nothing."""
    return {name: value for name, value in msgspec.structs.asdict(duel).items() if value and name != "setup"}


def _ply_fields(columns: Sequence[Any]) -> tuple[Any, Any, Any]:
    uci, duel, shots, hits, defender_shots, defender_hits = columns
    return uci, duel, None if shots is None else ((shots, hits), (defender_shots, defender_hits))
