"""Random games in random spellings, some of them damaged, are read as played or are refused."""

import random
import re

import pytest

from chess_rules.board import LostAttack
from fpschess.failure import FailureError
from fpschess.store.files.pgn import read_loaders
from tests.support.pgn_spellings import DAMAGES, random_game, write_down

FILES = 12
GAMES = 4


def truth(page):
    plies = [(move.uci(), isinstance(move, LostAttack)) for move in page.board.move_stack]
    return page.name, page.result, plies, page.board.fen()


def reading(load):
    try:
        replay = load()
    except FailureError as refusal:
        return str(refusal)
    return replay.white, replay.result, [(ply.uci, ply.duel == "lost") for ply in replay.plies], replay.end


def pages_of(chance):
    return [write_down(chance, random_game(chance), f"Zoë {number}") for number in range(GAMES)]


def read(chance, path, pages):
    text = "".join(map(str, pages)).replace("\n", chance.choice(["\n", "\r\n"]))
    path.write_bytes(text.encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"])))
    return [reading(load) for load in read_loaders(path)]


def names_game_and_move(refusal, number):
    return re.match(rf"Game {number} \(.*\): Move [0-9]+ for (White|Black): ", refusal)


@pytest.mark.parametrize("seed", range(6))
def test_a_whole_game_opens_as_it_was_played_unless_it_can_mean_two_things(tmp_path, seed):
    chance, refused = random.Random(seed), 0
    for _ in range(FILES):
        pages = pages_of(chance)
        readings = read(chance, tmp_path / "games.pgn", pages)
        for number, (page, found) in enumerate(zip(pages, readings, strict=True), 1):
            if isinstance(found, str):
                refused += 1
                assert names_game_and_move(found, number), page
                assert re.search(r"could be more than one move| in \w+ and ", found), str(page)
            else:
                assert found == truth(page), str(page)
    assert refused <= FILES * GAMES // 8


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("seed", range(2))
def test_a_damaged_game_is_refused_by_its_number_and_move_and_no_other_is_misread(tmp_path, damage, seed):
    chance = random.Random(f"{damage.__name__} {seed}")
    for _ in range(FILES):
        pages = pages_of(chance)
        damage(chance, pages[at := chance.randrange(GAMES)])
        readings, truths = read(chance, tmp_path / "games.pgn", pages), [*map(truth, pages)]
        text = "".join(map(str, pages))
        # One that has lost its "1." and has no tags runs on from the game before, if that has no result.
        is_named = any(
            names_game_and_move(str(found), number)
            for number, found in [*enumerate(readings, 1)][max(0, at - 1) : at + 1]
        )
        assert truths[at] in readings or is_named, text
        assert all(isinstance(found, str) or found in truths for found in readings), text
