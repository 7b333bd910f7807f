"""Choosing a kind of duel in the menus, and meeting it for the first time."""

from fpschess.match.kinds.registry import COUCH_KINDS, KINDS
from tests.support.window.staging import Staged
from tests.support.window.turning import KNIGHT_AND_BISHOP


def choose(window, title):
    for _ in range(len(KINDS) + 2):
        if title in window.texts:
            return
        window.click("Captures")
    raise AssertionError(f"{title} is not offered")


def test_kinds_are_ticked_for_a_mix_down_to_two_and_remembered_and_a_preset_keeps_them(window):
    window.click("Play a bot")
    choose(window, "Mixed")
    window.click("More")
    for name in KINDS:
        window.click(f"tick {name}")
    window.pixels("ticks")
    assert window.shows("at least two kinds")
    assert not {"Arena", "Updates"} & set(window.app.ui.rects)
    window.click("More")
    window.click("Champions")
    assert window.shows("Memory, Mate race")
    options = window.app.settings.solo.options()
    assert (options.duel, options.mix, options.loadout) == ("mixed", ("memory", "mate-race"), "champions")


def test_a_couch_is_offered_every_kind_and_mixes_the_arena_in_only_when_asked(window):
    window.click("Two players here")
    choose(window, "Mixed")
    window.click("More")
    assert [name for name in window.app.ui.rects if name.startswith("tick ")] == [
        f"tick {each}" for each in KINDS
    ]
    window.click("Start")
    assert window.until(lambda: window.app.screen.table.view).room.options.mix == COUCH_KINDS


def test_the_capture_card_names_the_kind_that_comes_and_both_edges(window):
    fen = KNIGHT_AND_BISHOP.replace("R3K3", "4R1K1")
    stage = Staged(window, fen=fen, duel="mixed", mix=("four-in-a-row", "memory"), loadout="champions")
    window.app.window.is_focused = True
    stage.run(2)
    window.click_at(window.square("f3"))
    window.point(window.square("e5"))
    window.pixels("card-of-a-mix")
    kind = stage.view.game.next_kind
    assert window.shows(f"{kind.words.title}: to win")
    assert {"four-in-a-row": {"7.7 s a turn", "2.9 s a turn"}, "memory": {"3 lives", "1 life"}}[
        kind.name
    ] <= set(window.texts)


def test_practice_briefs_a_duel_of_turns_and_counts_it(window):
    window.click("Practice")
    choose(window, "Quick draw")
    window.click("Start")
    window.see("when you are ready")
    assert window.shows("Too early, or on another colour, loses the round.")
    window.pixels("briefing-of-turns")
    window.key("Enter")
    for points in ("0 – 1", "You lose the duel"):
        window.see("Fire on")
        window.key("Space")
        window.see(points)
    window.see("Won 0, lost 1")
