"""The arena's entry."""

from battle.arena.duel import ArenaDuel
from battle.arena.setup import ArenaSetup
from fpschess.match.kinds.arena.kits import kits_for, with_tactic
from fpschess.match.kinds.arena.position import rally_posts, with_position
from fpschess.match.kinds.kind import LOG_ODDS_PER_HEALTH, Capture, Kind, Matchup, Words


def arena_setup(matchup: Matchup, capture: Capture) -> ArenaSetup:
    board, move, arena = capture.board, capture.move, capture.arenas[capture.arena]
    arena = with_position(arena, board, move) if arena.square_m else arena
    kits = kits_for(matchup)
    if matchup.is_champions and matchup.has_tactics:
        attacker, defender = (
            with_tactic(kit, each.name, rally_posts(arena, board, move, color))
            for kit, each, color in zip(kits, matchup.both, (board.turn, not board.turn), strict=True)
        )
        kits = attacker, defender
    pieces = (matchup.attacker.name, matchup.defender.name) if matchup.is_whole_game else None
    return ArenaSetup(arena, kits, pieces)


KIND = Kind(
    Words("Arena duel", "A first-person fight, to the last point of health.", "gun and abilities"),
    ArenaSetup,
    ArenaDuel,
    set_up=arena_setup,
    strengths=lambda matchup: [f"{kit.health} health" for kit in kits_for(matchup)],
    log_odds=lambda matchup: LOG_ODDS_PER_HEALTH * matchup.lead,
    is_timed=True,
    is_first_person=True,
    chosen_pieces=lambda setup: setup.pieces or (),
)
