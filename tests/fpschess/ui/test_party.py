"""A party in a real window: as its host, as a guest, and on the big screen."""

import chess
import pygame
import pytest

from benchmarks.harness.seats import launcher_in
from fpschess.match import messages as m
from fpschess.match.options import Options
from fpschess.match.party import calls, fixtures
from fpschess.match.party.state import PartyRules
from fpschess.match.seat.intents import Typed
from fpschess.players.unattended import Unattended
from fpschess.ui.screens.connect.table import open_host, open_join
from fpschess.wiring.guest.joining import JoinPlan
from fpschess.wiring.host.hosting import HostPlan
from signaling.addresses import parse_target

PAWNS = "4k3/7p/8/3p4/4P3/8/7P/4K3 w - - 0 1"


@pytest.fixture
def party(window, join):
    """Hosts one in the window, and returns its headless guests."""

    def gather(names, options=None, **rules):
        plan = HostPlan(options or Options(duel="off"), 0, is_advertised=False, party=PartyRules(**rules))
        open_host(window.app, plan)
        table = window.table = window.app.screen.table
        address, guests = f"127.0.0.1:{window.until(lambda: table.whereabouts).port}", []
        for name in names:
            guests.append(join(address, "--name", name, folder=name))
            window.until(
                lambda name=name: table.view and name in [each.name for each in table.view.party.contestants]
            )
        return guests

    return gather


def test_esc_first_leaves_more_and_then_asks_before_it_closes_a_party_of_bots(window, party):
    party([], Options())
    window.click("Add a bot")
    window.see("Pawn bot")
    window.click("tab Game")
    window.step()
    assert {"tab Game", "Game"} <= window.app.ui.rects.keys()  # keys and pads reach controls by name
    window.click("More")
    window.key("Escape")
    window.step()
    assert (window.shows("More…"), window.shows("Leave the party?")) == (True, False)
    window.key("Escape")
    window.see("Leave the party?")
    assert not window.table.is_leaving


def test_a_host_plays_looks_on_sets_a_result_and_finds_the_evening_in_the_history(window, party, size):
    one, _ = party(["Ann", "Bartholomew Featherstone"], games=3)
    window.pixels(f"party-gathering-{size}")
    window.click("go")
    window.see("Board 1: Black against Ann")
    window.pixels(f"party-called-{size}")
    window.click("I’m ready")
    window.see("You play Black")
    window.click("panel resign")
    window.click("Resign")
    window.click("To the party")
    window.click("board 1")
    window.see("You are watching")
    one.wait_for("started", 2)
    one.type("/resign")
    window.see("against Bartholomew")
    window.click("Manage")
    window.click("rule 1")
    window.pixels(f"party-ruling-{size}")
    window.click("Black wins")
    window.see("set by the host")
    window.pixels(f"party-games-{size}")
    window.click("End the party")
    window.click("End it")
    window.until(lambda: "Another party" in window.app.ui.rects, "the podium, with no sheet over it")
    window.see("A shared victory")
    window.pixels(f"party-podium-{size}")
    assert [row["points"] for row in one.wait_for("standings", 5)["rows"]] == [1, 1, 0]
    window.click("Leave")
    window.click("Leave the party")
    for name in ("History", "tab Parties", f"podium {window.table.view.party.id}"):
        window.click(name)
    window.see("A shared victory")


def test_a_host_fills_places_arranges_teams_and_fights_for_its_partner(window, party, size):
    def first_team():
        return window.table.view.party.entrants[0].lineup

    (mover,) = party(["Ann"], Options(fen=PAWNS), format="one-game", has_teams=True)
    for count in (3, 4):
        window.click("Add a bot")
        window.until(lambda count=count: len(window.table.view.party.contestants) == count)
    for member, role in ((1, "mover"), (0, "fighter")):
        window.click(f"place {member}")
        window.click(f"place {getattr(first_team(), role)}")
        window.until(lambda member=member, role=role: getattr(first_team(), role) == member)
    window.pixels(f"party-teams-{size}")
    window.click("go")
    window.see("You fight the duels.")
    window.click("I’m ready")
    window.see("Your partner’s move")
    window.click("To your partner")
    window.key("C")
    window.type("take it")
    window.key("Enter")
    assert mover.wait_for("chat")["team"]
    window.see("take it")
    window.pixels(f"party-fighter-{size}")
    mover.type("exd5")
    window.see("You attack with your pawn")


def test_one_esc_too_many_does_not_end_everyones_evening_and_continue_brings_it_back(window, party):
    (guest,) = party(["Ann"], format="round-robin")
    window.click("go")
    window.see("I’m ready")
    for _ in range(4):
        window.key("Escape")
    assert not window.table.has_ended
    window.click("Leave")
    window.click("Leave the party")
    window.click("Continue the party")
    window.click("I’m ready")
    window.see("You play")
    window.key("Escape")
    for name in ("Leave the party", "Leave the party", "Continue the party"):
        window.click(name)
    window.see("Either player can end the pause")
    window.click("Continue")
    assert guest.wait_for("resumed")


