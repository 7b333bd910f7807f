"""A seat's copy of its room and its game: the referee's last word, the board, and the running duel."""

import dataclasses
import random
from typing import Any

from msgspec.structs import replace

from battle.duel import ATTACKER, DEFENDER, SIDES
from battle.registry import duel_for
from chess_rules.notation.positions import parse_fen
from fpschess.match import events as e
from fpschess.match.duels.staging import standing_of
from fpschess.match.game.scoresheet import Scoresheet
from fpschess.match.messages import Decided, Drawn, Glances, Shapes, Update
from fpschess.match.options import Color, Options, color_of
from fpschess.match.party.state import Glance, Party
from fpschess.match.seat import changes
from fpschess.match.seat.cleaning import cleaned_game, cleaned_glance, cleaned_party, cleaned_room
from fpschess.match.seat.view import Aftermath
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
        self.aftermath: Aftermath | None = None
        self._frozen: Samples[Any, Any] | None = None
        self._drawn = Drawn(0, ())
        self._chance = random.Random(seed)

    @property
    def samples(self) -> Samples[Any, Any] | None:
        return self.replica.samples() if self.replica else self._frozen

    @property
    def partner_shapes(self) -> Shapes:
        return self._drawn.shapes if self._drawn.plies == len(self.sheet.entries) else ()

    def color_of_side(self, side: int) -> Color:
        return color_of(self.sheet.board.turn == (side == ATTACKER))

    def follow(self, me: MemberId, update: Update) -> list[e.Event]:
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
        if game and not (old_game and (old_game.id, old_game.fighters) == (game.id, game.fighters)):
            self.replica = self._frozen = None
        kept = self._follow_game(me, game, game.options if game else replace(room.options, duels_only=0))
        self.me, self.room, self.game, self.party = me, room, game, party
        return [
            *changes.arrivals(old_room, room, me),
            *(changes.play(old_game, game, me, self.sheet, kept) if game else ()),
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
        self.replica, self._frozen = None, self.samples

    def conclude(self, decided: Decided, now: float) -> None:
        if samples := self.samples:
            try:
                world = standing_of(decided.checkpoint, samples.duel).world
            except ValueError as error:
                raise PeerError(f"a duel's end that cannot be shown ({error})") from None
            ended = dataclasses.replace(samples, worlds=Updates((samples.own_tick,), (world,)))
            self.aftermath = Aftermath(ended, decided.winner, now)

    def _follow_game(self, me: MemberId, game: Game | None, options: Options) -> int:
        """Returns how many plies stayed as they were."""
        try:
            if (options.variant, options.fen) != self.sheet.origin:
                self.sheet = _sheet_for(options)
            kept = self.sheet.follow(game.plies if game else ())
            if game is None or game.duel is None:
                self.replica = self._frozen = None
            elif (schedule := game.duel.schedule) is None:
                self.freeze()
            elif self.replica is None or self.replica.schedule != schedule:
                fighters = [game.team(self.color_of_side(side)).fighter for side in SIDES]
                self.replica = self._replica_of(game.duel, schedule, fighters, me)
        except ValueError as error:
            raise PeerError(f"a game that cannot be played ({error})") from None
        return kept

    def _replica_of(
        self, pending: PendingDuel, schedule: Schedule, fighters: list[MemberId], me: MemberId
    ) -> Replica[Any, Any] | Onlooker[Any, Any]:
        if not self.sheet.board.is_capture(self.sheet.board.parse_uci(pending.uci)):
            raise ValueError(f"{pending.uci} captures nothing")
        duel = duel_for(pending.setup)
        standing = standing_of(pending.checkpoint, duel)
        if me not in fighters:
            return Onlooker(duel, schedule, standing)
        side = ATTACKER if fighters[ATTACKER] == me else DEFENDER
        return Replica(duel, schedule, side, standing, self._chance.randrange(schedule.send_ticks))


def _sheet_for(options: Options) -> Scoresheet:
    parse_fen(options.fen, options.variant)
    return Scoresheet(options.variant, options.fen)
