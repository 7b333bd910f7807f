import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from battle.arena import tuning
from battle.arena.duel import ArenaDuel
from battle.arena.geometry import angles_to, clearance
from battle.arena.setup import Arena, ArenaSetup, Box, Spawn
from battle.arena.sight import eye
from battle.arena.state import FIGHTER_LAYOUT, Fighter
from battle.duel import ABILITY, ATTACKER, BACK, DEFENDER, FIRE, FORWARD, LEFT, Act, Command, Shot
from benchmarks.simulated.sparring import duel_at, random_capture
from fpschess.match.options import Options

KITS = tuning.CHAMPIONS


class Range:
    """The attacker stands at z = 0 and looks along -z, at a defender who looks back."""

    def __init__(self, attacker, defender="pawn", apart=10, solids=(), **weapon):
        kit = replace(KITS[attacker], weapon=replace(KITS[attacker].weapon, **weapon))
        arena = Arena(50, (Spawn(0, 0), Spawn(0, -apart)), solids)
        self.duel = ArenaDuel(ArenaSetup(arena, (kit, KITS[defender])))
        self.world, self.fighters = self.duel.opening()
        self.shots, self.path = [], []

    @property
    def damage(self):
        return self.duel.setup.kits[DEFENDER].health - self.world.defender_health

    def play(self, buttons=0, ticks=1, at=None, answer=0):
        for _ in range(ticks):
            own, other = self.fighters
            command = Command.of(buttons, *angles_to(eye(own), at or (other.x, other.y + 1, other.z)))
            after = self.duel.move(ATTACKER, own, command)
            acts = [Act(ATTACKER, command, own, other, after)] * self.duel.has_acted(own, after)
            self.fighters = after, self.duel.move(DEFENDER, other, Command.of(answer, other.yaw, 0))
            self.world, shots = self.duel.resolve(self.world, self.fighters, acts)
            self.shots += shots
            self.path.append(after)
        return self


def test_each_piece_has_a_weapon_and_an_ability_of_its_own():
    assert (
        len({kit.weapon.name for kit in KITS.values()})
        == len({kit.ability.name for kit in KITS.values()})
        == 6
    )


@pytest.mark.parametrize("name", KITS)
def test_one_shot_from_near_by_does_its_stated_damage_and_is_reported_once(name):
    shooting = Range(name, apart=3).play(FIRE).play(ticks=90)
    assert shooting.damage == KITS[name].weapon.full_damage
    assert shooting.shots == [Shot(ATTACKER, shooting.world.defender_health, shooting.damage)]


def test_a_shotgun_does_less_from_afar():
    near, middling, far = (Range("knight", apart=apart).play(FIRE).damage for apart in (4, 14, 30))
    assert near > middling > far > 0


def test_a_shell_takes_time_and_can_be_dodged():
    shooting = Range("rook", apart=30).play(FIRE).play(ticks=30)
    assert shooting.shots == []
    assert shooting.play(ticks=12).damage == KITS["rook"].weapon.damage
    assert Range("rook", apart=30).play(FIRE).play(ticks=70, answer=LEFT).shots == [Shot(ATTACKER, None)]


@given(st.floats(2, 45))
def test_a_shell_that_flies_further_in_a_tick_than_a_body_is_wide_still_hits_it(apart):
    assert (
        Range("rook", apart=apart, shell_m_s=200).play(FIRE).play(ticks=20).damage
        == KITS["rook"].weapon.damage
    )


def test_a_splash_fades_with_distance_and_cover_stops_it():
    def splashed(aside, *solids):
        return Range("rook", solids=solids).play(FIRE, at=(aside, 0, -10)).play(ticks=30).damage

    assert KITS["rook"].weapon.damage > splashed(1.2) > splashed(3) > splashed(5) == 0
    assert splashed(2, Box(x=1, z=-10, width=0.2, depth=2, top=3)) == 0


@pytest.mark.parametrize(("name", "is_stopped"), [("pawn", True), ("rook", True), ("bishop", False)])
def test_a_wall_stops_all_but_the_revolver_and_only_for_a_while(name, is_stopped):
    shooting = Range(name, "rook").play(answer=ABILITY).play(FIRE).play(ticks=30)
    assert (shooting.damage == 0) == is_stopped
    before = shooting.play(ticks=KITS["rook"].ability.lasts_ticks).damage
    assert shooting.play(FIRE).play(ticks=30).damage > before


