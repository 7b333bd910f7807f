import math

from battle.arena.geometry import angles_to
from battle.arena.sight import chest, eye, see_each_other
from battle.duel import wrapped
from fpschess.ui.duel.live_duel import countdown_of


def game_of(window):
    return window.until(lambda: getattr(window.app.screen, "_game", None), "a game")


def stalk(pad, seat, now):
    """One frame of walking to the ring's middle, turning to the enemy, and firing when it is in sight."""
    own, other, _ = seat.duel.at(seat.referee_time(now)).scene
    arena, (yaw, pitch) = seat.duel.duel.setup.arena, angles_to(eye(own), chest(other))
    errors = wrapped(own.yaw - yaw), pitch - own.pitch
    pad.tilt(1, *(math.copysign(min(0.8, 0.16 + math.sqrt(abs(each))), each) for each in errors))
    heading = own.yaw - angles_to(eye(own), (arena.ring_x, 0, arena.ring_z))[0] + 0.6
    is_seen = see_each_other(seat.duel.duel.terrain, own, other)
    pad.tilt(0, math.sin(heading) * (not is_seen), math.cos(heading) * (not is_seen))
    return is_seen and math.hypot(*errors) < 0.1


def test_two_pads_alone_play_from_the_menu_through_a_split_duel_to_the_result(window, plug):
    anna, ben = plug("Anna’s pad"), plug("Ben’s pad")
    anna.go_to("Two players here")
    window.pixels("pads-menu")
    anna.press("A")
    anna.choose("white")
    anna.press(*"X" * len("Player"))
    anna.type("Anna")
    window.pixels("pads-typing")
    anna.press("Start")
    ben.choose("black")
    ben.type("Ben")
    ben.press("Start")
    anna.choose("Champions")
    assert window.shows("Arena duel")
    window.pixels("pads-setup")
    anna.choose("Start")

    window.see("Who plays with what?")
    anna.press("A", "A")
    window.pixels("pads-claim")
    ben.press("A")
    assert "Anna’s pad" in window.texts
    assert "Ben’s pad" in window.texts
    window.pixels("pads-claimed")
    ben.choose("Play")
    table, board = window.app.screen.table, game_of(window).board

    def play(pad, start, end):
        window.until(lambda: table.view.may_move and board.hand.color == (pad is anna))
        window.until(lambda: abs(wrapped(board.display.camera.yaw - math.pi * (pad is ben))) < 0.1)
        pad.move(board, start, end)

    window.until(lambda: table.view.may_move)
    ben.press("A", "D-pad Up", "D-pad Up", "A")
    assert window.shows("only on your own turn")
    assert not table.view.entries
    play(anna, "e2", "e4")
    play(ben, "d7", "d5")
    play(anna, "e4", "e4")
    anna.press("A")
    anna.point_at(board, "d5")
    assert board.stakes
    window.pixels("pads-capture")
    anna.press("A")

    window.until(lambda: window.texts.count("Left stick") == 2 and window.shows("Press A when you are ready"))
    window.until(lambda: game_of(window)._duels.current._intro.share("swoop") == 1)
    window.pixels("pads-briefing")
    anna.press("A")
    window.see("Waiting for Ben")
    ben.press("RT")

    def countdown_s():
        view = table.view
        return math.inf if view.is_paused else countdown_of(view, view.duel, window.app.now)

    window.until(lambda: countdown_s() < 2)
    window.pixels("pads-count")

    def fight(shoots):
        # Read once: the table's thread can end the duel between two lines.
        seats = {each.color: each for each in table.views.values()}
        if all(each.duel and each.game.duel for each in seats.values()):
            anna.hold("RT", stalk(anna, seats["white"], window.app.now) and shoots)
            return stalk(ben, seats["black"], window.app.now)
        return False

    window.until(lambda: fight(shoots=False), "each in the other’s sights")
    window.until(lambda: (fight(shoots=True), ben.rumbles[1:] and anna.rumbles[1:])[1], "a hit felt by both")
    window.pixels("pads-fight")
    assert ben.rumbles[-1] > anna.rumbles[-1]

    ben.unplug()
    window.see("Ben’s pad is gone")
    window.until(lambda: table.view.is_paused)
    window.pixels("pads-gone")
    anna.hold("RT", False)
    anna.press("A")
    assert window.shows("Ben’s pad is gone")
    ben = plug("Ben’s pad")
    window.until(lambda: window.app.ui.rects)
    ben.press("A")
    ben.choose("Split screen")
    ben.choose("Play")
    window.until(lambda: countdown_s() < 0)
    for pad in (anna, ben):
        pad.tilt(0, 0, 0)
        pad.tilt(1, 0, 0)
    window.pixels("pads-stacked")
    window.until(lambda: (fight(shoots=True), window.shows("Anna wins the duel"))[1], "Anna’s win")
    window.until(lambda: window.app.now - table.view.aftermath.at > 0.7)
    window.pixels("pads-verdict")

    for pad in (anna, ben):
        pad.tilt(0, 0, 0)
        pad.tilt(1, 0, 0)
    window.see("Ben to move")
    assert [(each.uci, each.duel) for each in table.view.game.plies][-1] == ("e4d5", "won")
    ben.press("Start")
    window.pixels("pads-pause")
    ben.choose("menu resign")
    ben.choose("Resign")
    window.see("Replay and review")
    assert window.shows("White wins")
    window.settle()
    window.pixels("pads-result")
