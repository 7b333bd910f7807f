"""The game's screen in the smallest window, with the widest names."""

import itertools

from benchmarks.harness.seats import launcher_in
from fpschess.match import messages as m
from fpschess.match.options import Options
from fpschess.match.text import MAX_NAME
from fpschess.players.unattended import Unattended
from fpschess.render.flat.canvas import Rect
from fpschess.ui.screens.connect.table import open_host
from fpschess.wiring.guest.joining import JoinPlan
from fpschess.wiring.host.hosting import HostPlan


def overlapping_texts(window, monkeypatch):
    canvas, written = window.app.ui.canvas, []

    def noting(text, at, style, color, align="left", draw=canvas.text):
        width = draw(text, at, style, color, align)
        x = at[0] - width * {"left": 0, "centre": 0.5, "right": 1}[align]
        written.append((text, Rect(x, at[1] - style.size / 2, width, style.size)))
        return width

    with monkeypatch.context() as patch:
        patch.setattr(canvas, "text", noting)
        window.step()
    return [
        (one, other)
        for (one, a), (other, b) in itertools.combinations(written, 2)
        if one and other and a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom
    ]


def test_no_name_runs_into_the_spectators_or_an_offers_buttons(window, tmp_path, monkeypatch):
    window.resize((800, 600))
    open_host(
        window.app,
        HostPlan(Options(duel="pong", color="black"), port=0, is_advertised=False, admits_spectators=True),
    )
    table = window.app.screen.table
    with launcher_in(tmp_path / "guest") as (launcher, _), launcher_in(tmp_path / "fan") as (fan, _):
        launcher.name = fan.name = "W" * MAX_NAME
        launcher.players.append(Unattended(claims=False))
        guest = launcher.join(JoinPlan(address := window.until(lambda: table.whereabouts).address))
        window.until(lambda: (view := table.view) and any(each.is_ready for each in view.room.players))
        window.click("go")
        window.see("You play Black")
        fan.join(JoinPlan(address, watches=True))
        window.see("Watching: W")
        window.app.toasts.clear()
        window.pixels("long-status")
        assert overlapping_texts(window, monkeypatch) == []
        guest.submit(m.Resign())
        window.see("You win")
        window.key("Escape")
        guest.submit(m.Propose("rematch", (150, 50)))
        window.see("What next?")
        window.see("50% strength for you")
        window.app.toasts.clear()
        window.pixels("long-offer")
        assert overlapping_texts(window, monkeypatch) == []
