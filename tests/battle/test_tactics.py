"""What champions gain: head hits, climbing, and a tactic each, with its tell and its answer."""

import itertools
import math

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from battle.arena import tuning
from battle.arena.bot.tactician import Tactician
from battle.arena.duel import ArenaDuel
from battle.arena.geometry import angles_to, clearance, direction
from battle.arena.setup import Arena, ArenaSetup, Box, Spawn, Statue
from battle.arena.sight import chest, eye, trace_shot
from battle.arena.tactics.phases import double_of
from battle.duel import (
    ABILITY,
    ATTACKER,
    FIRE,
    FORWARD,
    JUMP,
    LEFT,
    RIGHT,
    SIDES,
    TACTIC,
    Act,
    Command,
    Sighting,
)
from benchmarks.simulated.sparring import Barred, bots_for, matchup_at, ticks_of
from fpschess.match.kinds.arena.kits import plain, with_tactic
from fpschess.wiring.arenas import piece_shapes

POSTS = ((-6.0, 8.0, -4.0), (6.0, 8.0, -4.0))
KITS = {name: with_tactic(kit, name, POSTS) for name, kit in tuning.CHAMPIONS.items()}
PILLAR = Box(x=0, z=-7, width=2, depth=1, top=4)
REACTION_TICKS = 15


class Bout:
    """The attacker stands at z = 0 and looks along -z, at a defender who looks back. All is charged."""

    def __init__(self, attacker, defender="rook", apart=10, solids=(), statues=(), kits=KITS, health=None):
        arena = Arena(50, (Spawn(0, 0), Spawn(0, -apart)), solids, shapes=piece_shapes(4.5), statues=statues)
        target = replace(kits[defender], health=health or kits[defender].health)
        self.duel = ArenaDuel(ArenaSetup(arena, (kits[attacker], target)))
        self.kit, self.tactic, self.shots = kits[attacker], kits[attacker].tactic, []
        self.world, fighters = self.duel.opening()
        self.own, self.other = (replace(each, tactic_ticks=0, cooldown_ticks=0) for each in fighters)

    @property
    def damage(self):
        return self.duel.setup.kits[1].health - self.world.defender_health

    def play(self, buttons=0, ticks=1, at=chest, answer=0):
        for _ in range(ticks):
            own, other = self.own, self.other
            command = Command.of(buttons, *angles_to(eye(own), at(other) if callable(at) else at))
            self.own = self.duel.move(0, own, command)
            self.other = self.duel.move(1, other, Command.of(answer, other.yaw, 0))
            acts = [Act(ATTACKER, command, own, other, self.own)] * self.duel.has_acted(own, self.own)
            self.world, shots = self.duel.resolve(self.world, (self.own, self.other), acts)
            self.shots += shots
        return self

    def strike(self, at=chest, answer=0):
        """The other answers only once a person could have seen the tell."""
        aim = at(self.other) if callable(at) else at
        self.play(TACTIC, at=aim).play(ticks=REACTION_TICKS, at=aim)
        self.play(ticks=self.tactic.warning_ticks - REACTION_TICKS - 1, at=aim, answer=answer)
        assert self.shots == []
        return self.play(at=aim, answer=answer)


@pytest.mark.parametrize("name", ["pawn", "bishop", "rook", "queen", "king"])
def test_a_head_hit_does_half_as_much_again_and_says_so(name):
    body, head = (Bout(name, apart=4).play(FIRE, at=at).play(ticks=20, at=at) for at in (chest, eye))
    assert [(each.damage, each.shots[0].is_head) for each in (body, head)] == [
        (body.kit.weapon.damage, False),
        (round(1.5 * body.kit.weapon.damage), True),
    ]


def test_a_shoulder_is_no_head_and_a_plain_champion_has_no_head_hits():
    damage = KITS["bishop"].weapon.damage
    assert Bout("bishop").play(FIRE, at=(0.45, 1.65, -10)).damage == damage
    assert Bout("bishop", kits=tuning.CHAMPIONS).play(FIRE, at=eye).damage == damage


