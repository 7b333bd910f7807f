import itertools
from pathlib import Path

import chess
import msgspec
import pytest
from msgspec.structs import replace

from battle.arena import tuning
from battle.arena.setup import Arena, Box, Spawn
from chess_rules.board import DuelBoard, RegicideBoard
from fpschess.match.duels.matchup import matchup_of
from fpschess.match.duels.practice import practice_capture
from fpschess.match.duels.staging import stage
from fpschess.match.kinds.arena.kits import kits_for
from fpschess.match.kinds.arena.position import place_of
from fpschess.match.kinds.kind import Matchup
from fpschess.match.kinds.pong import widths_for
from fpschess.match.kinds.registry import KINDS
from fpschess.match.options import Options
from fpschess.match.state import PendingDuel
from fpschess.wiring.arenas import check_arena, load_arenas

CHAMPIONS = Options(loadout="champions")
MATCHUPS = list(itertools.product(chess.PIECE_TYPES, repeat=2))


def matchup_for(fen, san, options=CHAMPIONS):
    board = DuelBoard(fen)
    return matchup_of(board, board.parse_san(san), options)


def pair_for(*capture):
    return matchup_for(*capture).both


def lenders(contender):
    return sorted(map(chess.square_name, chess.SquareSet(contender.supporters)))


def arena_for(board, capture):
    return stage(board, capture, Options(), load_arenas()).setup.arena


def test_each_piece_that_bears_on_the_square_lends_health_also_from_behind_the_attacker():
    attacker, defender = pair_for("4k3/8/2n5/4p3/8/5N2/4R3/4R1K1 w - - 0 1", "Rxe5+")
    assert (lenders(attacker), lenders(defender)) == (["e1", "f3"], ["c6"])
    healths = [kit.health for kit in kits_for(Matchup(attacker, defender, True))]
    assert healths == [
        tuning.CHAMPIONS["rook"].health * 130 // 100,
        tuning.CHAMPIONS["pawn"].health * 115 // 100,
    ]


def test_only_an_unguarded_defender_is_caught_alone_and_never_a_king():
    attacker, defender = pair_for("k7/8/8/4p3/8/8/4R3/6K1 w - - 0 1", "Rxe5")
    assert (attacker.percent, defender.percent, defender.is_alone) == (100, tuning.ALONE_PERCENT, True)
    assert pair_for("4k3/8/8/8/8/8/4R3/6K1 w - - 0 1", "Rxe8")[1].percent == 100


def test_en_passant_is_guarded_on_the_square_that_the_pawn_passed():
    assert lenders(pair_for("k7/2p5/4p3/3pP3/8/8/8/4K3 w - d6 0 2", "exd6")[1]) == ["c7"]


def test_under_classic_the_position_lends_nothing_and_a_handicap_holds_under_both():
    for loadout, percents in (("classic", [200, 50]), ("champions", [200, 30])):
        options = Options(loadout=loadout, handicap=(50, 200))
        assert [
            each.percent for each in pair_for("k7/4r3/8/4P3/8/8/8/6K1 b - - 0 1", "Rxe5", options)
        ] == percents


@pytest.mark.parametrize("handicap", [(100, 100), (10, 10), (500, 500)])
def test_any_two_pieces_can_practise_evenly_and_no_champion_falls_to_one_shot(handicap):
    for matchup, duel in itertools.product(MATCHUPS, KINDS):
        (fen, capture), options = practice_capture(*matchup), replace(CHAMPIONS, handicap=handicap, duel=duel)
        board = RegicideBoard(fen)
        pair = matchup_of(board, capture, options).both
        assert board.is_legal(capture)
        assert tuple(each.piece.piece_type for each in pair) == matchup
        assert pair[0].percent == pair[1].percent
        one, other = kits_for(Matchup(*pair, True))
        assert one.health > other.weapon.full_damage
        assert other.health > one.weapon.full_damage
        pending = stage(board, capture, options, load_arenas())
        assert msgspec.json.decode(msgspec.json.encode(pending), type=PendingDuel) == pending


def test_in_pong_a_stronger_champion_has_the_wider_paddle():
    fen, options = "k7/8/3p4/4p3/3Q1P2/8/8/6K1 w - - 0 1", Options(duel="pong")
    queen, pawn = widths_for(matchup_for(fen, "Qxe5"))
    assert queen > 1.3 * pawn
    assert len(set(widths_for(matchup_for(fen, "Qxe5", options)))) == 1


def test_the_other_pieces_are_the_cover_and_the_ring_closes_on_the_square():
    board = DuelBoard("k7/8/8/3pP3/8/8/8/4K2R w - d6 0 2")
    arena = arena_for(board, board.parse_san("exd6"))
    assert {(each.shape, each.look, (each.x, each.z)) for each in arena.statues} == {
        ("king", "ebony", place_of(chess.A8, 4.5)),
        ("king", "ivory", place_of(chess.E1, 4.5)),
        ("rook", "ivory", place_of(chess.H1, 4.5)),
    }
    assert (arena.ring_x, arena.ring_z) == place_of(chess.D6, 4.5) == (-2.25, -6.75)
    assert sum(max(abs(each.x), abs(each.z)) < 18 and each.top > 2 for each in arena.solids) >= 8


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"solids": (Box(x=0, z=5, width=2, depth=2, top=2),)}, "no room for a fighter"),
        ({"solids": (Box(x=9, z=9, width=2, depth=2, top=0),)}, "has no height"),
        ({"ring_x": 30}, "ring closes outside"),
        ({"square_m": 4.5}, "too small for a board"),
        ({}, "in each other's sight"),
    ],
)
def test_a_faulty_arena_is_refused_with_its_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        check_arena(replace(Arena(15, (Spawn(0, 5), Spawn(0, -5)), ()), **change))


def test_the_arena_in_the_manual_loads_also_as_a_windows_editor_saves_it(tmp_path, monkeypatch):
    text = (Path(__file__).parents[3] / "docs" / "contributing.md").read_text(encoding="utf-8")
    (tmp_path / "arenas").mkdir()
    (tmp_path / "arenas" / "mine.toml").write_text(
        text.split("```toml")[1].split("```")[0], encoding="utf-8-sig", newline="\r\n"
    )
    monkeypatch.setattr("assets.files._ROOT", tmp_path)
    assert [(each.x, each.z) for each in load_arenas.__wrapped__()["mine"].solids] == [
        (0, 0),
        (5, 3),
        (-5, -3),
    ]
