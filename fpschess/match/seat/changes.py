"""Reads events off two states, so that a seat which missed messages still reports all that happened."""

from collections.abc import Iterator

import chess

from fpschess.match import events as e
from fpschess.match.game.scoresheet import Scoresheet
from fpschess.match.kinds.registry import kind_of
from fpschess.match.options import color_of
from fpschess.match.party.standings import standings_event
from fpschess.match.party.state import Party
from fpschess.match.state import HOST, Game, MemberId, Room


def arrivals(old: Room | None, new: Room, me: MemberId) -> Iterator[e.Event]:
    """The host hears of each player. A guest knows of its own link."""
    known = {HOST, *(each.id for each in (old.players if old else ()))}
    if me == HOST:
        yield from (e.Connected(each.route, each.name) for each in new.players if each.id not in known)


def audience(old: Room | None, new: Room) -> Iterator[e.Event]:
    if len(new.spectators) != len(old.spectators if old else ()):
        yield e.Spectators(len(new.spectators), tuple(each.name for each in new.spectators if each.name))


def play(old: Game | None, new: Game, me: MemberId, sheet: Scoresheet, kept: int) -> Iterator[e.Event]:
    """`sheet` has followed the new game, leaving `kept` plies as they were."""
    if old is None or old.id != new.id:
        old = None
        yield e.Started(new.id, new.color_of(me), sheet.fen)
    else:
        yield from _moves(old, new, sheet, kept)
    if new.duel and not (old and old.duel and len(old.plies) == len(new.plies)):
        square = chess.square_name(chess.Move.from_uci(new.duel.uci).to_square)
        yield e.DuelStarted(color_of(sheet.board.turn), square, kind_of(new.duel.setup).name)
    if new.offer and not (old and old.offer == new.offer):
        yield e.Offered(new.offer.kind, new.offer.by)
    if old is None or (old.phase, old.outcome) != (new.phase, new.outcome):
        if new.outcome:
            yield e.Over(*new.outcome, sheet.fen)
        elif new.phase == "suspended":
            yield e.Suspended(new.id)


def _moves(old: Game, new: Game, sheet: Scoresheet, kept: int) -> Iterator[e.Event]:
    if kept < len(old.plies):
        yield e.Takeback(kept, sheet.entries[kept - 1].fen if kept else new.options.fen)
    for number, entry in enumerate(sheet.entries[kept:], kept + 1):
        if entry.ply.duel:
            yield e.DuelEnded(color_of(entry.mover.color == (entry.ply.duel == "won")))
        if not new.options.duels_only:
            yield e.Move(number, entry.ply.uci, entry.san, entry.ply.duel, entry.fen)


def proceedings(old: Party | None, new: Party) -> Iterator[e.Event]:
    """One who has only now come hears of the pairings that are on the boards, and of no earlier one."""
    old = old if old and old.id == new.id and old.stage != "gathering" else None
    if new.stage != "gathering" and (table := standings_event(new)) != (old and standings_event(old)):
        yield table
    fixtures = [each for each in new.fixtures if each.number > old.calls] if old else new.boards
    for each in sorted(fixtures, key=lambda each: each.number):
        if each.board:
            white, black = map(new.names, each.lineups)
            yield e.Paired(each.round, each.board, white, black, each.is_decider)
