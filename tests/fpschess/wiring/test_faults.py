"""A fault of ours, wherever it is raised, stops the table, says so, and keeps the game."""

import asyncio

import pytest

from benchmarks.harness.seats import launcher_in
from fpschess.failure import FaultError
from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.game.game import LiveGame
from fpschess.match.options import Options
from fpschess.match.seat.mirror import Mirror
from fpschess.players.unattended import Unattended
from fpschess.store.games import Games
from fpschess.wiring.guest import dialing
from fpschess.wiring.guest.joining import JoinPlan
from fpschess.wiring.host.hosting import HostPlan
from fpschess.wiring.runtime.network_thread import NetworkThread
from signaling.addresses import parse_address
from tests.support.games import records_in
from tests.support.window.desktop import eventually


def fail(*_, **__):
    raise ZeroDivisionError


@pytest.fixture
def here(tmp_path):
    with launcher_in(tmp_path / "here") as (launcher, ears):
        launcher.players.append(Unattended(claims=False))
        yield launcher, ears


def assert_stopped_and_kept(table, launcher):
    eventually(lambda: table.has_ended, "the table's end")
    assert isinstance(table.failure, FaultError)
    assert "ZeroDivisionError" in str(table.failure)
    assert [
        (each.game.plies[0].uci, each.game.outcome) for each in records_in(launcher.folders.database)
    ] == [("e2e4", None)]


@pytest.mark.parametrize(
    ("owner", "step"),
    [(LiveGame, "request"), (LiveGame, "advance"), (Games, "save")],
    ids=["frame", "timer", "saver"],
)
def test_at_the_host(here, join, monkeypatch, owner, step):
    launcher, ears = here
    table = launcher.host(HostPlan(Options(), port=0, is_advertised=False))
    guest = join(f"127.0.0.1:{ears.wait_for(e.Listening)[1].port}")
    ears.wait_for(e.Started)
    table.submit(m.Move(1, "e2e4"))
    guest.wait_for("move")
    monkeypatch.setattr(owner, step, fail)
    guest.type("e5")
    assert_stopped_and_kept(table, launcher)
    assert guest.wait_for("suspended")["id"] == table.view.game.id


@pytest.mark.parametrize(
    ("owner", "step"), [(Mirror, "follow"), (dialing, "dial")], ids=["frame", "reconnecting"]
)
def test_at_the_guest(here, host, monkeypatch, owner, step):
    (launcher, ears), white = here, host()
    table = launcher.join(JoinPlan(parse_address(white.address)))
    white.type("e4")
    ears.wait_for(e.Move)
    monkeypatch.setattr(owner, step, fail)
    white.type("/draw")
    white.wait_for("offered")
    white.kill()
    assert_stopped_and_kept(table, launcher)


def test_a_librarys_own_stray_error_stops_nothing(tmp_path):
    async def work():
        asyncio.get_running_loop().call_soon(int, "no number")
        await asyncio.sleep(0.05)
        finished.append(True)

    finished = []
    thread = NetworkThread(work, tmp_path / "log")
    eventually(lambda: thread.has_ended, "its end")
    assert (finished, thread.failure) == ([True], None)