def test_a_double_click_removes_one_player(window, party):
    party(["Ann", "Bob"])
    window.click("remove 1")
    window.until(lambda: len(window.table.view.party.contestants) == 2)
    window.click_again()
    window.click("Add a bot")
    window.see("Pawn bot")
    assert window.shows("Bob")


def test_a_mover_who_stands_in_during_a_duel_gets_the_fighters_eyes(window, party, monkeypatch):
    monkeypatch.setattr(fixtures, "STAND_IN_S", 0)
    fighter, _ = party(["Ann", "Bob"], Options(fen=PAWNS), format="one-game")
    for name in ("go", "I’m ready"):
        window.click(name)
    window.see("Your move")
    window.table.submit(Typed("exd5"))
    window.see("change the view")
    fighter.kill()
    window.see("Your white pawn")
    assert not window.shows("change the view")


@pytest.mark.parametrize("is_opponent", [True, False], ids=["as their opponent", "as a host who sits out"])
def test_one_who_never_gets_ready_is_passed_over(window, party, monkeypatch, tmp_path, is_opponent):
    monkeypatch.setattr(calls, "READY_S", 0)
    party([] if is_opponent else ["Ann"], format="knockout", host_plays=is_opponent)
    with launcher_in(tmp_path / "dawdler") as (launcher, _):
        dawdler = launcher.join(JoinPlan(window.table.whereabouts.address))
        window.until(lambda: dawdler.view and len(window.table.view.party.contestants) == 2)
        window.click("go")
        if is_opponent:
            window.click("I’m ready")
        window.until(lambda: any(each.ready for each in window.table.view.party.boards))
        window.see("Waiting for" if is_opponent else "Board 1 is kept waiting")
        window.pixels(f"party-waiting-{is_opponent}")
        window.click("Pass them over")
        window.until(lambda: dawdler.view.party.stage == "over")
        assert [each.presence for each in dawdler.view.party.contestants] == ["in", "passed"]


def test_a_ninth_is_offered_to_watch(window, host):
    full = host("--party", "round-robin", "--bots", 7, "--duel", "off", "--boards", 4)
    full.wait_for("started")
    open_join(window.app, JoinPlan(parse_target(full.address)))
    window.see("That party is full: it takes 8 players.")
    window.click("Watch")
    window.see("You are watching")
    window.until(lambda: len([each for each in window.app.ui.rects if each.startswith("board")]) == 4)
    window.pixels("party-four-boards")


def test_the_big_screen_needs_no_input_from_the_gathering_through_a_break_to_the_podium(
    window, host, join, size
):
    first = host("--party", "knockout", "--fen", PAWNS, "--players", 2)
    open_join(window.app, JoinPlan(parse_target(first.address), watches=True, is_tv=True))
    window.see("Choose Join game")
    window.pixels(f"tv-welcome-{size}")
    guest = join(first.address)
    window.see("Standings")
    window.pixels(f"tv-boards-{size}")
    first.kill()
    window.see("Waiting for the host")
    again = host("--resume", port=None)
    guest.wait_for("resumed")
    white, black = (again, guest) if guest.named("started")[0]["color"] == "black" else (guest, again)
    white.type("exd5")
    window.see("Pawn attacks Pawn")
    window.pixels(f"tv-duel-{size}")
    black.type("/resign")
    window.see(f"{'Host' if white is again else 'Guest'} wins")
    window.until(lambda: window.shows("1 of 1"))
    window.pixels(f"tv-podium-{size}")


def test_partners_see_each_others_arrows(window, party, join, tmp_path):
    party([], format="one-game")
    with launcher_in(tmp_path / "partner") as (launcher, _):
        launcher.players.append(Unattended(claims=False))
        partner = launcher.join(JoinPlan(window.table.whereabouts.address))
        window.until(lambda: partner.view)
        join(str(window.table.whereabouts.address))
        window.see("Guest")
        for name in ("go", "I’m ready"):
            window.click(name)
        window.until(lambda: window.table.view.followed)
        window.settle()
        for square, kind in (("g1", pygame.MOUSEBUTTONDOWN), ("f3", pygame.MOUSEBUTTONUP)):
            window.point(window.square(square))
            window.mouse(kind, button=3)
        window.until(lambda: partner.view.partner_shapes == (m.Shape(chess.G1, chess.F3, 0),))
        before = window.pixels()
        partner.submit(m.Draw(len(partner.view.entries), (m.Shape(chess.D2, chess.D4, 2),)))
        window.until(lambda: window.table.view.partner_shapes)
        x, y = (round(each * window.app.ui.canvas.scale) for each in window.square("d3"))
        assert abs(window.pixels("party-arrows")[y, x] - before[y, x]).sum() > 60


def test_the_first_call_of_another_party_is_heard(window, party):
    party([], format="one-game")
    window.click("Add a bot")
    window.click("go")
    window.see("I’m ready")
    window.table.submit(m.Finish())
    window.click("Another party")
    window.see("Start the party")
    window.sounds.clear()
    window.click("go")
    window.see("I’m ready")
    assert ("attention",) in window.sounds
