"""Edges, mixed duels, and games of duels only."""

import itertools

import chess
import pytest
from msgspec.structs import replace

from battle.arena.tuning import CHAMPIONS
from benchmarks.simulated.kinds import matchup_between
from chess_rules.board import RegicideBoard
from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.duels.practice import practice_capture
from fpschess.match.kinds.registry import KINDS
from fpschess.match.options import Options
from fpschess.match.refusals import RefusedError
from fpschess.match.room import lobby
from fpschess.match.seat.seat import Identity, Seat
from fpschess.players.duel_bot import DuelBot
from fpschess.players.odds import Odds
from fpschess.players.unattended import Unattended
from simulator.simulation import Simulation
from tests.support.games import plies
from tests.support.parties import begun, party_of
from tests.support.tables import named, refusal, say
from tests.support.turns import TURN_KINDS, decided, turn_duel, under_way

QUICK = "quick-draw", "memory", "mate-race"


def kinds_told(program):
    return [each.kind for each in named(program, e.DuelStarted)]


@pytest.mark.parametrize("kind", KINDS)
def test_the_piece_its_support_and_a_handicap_each_give_an_edge_that_the_odds_know(kind):
    entry, (fen, capture) = KINDS[kind], practice_capture(chess.PAWN, chess.PAWN)
    for stronger in (matchup_between(chess.QUEEN, chess.PAWN), matchup_between(chess.PAWN, chess.PAWN, 60)):
        weaker = stronger._replace(attacker=stronger.defender, defender=stronger.attacker)
        assert entry.strengths(stronger) == entry.strengths(weaker)[::-1] != entry.strengths(weaker)
        assert entry.log_odds(stronger) == pytest.approx(-entry.log_odds(weaker))
        assert entry.log_odds(stronger) > 0.5
    even, helped = (Odds(Options(duel=kind, handicap=each)) for each in ((100, 100), (150, 100)))
    assert even.of(RegicideBoard(fen), capture) == 0.5 < helped.of(RegicideBoard(fen), capture) - 0.1


@pytest.mark.parametrize("kind", TURN_KINDS)
@pytest.mark.parametrize("handicap", [(10, 500), (500, 10)])
def test_the_largest_edge_can_be_played(kind, handicap):
    simulation = turn_duel(kind, levels=(2, 2), handicap=handicap, loadout="champions", duels_only=1)
    assert under_way(simulation).guest.seat.farewell is None


def test_a_mix_draws_all_that_are_ticked_and_never_the_same_twice_running():
    for seed in range(20):
        options = Options(duel="mixed", mix=("arena", "pong", "memory"), mix_seed=seed)
        drawn = [each.name for each in itertools.islice(options.kinds_drawn(), 30)]
        assert set(drawn[:3]) == set(drawn) == set(options.mix)
        assert all(one != other for one, other in itertools.pairwise(drawn))
    assert {Options(duel="mixed", mix_seed=seed).kind_after(0).name for seed in range(60)} == set(KINDS)


def test_a_mix_needs_two_kinds_and_is_spelt_out_only_while_it_counts():
    with pytest.raises(RefusedError, match="two kinds"):
        lobby.checked(Options(duel="mixed", mix=("pong", "pong")), ["board"])
    assert lobby.checked(Options(duel="mixed"), ["board"]).mix == tuple(KINDS)
    assert lobby.checked(Options(mix=QUICK), ["board"]) == Options()


def test_a_seat_foresees_each_kind_of_a_mixed_game_which_goes_on_alike_after_a_crash():
    simulation = turn_duel("mixed", levels=(5, 1), mix=QUICK, duels_only=5)
    guest, options = simulation.guest, simulation.guest.view.options
    decided(simulation, 2).restart_host(simulation.record)
    simulation.host.players = [DuelBot(5, 9)]
    simulation.connect(guest)
    simulation.run_until(lambda: guest.view.game.outcome, limit_s=600)
    assert kinds_told(guest) == [
        options.kind_after(count).name for count in range(len(guest.view.game.plies))
    ]
    assert guest.view.game.outcome.reason == "duels"


