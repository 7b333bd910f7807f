import json

from tests.support.programs import started


def test_both_players_keep_the_duel_that_ended_the_game_and_a_stranger_opens_its_file(
    host, join, ask, tmp_path
):
    white = host("--duels-only", 1, "--handicap", "30:100")
    white, black = started(white, join(white.address, "--bot", 5))
    assert (white.finish(90), black.finish()) == (0, 0)
    game, file = white.named("started")[0]["id"], tmp_path / "Our game.FPSCHESS"
    of_host, of_guest = (ask(each, "replay", game, "--json").stdout for each in ("host", "guest"))
    (duel,) = json.loads(of_guest)["duels"]
    assert (of_host, duel | {"seconds": 0}) == (
        of_guest,
        {"ply": 1, "kind": "arena", "winner": black.named("duel_ended")[0]["winner"], "seconds": 0},
    )
    assert 0 < duel["seconds"] < black.named("duel_ended")[0]["t"] - black.named("started")[0]["t"]

    ask("guest", "export", game, file)
    assert ask("stranger", "replay", file, "--json").stdout == of_guest
    file.write_bytes(file.read_bytes()[:-1])
    cut = ask("stranger", "replay", file, "--json", status=1)
    assert json.loads(cut.stdout) == json.loads(of_guest) | {"duels": []}
    assert "is cut off" in cut.stderr
    assert "already exists" in ask("guest", "export", game, file, status=1).stderr


def test_a_host_with_no_space_for_recordings_keeps_the_game_and_still_sends_them(host, join, ask, tmp_path):
    (tmp_path / "host").mkdir()
    (tmp_path / "host" / "settings.toml").write_text("[replays]\nspace_mb = 0\n")
    white = host("--duels-only", 1, "--handicap", "10:100")
    white, black = started(white, join(white.address, "--bot", 5))
    assert (white.finish(90), black.finish()) == (0, 0)
    game = white.named("started")[0]["id"]
    kept = [json.loads(ask(each, "replay", game, "--json").stdout) for each in ("host", "guest")]
    assert [(each["plies"], len(each["duels"])) for each in kept] == [(1, 0), (1, 1)]
