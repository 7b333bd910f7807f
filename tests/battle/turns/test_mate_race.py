import random

import chess

from battle.duel import ATTACKER, DEFENDER
from battle.mate_race import tuning
from battle.mate_race.duel import MateRace
from battle.mate_race.state import RaceSetup
from chess_rules import mates
from tests.support.turns import Rules


def begun(**setup):
    rules = Rules(MateRace(RaceSetup(**setup), mates))
    return rules, mates.answer(rules.state.position), mates.lures(rules.state.position)


def mates_on(board):
    for move in list(board.legal_moves):
        board.push(move)
        yield from [move.uci()] * board.is_checkmate()
        board.pop()


def test_each_position_is_fresh_and_possible_with_one_mate_among_other_checks_and_no_promotion():
    positions = {mates.deal(random.Random(seed)) for seed in range(60)}
    assert len(positions) == 60
    for position in positions:
        board = chess.Board(position)
        assert (board.is_valid(), board.turn, board.is_check()) == (True, chess.WHITE, False)
        assert list(mates_on(board)) == [mates.answer(position)]
        assert len(mates.lures(position)) >= mates.LEAST_LURES
        assert not any(move.promotion for move in board.legal_moves)


def test_the_quicker_by_their_own_screen_wins_whichever_find_arrives_first_and_in_any_notation():
    rules, answer, _ = begun()
    assert rules.act(DEFENDER, answer, 5100).winner is None
    assert rules.duel.wait(rules.state).ms == 5100
    san = chess.Board(rules.state.position).san(chess.Move.from_uci(answer))
    assert rules.act(ATTACKER, san, 5000).winner == ATTACKER


def test_a_head_start_leaves_the_stronger_that_much_longer():
    rules, answer, _ = begun(head_start_ms=(2000, 0))
    assert rules.duel.wait(rules.act(DEFENDER, answer, 5000)).ms == 7000
    assert rules.act(ATTACKER, answer, 6900).winner == ATTACKER


def test_a_wrong_try_costs_seconds_and_an_illegal_or_repeated_one_costs_nothing():
    rules, answer, lures = begun()
    assert {rules.refusal(ATTACKER, text) for text in ("a1a1", "Kz9", "", "4")} == {"illegal"}
    rules.act(ATTACKER, lures[0], 1000)
    assert rules.refusal(ATTACKER, answer, 999 + tuning.WRONG_TRY_MS) == "turn"
    assert rules.refusal(ATTACKER, lures[0], 9000) == "illegal"
    rules.act(ATTACKER, answer, 1000 + tuning.WRONG_TRY_MS)
    assert rules.refusal(ATTACKER, answer, 9000) == "turn"
    assert rules.expire().winner == ATTACKER


def test_a_freeze_brings_a_new_position_unless_the_old_one_was_solved():
    rules, _, lures = begun()
    first = rules.act(ATTACKER, lures[0], 1000).position
    assert (rules.thaw().position != first, rules.state.barred_until_ms(ATTACKER)) == (True, 0)
    rules.act(ATTACKER, mates.answer(rules.state.position), 1000)
    assert rules.thaw().winner == ATTACKER


def test_a_dead_heat_holds_for_the_defender():
    rules, answer, _ = begun(head_start_ms=(2000, 0))
    rules.act(ATTACKER, answer, 7000)
    assert rules.act(DEFENDER, answer, 5000).winner == DEFENDER
