"""The end of a duel: its words, its card, and what a duel that decides the game adds."""

import chess
import pytest
from pyglm import glm

from battle.arena import tuning
from battle.arena.duel import ArenaDuel
from battle.arena.setup import ArenaSetup
from battle.arena.state import World
from battle.duel import ATTACKER, DEFENDER, TICKS_PER_S
from battle.pong.steering import heading_for
from fpschess.match import events as e
from fpschess.match.state import Tally
from fpschess.ui.duel.arena.report import arena_report
from fpschess.ui.duel.bout import Bout
from fpschess.ui.duel.ending.report import Evidence
from netcode.replica import Control
from tests.support.tables import OPEN_FIELD, play, table
from tests.support.window.staging import Staged

KNIGHT, QUEEN = tuning.CHAMPIONS["knight"], tuning.CHAMPIONS["queen"]
EARLY, LATE = TICKS_PER_S, (tuning.RING_STARTS_S + 9) * TICKS_PER_S


def report(world, *hits, tallied=None):
    """Of a knight that has beaten a queen with those hits."""
    tallies = Tally(8, len(hits) if tallied is None else tallied), Tally()
    duel = ArenaDuel(ArenaSetup(OPEN_FIELD["board"], (KNIGHT, QUEEN)))
    return arena_report(duel, world, Evidence(ATTACKER, tallies, (list(hits), [])))


@pytest.mark.parametrize(
    ("world", "hit", "cause"),
    [
        (World(9, 0, EARLY), e.Hit("black", 0, 30), "Decided by the shotgun"),
        (World(9, 0, LATE), e.Hit("black", 0, 30), "Decided by the shotgun"),
        (World(9, 0, EARLY), e.Hit("black", 0, 30, head=True), "Head hit with the shotgun"),
        (World(9, 0, EARLY), e.Hit("black", 0, 30, means="fork"), "Decided by the fork"),
        (World(9, 0, LATE), e.Hit("black", 4, 30, head=True), "Decided by the ring"),
        (World(0, 0, LATE), e.Hit("black", 0, 30), "Both fell: the defender holds"),
    ],
)
def test_the_report_names_what_ended_the_duel(world, hit, cause):
    assert report(world, hit).cause == cause


def test_the_rings_damage_is_nobodys_and_missed_hits_are_not_passed_over():
    hits, late = (e.Hit("black", 60, 30), e.Hit("black", 20, 12)), World(KNIGHT.health, 0, LATE)
    assert dict(report(late, *hits).rows) == {
        "Health left": [str(KNIGHT.health), "0"],
        "Damage dealt": ["42", "0"],
        "Hits": ["2 of 8", "0 of 0"],
        "Accuracy": ["25%", "–"],
    }
    assert dict(report(late, *hits, tallied=3).rows)["Damage dealt"] == [f"up to {QUEEN.health}", "0"]


@pytest.mark.parametrize("seat", ["attacker", "defender", "spectator", "latecomer"])
def test_the_card_has_both_fighters_figures_and_stays_for_a_while_in_the_panel(window, seat):
    stage = Staged(window, levels=(4, 3))
    stage.sit_at(stage.seat("spectator" if seat == "latecomer" else seat))
    stage.play("e4", "d5", "exd5")
    if seat == "latecomer":
        stage.until(lambda: any(each.hits for each in stage.simulation.live.stretch.tallies))
        stage.sit_at(stage.program)
    stage.see("Health left")
    world, (white, black) = stage.view.aftermath.samples.world, stage.view.game.plies[-1].tallies
    figures = f"{world.attacker_health} {20 * white.hits} {white.hits} of {white.shots}"
    others = f"{world.defender_health} {20 * black.hits} {black.hits} of {black.shots}"
    assert (window.shows(figures), window.shows(others)) == (True, True), window.texts
    stage.run(5)
    assert (window.shows(figures), window.shows("exd5"), window.shows("move")) == (True, True, True)
    stage.run(3)
    assert not window.shows("Health left")


class Wallflower:
    """Keeps its paddle at one wall."""

    def play(self, view, now):
        if view.duel:
            yield Control(
                view.duel.schedule.serial, heading_for(3.0), view.duel.at(view.referee_time(now)).sight
            )


def paddle_places(window):
    return {
        thing.mesh: glm.mat4.from_bytes(thing.instance[:64])[3].x
        for thing in window.scene.actors
        if thing.mesh in ("knight", "pawn")
    }


def test_pongs_winner_stays_where_it_was_when_the_view_passes_to_the_other_seat(window):
    """On a couch the window follows the seat that is to move, and that changes as the duel ends."""
    stage = Staged(window, duel="pong", fen="4k3/7p/8/3p4/8/4N3/7P/4K3 w - - 0 1")
    stage.simulation.guest.players = [Wallflower()]
    stage.play("Nxd5")
    stage.see("Settled by 2 points to")
    before, samples = paddle_places(window), stage.view.aftermath.samples
    assert abs(samples.own[-1].x - samples.other.states[-1].x) > 0.5
    stage.program = stage.simulation.guest
    window.step()
    assert paddle_places(window) == pytest.approx(before, abs=0.3)
    assert list(before) == ["knight"]


@pytest.mark.parametrize(
    ("fen", "capture", "stakes", "consequences"),
    [
        ("4k3/7p/8/3p4/4P3/8/7P/4K3 w - - 0 1", "exd5", ("", ""), ("", "")),
        (
            "4k3/7p/8/8/8/8/4r2P/4K3 w - - 0 1",
            "Kxe2",
            ("Lose, and the game is lost", "Win, and the game is yours"),
            ("The king lives", "The king falls"),
        ),
        (
            "r5k1/5ppp/8/8/8/8/7P/R3K3 w - - 0 1",
            "Rxa8",
            ("Win, and the game is yours", "Lose, and the game is lost"),
            ("Checkmate", "The game goes on"),
        ),
        (
            "4k3/8/8/3p4/8/4N3/8/4K3 w - - 0 1",
            "Nxd5",
            ("The game can end here",) * 2,
            ("The game is drawn", "The game goes on"),
        ),
    ],
)
def test_a_duel_says_what_hangs_on_it(fen, capture, stakes, consequences):
    simulation = table(fen=fen)
    play(simulation, capture)
    bout = Bout.of(simulation.host.view, simulation.game.duel.uci)
    assert (bout.stakes(ATTACKER), bout.stakes(DEFENDER)) == stakes
    assert (bout.consequence(ATTACKER), bout.consequence(DEFENDER)) == consequences


def test_an_attacker_whose_fall_uncovers_mate_has_not_lost_the_game():
    simulation = table(fen="R1N3k1/p4ppp/8/8/8/8/8/4K3 w - - 0 1")
    bout = Bout.of(simulation.host.view, chess.Move(chess.C8, chess.A7).uci())
    assert (bout.verdict(DEFENDER, ATTACKER)[0], bout.consequence(DEFENDER)) == (
        "You lose the duel",
        "Checkmate",
    )


def test_a_kings_duel_has_its_own_banner_cue_and_ending(window):
    stage = Staged(window, levels=(None, 5), fen="4k3/7p/8/8/8/8/4r2P/4K3 w - - 0 1")
    stage.play("Kxe2")
    assert window.shows("Lose, and the game is lost")
    assert [each for each in window.sounds if each[1:]] == [("decisive", "duel")]
    stage.see("You lose the duel and the game")
    assert window.shows("The king falls")
