"""Reads events off two states, so that a seat which missed messages still reports all that happened."""

from collections.abc import Iterator

import chess

from fpschess.match import events as e
from fpschess.match.game.scoresheet import Scoresheet
from fpschess.match.options import color_of
from fpschess.match.state import MatchState, Role


def changes(
    old: MatchState | None, new: MatchState, role: Role | None, sheet: Scoresheet, kept: int
) -> Iterator[e.Event]:
    """`sheet` has followed the new state, leaving `kept` plies as they were. A spectator has no role."""
    peer, old_peer = new.guest, old and old.guest
    if role == "host" and peer and peer.is_present and not (old_peer and old_peer.is_present):
        yield e.Connected(new.route, peer.name)
    if new.phase == "lobby":
        return
    if old is None or old.id != new.id:
        old = None
        yield e.Started(new.id, role and new.color(role), sheet.fen)
    else:
        yield from _moves(old, new, sheet, kept)
    if new.duel and not (old and old.duel and len(old.plies) == len(new.plies)):
        square = chess.square_name(chess.Move.from_uci(new.duel.uci).to_square)
        yield e.DuelStarted(color_of(sheet.board.turn), square)
    if new.offer and not (old and old.offer == new.offer):
        yield e.Offered(new.offer.kind, new.color(new.offer.by))
    if old is None or old.phase != new.phase:
        if new.outcome:
            yield e.Over(*new.outcome, sheet.fen)
        elif new.phase == "suspended":
            yield e.Suspended(new.id)


def _moves(old: MatchState, new: MatchState, sheet: Scoresheet, kept: int) -> Iterator[e.Event]:
    if kept < len(old.plies):
        yield e.Takeback(kept, sheet.entries[kept - 1].fen if kept else new.options.fen)
    for number, entry in enumerate(sheet.entries[kept:], kept + 1):
        if entry.ply.duel:
            yield e.DuelEnded(color_of(entry.mover.color == (entry.ply.duel == "won")))
        yield e.Move(number, entry.ply.uci, entry.san, entry.ply.duel, entry.fen)
