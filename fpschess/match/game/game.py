"""One game as the referee runs it. Only this class writes its state, and it says what happened each time."""

import itertools
import math
import random
from collections.abc import Callable, Collection

import chess
from msgspec.structs import replace

from battle.duel import ATTACKER, DEFENDER
from chess_rules.board import KingsBoard
from chess_rules.outcome import Outcome
from fpschess.match import messages as m
from fpschess.match.duels.checkpoints import as_known_to
from fpschess.match.duels.stretch import CHALLENGE_S, COUNTDOWN_S, Stretch
from fpschess.match.duels.stretches import Stager, Stretches
from fpschess.match.game import absence, copies, moves, offers, timing
from fpschess.match.game.scoresheet import board_after
from fpschess.match.happenings import Changed, Happening
from fpschess.match.options import COLORS, Color, Handicap, color_of
from fpschess.match.refusals import no_turn_duel
from fpschess.match.state import Absence, AbsenceCause, Company, Game, Lineup, MemberId, Offer, Ply


class LiveGame:
    def __init__(
        self,
        state: Game,
        stretches: Stretches,
        seed: int,
        has_tactics: Callable[[Game], bool],
        company: Company | None = None,
        unbriefed: Collection[tuple[Color, str]] = (),
    ) -> None:
        """`has_tactics` and `unbriefed` are for its `Stager`."""
        self._state, self.aftermath_ends_at, chance = state, -math.inf, random.Random(seed)
        self.stretch: Stretch | None = None
        self.rematch_handicap: Handicap | None = None
        """Set once a rematch is agreed, by the colours of this game."""
        self._is_local, self._is_couch = company is not None, company is not None and company.kind == "couch"
        self._stager = Stager(stretches, chance, has_tactics, self._is_couch, unbriefed)
        self._board = board_after(state.options, state.plies)
        self._quotas = {color: timing.LagQuota(state.options.clock) for color in COLORS}
        # From anywhere, so that an offer after a resume is not taken for one from before it.
        self._offer_numbers = itertools.count(chance.randrange(1_000_000))
        self._happened: list[Happening] = [Changed()]

    @property
    def state(self) -> Game:
        return self._state

    @property
    def fen(self) -> str:
        return self._board.fen()

    @property
    def has_changed(self) -> bool:
        """Since its happenings were last taken."""
        return any(isinstance(each, Changed) for each in self._happened)

    @property
    def has_happenings(self) -> bool:
        return bool(self._happened)

    def take_happenings(self) -> list[Happening]:
        happened, self._happened = self._happened, []
        return happened

    def at_rest(self, now: float) -> Game:
        """The game to store, with a running duel as it stands."""
        game = replace(self._state, duel=self.stretch.frozen()) if self.stretch else self._state
        return absence.at_rest(game, now)

    def as_known_to(self, member: MemberId) -> Game:
        game, duel = self._state, self.stretch.current() if self.stretch else self._state.duel
        side = self._side_of(color) if (color := game.fought_by(member)) else None
        return replace(game, duel=as_known_to(duel, side)) if duel else game

    def request(self, color: Color, request: m.GameRequest, now: float, round_trip_s: float = 0.0) -> None:
        """Raises RefusedError for one that changes nothing."""
        game = self._state
        match request:
            case m.Move():
                self._move(color, request, now, round_trip_s)
            case m.Brace() | m.Act() | m.Choose():
                self._fight(color, request, now)
            case m.Resign():
                self._become(moves.resign(game, color, now))
            case m.Abort():
                self._become(moves.abort(game, now))
            case m.Propose(kind, handicap):
                self._propose(Offer(next(self._offer_numbers), kind, color, handicap), now)
            case m.Reply(number, True):
                self._accept(offers.open_offer(game, color, number), now)
            case m.Reply(number):
                self._happened.append(m.Declined(offers.open_offer(game, color, number).kind, color))
                self._become(replace(game, offer=None))
            case m.Continue():
                self._go_on(offers.continued(game, self._is_local, now), now)
            case m.Decide(choice):
                self._become(absence.decide(game, color, choice == "claim", now))

    def note_stored(self, color: Color, stored: str) -> None:
        game = self._state
        if stored == game.id:
            self._become(replace(game, owed=tuple(each for each in game.owed if each != color)))

    def commands(self, color: Color, data: bytes, now: float, round_trip_s: float) -> None:
        if self.stretch:
            self._apply(
                self.stretch, self.stretch.receive(self._side_of(color), data, now, round_trip_s), now
            )

    def advance(self, now: float, transit_s: Callable[[MemberId], float]) -> None:
        """`transit_s` says for how long a member's move may be on its way. A flag waits for that."""
        game = self._state
        if self.stretch:
            self._apply(self.stretch, self.stretch.advance(now, max(map(transit_s, game.fighters))), now)
        elif game.pause and game.pause.ends_at and now >= game.pause.ends_at:
            self._go_on(absence.unpaused(game, now), now)
        elif isinstance(self._board, KingsBoard):
            if game.phase == "playing" and not (game.duel or game.is_halted):
                self._stage(game, self._board.attack, now)
        elif (
            game.clocks and game.absences and game.clocks.running != timing.due_to_run(game, self._board, now)
        ):
            self._go_on(game, now)
        elif game.clocks and game.clocks.running is not None and game.clocks.has_flagged(now):
            color = color_of(game.clocks.running)
            wait_s = (
                0.0 if game.absences else min(self._quotas[color].left_s, transit_s(game.team(color).mover))
            )
            self._become(moves.after_flag(game, self._board, now - wait_s))

    def lose(self, color: Color, cause: AbsenceCause, now: float) -> None:
        self.freeze(now)
        game = absence.departed(self._state, color, cause, now)
        self._become(timing.with_clocks_set(game, self._board, now))

    def regain(self, color: Color, now: float) -> None:
        if self._state.absence(color):
            self._go_on(absence.returned(self._state, color, now), now)

    def excuse(self, color: Color, now: float) -> bool:
        """That colour's absence is not its own doing. Says whether that ends a countdown."""
        if (away := self._state.absence(color)) is None or away.cause == "excused":
            return False
        self._go_on(absence.with_absence(self._state, Absence(color, "excused")), now)
        return away.until is not None

    def skip(self, start: float, end: float) -> None:
        """The referee's program stood still, and nobody pays for it: not in health, nor on the clock."""
        self.freeze(start)
        self._become(timing.with_gap_skipped(self._state, start, end))

    def suspend(self, now: float) -> None:
        self.freeze(now)
        if self._state.phase == "playing":  # unless the shots still on their way have ended it
            self._become(replace(absence.at_rest(self._state, now), is_suspended=True))

    def end(self, outcome: Outcome, now: float) -> None:
        """From outside, unless it is over."""
        if self._state.outcome is None:
            self._become(moves.ended(self._state, outcome, now))

    def recast(self, color: Color, lineup: Lineup, is_here: bool, now: float) -> None:
        """Gives that colour to other members. `is_here` says whether they all are."""
        if lineup != self._state.members(color):
            self.freeze(now)
            team = replace(self._state.team(color), mover=lineup.mover, fighter=lineup.fighter)
            self._become(self._state.with_team(color, team))
            if is_here:
                self.regain(color, now)

    def restore(self, copy: m.Copy, key: str) -> bool:
        """Goes on to a later state of itself, if that bears its seal. Says whether it did."""
        game = copies.mended(self._state, copy, key)
        if game:
            self._board = board_after(game.options, game.plies)
            self._become(game)
        return game is not None

    def freeze(self, now: float, is_counted: bool = False) -> None:
        if self.stretch:
            self._apply(self.stretch, self.stretch.settle(now), now)
        if self.stretch:  # unless what had been fired decided it
            is_briefing = self.stretch.countdown_s(now) > COUNTDOWN_S
            duel, unready = self.stretch.frozen(), self.stretch.duel.unready if is_briefing else ()
            duel, self.stretch = replace(duel, freezes=duel.freezes + is_counted, unready=unready), None
            self._become(replace(self._state, duel=duel))

    def thaw(self, now: float, lead_s: float = 0.0) -> None:
        """Starts the countdown of a duel that is waiting."""
        game = self._state
        if game.duel and self.stretch is None and game.phase == "playing" and not game.is_halted:
            self.stretch = self._stager.open(game, self._board, now, lead_s)
            self._become(replace(game, duel=self.stretch.duel))

    def _side_of(self, color: Color) -> int:
        return ATTACKER if color == color_of(self._board.turn) else DEFENDER

    def _become(self, game: Game, happening: Happening | None = None) -> None:
        if game != self._state:
            self._state, self.stretch = game, self.stretch if game.duel else None
            self._happened.append(Changed() if happening is None else happening)

    def _go_on(self, game: Game, now: float, lead_s: float = 0.0) -> None:
        """With whichever clock or duel may now run."""
        self._become(game)
        self._become(timing.with_clocks_set(game, self._board, now))
        self.thaw(now, lead_s)

    def _move(self, color: Color, request: m.Move, now: float, round_trip_s: float) -> None:
        board = self._board
        move = moves.legal_move(self._state, board, color, request.ply, request.uci)
        game = moves.with_offer_lapsed(self._with_lag_credited(color, request, now, round_trip_s), color)
        if game.options.duel != "off" and board.is_capture(move):
            self._stage(game, move, now)
        else:
            self._play(game, Ply(move.uci()), now)

    def _stage(self, game: Game, capture: chess.Move, now: float) -> None:
        lead_s = max(0.0, self.aftermath_ends_at - now) + CHALLENGE_S
        self._go_on(replace(game, duel=self._stager.stage(game, self._board, capture)), now, lead_s)

    def _with_lag_credited(self, color: Color, move: m.Move, now: float, round_trip_s: float) -> Game:
        """With the mover's clock stopped that much earlier. For a seat that does not time itself, the
        lag is its link's round trip."""
        game, clocks = self._state, self._state.clocks
        if clocks is None or clocks.running is None:
            return game
        lag_s = round_trip_s if move.thought_ms is None else now - clocks.since - move.thought_ms / 1000
        moved_at = now - self._quotas[color].take(min(lag_s, now - clocks.since))
        self._become(moves.after_flag(game, self._board, moved_at))
        moves.require_playing(self._state)
        return timing.with_clocks_stopped(game, moved_at)

    def _play(self, game: Game, ply: Ply, now: float) -> None:
        self._board.push(ply.move)
        game = moves.after_ply(game, self._board, ply, now)
        is_plain = not (ply.duel or game.outcome) and game.offer == self._state.offer
        self._become(game, m.Moved(len(game.plies), ply, game.clocks) if is_plain else None)

    def _fight(self, color: Color, request: m.Brace | m.Act | m.Choose, now: float) -> None:
        game, stretch = self._state, self.stretch
        if isinstance(request, m.Brace):
            self._brace(color, now)
        elif isinstance(request, m.Choose):
            self._stager.choose(game, color, request.piece)
            if stretch:
                self.stretch = self._stager.recast(stretch, game, self._board, now)
                self._become(replace(game, duel=self.stretch.duel))
        elif stretch:
            self._apply(stretch, stretch.act(self._side_of(color), request, now), now)
        else:
            raise no_turn_duel()

    def _brace(self, color: Color, now: float) -> None:
        """Once nobody is left to wait for, a new stretch cuts the long countdown short."""
        duel = self._state.duel
        if not (duel and self.stretch and color in duel.unready):
            return
        self.stretch.duel = duel = replace(
            duel, unready=tuple(each for each in duel.unready if each != color)
        )
        self._become(replace(self._state, duel=duel))
        if not duel.unready and self.stretch.countdown_s(now) > COUNTDOWN_S:
            self.freeze(now)
            self.thaw(now)

    def _propose(self, offer: Offer, now: float) -> None:
        """On a couch they have agreed aloud, and a bot is not asked about a pause."""
        game = self._state
        if game.offer and offers.is_echo(game.offer, offer):
            self._accept(game.offer, now)
            return
        offers.check(game, self._board, offer, self._is_couch)
        if self._is_couch or (self._is_local and offer.kind == "pause"):
            self._accept(offer, now)
        else:
            self._become(replace(game, offer=offer))

    def _accept(self, offer: Offer, now: float) -> None:
        if offer.kind == "rematch":
            self.rematch_handicap = offer.handicap or self._state.options.handicap
        elif offer.kind == "pause":
            self.freeze(now)
            if self._state.outcome:  # the shots still on their way have ended it
                return
        game = offers.accepted(self._state, self._board, offer, self._is_couch, now)
        self._board = board_after(game.options, game.plies) if offer.kind == "takeback" else self._board
        self._become(game)
        if offer.kind != "rematch":
            self._go_on(game, now)

    def _apply(self, stretch: Stretch, happened: list[Happening], now: float) -> None:
        self._happened += happened
        if stretch.winner is not None:
            self._happened.append(m.Decided(stretch.winner, stretch.frozen().checkpoint))
            self.aftermath_ends_at = now + timing.AFTERMATH_S
            self._play(self._state, stretch.ply(), now)
