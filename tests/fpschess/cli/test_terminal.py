import sys
import time

import pytest

from benchmarks.harness.seats import launcher_in
from fpschess.cli.terminal import Terminal
from fpschess.match.events import Rejected
from fpschess.match.options import Options
from fpschess.match.seat.seat import Seat
from fpschess.match.state import Company
from fpschess.store.games import Games
from fpschess.wiring.local import LocalPlan


def slowed(function):
    def slow(*arguments):
        time.sleep(0.07)
        return function(*arguments)

    return slow


@pytest.mark.parametrize(("owner", "step"), [(Games, "save"), (Seat, "intend")])
def test_on_a_slow_machine_each_piped_line_still_goes_to_the_right_player_of_a_couch(
    owner, step, tmp_path, monkeypatch
):
    monkeypatch.setattr(owner, step, slowed(getattr(owner, step)))
    (tmp_path / "lines").write_text("f3\nc5\n/takeback\ne5\ng4\nQh4\n")
    events, end = [], time.monotonic() + 40

    def check():
        assert not [each for each in events if isinstance(each, Rejected)]
        assert time.monotonic() < end

    with launcher_in(tmp_path) as (launcher, _), (tmp_path / "lines").open() as lines:
        monkeypatch.setattr(sys, "stdin", lines)
        launcher.listeners.append(events.append)
        table = launcher.play_here(LocalPlan(Options(duel="off"), Company("couch")))
        Terminal(launcher, table, None).attend(check)
    assert [ply.uci for ply in table.view.game.plies] == ["f2f3", "e7e5", "g2g4", "d8h4"]
