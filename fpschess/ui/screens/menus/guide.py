"""How to play. Every number on these pages comes from the tuning tables."""

from typing import NamedTuple

import chess

from battle.arena import tuning
from battle.arena.kit import Ability, Tactic, Weapon
from battle.duel import TICKS_PER_S
from fpschess.match.kinds.registry import KINDS
from fpschess.match.party.calls import READY_S
from fpschess.match.party.state import MAX_BOARDS, MAX_PLAYERS
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Scene
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.devices.actions import Actions
from fpschess.ui.screens.menus.backdrop import backdrop
from fpschess.ui.screens.menus.sheet import open_sheet
from fpschess.ui.stack import Stack
from fpschess.ui.widgets import Ui

_FINE = theme.BODY._replace(size=16)
_PARTY_TOPICS = [
    (
        "One code for the evening",
        f"Host a party takes up to {MAX_PLAYERS} players, on up to {MAX_BOARDS} boards. "
        "Friends choose Join game, also late. The host’s window must stay open.",
    ),
    (
        "When you are called",
        f"Press I’m ready. After {READY_S} s your opponent may have you passed over. "
        "Sit out puts your games off.",
    ),
    (
        "Teams of two",
        "One plays the chess, and the other fights its duels. Partners see each other’s arrows.",
    ),
    ("The big screen", "Choose Watch on a TV at the computer that everyone can see. It needs no more input."),
    ("Ratings", "The host keeps them by name. They seed a bracket, even out teams, and suggest handicaps."),
    (
        "The host decides",
        "Under Manage, the host sets a disputed result, adds bots, removes a player, or ends the party.",
    ),
]


def weapon_text(weapon: Weapon) -> str:
    damage = (
        f"{weapon.pellets} pellets of {weapon.damage}" if weapon.pellets > 1 else f"{weapon.damage} damage"
    )
    traits = {
        "pierces walls and shields": weapon.pierces,
        f"a shell that splashes {weapon.splash_m:g} m": weapon.splash_m,
        f"zooms {weapon.zoom:g} times": weapon.zoom > 1,
    }
    facts = [f"{damage} every {weapon.reload_ticks / TICKS_PER_S:.2g} s", *filter(traits.get, traits)]
    return f"{weapon.name.capitalize()}: {', '.join(facts)}."


def ability_text(ability: Ability) -> str:
    lasts_s, strength = ability.lasts_ticks / TICKS_PER_S, ability.strength
    effect = {
        "dash": f"a double step of {strength * lasts_s:.2g} m",
        "leap": f"over cover, {strength**2 / 2 / tuning.GRAVITY_M_S2:.2g} m high",
        "blink": f"{strength:g} m along a diagonal, at once",
        "wall": f"stops their shots for {lasts_s:.2g} s, and lets yours through",
        "flight": f"any direction, for {lasts_s:.2g} s",
        "shield": f"stops {strength:.0%} of the damage for {lasts_s:.2g} s",
    }[ability.name]
    return f"{ability.name.title()}: {effect}. Every {ability.cooldown_ticks / TICKS_PER_S:.2g} s."


class Lesson(NamedTuple):
    effect: str
    tell: str
    answer: str


def lesson_of(tactic: Tactic) -> Lesson:
    warning, lasts = (f"{ticks / TICKS_PER_S:.2g} s" for ticks in (tactic.warning_ticks, tactic.lasts_ticks))
    damage, reach = tactic.damage, f"{tactic.reach_m:g} m"
    return {
        "decoy": Lesson(
            f"A double runs on for {lasts}, the way you were going, and draws their fire.",
            "It casts no shadow, never fires, and flickers when it is shot.",
            "Shoot the one that shoots.",
        ),
        "fork": Lesson(
            f"A shot of {damage} that turns a corner, up to {reach} from the line that you aimed.",
            f"The line, and a red lane as wide as its reach, for {warning}.",
            "Get out of the lane.",
        ),
        "skewer": Lesson(
            f"Shows the enemy through cover, then fires a shot of {damage} through one piece of it.",
            f"A red beam comes through the cover for {warning}.",
            "Keep moving, or put two things between you.",
        ),
        "castle": Lesson(
            f"Leaves a marker. Press again within {lasts} to be back at it, and to cut a reload short.",
            "A ghost of the rook stands at the marker.",
            "Watch the ghost, and expect the next shell early.",
        ),
        "sacrifice": Lesson(
            f"Pays {damage} health for {lasts} of double damage.",
            "She blazes.",
            "Take cover until the fire is out, and she has paid for nothing.",
        ),
        "rally": Lesson(
            f"Up to {tuning.RALLY_PIECES} of your pieces near the square each fire a shot of {damage}.",
            f"They light up, and a red circle stands round the enemy for {warning}.",
            f"Run {reach}, out of the circle.",
        ),
    }[tactic.name]


def _footnotes(actions: Actions) -> dict[str, str]:
    head = f"A hit on the head does {tuning.HEAD_FACTOR:g} times the damage"
    return {
        "Champions": f"{head}, but no one shot kills from full health.\n"
        f"To climb a ledge or a piece, press against it and hold {actions.name('jump')}.",
        "Tactics": f"Each champion has a second ability, on {' or '.join(actions.names('tactic'))}.\n"
        f"It is first ready {tuning.TACTICS_WAIT_TICKS / TICKS_PER_S:.2g} s into a duel.",
    }


