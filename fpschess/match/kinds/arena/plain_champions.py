"""The champions of release 0.1.0, for a game with it: its capture card reckons with these numbers."""

from battle.arena.kit import Ability, Kit, Weapon

PLAIN_CHAMPIONS = {
    "pawn": Kit(
        health=90,
        speed_m_s=7.6,
        weapon=Weapon("pistol", damage=13, reload_ticks=19),
        ability=Ability("dash", cooldown_ticks=150, lasts_ticks=12, strength=20.0),
    ),
    "knight": Kit(
        health=101,
        speed_m_s=7.6,
        weapon=Weapon("shotgun", damage=4, reload_ticks=48, pellets=9, spread_rad=0.075),
        ability=Ability("leap", cooldown_ticks=240, lasts_ticks=1, strength=14.0),
    ),
    "bishop": Kit(
        health=104,
        speed_m_s=7.0,
        weapon=Weapon("revolver", damage=24, reload_ticks=35, pierces=True),
        ability=Ability("blink", cooldown_ticks=240, lasts_ticks=1, strength=6.0),
    ),
    "rook": Kit(
        health=130,
        speed_m_s=6.2,
        weapon=Weapon("cannon", damage=45, reload_ticks=66, shell_m_s=45.0, splash_m=3.5),
        ability=Ability("wall", cooldown_ticks=540, lasts_ticks=150, strength=1.8),
    ),
    "queen": Kit(
        health=121,
        speed_m_s=7.0,
        weapon=Weapon("automatic rifle", damage=6, reload_ticks=8, spread_rad=0.02),
        ability=Ability("flight", cooldown_ticks=420, lasts_ticks=100, strength=5.0),
    ),
    "king": Kit(
        health=114,
        speed_m_s=6.4,
        weapon=Weapon("heavy rifle", damage=32, reload_ticks=58, zoom=2.5),
        ability=Ability("shield", cooldown_ticks=540, lasts_ticks=90, strength=0.5),
    ),
}
