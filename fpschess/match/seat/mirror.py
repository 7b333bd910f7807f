"""A seat's copy of its room and its game: the referee's last word, the board, and the running duel."""

import random
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from battle.duel import ATTACKER, DEFENDER, Duel
from battle.turns import TurnDuel
from chess_rules.notation.positions import parse_fen
from fpschess.match import events as e
from fpschess.match.duels.checkpoints import standing_of
from fpschess.match.game.scoresheet import Scoresheet
from fpschess.match.kinds.registry import duel_for
from fpschess.match.messages import Decided, Drawn, Fired, Glances, Refused, Shapes, Turn, Update
from fpschess.match.options import Color, Options, color_of
from fpschess.match.party.state import Glance, Party
from fpschess.match.seat import changes
from fpschess.match.seat.cleaning import cleaned_game, cleaned_glance, cleaned_party, cleaned_room
from fpschess.match.seat.turns import TurnMirror
from fpschess.match.seat.view import Aftermath, AnySamples
from fpschess.match.state import Game, MemberId, PendingDuel, Room
from netcode.interpolation import Updates
from netcode.link import PeerError
from netcode.onlooker import Onlooker
from netcode.replica import Replica
from netcode.samples import Samples
from netcode.schedule import Schedule


class Mirror:
    def __init__(self, seed: int) -> None:
        self.me: MemberId = -1
        self.room: Room | None = None
        """None until the referee has seated us."""
        self.game: Game | None = None
        self.party: Party | None = None
        self.glances: tuple[Glance, ...] = ()
        self.sheet = _sheet_for(Options())
        self.replica: Replica[Any, Any] | Onlooker[Any, Any] | None = None
        self.turns: TurnMirror | None = None
        self.aftermath: Aftermath | None = None
        self._frozen: Samples[Any, Any] | None = None
        self._drawn = Drawn(0, ())
        self._chance = random.Random(seed)

    @property
    def samples(self) -> AnySamples | None:
        return self.turns.samples if self.turns else self.replica.samples() if self.replica else self._frozen

    @property
    def partner_shapes(self) -> Shapes:
        return self._drawn.shapes if self._drawn.plies == len(self.sheet.entries) else ()

    def color_of_side(self, side: int) -> Color:
        return color_of(self.sheet.board.turn == (side == ATTACKER))

    def follow(self, me: MemberId, update: Update, now: float) -> list[e.Event]:
        """What is None has not changed. Raises PeerError."""
        old_room, old_game, old_party = self.room, self.game, self.party
        room = cleaned_room(update.room) if update.room else old_room
        game = cleaned_game(update.game) if update.game else old_game
        old_party = old_party if old_room and room and old_room.code == room.code else None
        party = cleaned_party(update.party) if update.party else old_party
        if room is None or (member := room.find(me)) is None:
            raise PeerError("a room without us in it")
        if member.follows and not (game and game.id == member.follows):
            raise PeerError("a room without the game that we follow")
        game = game if member.follows else None
        if game and not (old_game and old_game.id == game.id):
            self.aftermath, self._drawn = None, Drawn(0, ())
        if _duel_of(game) != _duel_of(old_game):
            self._forget_duel()
        kept = self._follow_game(me, game, game.options if game else replace(room.options, duels_only=0), now)
        self.me, self.room, self.game, self.party = me, room, game, party
        return [
            *changes.arrivals(old_room, room, me),
            *(changes.play(old_game, game, me, self.sheet, kept) if game else ()),
            *(self.turns.events() if self.turns else ()),
            *changes.audience(old_room, room),
            *(changes.proceedings(old_party, party) if party and party is not old_party else ()),
        ]

    def look_round(self, news: Glances | Drawn) -> None:
        """Raises PeerError."""
        if isinstance(news, Drawn):
            self._drawn = news
        else:
            self.glances = tuple(map(cleaned_glance, news.boards))

    def freeze(self) -> None:
        """Keeps the duel's last picture, and plays it no further."""
        self.replica, self._frozen = None, self.replica.samples() if self.replica else self._frozen
        if self.turns:
            self.turns.freeze()

    def conclude(self, decided: Decided, now: float) -> None:
        samples = self.samples
        if isinstance(samples, Samples):
            try:
                world = standing_of(decided.checkpoint, samples.duel).world
            except ValueError as error:
                raise PeerError(f"a duel's end that cannot be shown ({error})") from None
            samples = replace(samples, worlds=Updates((samples.own_tick,), (world,)))
        self.aftermath = Aftermath(samples, decided.winner, now) if samples else self.aftermath

    def follow_fight(self, news: Fired | Turn | Refused, now: float) -> Iterator[e.Event]:
        """A refusal is that of an act. Raises PeerError."""
        if isinstance(news, Fired):
            yield e.Shot(self.color_of_side(news.side))
            if news.health_left is not None:
                target = self.color_of_side(1 - news.side)
                yield e.Hit(target, news.health_left, news.damage, news.is_head, news.means)
        elif self.turns:
            if isinstance(news, Refused) or news.is_answer:
                self.turns.note_answer()
            if isinstance(news, Turn):
                self.turns.take(news.state, now)
            yield from self.turns.events()

    def _forget_duel(self) -> None:
        self.replica = self._frozen = self.turns = None

    def _follow_game(self, me: MemberId, game: Game | None, options: Options, now: float) -> int:
        """Returns how many plies stayed as they were."""
        try:
            if (options.variant, options.fen) != self.sheet.origin:
                self.sheet = _sheet_for(options)
            kept = self.sheet.follow(game.plies if game else ())
            if game is None or game.duel is None:
                self._forget_duel()
            elif game is not self.game or not self.turns:
                self._follow_duel(game, game.duel, me, now)
        except ValueError as error:
            raise PeerError(f"a game that cannot be played ({error})") from None
        return kept

    def _follow_duel(self, game: Game, pending: PendingDuel, me: MemberId, now: float) -> None:
        schedule = pending.schedule
        if self.turns:
            self.turns.follow(pending, now)
        elif schedule is None:
            self.freeze()
        elif self.replica is None or self.replica.schedule != schedule:
            if not self.sheet.board.is_capture(self.sheet.board.parse_uci(pending.uci)):
                raise ValueError(f"{pending.uci} captures nothing")
            duel, colors = (
                duel_for(pending.setup),
                (self.color_of_side(ATTACKER), self.color_of_side(DEFENDER)),
            )
            side = colors.index(own) if (own := game.fought_by(me)) else None
            if isinstance(duel, TurnDuel):
                self.turns = TurnMirror(duel, pending, schedule, colors, side, now)
            else:
                self.replica = self._replica_of(duel, pending, schedule, side)

    def _replica_of(
        self, duel: Duel[Any, Any], pending: PendingDuel, schedule: Schedule, side: int | None
    ) -> Replica[Any, Any] | Onlooker[Any, Any]:
        standing = standing_of(pending.checkpoint, duel)
        if side is None:
            return Onlooker(duel, schedule, standing)
        return Replica(duel, schedule, side, standing, self._chance.randrange(schedule.send_ticks))


def _duel_of(game: Game | None) -> object:
    """While this stays the same, so does the duel, and who fights it."""
    return game and (game.id, game.fighters, len(game.plies), game.duel and type(game.duel.setup))


def _sheet_for(options: Options) -> Scoresheet:
    parse_fen(options.fen, options.variant)
    return Scoresheet(options.variant, options.fen)