def _topics(app: App) -> list[tuple[str, str]]:
    actions, gun = app.actions, tuning.CLASSIC
    walking = "the left stick" if actions.pad else actions.walking_name
    aiming = "the right one" if actions.pad else "the mouse or the arrows"
    return [
        (
            "Every capture is a duel",
            "If the attacker wins, it takes the square as in chess. If it loses, it leaves the board and the "
            "turn passes. A king that loses a duel loses the game.",
        ),
        (
            "Standard or Regicide",
            "Standard is won by checkmate. In Regicide, check is only a warning: play until a king falls.",
        ),
        (
            "The arena",
            f"Move with {walking}, aim with {aiming}, and fire with "
            f"{' or '.join(actions.names('fire'))}. On the board, the other pieces are your cover.",
        ),
        (
            "Hiding does not pay",
            f"After {tuning.REVEALED_AFTER_S} s unseen you show through cover. From {tuning.RING_STARTS_S} s "
            f"a ring closes, and outside it you last {tuning.RING_KILLS_IN_S} s at most.",
        ),
        (
            "Classic or Champions",
            f"Classic gives every piece {gun.health} health and a gun that takes {gun.weapon.damage}. "
            f"Champions each have a weapon, a tactic, "
            f"and an ability on {' or '.join(actions.names('ability'))}.",
        ),
        (
            "The position arms champions",
            f"Each piece that bears on the square adds {tuning.SUPPORT_PERCENT}% health. A defender that "
            f"nothing guards has only {tuning.ALONE_PERCENT}%, unless it is the king.",
        ),
        (
            "For those who do not shoot",
            f"The host can choose from {len(KINDS) - 1} other kinds of duel, or mix them. See Duels.",
        ),
        (
            "No game is lost",
            "Every move is saved. After a crash or a dropped link, choose Continue or Rejoin in the menu.",
        ),
    ]


_DUEL_TOPICS = [
    *(
        (
            kind.words.title + f", about {kind.median_s} s" * bool(kind.median_s),
            f"{kind.words.rule} Each champion has its own {kind.words.edge}.",
        )
        for kind in KINDS.values()
    ),
    ("Mixed", "Each capture brings another of the kinds that the host has ticked. Its card tells which."),
]


class GuideScreen:
    def __init__(self) -> None:
        self._tab = "Rules"

    def frame(self, app: App) -> Scene:
        ui = app.ui
        self._tab, body, foot = open_sheet(
            ui, "How to play", ("Rules", "Duels", "Champions", "Tactics", "Parties"), self._tab
        )
        if self._tab == "Champions":
            _draw_champions(ui, body)
        elif self._tab == "Tactics":
            _draw_tactics(ui, body)
        else:
            topics = {"Rules": _topics(app), "Duels": _DUEL_TOPICS}.get(self._tab, _PARTY_TOPICS)
            columns = body.columns(2, gap=36)
            for index, (title, text) in enumerate(topics):
                rows = Stack(
                    columns[index % 2]._replace(
                        y=body.y + index // 2 * body.height / ((len(topics) + 1) // 2)
                    ),
                    gap=2,
                )
                rows.heading(ui, title, theme.STRONG, theme.GOLD)
                rows.paragraph(ui, text, _FINE, theme.TEXT)
        if note := _footnotes(app.actions).get(self._tab):
            ui.paragraph(note, foot._replace(x=foot.x + 200, width=foot.width - 200), _FINE, theme.TEXT)
        if ui.button(foot._replace(width=180), "Back") or ui.wants_back():
            app.go_home()
        return backdrop(app)


def _draw_champions(ui: Ui, body: Rect) -> None:
    canvas, rows = ui.canvas, Stack(body, gap=6)
    for name, kit in tuning.CHAMPIONS.items():
        row = rows.take(body.height / len(tuning.CHAMPIONS) - 6)
        upper, lower = row.centre[1] - 12, row.centre[1] + 13
        canvas.box(row, theme.WELL, theme.RADIUS)
        ui.piece(chess.Piece(chess.PIECE_NAMES.index(name), chess.WHITE), (row.x + 36, row.centre[1]), 24)
        canvas.text(name.title(), (row.x + 72, upper), theme.STRONG, theme.GOLD)
        canvas.text(
            f"{kit.health} health, {kit.speed_m_s:g} m/s", (row.x + 72, lower), theme.SMALL, theme.QUIET
        )
        canvas.text(weapon_text(kit.weapon), (row.x + 240, upper), theme.BODY, theme.TEXT)
        canvas.text(
            ability_text(kit.ability) if kit.ability else "", (row.x + 240, lower), theme.BODY, theme.QUIET
        )


def _draw_tactics(ui: Ui, body: Rect) -> None:
    canvas, rows = ui.canvas, Stack(body, gap=4)
    for name, tactic in tuning.TACTICS.items():
        row, lesson = rows.take(body.height / len(tuning.TACTICS) - 3), lesson_of(tactic)
        x, y = row.x + 176, row.centre[1]
        canvas.box(row, theme.WELL, theme.RADIUS)
        ui.piece(chess.Piece(chess.PIECE_NAMES.index(name), chess.WHITE), (row.x + 36, y), 24)
        canvas.text(tactic.name.title(), (row.x + 72, y - 12), theme.STRONG, theme.GOLD)
        every = f"Every {tactic.cooldown_ticks / TICKS_PER_S:.2g} s"
        canvas.text(every, (row.x + 72, y + 13), theme.SMALL, theme.QUIET)
        canvas.text(lesson.effect, (x, y - 20), _FINE, theme.TEXT)
        for down, title, text, color in (
            (0, "Tell", lesson.tell, theme.BAD),
            (20, "Answer", lesson.answer, theme.GOOD),
        ):
            canvas.text(title, (x, y + down), _FINE._replace(weight="bold"), color)
            canvas.text(text, (x + 64, y + down), _FINE, theme.QUIET)