@pytest.mark.parametrize("name", KITS)
def test_nothing_kills_from_full_health_in_one_tick_but_the_next_shot_does(name):
    bout = Bout(name, apart=2, health=2).play(TACTIC).play(ticks=KITS[name].tactic.warning_ticks - 1)
    for _ in range(30):
        if not bout.shots:
            bout.play(FIRE, at=eye)
    assert bout.world.defender_health == 1
    assert bout.play(FIRE, 90, at=eye).world.defender_health == 0


def height_reached(bout, buttons):
    return max(bout.play(buttons, at=(0, 0, -999)).own.y for _ in range(150))


@pytest.mark.parametrize(("top", "is_reached"), [(2.4, True), (3.2, True), (4.2, False)])
def test_holding_jump_against_a_ledge_within_reach_pulls_a_champion_up(top, is_reached):
    bout = Bout("pawn", apart=45, solids=(Box(x=0, z=-21, width=9, depth=40, top=top),))
    assert (height_reached(bout, FORWARD | JUMP) >= top) == is_reached


@pytest.mark.parametrize("piece", KITS)
def test_every_piece_can_be_climbed(piece):
    bout = Bout("pawn", apart=45, statues=(Statue(piece, 0, -3, 1, "ivory"),))
    top = max(disc.top for shape in piece_shapes(4.5) if shape.name == piece for disc in shape.for_bodies)
    assert height_reached(bout, FORWARD | JUMP) >= top


def test_nobody_climbs_without_jump_or_without_the_kit_for_it():
    ledge = (Box(x=0, z=-21, width=9, depth=40, top=2.4),)
    assert height_reached(Bout("pawn", apart=45, solids=ledge), FORWARD) == 0
    assert height_reached(Bout("pawn", apart=45, solids=ledge, kits=tuning.CHAMPIONS), FORWARD | JUMP) < 1.4


def test_a_decoy_runs_on_the_way_of_the_keys_for_a_while():
    bout = Bout("pawn").play(TACTIC | LEFT).play(ticks=60)
    double = double_of(bout.kit, bout.own)
    assert (double.x, double.z) == pytest.approx((-bout.kit.speed_m_s, 0), abs=0.1)
    assert abs(bout.own.x) < 0.5
    assert double_of(bout.kit, bout.play(ticks=bout.tactic.lasts_ticks).own) is None


def test_a_decoy_is_no_shield_and_a_shot_through_it_gives_it_away():
    bout = Bout("king", "pawn").play(answer=TACTIC).play(ticks=20).play(FIRE)
    assert bout.damage == bout.kit.weapon.damage
    through, beside = (trace_shot(bout.duel.terrain, bout.own, yaw, 0, bout.other) for yaw in (0, 0.2))
    assert (through.is_double, beside.is_double) == (True, False)


def test_a_fork_turns_in_behind_cover_where_the_gun_cannot_reach():
    assert Bout("knight", solids=(PILLAR,)).play(FIRE).damage == 0
    bout = Bout("knight", solids=(PILLAR,)).strike(at=(2, 1.2, -10))
    assert [(shot.damage, shot.means) for shot in bout.shots] == [(bout.tactic.damage, "fork")]


@pytest.mark.parametrize(
    ("at", "solids", "answer"),
    [
        (chest, (PILLAR,), 0),
        ((4.5, 1.2, -10), (), 0),
        ((2, 1.2, -10), (Box(x=1, z=-10, width=0.2, depth=2, top=4),), 0),
        (chest, (), LEFT),
    ],
    ids=["into the cover", "too wide", "cover on that side too", "dodged"],
)
def test_a_fork_misses(at, solids, answer):
    assert [shot.health_left for shot in Bout("knight", solids=solids).strike(at, answer).shots] == [None]


