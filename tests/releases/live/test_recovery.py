"""Programs are killed, and come back as the same version or as today's. Nothing is lost."""

import pytest

from tests.releases.live.playing import PAWNS, assert_finish, play, say, started
from tests.releases.shapes import cut_to

MUST_TAKE = "8/8/8/3pp3/4P3/7p/5k1P/7K w - - 0 1"  # exd5 is the only move, so a bot has no choice


def test_the_guest_and_then_the_host_are_killed_in_chess(both_ways):
    hosting, other = both_ways
    host = hosting.host("--clock", "5+0")
    host, guest = started(host, other.join(host.address))
    play(host, guest, "f3 e5")
    guest.kill()
    assert host.wait_for("paused")["grace_s"] == 30
    stranger = other.join(host.address, folder="stranger")
    assert (stranger.finish(), "already has two players" in stranger.errors) == (1, True), stranger.errors
    guest = other.join(host.address)
    assert guest.wait_for("resumed")["fen"] == host.wait_for("resumed")["fen"] == host.named("move")[1]["fen"]
    play(host, guest, "g4")

    host.kill()
    again = hosting.host("--resume")
    assert guest.wait_for("resumed", 2)["fen"] == host.named("move")[2]["fen"]
    guest.type("Qh4")
    assert_finish(again, guest)
    (kept,), (copy,) = hosting.history("host"), other.history("guest")
    assert cut_to(kept, copy) == cut_to(copy, kept)
    assert (kept["result"], kept["plies"]) == ("0-1", 4)


@pytest.mark.parametrize(
    "versions",
    ["old new new old", "new old old new", "old old old new", "old old new old"],
    ids=["old hosts", "new hosts", "the host updates", "the guest updates"],
)
def test_the_guest_and_then_the_host_are_killed_in_a_duel_and_no_wound_heals(request, versions):
    hosting, joining, rejoining, resuming = map(request.getfixturevalue, versions.split())
    host = hosting.host("--fen", PAWNS, "--arena", "courtyard", "--handicap", "160:100")
    host, guest = started(host, joining.join(host.address, "--bot", 5))
    host.type("exd5")
    host.wait_for("hit")
    guest.kill()
    guest = rejoining.join(host.address, "--bot", 5)
    guest.wait_for("hit")
    host.kill()
    again = resuming.host("--resume")
    assert guest.wait_for("move", timeout_s=90)["duel"] == again.wait_for("move")["duel"] == "lost"
    assert again.named("started")[0]["id"] == host.named("started")[0]["id"]
    healths = [hit["health"] for program in (host, again) for hit in program.named("hit")]
    assert healths == sorted(set(healths), reverse=True)
    assert again.named("hit")[0]["health"] <= guest.named("hit")[0]["health"] - 20
    again.type("/resign")
    assert_finish(again, guest)


def test_games_stored_by_the_release_are_listed_and_exported_alike(old, new):
    host = old.host("--fen", MUST_TAKE, "--handicap", "100:20", "--color", "black", "--arena", "courtyard")
    host, guest = started(host, old.join(host.address, "--bot", 5))
    guest.wait_for("duel_ended")
    host.type("/resign")
    assert_finish(host, guest)
    for call in (("solo", "--level", 1), ("couch",)):
        local = old.start(*call, folder="host")
        say(local, "e4", "move", local)
        local.kill()

    def shown_by(version, folder):
        games = version.history(folder)
        return games, [version.ask(folder, "export", game["id"]) for game in games]

    for folder, results in (("host", ["*", "*", "1-0"]), ("guest", ["1-0"])):
        games, exports = shown_by(old, folder)  # first, since today's program may upgrade the file
        games_now, exports_now = shown_by(new, folder)
        assert [game["result"] for game in games] == results
        assert cut_to(games_now, games) == games
        assert exports_now == [export + "\n" for export in exports]  # the release's lack the last empty line
        assert exports[-1].endswith("1. exd5 1-0\n")
    for command in ("solo", "couch"):
        resumed = new.start(command, "--resume", folder="host")
        assert "/4P3/" in resumed.wait_for("started")["fen"]
        resumed.kill()


def test_a_host_that_left_resumes_and_its_guest_and_spectator_go_on(both_ways, old):
    hosting, other = both_ways
    host = hosting.host("--spectators")
    host, guest = started(host, other.join(host.address))
    play(host, guest, "f3 e5")
    host.process.terminate()
    assert (host.finish(), guest.wait_for("suspended")["id"]) == (1, host.named("started")[0]["id"])
    again = hosting.host("--resume", "--spectators")
    if other is old:  # today's guest waits for the host, and the release's is started again
        assert guest.finish() == 1
        guest = old.join(again.address)
    (fan,) = started(other.join(again.address, "--watch", folder="fan"))
    assert (
        guest.wait_for("resumed")["fen"] == again.wait_for("resumed")["fen"] == fan.named("started")[0]["fen"]
    )
    play(again, guest, "g4 Qh4")
    assert_finish(again, guest, fan)
    assert fan.named("over")[0]["result"] == "0-1"


@pytest.mark.parametrize(
    "options",
    [("--duel", "pong", "--handicap", "10:10"), ("--loadout", "champions", "--handicap", "20:20")],
    ids=["pong", "champions"],
)
def test_a_duel_of_any_kind_that_the_release_stored_is_fought_to_its_end(old, new, options):
    host = old.host("--fen", PAWNS, *options)
    host, guest = started(host, old.join(host.address, "--bot", 5))
    say(host, "exd5", "duel_started", host, guest)
    host.kill()
    again = new.host("--resume")
    assert guest.wait_for("duel_ended", timeout_s=90)["winner"] == again.wait_for("duel_ended")["winner"]
    assert [each.wait_for("move")["uci"] for each in (guest, again)] == ["e4d5"] * 2
    again.type("/resign")
    assert_finish(again, guest)
