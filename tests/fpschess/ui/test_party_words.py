"""The call, the standings and the TV of a simulated party: every name, and only what is true."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from fpschess.match import messages as m
from fpschess.match.options import Options
from fpschess.ui import theme
from fpschess.ui.dialogs import ask
from fpschess.ui.names import fitted
from fpschess.ui.screens.menus.backdrop import bare_board
from fpschess.ui.screens.party import programme
from fpschess.ui.screens.party.call import READY, call_for
from fpschess.ui.screens.party.podium import draw_podium
from fpschess.ui.screens.party.sheet import PartySheet
from fpschess.ui.screens.party.tv import TvScreen
from simulator.duels import CAPTURE
from tests.support.parties import begun, gathered
from tests.support.tables import ALWAYS, Marksman, say


def called(options, role):
    simulation, players = gathered(4, options=options, has_teams=True)
    say(simulation, simulation.host, m.Start())
    member = getattr(players[0].view.fixture.lineups[0], role)
    return next(each for each in players if each.view.me == member)


@pytest.mark.parametrize("duel", ["arena", "off"])
def test_a_call_speaks_of_duels_and_handicaps_only_where_there_are_any(duel):
    fighter = called(Options(duel=duel), "fighter")
    party = fighter.view.party.on_board(replace(fighter.view.fixture, handicap=(100, 150)))
    call = call_for(replace(fighter.view, party=party), party, 0)
    assert list(call.answers) == ([READY] if duel == "off" else ["Give 150%", READY])
    assert ("You fight the duels" in call.detail) == ("150%" in call.detail) == (duel != "off")


@pytest.mark.parametrize(("duels_only", "words"), [(0, "You play the chess"), (1, "There is no chess")])
def test_a_call_speaks_of_chess_only_where_there_is_any(duels_only, words):
    view = called(Options(duels_only=duels_only), "mover").view
    assert words in call_for(view, view.party, 0).detail


def test_one_who_sits_out_is_told_that_their_partner_plays_on():
    simulation, (*_, one, partner) = begun(6, has_teams=True)
    details = []
    for each in (one, partner):
        say(simulation, each, "/rest")
        details.append(call_for(one.view, one.view.party, 0).detail)
    assert details == ["Your partner does both jobs meanwhile.", "You are not called while others can play."]


def test_long_names_push_no_partner_opponent_or_score_off_a_line(window):
    def drawn(draw, name):
        def frame(app):
            with app.ui.zoomed(*programme.SIZE) as area:
                draw(area)
            return bare_board()

        app.show(SimpleNamespace(frame=frame))
        window.pixels(f"long-names-{name}")
        return window.texts

    def renamed(view):
        everyone = [
            replace(each, name=f"N{each.id} Featherstonehaugh Jnr") for each in view.party.contestants
        ]
        return replace(view, party=replace(view.party, contestants=tuple(everyone)))

    app, (simulation, players) = window.app, begun(8, "round-robin", has_teams=True)
    say(simulation, simulation.host, m.Rule(1, "1-0"))
    view = renamed(players[0].view)
    party, everyone = view.party, {f"N{each.view.me}" for each in players}

    def names_in(texts):
        return {each for each in everyone if each in " ".join(texts)}

    texts = drawn(lambda area: programme.draw_programme(app, area, view, ""), "boards")
    pairings = [each for each in texts if " – " in each]
    assert {len(names_in([each])) for each in pairings} == {4}
    assert names_in(texts[texts.index("Standings") : texts.index(pairings[0])]) == everyone
    line = fitted(app.ui.canvas, f"Semi-final: {party.name(0)} – ?", theme.BODY, 220)
    assert len(names_in([line])) == 2
    waiting = f"Waiting for {party.name(0)}"
    assert len(names_in(drawn(lambda area: ask(app.ui, waiting, "", [("Leave", "plain")]), "dialog"))) == 2
    texts = drawn(lambda area: programme.draw_ticker(app.ui, area, party, ""), "ticker")
    assert (names_in(texts), texts.count("1"), texts.count("0")) == (everyone, 1, 3)
    texts = drawn(lambda area: draw_podium(app.ui, area, replace(party, stage="over")), "podium")
    assert (len(names_in(texts[:1])), texts[0].endswith(" win")) == (2, True)
    assert ("1 of 1" in texts, "0 of 0" in texts) == (True, False)
    texts = drawn(lambda area: PartySheet(SimpleNamespace()).draw(app, view, party), "sheet")
    assert {len(names_in([each])) for each in texts if " – " in each} == {4}


def test_a_tv_names_the_board_of_the_duel_that_it_replays_whichever_it_follows(window, monkeypatch):
    def frame(app):
        simulation.run(0.1)
        app.now, app.step_s = fan.clock(simulation.now), 0.1
        table.view = replace(fan.view, **changes)
        return tv.frame(app)._replace(is_moving=True)

    simulation, (white, *_) = begun(4, boards=2)
    fan, changes = simulation.add_spectator(), {}
    simulation.run(0.3)
    say(simulation, fan, "/watch 1")
    table = SimpleNamespace(view=fan.view, failure=None, has_ended=False)
    monkeypatch.setattr(window.app.launcher, "join", lambda plan: table)
    tv, white.players = TvScreen(window.app, None), [Marksman(ALWAYS)]
    window.app.show(SimpleNamespace(frame=frame))
    simulation.intend(white, CAPTURE)
    window.see("REPLAY")
    say(simulation, fan, "/watch 2")
    window.step()
    assert (window.shows("REPLAY"), window.shows("Board 1")) == (True, True)
    changes["followed"] = None  # as when it has come back to a party in which no game is on
    window.step()
    assert (window.shows("REPLAY"), window.shows("Board 1")) == (True, True)


def test_a_pad_makes_a_tv_fill_the_screen(window, plug, monkeypatch):
    pad, table, sizes = plug(), SimpleNamespace(view=None, failure=None, has_ended=False), []
    monkeypatch.setattr(window.app.launcher, "join", lambda plan: table)
    monkeypatch.setattr(window.app.window, "set_full_screen", sizes.append)
    window.app.show(TvScreen(window.app, None))
    for is_full in (True, False):
        pad.press("A")
        assert (sizes[-1], window.shows("A full screen")) == (is_full, True)
