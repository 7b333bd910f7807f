"""A release predicts its fighter with its own physics, so ours must stay the same to the bit."""

import msgspec
import pytest

from battle.arena import tuning
from battle.arena.state import Fighter, World
from battle.duel import Command
from battle.pong import tuning as pong
from battle.pong.state import Court, Paddle
from fpschess.match.kinds.registry import Setup, duel_for
from netcode import packets
from tests.releases.fixtures import FIRST, RELEASES, ROOMS, load
from tests.releases.traces import Playback, command_of

TRACES = {f"{release} {name}": each for release in RELEASES for name, each in load("traces", release).items()}
PACKETS = {
    kind: [each for release in RELEASES for each in load("packets", release)[kind]]
    for kind in ("pulses", "commands")
}


def duel_of(trace):
    return duel_for(msgspec.json.decode(msgspec.json.encode(trace["setup"]), type=Setup))


def played(trace):
    playback = Playback(duel_of(trace))
    for commands in zip(*trace["commands"], strict=True):
        playback.step([steps and command_of(*steps) for steps in commands])
    return playback


@pytest.mark.parametrize("name", TRACES)
def test_the_same_commands_make_the_same_bytes_shots_and_winner(name):
    assert played(TRACES[name]).summary() == TRACES[name]["computed"]


@pytest.mark.parametrize(
    ("name", "table", "number", "factor"),
    [
        (f"{FIRST} classic courtyard", tuning, "FRICTION", 1.001),
        (f"{FIRST} pawn against knight", tuning, "GRAVITY_M_S2", 1.01),
        (f"{FIRST} classic pong", pong, "SPEED_UP", 1.001),
    ],
)
def test_the_least_change_to_the_physics_shows(monkeypatch, name, table, number, factor):
    monkeypatch.setattr(table, number, getattr(table, number) * factor)
    assert played(TRACES[name]).summary() != TRACES[name]["computed"]


@pytest.mark.parametrize("release", RELEASES)
def test_the_traces_use_every_ability_of_the_release(release):
    used = {
        kit["ability"]["name"]
        for name, trace in TRACES.items()
        if name.startswith(release) and "against" in name
        for side, kit in enumerate(trace["setup"]["kits"])
        if any(snapshot[3 + side].cooldown_ticks for _, snapshot in snapshots_of(trace))
    }
    assert used == {"dash", "leap", "blink", "wall", "flight", "shield"}


def snapshots_of(trace):
    duel, seconds = duel_of(trace), trace["computed"]["seconds"]
    sent = [bytes.fromhex(second["snapshot"]) for second in seconds]
    return [(data, packets.unpack_snapshot(duel, data)) for data in sent]


@pytest.mark.parametrize("name", TRACES)
def test_its_snapshots_are_read_whole(name):
    duel = duel_of(TRACES[name])
    for data, snapshot in snapshots_of(TRACES[name]):
        assert packets.pack_snapshot(duel, snapshot) == data


def test_what_a_checkpoint_leaves_out_keeps_its_value():
    for kind, types in {"arena": (World, Fighter), "pong": (Court, Paddle)}.items():
        for part, state_type in zip(("world", "fighter"), types, strict=True):
            defaults = {each.name: each.default for each in msgspec.structs.fields(state_type)}
            assert defaults.items() >= load("defaults", ROOMS)[kind][part].items()


def test_pulses_keep_their_layout():
    for sample in PACKETS["pulses"]:
        pulse, data = packets.Pulse(*sample["fields"]), bytes.fromhex(sample["bytes"])
        assert (packets.pack_pulse(pulse), packets.unpack_pulse(data)) == (data, pulse)


def test_commands_keep_their_layout():
    for sample in PACKETS["commands"]:
        (serial, first_tick, fields), data = sample["fields"], bytes.fromhex(sample["bytes"])
        orders = [packets.Order(Command(*each), sight and packets.Sight(*sight)) for each, sight in fields]
        commands = packets.Commands(serial, first_tick, tuple(orders))
        assert (packets.pack_commands(commands), packets.unpack_commands(data)) == (data, commands)
