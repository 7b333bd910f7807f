"""Shorthand for games on the simulated network."""

import chess
from msgspec.structs import replace

from battle.arena.geometry import angles_to
from battle.arena.setup import Arena, Spawn
from battle.arena.sight import eye
from battle.duel import FIRE, Command
from fpschess.match import events as e
from fpschess.match.options import Options
from fpschess.match.seat.intents import Typed
from netcode.replica import Control
from simulator.duels import CAPTURE, PAWNS
from simulator.network import Conditions
from simulator.simulation import PERFECT, Simulation

GUEST = 1
"""The member id of the first to join."""
CUT = Conditions(loss=1.0)
OPEN_FIELD = {"board": Arena(15, (Spawn(0, 5), Spawn(0, -5)), ())}


def table(conditions=PERFECT, seed=0, **options):
    return Simulation(Options(**options), conditions, seed, arenas=OPEN_FIELD).start()


def seat_of(simulation, color):
    return simulation.host if simulation.host.view.color == color else simulation.guest


def say(simulation, program, line, wait_s=0.3):
    simulation.intend(program, Typed(line) if isinstance(line, str) else line)
    simulation.run(wait_s)


def play(simulation, moves, wait_s=0.3):
    for move in moves.split():
        say(simulation, seat_of(simulation, simulation.host.view.turn), move, wait_s)


def named(program, kind):
    return [event for event in program.events if isinstance(event, kind)]


def refusal(program):
    return named(program, e.Rejected)[-1].reason


def game_events(program):
    """Those that both sides must agree on."""
    return named(program, e.Move | e.DuelStarted | e.Shot | e.Hit | e.DuelEnded | e.Over)


def open_duel(conditions=PERFECT, seed=0, drift=0.0, **options):
    """Two fighters ten metres apart in the open, with White attacking. The countdown has begun."""
    simulation = Simulation(replace(PAWNS, **options), conditions, seed, drift, arenas=OPEN_FIELD).start()
    simulation.run(1.5)
    simulation.intend(seat_of(simulation, "white"), CAPTURE)
    simulation.run_until(lambda: simulation.host.view.duel and simulation.guest.view.duel)
    return simulation


def run_to_tick(simulation, tick):
    """Counted from the end of the countdown."""
    schedule = simulation.game.duel.schedule
    simulation.run(schedule.time_of(schedule.countdown_ticks + tick) - simulation.now)


class Marksman:
    """Aims at the other as drawn, and fires on the given ticks of the fight."""

    def __init__(self, ticks=(), buttons=0):
        self.ticks, self.buttons = ticks, buttons

    def play(self, view, now):
        if samples := view.duel:
            scene, sight, _ = samples.at(view.referee_time(now))
            tick = samples.own_tick + 1 - samples.schedule.countdown_ticks
            is_due = samples.schedule.tick_at(view.referee_time(now)) >= samples.own_tick + 1
            buttons = self.buttons | (FIRE if is_due and tick in self.ticks else 0)
            yield Control(
                samples.schedule.serial,
                Command.of(buttons, *angles_to(eye(scene.own), eye(scene.other))),
                sight,
            )


ALWAYS = range(1, 10_000)


def cut_for(simulation, seconds, program=None):
    """The link is out for that long, and then has a moment to recover."""
    program, outage = program or simulation.guest, (simulation.now, simulation.now + seconds)
    simulation.set_conditions(program, PERFECT._replace(outages=(outage,)))
    simulation.run(seconds + 0.4)


def arrived(simulation, name="Guest", secret="", record=None):
    """A program that starts, knowing only that, and joins."""
    program = simulation.add_program(name, PERFECT, offset_s=77)
    program.seat.secret, program.seat.record = secret, record
    simulation.connect(program)
    simulation.run(0.3)
    return program


def left_s(simulation):
    """On White's clock and on Black's."""
    return tuple(simulation.game.clocks.left_ms(color, simulation.now) / 1000 for color in chess.COLORS)
