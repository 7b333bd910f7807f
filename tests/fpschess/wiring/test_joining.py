"""A guest's table in this process, against a real host."""

import contextlib
import time

import pytest

from benchmarks.harness.seats import launcher_in
from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.players.unattended import Unattended
from fpschess.store.games import Games
from fpschess.wiring.guest.joining import JoinPlan
from signaling.addresses import parse_address
from tests.support.window.desktop import eventually


@pytest.fixture
def guest(tmp_path):
    with launcher_in(tmp_path / "guest") as (launcher, ears):
        launcher.players.append(Unattended(claims=False))
        yield launcher, ears


def stored_outcome(launcher):
    with contextlib.closing(Games(launcher.folders.database, pytest.fail)) as games:
        return games.history()[0].outcome


def test_resigning_on_the_way_out_is_stored_as_the_result(host, guest):
    launcher, ears = guest
    table = launcher.join(JoinPlan(parse_address(host().address), 1))
    ears.wait_for(e.Started)
    table.submit(m.Resign())
    table.close()
    assert stored_outcome(launcher) == ("1-0", "resignation")


def test_a_slow_disk_still_gets_the_end_of_a_game_whose_host_has_left(host, guest, monkeypatch):
    (launcher, ears), white, save = guest, host(), Games.save
    monkeypatch.setattr(Games, "save", lambda *arguments: (time.sleep(0.4), save(*arguments)))
    table = launcher.join(JoinPlan(parse_address(white.address), 1))
    eventually(lambda: table.view and table.view.phase == "playing", "the start")
    white.type("/resign")
    white.finish()
    table.close()
    assert stored_outcome(launcher) == ("0-1", "resignation")
    assert ears.wait_for(e.Over)[1].result == "0-1"


def test_rejoining_does_not_sit_down_at_another_game(host, guest):
    white = host()
    table = guest[0].join(JoinPlan(parse_address(white.address), 1, rejoins="K7QX2M"))
    assert "another game" in str(eventually(lambda: table.failure, "the refusal"))
    assert white.named("connected") == []