def test_a_forks_line_stays_where_it_was_laid():
    bout = Bout("knight").play(TACTIC, at=(9, 1, -10))
    assert bout.play(ticks=bout.tactic.warning_ticks).damage == 0


def test_a_skewer_goes_through_one_cover_and_not_two_and_can_be_sidestepped():
    rook = (Statue("rook", 0, -4, 1, "ivory"),)
    through_one = [Bout("bishop", solids=(PILLAR,)).strike(), Bout("bishop", statues=rook).strike()]
    assert [each.damage for each in through_one] == [KITS["bishop"].tactic.damage] * 2
    assert Bout("bishop", solids=(PILLAR,), statues=rook).strike().damage == 0
    assert Bout("bishop", solids=(PILLAR,)).strike(answer=RIGHT).damage == 0


def test_a_rook_castles_back_to_its_marker_once_and_reloads_sooner_but_not_at_once():
    bout = Bout("rook").play(TACTIC).play(RIGHT, 60).play(FIRE).play(ticks=20)
    assert (bout.own.x > 4, bout.own.reload_ticks > 0) == (True, True)
    assert (bout.play(TACTIC).own.x, bout.own.z, bout.own.shell_ticks) == (0, 0, 0)
    assert bout.own.reload_ticks == tuning.CASTLE_RELOAD_TICKS - 21
    assert bout.play(RIGHT, 30).play(TACTIC).own.x > 2


def test_a_marker_is_not_ready_at_once_and_does_not_last():
    tactic = KITS["rook"].tactic
    for ticks in (tactic.warning_ticks - 2, tactic.warning_ticks + tactic.lasts_ticks):
        rook = Bout("rook").play(TACTIC).play(RIGHT, ticks).play(TACTIC).own
        assert math.hypot(rook.x, rook.z) > 1


def test_a_sacrifice_costs_health_and_doubles_damage_for_a_while():
    bout = Bout("queen", apart=3).play(TACTIC)
    assert (bout.kit.health - bout.world.attacker_health, bout.shots) == (bout.tactic.damage, [])
    for ticks in (0, bout.tactic.warning_ticks, bout.tactic.lasts_ticks):
        bout.play(ticks=ticks).play(FIRE)
    assert [shot.damage / bout.kit.weapon.damage for shot in bout.shots] == [1, 2, 1]


def test_a_sacrifice_never_kills_its_queen():
    bout = Bout("queen")
    bout.world = replace(bout.world, attacker_health=3)
    assert bout.play(TACTIC).world.attacker_health == 1


def test_each_piece_of_a_rally_fires_once_at_one_who_stays_unless_cover_is_between():
    bout = Bout("king").strike().play(ticks=120)
    assert [(shot.damage, shot.means) for shot in bout.shots] == [(bout.tactic.damage, "rally")] * len(POSTS)
    assert bout.world.rally_spot(ATTACKER) is None
    wall = Box(x=1.5, z=-9, width=0.5, depth=6, top=6)
    assert Bout("king", solids=(wall,)).strike().damage == bout.tactic.damage


@pytest.mark.parametrize("name", KITS)
def test_every_piece_can_outrun_a_rally(name):
    assert [shot.health_left for shot in Bout("king", name).strike(answer=LEFT).shots] == [None] * len(POSTS)


@pytest.mark.parametrize("name", KITS)
def test_a_duel_opens_with_both_abilities_charging_and_neither_at_work(name):
    duel = Bout(name).duel
    start = fighter = duel.opening().fighters[ATTACKER]
    for _ in range(tuning.ABILITIES_WAIT_TICKS - 1):
        before, fighter = fighter, duel.move(ATTACKER, fighter, Command(ABILITY | TACTIC))
        assert not duel.has_acted(before, fighter)
    assert fighter == replace(start, cooldown_ticks=1, tactic_ticks=fighter.tactic_ticks)