def test_a_rook_shoots_through_its_own_wall():
    assert Range("rook").play(ABILITY).play(FIRE).play(ticks=30).damage == KITS["rook"].weapon.damage


@pytest.mark.parametrize(("name", "share"), [("king", 1 - KITS["king"].ability.strength), ("bishop", 1)])
def test_a_shield_halves_all_but_the_revolver(name, share):
    assert Range(name, "king").play(answer=ABILITY).play(FIRE).damage == share * KITS[name].weapon.damage


def test_a_dash_goes_the_way_of_the_keys_and_then_waits_out_its_cooldown():
    ability = KITS["pawn"].ability
    path = Range("pawn", apart=40).play(ABILITY | BACK, 2 * ability.cooldown_ticks).path
    assert path[ability.lasts_ticks - 1].z == pytest.approx(4, abs=0.01)
    fast = [tick for tick, each in enumerate(path) if each.vz > 15]
    assert fast == [
        start + tick for start in (0, ability.cooldown_ticks) for tick in range(ability.lasts_ticks)
    ]


def test_a_knight_leaps_cover_that_no_jump_clears():
    wall = Box(x=0, z=-4, width=20, depth=1, top=3)
    assert Range("knight", apart=30, solids=(wall,)).play(ABILITY | FORWARD, 80).path[-1].z < -6


@pytest.mark.parametrize(("keys", "way"), [(0, (1, -1)), (LEFT, (-1, -1)), (BACK | LEFT, (-1, 1))])
def test_a_bishop_blinks_along_a_diagonal_but_not_through_cover(keys, way):
    end = Range("bishop").play(ABILITY | keys).path[-1]
    assert (end.x, end.z) == pytest.approx([each * 6 / math.sqrt(2) for each in way], abs=0.05)
    thin = Box(x=0, z=2 * way[1], width=40, depth=0.1, top=3)
    assert abs(Range("bishop", solids=(thin,)).play(ABILITY | keys).path[-1].z) < 1.5


def test_a_blink_is_not_extrapolated_into_a_second_one():
    shooting = Range("bishop").play().play(ABILITY)
    assert shooting.duel.blend(*shooting.path, 2.0) == shooting.path[-1]


def test_a_queen_flies_for_a_while_and_comes_down():
    path = Range("queen").play(ABILITY).play(ticks=200).path
    assert path[KITS["queen"].ability.lasts_ticks - 1].y > 3.5
    assert path[-1].y == 0


def test_a_classic_fighter_has_no_ability():
    duel = ArenaDuel(ArenaSetup(Arena(15, (Spawn(0, 0), Spawn(0, -5)), ()), (tuning.CLASSIC,) * 2))
    assert duel.move(ATTACKER, Fighter(0, 0, 0), Command(ABILITY)) == Fighter(0, 0, 0)


FULL_BOARD = duel_at(*random_capture(1), Options())


@given(
    st.sampled_from(list(KITS)),
    st.lists(
        st.tuples(
            st.builds(Command.of, st.integers(0, 127), st.floats(-4, 4), st.floats(-2, 2)), st.integers(1, 40)
        ),
        max_size=8,
    ),
)
def test_whatever_is_pressed_a_champion_stays_out_of_cover_and_survives_the_wire(name, presses):
    duel = ArenaDuel(replace(FULL_BOARD.setup, kits=(KITS[name],) * 2))
    fighter = duel.opening().fighters[ATTACKER]
    for command in (command for command, ticks in presses for _ in range(ticks)):
        fighter = duel.move(ATTACKER, fighter, command)
        assert FIGHTER_LAYOUT.unpack(FIGHTER_LAYOUT.pack(fighter))[0] == fighter
        for solid in duel.terrain.solids_near(fighter.x, fighter.z):
            is_level = solid.bottom < fighter.y + 1.8 and solid.top > fighter.y + tuning.STEP_HEIGHT_M + 0.05
            assert not is_level or clearance(solid, fighter.x, fighter.z)[0] > 0.1
