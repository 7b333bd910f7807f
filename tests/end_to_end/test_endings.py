"""Real programs: however a game's end is cut off, both stores come to hold it."""

import contextlib
import sqlite3

import pytest

from tests.support.disks import small_disk
from tests.support.games import records_in
from tests.support.needs import posix_only
from tests.support.programs import play, started
from tests.support.window.desktop import eventually


@pytest.fixture
def copy_in(tmp_path):
    """The plies and the result of that folder's oldest game."""

    def read(folder):
        game = records_in(tmp_path / folder / "games.sqlite3")[-1].game
        return len(game.plies), game.outcome and game.outcome.result

    return read


@pytest.fixture
def owed(host, join, copy_in):
    """The host has mated a guest that was killed a moment before, and has been killed too."""
    black = host("--color", "black")
    black, white = started(black, join(black.address))
    play(white, black, "f3 e5 g4")
    white.kill()
    black.type("Qh4")
    black.wait_for("over")
    black.kill()
    assert (copy_in("host"), copy_in("guest")) == ((4, "0-1"), (3, None))
    return black.named("started")[0]["id"]


def test_a_headless_host_waits_for_a_guest_whose_link_drops_as_it_mates(run, lab, copy_in):
    here, there = lab.machine(), lab.machine()
    address, _ = lab.cable(here, there)
    black = run("host", "--headless", "--color", "black", folder="host", on=here)
    black.wait_for("listening")
    black, white = started(black, run("join", address, "--headless", folder="guest", on=there))
    play(white, black, "f3 e5 g4")
    there.filter_input("drop")
    black.type("Qh4")
    black.wait_for("over")
    with pytest.raises(TimeoutError):
        black.finish(2)
    there.filter_input(None)
    assert (white.finish(), black.finish(), copy_in("guest")) == (0, 0, (4, "0-1"))


def test_resuming_a_finished_game_by_its_id_serves_its_ending_once(owed, host, join, run, copy_in):
    refused = run("host", "--headless", "--resume", folder="host")
    assert (refused.finish(), f"`--resume {owed}` hands the result over" in refused.errors) == (1, True)
    again = host("--resume", owed)
    back = join(again.address)
    assert (back.finish(), again.finish(), back.events[-1]["reason"]) == (0, 0, "checkmate")
    assert copy_in("guest") == (4, "0-1")
    assert run("host", "--headless", "--resume", owed, folder="host").finish() == 1


@pytest.mark.parametrize("hosting", ["host", "guest", "third"])
def test_the_ending_is_handed_over_when_the_two_next_meet_in_any_room(owed, host, join, copy_in, hosting):
    programs = {hosting: host("--spectators", folder=hosting)}
    for folder in ("guest", "host"):
        if folder != hosting:
            programs[folder] = join(
                programs[hosting].address, *["--watch"] * (len(programs) > 1), folder=folder
            )
    assert (
        programs["guest"]
        .wait_for("notice")["text"]
        .endswith("Guest – Host had ended. Host wins by checkmate.")
    )
    assert copy_in("guest") == (4, "0-1")


def test_a_host_whose_disk_filled_gets_the_game_back_from_its_guest(host, join, tmp_path, copy_in):
    with small_disk(tmp_path / "host") as fill:
        black = host("--color", "black", "--duel", "off")
        black, white = started(black, join(black.address))
        play(white, black, "e4 e5")
        filler = fill()
        play(white, black, "Bc4 Nc6 Qh5 Nf6 Qxf7")
        assert (white.finish(), black.finish()) == (0, 0)
        filler.unlink()
        assert (copy_in("host"), copy_in("guest")) == ((2, None), (7, "1-0"))
        again = host("--resume")
        back = join(again.address)
        assert (back.finish(), again.finish()) == (0, 0)
        assert copy_in("host") == copy_in("guest") == (7, "1-0")
        assert all("had lost moves" in program.errors for program in (again, back))


def test_a_game_played_while_another_program_locks_the_database_is_stored_afterwards(
    host, join, tmp_path, copy_in
):
    white = host()
    white, black = started(white, join(white.address))
    with contextlib.closing(
        sqlite3.connect(tmp_path / "host" / "games.sqlite3", isolation_level=None)
    ) as other:
        other.execute("BEGIN EXCLUSIVE")
        play(white, black, "f3 e5 g4 Qh4")
        assert (white.finish(), black.finish(), white.errors.count("not being saved")) == (0, 0, 1)
    assert copy_in("host") == (4, "0-1")


def test_a_guest_killed_as_the_game_starts_gets_its_seat_back(host, join):
    white = host()
    black = join(white.address)
    white.wait_for("started")
    black.kill()
    assert join(white.address).wait_for("started")["color"] == "black"


@posix_only
def test_a_guest_told_that_the_host_has_left_comes_back_by_itself_and_so_may_spectators(host, join):
    white = host("--spectators", "--password", "sesame")
    white, black = started(white, join(white.address, "--password", "sesame"))
    play(white, black, "e4")
    white.process.terminate()
    eventually(lambda: "The host has left" in black.errors, "the guest being told")
    white.finish()
    again = host("--resume", port=None)
    black.wait_for("resumed")
    fan = join(again.address, "--watch", "--password", "sesame", folder="fan")
    assert join(again.address, "--watch", folder="stranger").finish() == 1
    fan.wait_for("started")
    play(black, again, "e5")
    assert fan.wait_for("move")["san"] == "e5"
    assert [each["event"] for each in black.events[3:6]] == ["suspended", "connected", "resumed"]