def test_form_in_one_kind_tilts_only_that_kinds_odds():
    fen, capture = practice_capture(chess.PAWN, chess.PAWN)
    options = Options(duel="mixed", mix=("arena", "memory"))
    once, twice = (Odds(options, plies(f"e2e4 d7d5 {moves}")) for moves in ("e4d5+", "e4d5+ d8d5+"))
    assert once.of(RegicideBoard(fen), capture) == 0.5 < twice.of(RegicideBoard(fen), capture)


def test_a_person_is_briefed_once_for_each_kind():
    simulation = Simulation(Options(duel="mixed", mix=QUICK[:2], duels_only=3))
    simulation.guest.is_running = False
    simulation.run(4)
    guest = simulation.guest = simulation.add_program("New", simulation.host.conditions)
    guest.seat = Seat(Identity("New", wants_briefing=True), 1, simulation.now)
    simulation.connect(guest)
    simulation.start()
    simulation.host.players, briefed = [DuelBot(5, 1)], []
    for count in range(3):
        simulation.run_until(lambda count=count: simulation.game.duel and len(simulation.game.plies) == count)
        briefed.append(simulation.game.duel.unready)
    assert briefed == [("black",), ("black",), ()]


def test_alone_four_in_a_row_is_unhurried_and_sea_battle_is_the_full_game():
    rack, sea = (turn_duel(kind, duels_only=1).game.duel.setup for kind in ("four-in-a-row", "sea-battle"))
    assert (rack.turn_ms, sea.size, sea.fleets[0], sea.is_alternate) == (
        (30_000,) * 2,
        10,
        (5, 4, 3, 3, 2),
        True,
    )


def test_in_the_arena_each_chooses_a_piece_which_holds_and_is_made_even_by_its_health():
    simulation = turn_duel("arena", duels_only=2, loadout="champions")
    fight_at = simulation.now + simulation.live.stretch.countdown_s(simulation.now)
    say(simulation, simulation.host, "/choose Pawn")
    say(simulation, simulation.guest, "/choose queen")
    say(simulation, simulation.guest, "/choose duke")
    assert "Choose one of" in refusal(simulation.guest)
    setup = simulation.guest.view.game.duel.setup
    assert (setup.pieces, setup.kits[0].weapon.name) == (("pawn", "queen"), "pistol")
    assert setup.kits[0].health > CHAMPIONS["pawn"].health
    assert setup.kits[1].health < CHAMPIONS["queen"].health
    assert simulation.live.stretch.countdown_s(simulation.now) == pytest.approx(
        fight_at - simulation.now, abs=0.02
    )
    simulation.run(10)
    simulation.restart_host(simulation.record)
    simulation.connect(simulation.guest)
    simulation.run(1)
    say(simulation, simulation.guest, "/choose rook")
    assert simulation.game.duel.setup == setup, "a fight that has begun is not begun again"
    assert decided(simulation).game.duel.pieces == ("queen", "pawn")


def test_a_piece_is_not_chosen_in_a_game_of_chess_and_a_timed_duel_takes_no_act():
    simulation = turn_duel("arena")
    for request in (m.Choose("queen"), m.Act("4", 1), "/play 4"):
        say(simulation, simulation.guest, request)
    assert [each.code for each in named(simulation.guest, e.Rejected)] == ["phase", "turn", "turn"]


def test_a_party_plays_a_round_robin_of_mixed_duels_on_two_boards():
    options = replace(Options(), duel="mixed", mix=QUICK, duels_only=2)
    simulation, programs = begun(4, "round-robin", options, boards=2)
    for index, program in enumerate(programs):
        program.players = [Unattended(claims=False), DuelBot(4, index)]
    simulation.run_until(lambda: party_of(simulation).stage == "over", limit_s=1200)
    assert len(party_of(simulation).results) == 6
    assert {kind for program in programs for kind in kinds_told(program)} == set(QUICK)