@pytest.mark.parametrize("name", KITS)
def test_without_a_tactic_the_button_does_nothing(name):
    bout = Bout(name, kits={each: plain(kit) for each, kit in KITS.items()})
    assert replace(bout.play(TACTIC, 90).own, pitch=0.0) == bout.duel.opening().fighters[ATTACKER]


@pytest.mark.parametrize("kind", chess.PIECE_TYPES, ids=chess.piece_name)
def test_a_bot_uses_its_tactic_and_a_barred_one_does_not(kind):
    uses = [0, 0]
    for seed in range(4):
        duel = matchup_at("board", (kind, kind), (100, 100), seed)
        bots = bots_for(duel, (3, 3), seed)[0], Barred(duel.setup, duel.terrain, 1, tuning.SKILLS[3], seed)
        for before, after in itertools.pairwise(ticks_of(duel, bots)):
            for side in SIDES:
                uses[side] += after.fighters[side].tactic_ticks > before.fighters[side].tactic_ticks
    assert (uses[0] >= 3, uses[1]) == (True, 0)


@pytest.mark.parametrize("hand", [-1, 1])
def test_a_bot_would_leave_a_forks_line_by_the_near_side_once_it_has_had_time_to_see_it(hand):
    bout, skill = Bout("knight").play(TACTIC, at=(hand, 1.2, -10)), tuning.SKILLS[3]
    tactician = Tactician(bout.duel.setup, bout.duel.terrain, 1, skill, None)
    assert tactician.escape(Sighting(bout.other, bout.own, bout.world)) is None
    bout.play(ticks=math.ceil(skill.reaction_s * 60))
    way_x, _, _ = direction(tactician.escape(Sighting(bout.other, bout.own, bout.world)), 0)
    assert way_x == pytest.approx(-hand, abs=0.01)


def test_a_good_bot_steps_out_of_a_rally_and_a_poor_one_is_too_slow():
    def hits(level, seed):
        bout = Bout("king", "pawn")
        bot = bout.duel.bot(1, level, seed)
        bout.play(TACTIC)
        for _ in range(bout.tactic.warning_ticks):
            other, command = bout.other, bot.command(Sighting(bout.other, bout.own, bout.world))
            bout.play().other = bout.duel.move(1, other, command)
        return bout.damage > 0

    good, poor = (sum(hits(level, seed) for seed in range(20)) for level in (5, 1))
    assert good < poor / 2


FULL_BOARDS = {kind: matchup_at("board", (kind, kind), (100, 100), 1) for kind in chess.PIECE_TYPES}
BUTTONS = st.builds(lambda low, high: low | high, st.integers(0, 127), st.sampled_from([0, TACTIC]))
PRESSES = st.tuples(st.builds(Command.of, BUTTONS, st.floats(-4, 4), st.floats(-2, 2)), st.integers(1, 60))


@given(st.sampled_from(chess.PIECE_TYPES), st.lists(PRESSES, max_size=8))
def test_whatever_is_pressed_every_state_survives_the_wire_and_stays_out_of_cover(kind, presses):
    duel = FULL_BOARDS[kind]
    world, (fighter, other) = duel.opening()
    fighter = replace(fighter, tactic_ticks=0, cooldown_ticks=0)
    for command in (command for command, ticks in presses for _ in range(ticks)):
        before, fighter = fighter, duel.move(ATTACKER, fighter, command)
        acts = [Act(ATTACKER, command, before, other, fighter)] * duel.has_acted(before, fighter)
        world, _ = duel.resolve(world, (fighter, other), acts)
        assert duel.fighter_layout.unpack(duel.fighter_layout.pack(fighter))[0] == fighter
        assert duel.world_layout.unpack(duel.world_layout.pack(world))[0] == world
        for solid in duel.terrain.solids_near(fighter.x, fighter.z):
            is_level = solid.bottom < fighter.y + 1.8 and solid.top > fighter.y + tuning.STEP_HEIGHT_M + 0.05
            assert not is_level or clearance(solid, fighter.x, fighter.z)[0] > 0.1
