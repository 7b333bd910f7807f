"""A pad in today's window, against the release."""

import math

import pytest

from battle.arena import tuning
from fpschess.ui.screens.connect.table import open_join
from fpschess.wiring.guest.joining import JoinPlan
from signaling.addresses import parse_target
from tests.fpschess.ui.conftest import plug, quiet_screen, screen, shared_window, window  # noqa: F401
from tests.releases.live.playing import ONE_DUEL, started


def test_an_old_guest_gets_ready_where_aim_assist_is_forbidden(old, new):
    host = new.host("--no-aim-assist")
    host, guest = started(host, old.join(host.address))
    assert guest.named("started")[0]["id"] == host.named("started")[0]["id"]


def test_under_an_old_host_a_stick_walks_in_eight_ways_at_full_speed(old, window, plug):  # noqa: F811
    host, pad = old.host("--fen", ONE_DUEL, "--arena", "courtyard", "--bot", 1, "--seed", 1), plug()
    open_join(window.app, JoinPlan(parse_target(host.address)))
    table = window.app.screen.table
    pad.go_to("go")
    pad.press("Y")
    assert window.shows("Analogue movement with aim assist needs a newer FPS Chess")
    pad.press("A")
    window.see("when you are ready")
    pad.press("A")
    pad.tilt(0, 0.6, 0.1)

    def speed():
        own = table.view.duel.last.own
        return math.hypot(own.vx, own.vz)

    window.until(lambda: speed() == pytest.approx(tuning.CLASSIC.speed_m_s, abs=0.02), "full speed")
    assert table.view.host_lost_at is None
