"""Reads the wire: what an opponent or a spectator is sent says nothing of a ship, a signal or a solution."""

import json
import re

import pytest

from battle.sea_battle import fleets
from chess_rules import mates
from fpschess.match import messages as m
from fpschess.match.duels.turns import TurnStretch
from fpschess.match.protocol.wire import ANNOUNCEMENTS
from fpschess.match.recording.packed import inflated
from netcode import packets
from netcode.link import Channel
from tests.support.tables import cut_for, say
from tests.support.turns import decided, state_in, turn_duel, under_way


class Tap:
    """Each message to a spectator and to the two players, with the referee's state as it left."""

    def __init__(self, simulation):
        self._simulation, self._pieces = simulation, {}
        self.heard, self.last = [], None
        simulation.on_frame = self._note
        self.fan = simulation.add_spectator()

    def to(self, *programs):
        return [(text, state) for program, text, state in self.heard if program in programs and state]

    def _note(self, program, frame, is_upward):
        if isinstance(stretch := self._simulation.live.stretch, TurnStretch):
            self.last = stretch.state
        if is_upward or frame.channel is Channel.BATTLE:
            assert frame.channel is Channel.STATE or frame.data.startswith(packets.PULSE)
            return
        data, message = frame.data, ANNOUNCEMENTS.read(frame.data)
        assert not isinstance(message, m.Packed)
        if isinstance(message, m.Piece):
            self._pieces[program] = self._pieces.get(program, b"") + message.data
            data = inflated(self._pieces.pop(program)) if message.is_last else b""
        self.heard.append((program, data.decode(), self.last))


def tapped(kind, monkeypatch, **options):
    """A whole duel, with all that has the whole game sent: a newcomer, a sync, a hiccup and a pause."""
    monkeypatch.setattr("fpschess.match.protocol.wire._PACKED_FROM_BYTES", 10**9)
    simulation = turn_duel(kind, levels=(3, 3), **options)
    tap = Tap(under_way(simulation))
    say(simulation, simulation.guest, m.Sync(), 1)
    cut_for(simulation, 1)
    say(simulation, under_way(simulation).host, "/pause")
    say(simulation, simulation.guest, "/accept", 6)
    say(simulation, simulation.guest, "/continue")
    decided(simulation).run(2)
    assert {"turn", "update", "decided"} <= {
        json.loads(text).get("type") for text, _ in tap.to(tap.fan) if text
    }
    assert any('"beats"' in text for text, _ in tap.to(simulation.guest)), "the recording is read too"
    return simulation, tap


def ships_in(text):
    """Anything in the shape of a ship, under whatever name."""
    found = re.findall(r"\[\[(\d),(\d)\],(\d),(true|false)\]", text)
    return {
        fleets.Ship(fleets.Square(int(x), int(y)), int(length), way == "true") for x, y, length, way in found
    }


@pytest.mark.parametrize("duels_only", [0, 1])
def test_no_unsunk_ship_is_sent_to_anyone_but_its_owner_not_even_at_the_end(duels_only, monkeypatch):
    simulation, tap = tapped("sea-battle", monkeypatch, duels_only=duels_only)
    for program, own in ((simulation.host, 0), (simulation.guest, 1), (tap.fan, None)):
        for text, sea in tap.to(program):
            assert ships_in(text) <= {*sea.sunk(0), *sea.sunk(1), *(() if own is None else sea.fleets[own])}
    assert any(ships_in(text) >= set(sea.fleets[1]) for text, sea in tap.to(simulation.guest)[:3])
    assert set(tap.last.fleets[tap.last.winner]) != set(tap.last.sunk(tap.last.winner))


def test_no_message_tells_which_signal_is_coming_or_when_or_that_the_other_has_fired(monkeypatch):
    simulation, tap = tapped("quick-draw", monkeypatch)
    for text, standoff in tap.to(simulation.host, simulation.guest, tap.fan):
        assert set(re.findall(r'"hold_ms":(\d+)', text)) <= {"0"}
        if '"lamps"' in text and '"beats"' not in text:
            assert re.findall(r'"lamps":(\[.*?\])', text) == [
                json.dumps(standoff.lamps, separators=(",", ":"))
            ]
    assert all(state.hold_ms for _, state in tap.to(tap.fan))
    assert not any(any(state.draws) for text, state in tap.to(tap.fan) if '"turn"' in text)


def test_no_message_holds_a_square_of_a_later_round_or_the_others_slip(monkeypatch):
    simulation, tap = tapped("memory", monkeypatch, seed=1)
    turns = [(json.loads(text)["state"], state) for text, state in tap.to(tap.fan) if '"type":"turn"' in text]
    assert all(tuple(seen["sequence"]) == state.sequence for seen, state in turns)
    assert {slip for seen, _ in turns for _, slip, _ in seen["attempts"]} == {None}
    assert len(simulation.game.plies) == 1 < len(tap.last.rounds)


def test_the_mate_is_in_no_message_until_the_race_is_decided_not_even_once_the_other_has_found_it(
    monkeypatch,
):
    simulation, tap = tapped("mate-race", monkeypatch, handicap=(150, 100), seed=4)
    finder = next(each.side for _, state in tap.to(tap.fan) for each in state.finds if each)
    heard = tap.to(tap.fan, (simulation.guest, simulation.host)[finder])
    assert any(any(state.finds) and state.winner is None for _, state in heard)
    for text, race in heard:
        assert race.winner is not None or mates.answer(race.position) not in text


def test_the_position_is_not_sent_before_the_countdown_ends_and_only_the_hosts_store_has_the_ships():
    racing = turn_duel("mate-race")
    assert racing.guest.view.duel.world.state.position == state_in(racing).position == ""
    sailing = under_way(turn_duel("sea-battle"))
    assert [len(fleet) for fleet in sailing.record.game.duel.state["fleets"]] == [3, 3]
    assert sailing.guest.record.game.duel is None
