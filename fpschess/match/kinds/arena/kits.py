"""How a matchup arms the two pieces for the arena."""

from msgspec.structs import replace

from battle.arena import tuning
from battle.arena.duel import ArenaDuel
from battle.arena.geometry import Point
from battle.arena.kit import Kit
from battle.arena.setup import ArenaSetup
from fpschess.match.kinds.arena.plain_champions import PLAIN_CHAMPIONS
from fpschess.match.kinds.kind import Matchup


def kits_for(matchup: Matchup) -> tuple[Kit, Kit]:
    """However weak a champion is, it survives one shot."""
    champions = tuning.CHAMPIONS if matchup.has_tactics else PLAIN_CHAMPIONS
    usual = [champions[each.name] if matchup.is_champions else tuning.CLASSIC for each in matchup.both]

    def kit(side: int) -> Kit:
        least = usual[1 - side].weapon.full_damage + 1 if matchup.is_champions else 1
        return replace(usual[side], health=max(least, usual[side].health * matchup.both[side].percent // 100))

    return kit(0), kit(1)


def with_tactic(kit: Kit, piece: str, posts: tuple[Point, ...]) -> Kit:
    """And with head hits and climbing, which come and go together with it."""
    tactic = tuning.TACTICS[piece]
    tactic = replace(tactic, posts=posts) if tactic.name == "rally" else tactic
    return replace(kit, tactic=tactic, head_factor=tuning.HEAD_FACTOR, climb_m_s=tuning.CLIMB_M_S)


def plain(kit: Kit) -> Kit:
    return Kit(kit.health, kit.speed_m_s, kit.weapon, kit.ability)


def plain_duel_of(setup: object) -> ArenaDuel | None:
    """Without its tactics, as release 0.1.0 can fight it. None for a set-up that has none."""
    if not (isinstance(setup, ArenaSetup) and setup.has_tactics):
        return None
    return ArenaDuel(replace(setup, kits=(plain(setup.kits[0]), plain(setup.kits[1]))))
