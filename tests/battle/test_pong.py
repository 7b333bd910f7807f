import pytest
from hypothesis import given
from hypothesis import strategies as st

from battle.duel import ATTACKER, DEFENDER, Command
from battle.pong import tuning
from battle.pong.ball import arrival_x
from battle.pong.duel import PongDuel
from battle.pong.state import COURT_LAYOUT, Court, Paddle, PongSetup
from battle.pong.steering import heading_for
from benchmarks.simulated.sparring import bots_for, fight

DUEL = PongDuel(PongSetup((1.4, 1.4)))


def after(court, ticks, x=0.0):
    for _ in range(ticks):
        court, _ = DUEL.resolve(court, (Paddle(x), Paddle(x)), ())
    return court


def test_where_the_ball_meets_the_paddle_sets_its_angle_and_each_return_is_faster():
    left, middle, right = (after(Court(x, 3, 0, 6), 6) for x in (-0.6, 0, 0.3))
    assert left.vx == pytest.approx(-2 * right.vx, abs=0.02)
    assert left.vx < middle.vx == 0
    assert left.vz == middle.vz == right.vz < -6


def test_a_miss_is_the_others_point_and_two_points_win():
    once = after(Court(2, 3, 0, 6), 20)
    assert (once.attacker_points, once.defender_points, DUEL.winner(once)) == (0, 1, None)
    assert (once.wait_ticks > 0, once.z, once.vz < 0) == (True, 0, True)
    assert DUEL.winner(after(Court(2, -3, 0, -6, attacker_points=1, defender_points=1), 20)) == ATTACKER


@given(st.floats(-3.8, 3.8), st.floats(-19, 19), st.floats(6, 18))
def test_at_any_speed_the_ball_stays_between_the_rails_and_never_skips_a_paddle(x, vx, speed):
    court = after(Court(x, -3, vx, speed), 1)
    paddle_x = arrival_x(court)
    while court.vz > 0 and not court.wait_ticks:
        court = after(court, 1, paddle_x)
        assert abs(court.x) < tuning.HALF_FIELD
        assert COURT_LAYOUT.unpack(COURT_LAYOUT.pack(court))[0] == court
    assert court.returns == 1


def test_a_rally_ends_even_between_perfect_players():
    court = Court(0, 0, 0, 6)
    for _ in range(20 * 60):
        if (court := after(court, 1)).wait_ticks:
            break
    assert court.attacker_points + court.defender_points == 1


@given(st.floats(-50, 50))
def test_no_command_moves_a_paddle_too_fast_or_off_the_board(yaw):
    path = [Paddle()]
    for _ in range(40):
        path.append(DUEL.move(DEFENDER, path[-1], Command.of(127, yaw, 0)))
        assert abs(path[-1].x - path[-2].x) <= tuning.PADDLE_SPEED / 60 + 0.002
    assert abs(path[-1].x) <= tuning.HALF_FIELD - 0.69
    assert DUEL.move(DEFENDER, path[7], DUEL.rest(path[7])) == path[7]


def test_a_paddle_goes_where_it_is_sent():
    assert DUEL.move(ATTACKER, Paddle(1.0), heading_for(1.125)) == Paddle(1.125)


def test_a_better_bot_and_a_wider_paddle_each_win_more():
    assert sum(fight(DUEL, bots_for(DUEL, (4, 2), seed)).winner == ATTACKER for seed in range(20)) >= 16
    wide = PongDuel(PongSetup((1.0, 2.4)))
    assert sum(fight(wide, bots_for(wide, (3, 3), seed)).winner == DEFENDER for seed in range(20)) >= 15
