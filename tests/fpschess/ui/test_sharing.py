from fpschess.match.options import Options
from fpschess.ui.screens.connect.sharing import GIVE
from fpschess.ui.screens.connect.table import open_host
from fpschess.wiring.host.hosting import HostPlan
from tests.support.packages import pretend_packaged


def lobby_of(window):
    open_host(window.app, HostPlan(Options(), port=0, is_advertised=False))
    window.see("Your game")
    return window.app.screen.table


def test_only_a_packaged_host_can_give_the_game_away_and_stop_again(window, monkeypatch, tmp_path, join):
    lobby_of(window)
    assert not window.shows(GIVE)
    window.click("Cancel")
    pretend_packaged(monkeypatch, tmp_path / "game", "windows")
    table = lobby_of(window)
    assert table.sharing.gift is None
    window.pixels("sharing-off")
    window.click(GIVE)
    window.see("It is for Windows computers")
    assert window.shows(f"http://127.0.0.1:{table.whereabouts.port}")
    window.pixels("sharing")
    window.key("Escape")
    window.see("The game is on offer")
    window.key("Escape")
    assert window.shows("To leave the room")
    window.click(GIVE)
    join(f"127.0.0.1:{table.whereabouts.port}")
    window.see("Your game")  # by itself, or the friend would wait unseen
    window.click(GIVE)
    window.click("Stop giving it")
    window.see("Your game")
    window.see(GIVE)
    assert table.sharing.gift is None
