import json
import os
import signal
import subprocess
import tarfile

from fpschess import __version__
from fpschess.ui import theme
from tests.packages.systems import IN_DEBIAN, LOOPBACK, ONE_DUEL, download, film_highlights, review
from tests.support.films import pictures_in, saved, short_game, sound_in
from tests.support.programs import interrupted
from tests.support.window.desktop import eventually


def test_it_carries_the_licences_and_the_source_and_leaves_the_system_its_libraries(linux_folder):
    assert "GNU GENERAL PUBLIC LICENSE" in (linux_folder / "LICENSE.txt").read_text()
    others = (linux_folder / "THIRD-PARTY.txt").read_text()
    for licence in (
        "PYTHON SOFTWARE FOUNDATION",
        "SIL OPEN FONT LICENSE",
        "LESSER GENERAL",
        "\naiortc 1.",
        "libx264",
    ):
        assert licence in others
    with tarfile.open(linux_folder / "fpschess-source.tar.gz") as source:
        names = {each.removeprefix(f"fpschess-{__version__}/") for each in source.getnames()}
    assert {"run.py", "pyproject.toml", "fpschess/cli/main.py", "installer/fpschess.spec"} <= names
    files = {each.name.partition(".so")[0] for each in linux_folder.rglob("*")}
    assert {"av", "chess"} <= files
    assert not {"libstdc++", "libgcc_s", "libGL", "libEGL", "libX11", "libz"} & files


def test_a_pair_plays_a_duel_in_two_windows_where_there_is_no_python(linux, desktop):
    assert subprocess.call([IN_DEBIAN, "sh", "-c", "command -v python3"]) != 0
    screen = desktop(1600, 900)
    pair = linux("pair", "--bot", 5, *ONE_DUEL, environment=screen.environment)
    pair.wait_for("duel_started")
    assert screen.window("FPS Chess: White") != screen.window("FPS Chess: Black")
    pair.wait_for("over", timeout_s=90)
    screen.keep("linux-pair")
    pair.process.terminate()
    assert (pair.finish(), pair.errors) == (1, "Stopped.\n")


def test_every_command_finds_its_modules(linux_folder, tmp_path):
    def output(*arguments):
        return subprocess.check_output(
            [IN_DEBIAN, linux_folder / "fpschess", *arguments], text=True, timeout=90
        )

    (turn := tmp_path / "turn.txt").write_text("{iceServers: []}")
    assert output(
        "couch", "--headless", "--duel", "off", "--bot", "1", "--fen", "7k/8/6K1/8/8/8/8/R7 w - - 99 1"
    )
    (game,) = json.loads(output("history", "--json"))
    output("export", game["id"], tmp_path / "game.pgn")
    assert json.loads(output("replay", tmp_path / "game.pgn", "--json"))["plies"] == 1
    party = "--party", "knockout", "--bots", "1", "--bot", "1", "--duel", "off", "--port", "0"
    assert "Final standings" in output(
        "host", "--headless", *party, *LOOPBACK, "--fen", "7k/8/6K1/8/8/8/8/R7 w - - 0 1"
    )
    assert output("discover", "--json", *LOOPBACK) == "[]\n"
    assert "Storage" in output("doctor", "--turn-config", turn, *LOOPBACK)


def test_it_lists_a_files_duels_and_films_one_with_no_display(linux_folder, tmp_path):
    game, file = [IN_DEBIAN, linux_folder / "fpschess"], saved(short_game(), tmp_path)
    (duel,) = json.loads(subprocess.check_output([*game, "replay", file, "--json"], timeout=90))["duels"]
    for name in ("duel.mp4", "duel.gif"):
        subprocess.run([*game, "clip", file, str(duel["ply"]), tmp_path / name], timeout=200, check=True)
        assert pictures_in(tmp_path / name)[0].std() > 20
    assert sound_in(tmp_path / "duel.mp4").max() > 0.1


def test_an_early_ctrl_c_ends_in_one_word(linux_folder):
    assert interrupted([linux_folder / "fpschess", "solo", "--headless"], delay_s=0) == (b"Stopped.\n", 1)


def test_the_menu_entry_is_valid_and_opens_the_game_from_wherever_it_lies(linux_folder, desktop, tmp_path):
    subprocess.run(
        [linux_folder / "add-to-menu"], env=os.environ | {"XDG_DATA_HOME": str(tmp_path)}, check=True
    )
    entry = tmp_path / "applications" / "fpschess.desktop"
    assert subprocess.check_output(["desktop-file-validate", entry]) == b""
    assert (tmp_path / "icons/hicolor/256x256/apps/fpschess.png").exists()
    screen = desktop()
    subprocess.run(["gio", "launch", entry], env=os.environ | screen.environment, timeout=30, check=True)
    screen.focus()
    eventually(lambda: screen.find(theme.GOLD), "the menu")
    screen.keep("linux-menu")
    os.kill(int(screen.do("getwindowpid", screen.window())), signal.SIGTERM)


def test_a_double_click_opens_a_game_that_can_be_reviewed_and_filmed(linux_folder, desktop, tmp_path):
    screen, file = desktop(), saved(short_game(), tmp_path).rename(tmp_path / "Zoë's $game")
    environment = os.environ | screen.environment | {"XDG_DATA_HOME": str(tmp_path / "share")}
    subprocess.run([linux_folder / "add-to-menu"], env=environment, check=True)
    assert b"application/x-fpschess" in subprocess.check_output(["gio", "info", file], env=environment)
    subprocess.run(["gio", "open", file], env=environment, timeout=30, check=True)
    screen.focus()
    review(screen, screen.window())
    film_highlights(screen, screen.window(), tmp_path / "data" / "exports")
    os.kill(int(screen.do("getwindowpid", screen.window())), signal.SIGTERM)


def test_a_guest_with_nothing_installed_gets_the_game_from_the_host_and_can_pass_it_on(linux, tmp_path):
    host = linux("host", "--share", "--headless", "--port", 0, "--bot", 5, *LOOPBACK, *ONE_DUEL)
    with tarfile.open(file := download(port := host.wait_for("listening")["port"], tmp_path)) as archive:
        archive.extractall(tmp_path, filter="data")
    game = tmp_path / file.name.removesuffix(".tar.gz")
    guest = linux("join", f"127.0.0.1:{port}", "--headless", "--bot", 5, *LOOPBACK, folder="guest", game=game)
    assert guest.wait_for("over", timeout_s=90)["result"] == host.wait_for("over")["result"]
    again = linux("host", "--share", "--headless", "--port", 0, *LOOPBACK, folder="guest", game=game)
    (tmp_path / "third").mkdir()
    with (
        tarfile.open(file) as first,
        tarfile.open(download(again.wait_for("listening")["port"], tmp_path / "third")) as second,
    ):
        assert first.getnames() == second.getnames()
