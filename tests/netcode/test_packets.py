import contextlib
import math
import operator
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from battle.arena import tuning
from battle.arena.duel import ArenaDuel
from battle.arena.setup import ArenaSetup
from battle.duel import MAX_PITCH, TACTIC, Command
from netcode import packets
from netcode.link import PeerError
from netcode.packets import Commands, Order, Pulse, Sight, Snapshot
from tests.support.tables import OPEN_FIELD

DUEL = ArenaDuel(ArenaSetup(OPEN_FIELD["board"], (tuning.CLASSIC,) * 2))
ANGLES = st.floats(-50, 50)
COMMANDS = st.builds(
    Command.of, st.builds(operator.or_, st.integers(0, 127), st.sampled_from([0, TACTIC])), ANGLES, ANGLES
)


@given(st.lists(COMMANDS.map(Order), max_size=packets.MAX_COMMANDS - 1))
def test_commands_arrive_exactly_as_they_were_predicted(orders):
    sent = Commands(7, 300, (Order(Command(), Sight(298.25, 290, 293, 1.5)), *orders))
    assert packets.unpack_commands(packets.pack_commands(sent)) == sent


def test_commands_without_a_tactic_keep_the_packet_that_every_release_reads():
    kinds = [packets.pack_commands(Commands(0, 1, (Order(Command(each)),)))[:1] for each in (127, TACTIC)]
    assert kinds == [packets.COMMANDS, packets.WIDE_COMMANDS]


def test_a_snapshot_and_a_pulse_arrive_as_sent():
    world, (own, other) = DUEL.opening()
    snapshot = Snapshot(1, 20, 18, own, other, world)
    assert packets.unpack_snapshot(DUEL, packets.pack_snapshot(DUEL, snapshot)) == snapshot
    for pulse in (Pulse(1, 12.5, None), Pulse(65535, 1e6, -3.25)):
        assert packets.unpack_pulse(packets.pack_pulse(pulse)) == pulse


def test_the_largest_packet_is_never_fragmented():
    orders = (Order(Command(), Sight(0, 0, 0, 0)),) * packets.MAX_COMMANDS
    assert len(packets.pack_commands(Commands(0, 1, orders))) < 1200


def test_too_many_commands_are_refused():
    with pytest.raises(PeerError, match="too many"):
        packets.unpack_commands(packets.pack_commands(Commands(0, 1, (Order(Command()),) * 25)))


@pytest.mark.parametrize("times", [(math.nan, 0), (math.inf, 0), (0, math.inf), (1e300, 0)])
def test_a_pulse_with_an_impossible_time_is_refused(times):
    with pytest.raises(PeerError, match="impossible time"):
        packets.unpack_pulse(struct.pack("<cHdd", packets.PULSE, 1, *times))


@given(
    st.binary(max_size=200)
    | st.builds(
        operator.add, st.sampled_from([packets.COMMANDS, packets.WIDE_COMMANDS]), st.binary(max_size=60)
    )
    | st.sampled_from([10, 15, 19, 51]).flatmap(lambda size: st.binary(min_size=size, max_size=size))
)
def test_any_bytes_give_sane_values_or_are_refused(data):
    with contextlib.suppress(PeerError):
        for (_, yaw, pitch), _ in packets.unpack_commands(data).orders:
            assert abs(yaw) <= math.pi
            assert abs(pitch) <= MAX_PITCH
    with contextlib.suppress(PeerError):
        assert math.isfinite(packets.unpack_pulse(data).sent_at)
    with contextlib.suppress(PeerError):
        assert abs(packets.unpack_snapshot(DUEL, data).own.x) <= 64
