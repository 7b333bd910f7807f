"""What came after the release does no harm to a game with it."""

import pytest

from tests.releases.live.playing import ONE_DUEL, assert_finish, assert_same_game, play, say, started

SOONER_THAN_IT_GIVES_UP_S = 8  # a host waits 10 s for its guest to acknowledge an ending


def test_a_pause_is_refused_with_who_should_update_and_the_game_goes_on(both_ways, new):
    hosting, other = both_ways
    host = hosting.host()
    host, guest = started(host, other.join(host.address))
    play(host, guest, "f3 e5")
    asker, outdated = (host, "guest") if hosting is new else (guest, "host")
    (refusal,) = say(asker, "/pause", "rejected", asker)
    assert "update" in refusal["reason"].lower()
    assert outdated in refusal["reason"].lower()
    play(host, guest, "g4 Qh4")
    assert_finish(host, guest)
    assert_same_game(host, guest)
    assert [len(each.named("connected")) for each in (host, guest)] == [1, 1]
    assert guest.named("offered") == []


def test_an_old_guest_who_missed_the_ending_gets_it_from_the_resumed_host(old, new):
    host = new.host()
    host, guest = started(host, old.join(host.address))
    play(host, guest, "e4 e5")
    guest.kill()
    host.type("/resign")
    assert_finish(host)
    assert [game["result"] for game in old.history("guest")] == ["*"]

    again = new.host("--resume", host.named("started")[0]["id"])
    guest = old.join(again.address)
    assert_finish(guest, again)
    assert [guest.named("over")[0][field] for field in ("result", "reason")] == ["0-1", "resignation"]
    assert [(game["result"], game["plies"]) for game in old.history("guest")] == [("0-1", 2)]


def test_the_host_awaits_no_acknowledgement_from_an_old_guest_who_saw_the_ending(old, new):
    host = new.host()
    host, guest = started(host, old.join(host.address))
    say(host, "/resign", "over", host, guest)
    assert host.finish(SOONER_THAN_IT_GIVES_UP_S) == 0
    assert_finish(guest)
    again = new.start("host", "--resume", host.named("started")[0]["id"], folder="host")
    assert (again.finish(), again.named("listening")) == (1, [])


def test_an_old_spectator_follows_a_duel_with_tactics_to_its_end(old, new):
    host = new.host("--spectators", "--fen", ONE_DUEL, "--loadout", "champions", "--bot", 3, "--seed", 1)
    fan = old.join(host.address, "--watch", folder="fan")
    fan.wait_for("connected")
    guest = new.join(host.address, "--bot", 3, "--seed", 2)
    assert_finish(host, guest, fan)
    assert_same_game(host, guest, fan)
    assert len(fan.named("connected")) == 1


def test_under_an_old_host_a_hit_still_says_its_damage(old, new):
    host = old.host("--fen", ONE_DUEL, "--bot", 3, "--seed", 1)
    guest = new.join(host.address, "--bot", 3, "--seed", 2)
    assert_finish(host, guest)
    assert {hit["damage"] for hit in guest.named("hit") if hit["health"]} == {20}


def test_an_old_guest_is_told_to_update_for_chess960_and_the_seat_stays_free(old, new):
    host = new.host("--chess960", 3)
    refused = old.join(host.address, folder="old")
    assert refused.finish() == 1
    assert "Chess960, which needs a newer FPS Chess" in refused.errors
    started(host, new.join(host.address))


@pytest.mark.parametrize("duel", [["--duel", "memory"], ["--mix", "arena,pong"]])
def test_an_old_guest_is_told_to_update_for_a_new_kind_of_duel_or_a_mix(old, new, duel):
    refused = old.join(new.host(*duel).address, folder="old")
    assert refused.finish() == 1
    assert "which needs a newer FPS Chess. Please update." in refused.errors


@pytest.mark.parametrize("watches", [[], ["--watch"]])
def test_an_old_guest_is_told_to_update_for_a_party(old, new, watches):
    refused = old.join(new.host("--party", "round-robin").address, *watches, folder="old")
    assert refused.finish() == 1
    assert "a party, which needs a newer FPS Chess. Please update." in refused.errors
