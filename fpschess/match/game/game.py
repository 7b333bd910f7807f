"""One table's match, from its lobby through its rematches. It knows the players only by their roles."""

import random
from collections.abc import Callable, Mapping

from msgspec.structs import replace

from battle.arena.setup import Arena
from battle.duel import ATTACKER, DEFENDER
from chess_rules.board import DuelBoard
from fpschess.match import messages as m
from fpschess.match.duels.staging import stage
from fpschess.match.duels.stretch import COUNTDOWN_S, Stretch, Stretches
from fpschess.match.game import absence, moves, offers
from fpschess.match.game.scoresheet import Scoresheet
from fpschess.match.options import COLORS, color_of
from fpschess.match.room import lobby
from fpschess.match.state import MatchState, Offer, Player, Ply, RefusedError, Role, other_role
from netcode.authority import Ruling


class Match:
    """After each call the owner empties `news` and `packets`, and looks at `state`."""

    def __init__(
        self,
        state: MatchState,
        arenas: Mapping[str, Arena],
        new_id: Callable[[], str],
        seed: int,
        stretches: Stretches,
    ) -> None:
        self.state = state
        self.stretch: Stretch | None = None
        self.news: list[m.Fired | m.Decided | m.Declined] = []
        self.packets: list[tuple[Role, bytes]] = []
        self._arenas, self._new_id, self._stretches = arenas, new_id, stretches
        self._chance = random.Random(seed)
        self._sheet = Scoresheet(state.options.rules, state.options.fen)
        self._offers_made = 0

    @property
    def board(self) -> DuelBoard:
        options = self.state.options
        if self._sheet.origin != (options.rules, options.fen):
            self._sheet = Scoresheet(options.rules, options.fen)
        self._sheet.follow(self.state.plies)
        return self._sheet.board

    def record(self, now: float) -> MatchState:
        """The state to store, with a running duel as it stands."""
        return absence.as_stored(
            replace(self.state, duel=self.stretch.frozen()) if self.stretch else self.state, now
        )

    def request(self, role: Role, request: m.Request, now: float) -> None:
        """Raises RefusedError for one that changes nothing."""
        if isinstance(request, m.Decide) and request.choice == "keep" and role == "host":
            self.freeze(now)
            if self.state.phase == "over":  # the shots still on their way ended the game
                return
        if isinstance(request, m.Brace):
            self._brace(role, now)
            return
        self.state = self._granted(role, request, now)
        if self.state.duel is None:
            self.stretch = None
        elif isinstance(request, m.Move):
            self.thaw(now)

    def _granted(self, role: Role, request: m.Request, now: float) -> MatchState:  # noqa: C901 (a plain table)
        state = self.state
        match request:
            case m.Configure(options):
                return lobby.configure(state, role, options, self._arenas)
            case m.Ready(options):
                return lobby.ready(state, role, options)
            case m.Start():
                return lobby.start(state, role, self._new_id(), self._chance.choice(COLORS))
            case m.Move(ply, uci):
                return self._move(role, ply, uci, now)
            case m.Resign():
                return moves.resign(state, role, now)
            case m.Abort():
                return moves.abort(state, now)
            case m.Propose():
                return self._propose(role, request, now)
            case m.Reply(number, accept):
                offer = offers.open_offer(state, role, number)
                return self._accept(offer, now) if accept else self._decline(offer, role)
            case m.Introduce(name, avatar):
                return lobby.introduce(state, role, name, avatar)
            case m.Decide(choice):
                return absence.decide(state, role, choice, now)
        raise RefusedError("That cannot be asked now.")

    def _move(self, role: Role, ply: int, uci: str, now: float) -> MatchState:
        state, board = self.state, self.board
        move = moves.legal_move(state, board, role, ply, uci)
        if state.options.duel == "off" or not board.is_capture(move):
            return self._after(Ply(move.uci()), now)
        duel = stage(board, move, state.options, self._arenas, self._chance.getrandbits(32))
        duel = replace(duel, unready=_to_be_briefed(state))
        offer = state.offer if state.offer and state.offer.kind == "draw" and state.offer.by == role else None
        return replace(moves.with_clocks_stopped(state, now), duel=duel, offer=offer)

    def _brace(self, role: Role, now: float) -> None:
        """Once nobody is left to wait for, a new stretch cuts the long countdown short."""
        duel = self.state.duel
        if not (duel and self.stretch and role in duel.unready):
            return
        self.stretch.duel = duel = replace(duel, unready=tuple(each for each in duel.unready if each != role))
        self.state = replace(self.state, duel=duel)
        if not duel.unready and self.stretch.countdown_s(now) > COUNTDOWN_S:
            self.freeze(now)
            self.thaw(now)

    def _after(self, ply: Ply, now: float) -> MatchState:
        board = self.board
        self._sheet.play(ply)
        return moves.after_ply(self.state, board, ply, now)

    def _propose(self, role: Role, proposal: m.Propose, now: float) -> MatchState:
        """The same proposal from both sides is an agreement. On a couch they have agreed aloud."""
        standing, offer = (
            self.state.offer,
            Offer(self._offers_made + 1, proposal.kind, role, proposal.handicap),
        )
        is_same = (
            standing and standing.kind == offer.kind != "takeback" and standing.handicap == offer.handicap
        )
        if standing and standing.by != role and is_same:
            return self._accept(standing, now)
        self._offers_made += 1
        state = offers.propose(self.state, self.board, offer)
        return self._accept(offer, now) if state.is_couch else state

    def _decline(self, offer: Offer, role: Role) -> MatchState:
        self.news.append(m.Declined(offer.kind, role))
        return replace(self.state, offer=None)

    def _accept(self, offer: Offer, now: float) -> MatchState:
        self.state = offers.accepted(self.state, self.board, offer, self._new_id(), now)
        return moves.with_clocks_set(self.state, self.board, now)

    def advance(self, now: float) -> None:
        if self.stretch:
            self._apply(self.stretch, self.stretch.authority.advance(now), now)
        elif self.state.clocks and self.state.clocks.running is not None:
            self.state = moves.after_flag(self.state, self.board, now)

    def commands(self, role: Role, data: bytes, now: float, round_trip_s: float) -> None:
        if self.stretch:
            side = ATTACKER if role == self._attacker() else DEFENDER
            self._apply(self.stretch, self.stretch.authority.receive(side, data, now, round_trip_s), now)

    def freeze(self, now: float, is_counted: bool = False) -> None:
        if self.stretch:
            self._apply(self.stretch, self.stretch.authority.settle(now), now)
        if self.stretch:  # unless what had been fired decided it
            duel, self.stretch = self.stretch.frozen(), None
            self.state = replace(self.state, duel=replace(duel, freezes=duel.freezes + is_counted))

    def thaw(self, now: float) -> None:
        """Starts the countdown of a duel that is waiting."""
        state = self.state
        if state.duel and self.stretch is None and state.phase == "playing" and not state.pause:
            self.stretch = self._stretches.open(state.duel, state.options.rate, now)
            self.state = replace(state, duel=self.stretch.duel)

    def lose_guest(self, now: float) -> None:
        self.freeze(now)
        self.state = absence.departed(self.state, now)

    def hear_from_guest(self, now: float) -> None:
        if self.state.guest and not self.state.guest.is_present:
            self.state = moves.with_clocks_set(absence.returned(self.state), self.board, now)
        self.thaw(now)

    def _attacker(self) -> Role:
        return self.state.role(color_of(self._sheet.board.turn))

    def _apply(self, stretch: Stretch, ruling: Ruling, now: float) -> None:
        roles = self._attacker(), other_role(self._attacker())
        self.packets += [(roles[side], packet) for side, packet in ruling.packets]
        self.news += [m.Fired(*shot) for shot in ruling.shots]
        stretch.count(ruling)
        if stretch.authority.winner is not None:
            self.news.append(m.Decided(stretch.authority.winner, stretch.frozen().checkpoint))
            self.stretch = None
            self.state = self._after(stretch.ply(), now)


def _to_be_briefed(state: MatchState) -> tuple[Role, ...]:
    """Before a table's first duel, those who have a screen get time to read the controls."""
    players: dict[Role, Player | None] = {"host": state.host, "guest": state.guest}
    if any(ply.duel for ply in state.plies) or any(player and player.points for player in players.values()):
        return ()
    return tuple(role for role, player in players.items() if player and player.wants_briefing)
