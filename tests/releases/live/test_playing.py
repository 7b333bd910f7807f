"""All that the release could do, with either version as the host."""

import json

import pytest

from tests.releases.live.playing import ONE_DUEL, assert_finish, assert_same_game, play, say, started


@pytest.mark.parametrize(
    "options",
    [
        ("--handicap", "40:40"),
        ("--loadout", "champions", "--arena", "courtyard", "--rate", 60, "--color", "black"),
        ("--duel", "pong", "--handicap", "10:10"),
    ],
    ids=["classic", "champions", "pong"],
)
def test_bots_fight_a_duel_and_the_players_and_a_spectator_print_the_same(both_ways, options):
    hosting, other = both_ways
    host = hosting.host("--spectators", "--fen", ONE_DUEL, "--bot", 3, "--seed", 1, *options)
    fan = other.join(host.address, "--watch", folder="fan")
    fan.wait_for("connected")
    guest = other.join(host.address, "--bot", 3, "--seed", 2)
    assert_finish(host, guest, fan)
    assert_same_game(host, guest, fan)
    assert guest.named("move")[0]["duel"] in ("won", "lost")
    assert bool(guest.named("hit")) != ("pong" in options)
    assert host.named("rejected") == guest.named("rejected") == []


def test_each_version_reads_how_the_other_writes_a_king_who_fell_in_its_own_attack(old, new, tmp_path):
    host = new.host("--fen", ONE_DUEL, "--handicap", "10:100")
    host, guest = started(host, old.join(host.address, "--bot", 5))
    host.type("Kxe2")
    assert_finish(host, guest)
    assert [each.named("move")[0]["san"] for each in (host, guest)] == ["Kxe2", "Kxe2#"]
    for writer, folder, reader in ((new, "host", old), (old, "guest", new)):
        file = tmp_path / f"{folder}.pgn"
        writer.ask(folder, "export", host.named("started")[0]["id"], file)
        game = json.loads(reader.ask("reader", "replay", file, "--json"))
        assert (game["result"], game["fen"]) == ("0-1", host.named("move")[0]["fen"])


def test_only_the_right_password_lets_a_player_or_a_spectator_in(both_ways):
    hosting, other = both_ways
    host = hosting.host("--spectators", "--password", "sesäme")
    for call, cause in (((), "needs a password"), (("--password", "sesame"), "password is wrong")):
        stranger = other.join(host.address, *call, folder="stranger")
        assert (stranger.finish(), cause in stranger.errors) == (1, True), stranger.errors
    guest = other.join(host.address, "--password", "sesäme")
    fan = other.join(host.address, "--watch", "--password", "sesäme", folder="fan")
    assert [each.named("started")[0]["color"] for each in started(host, guest, fan)] == [
        "white",
        "black",
        None,
    ]
    play(host, guest, "f3 e5 g4 Qh4")
    assert_finish(host, guest, fan)
    assert_same_game(host, guest, fan)


def test_a_guest_who_came_by_the_code_chats_takes_back_and_agrees_to_a_draw(both_ways):
    hosting, other = both_ways
    host = hosting.host("--clock", "5+2")
    host, guest = started(host, other.join(host.named("listening")[0]["code"]))
    for speaker, name in ((host, "Host"), (guest, "Guest")):
        heard = say(speaker, "/say grüß dich", "chat", host, guest)
        assert [(line["name"], line["text"]) for line in heard] == [(name, "grüß dich")] * 2
    play(host, guest, "e4 e5 Nf3")
    for asker, proposal, answerer, answer, event in [
        (host, "/takeback", guest, "/accept", "takeback"),
        (guest, "/takeback", host, "/accept", "takeback"),
        (host, "/draw", guest, "/decline", "declined"),
        (guest, "/draw", host, "/decline", "declined"),
        (host, "/draw", guest, "/accept", "over"),
    ]:
        say(asker, proposal, "offered", host, guest)
        say(answerer, answer, event, host, guest)
    assert_finish(host, guest)
    assert_same_game(host, guest)
    assert [event["ply"] for event in guest.named("takeback")] == [2, 1]
    assert guest.named("over")[0]["reason"] == "agreement"


def test_an_invite_is_answered_and_a_second_one_brings_a_killed_guest_back(both_ways):
    hosting, other = both_ways
    host = hosting.start("host", "--invite", "--port", 0, folder="host")

    def invited(count):
        guest = other.start("join", "--invite", folder="guest")
        guest.type(host.wait_for("invite", count)["text"])
        host.type(guest.wait_for("invite_reply")["text"])
        return guest

    host, guest = started(host, invited(1))
    play(host, guest, "f3 e5")
    guest.kill()
    assert host.wait_for("paused")["grace_s"] is None
    guest = invited(2)
    assert guest.wait_for("resumed")["fen"] == host.wait_for("resumed")["fen"] == host.named("move")[1]["fen"]
    play(host, guest, "g4 Qh4")
    assert_finish(host, guest)
