"""The panels at the screen's edges: each fighter's health, and the keys of one's own two abilities."""

import math
from typing import NamedTuple

from battle.arena.kit import Kit, Tactic
from battle.arena.state import Fighter
from battle.arena.tactics.phases import may_swap, spent_ticks, tactic_at_work
from battle.duel import TICKS_PER_S
from fpschess.render.flat.canvas import Canvas, Rect, Style
from fpschess.render.scene import Rgba
from fpschess.render.things.effects import FIRE_COLOR
from fpschess.ui import theme
from fpschess.ui.devices.actions import Actions
from fpschess.ui.duel.arena.moment import ArenaMoment
from fpschess.ui.duel.arena.wounds import Wounds, is_low
from fpschess.ui.duel.hud import nameplate_of
from fpschess.ui.widgets import Ui

PIECE_RADIUS = 22

_HEALTH_WIDTH, _HEIGHT, _MARGIN = 300, 62, 16
_LONE_SLOT_WIDTH, _SLOT_WIDTH = 240, 160
_PRICE_S = 1.5


def _health_rect(screen: Rect, is_own: bool) -> Rect:
    """One's own stands at the bottom left, and the other's at the top."""
    if is_own:
        return Rect(_MARGIN, screen.height - _HEIGHT - _MARGIN, _HEALTH_WIDTH, _HEIGHT)
    return Rect((screen.width - _HEALTH_WIDTH) / 2, 14, _HEALTH_WIDTH, _HEIGHT)


def draw_health(ui: Ui, moment: ArenaMoment, side: int, name: str, wounds: Wounds) -> None:
    canvas, is_own, health = ui.canvas, side == moment.side, moment.world.health(side)
    rect, is_alarming = _health_rect(ui.screen, is_own), is_own and is_low(moment, side)
    canvas.box(rect, theme.GLASS, 10)
    if is_alarming:
        canvas.box(rect, theme.faded(theme.BAD, 0.4 + wounds.pulse(moment)), 10, outline=3)
    ui.piece(moment.bout.pieces[side], (rect.x + 30, rect.centre[1]), PIECE_RADIUS)
    bar = Rect(rect.x + 58, rect.y + 38, rect.width - 74, 11)
    label = canvas.shortened(name, theme.STRONG, bar.width - 56)
    canvas.text(label, (bar.x, rect.y + 21), theme.STRONG, theme.TEXT)
    ink = theme.BAD if is_alarming else theme.TEXT
    canvas.text(str(health), (bar.right, rect.y + 20), Style(26, "black"), ink, "right")
    canvas.box(bar, theme.RAISED_HOVER, 3)
    color = theme.RING if moment.is_ringed(side) else theme.GOOD if is_own and not is_alarming else theme.BAD
    lost = theme.TEXT if wounds.latest(side) else theme.faded(color, 0.5)
    for amount, fill in ((wounds.trailing_health[side], lost), (health, color)):
        canvas.box(bar._replace(width=bar.width * min(1.0, amount / moment.kit(side).health)), fill, 3)


def draw_price(ui: Ui, moment: ArenaMoment, side: int, begun_at: float) -> None:
    """What a sacrifice has cost, beside the bar that paid it."""
    tactic, left = moment.kit(side).tactic, 1 - (moment.now - begun_at) / _PRICE_S
    if tactic and tactic.name == "sacrifice" and left > 0:
        beside, text = _health_rect(ui.screen, side == moment.side), f"Paid {tactic.damage} health"
        rect = Rect(beside.right + 8, beside.y + 15, ui.canvas.width(text, theme.STRONG) + 24, 32)
        if moment.is_watched:
            above = nameplate_of(ui.screen, color := moment.bout.pieces[side].color)
            rect = rect._replace(x=above.x if color else above.right - rect.width, y=above.bottom + 4)
        ui.canvas.box(rect, theme.faded((*FIRE_COLOR, 1.0), 4 * left), theme.RADIUS)
        ui.canvas.text(text, rect.centre, theme.STRONG, theme.faded(theme.INK, 4 * left), "centre")


class Slot(NamedTuple):
    title: str
    key: str | None
    """None for a spectator, whose keys do other things."""
    wait_ticks: int
    """Until the key does something."""
    filled: float
    color: Rgba

    @classmethod
    def cooling(cls, name: str, key: str | None, left_ticks: int, cooldown_ticks: int) -> "Slot":
        color = theme.QUIET if left_ticks else theme.GOLD
        return cls(name.title(), key, left_ticks, 1 - left_ticks / cooldown_ticks, color)


def draw_kit(ui: Ui, moment: ArenaMoment, actions: Actions) -> None:
    """At the bottom right. A lone slot has room for the weapon's name."""
    kit, fighter, slots = moment.kit(moment.side), moment.fighters[moment.side], []
    if ability := kit.ability:
        key = None if moment.is_watched else actions.name("ability")
        slots.append(Slot.cooling(ability.name, key, fighter.cooldown_ticks, ability.cooldown_ticks))
    if kit.tactic:
        key = None if moment.is_watched else actions.name("tactic")
        slots.append(_tactic_slot(kit, kit.tactic, fighter, key))
    width = _LONE_SLOT_WIDTH if len(slots) == 1 else _SLOT_WIDTH
    for place, slot in enumerate(reversed(slots)):
        x = ui.screen.width - _MARGIN - width - place * (width + 8)
        rect = Rect(x, ui.screen.height - _HEIGHT - _MARGIN, width, _HEIGHT)
        _draw_slot(ui.canvas, rect, slot)
        if len(slots) == 1:
            at = rect.right - 14, rect.y + 23
            ui.canvas.text(kit.weapon.name.capitalize(), at, theme.SMALL, theme.QUIET, "right")


def _tactic_slot(kit: Kit, tactic: Tactic, fighter: Fighter, key: str | None) -> Slot:
    """While it is at work, its bar shows for how much longer."""
    slot = Slot.cooling(tactic.name, key, fighter.tactic_ticks, tactic.cooldown_ticks)
    if not tactic_at_work(kit, fighter):
        return slot
    left = (fighter.tactic_ticks - spent_ticks(tactic)) / tactic.lasts_ticks
    if may_swap(kit, fighter):
        return Slot("Go back", key, 0, left, theme.GOLD)
    return slot._replace(filled=left, color=(*FIRE_COLOR, 1.0))


def _draw_slot(canvas: Canvas, rect: Rect, slot: Slot) -> None:
    cap = Rect(rect.x + 11, rect.y + 11, 40, 40)
    canvas.box(rect, theme.GLASS, 10)
    canvas.box(cap, theme.RAISED_HOVER if slot.wait_ticks else theme.GOLD, theme.RADIUS)
    # A bare number would be taken for the key to press.
    label = f"{math.ceil(slot.wait_ticks / TICKS_PER_S)}s" if slot.wait_ticks else slot.key
    ink = theme.TEXT if slot.wait_ticks else theme.INK
    if label is None:
        canvas.icon("tick", cap.centre, 20, ink)
    else:
        style = theme.HEADING if len(label) < 3 else theme.CAPTION
        canvas.text(canvas.shortened(label, style, cap.width), cap.centre, style, ink, "centre")
    bar = Rect(cap.right + 11, rect.y + 41, rect.right - cap.right - 25, 7)
    canvas.text(slot.title, (bar.x, rect.y + 22), theme.STRONG, theme.TEXT)
    canvas.box(bar, theme.RAISED_HOVER, 3)
    canvas.box(bar._replace(width=bar.width * min(1.0, slot.filled)), slot.color, 3)
