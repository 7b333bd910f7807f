"""The dialog in which each of two people at one computer takes a pad, or a part of the keyboard."""

from typing import Literal

import chess
from msgspec import structs

from fpschess.match.options import COLORS, Color, turn_of
from fpschess.match.seat.view import View
from fpschess.render.flat.canvas import Rect
from fpschess.store.keys import code_of
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.devices.actions import Device
from fpschess.ui.devices.claims import Claim
from fpschess.ui.devices.inputs import LEFT_BUTTON
from fpschess.ui.devices.layouts import STEP_ACTIONS
from fpschess.ui.devices.pad import Pad
from fpschess.ui.dialogs import open_dialog
from fpschess.ui.stack import Stack

Answer = Literal["settled", "menu"]

_WIDTH, _HEIGHT, _CARD_HEIGHT = 760, 440, 170
_LAYOUTS = (False, "Side by side"), (True, "One over the other")
_KEYBOARDS = {
    "keyboard": "Mouse and keyboard",
    "left": "Left half of the keyboard",
    "right": "Right half of the keyboard",
}
_NOT_CLAIMING = "Escape", "Tab", "Left Alt", "Left Meta"
_GREETING_RUMBLE = 0.5, 0.2
_STARTLED_S = 1.0  # the other player is still fighting when a pad goes


def ask_for_devices(app: App, view: View) -> Answer | None:
    ui, claims = app.ui, app.claims
    rows = Stack(open_dialog(ui, _WIDTH, _HEIGHT - (theme.ROW + 10) * (not view.options.has_arena)))
    title, text = _words(app, view)
    rows.heading(ui, title)
    rows.paragraph(ui, text)
    ui.is_inert = app.now - claims.lost_at < _STARTLED_S
    for color, rect in zip(COLORS, rows.take(_CARD_HEIGHT).columns(2), strict=True):
        if not (ui.is_inert or view.game.team(color).mover in claims.held):
            _listen(app, view, color, rect)
        _draw_card(app, view, color, rect)
    if view.options.has_arena:
        stacked = ui.choice(rows.take(), "Split screen", _LAYOUTS, app.settings.picture.stacked)
        app.launcher.settings.change("picture", stacked=stacked)
    return _ask_what_next(app, view, rows.area.below(rows.area.bottom - theme.ROW))


def _words(app: App, view: View) -> tuple[str, str]:
    names = [view.game.name(each) for each in COLORS if view.game.team(each).mover in app.claims.bereft]
    if not names:
        return (
            "Who plays with what?",
            "Take two pads, a pad beside mouse and keyboard, or half of the keyboard each.",
        )
    title = f"{names[0]}’s pad is gone" if len(names) == 1 else "Both pads are gone"
    return title, "The game waits. Plug it in again, or take something else."


def _ask_what_next(app: App, view: View, row: Rect) -> Answer | None:
    ui, claims, (menu, share, again, swap, play) = app.ui, app.claims, row.columns(5)
    wants_menu = ui.button(menu, "Game menu")
    is_shared = not view.options.kinds and ui.button(share, "Share one pad")  # a duel needs two devices
    if ui.button(again, "Choose again", is_enabled=bool(claims.held)) or is_shared:
        claims.drop_all()
        ui.focus = None
    if ui.button(swap, "Swap", is_enabled=bool(claims.held)):
        claims.swap(view.game.white.mover, view.game.black.mover)
    is_played = ui.button(play, "Play", "primary", len(claims.held) == len(COLORS))
    ui.default("Play")
    if is_played or is_shared:
        claims.settle(app.pads)
        return "settled"
    if not ui.focus:  # a second press of one who has chosen must not land on the first control
        ui.pad.take("confirm")
    return "menu" if wants_menu or ui.wants_back() else None


def _listen(app: App, view: View, color: Color, card: Rect) -> None:
    """What claims does nothing more."""
    pads = (each for each in app.claims.free_of(app.pads) if _is_claiming(app, each))
    if claim := next(pads, None) or _half_pressed(app, color, card):
        app.claims.held[view.game.team(color).mover], app.ui.focus, app.ui.was_used = claim, None, True
        app.actions_of(claim).drop_presses()
        app.actions_of(claim).rumble(*_GREETING_RUMBLE)


def _is_claiming(app: App, pad: Pad) -> bool:
    """Any press but a step, or the way back."""
    actions = app.actions_of(pad)
    return actions.has_pressed and not any(map(actions.begins, (*STEP_ACTIONS, "cancel")))


def _half_pressed(app: App, color: Color, card: Rect) -> Claim | None:
    """A click on a card takes that colour's usual half."""
    inputs, settings, free = app.ui.inputs, app.settings, app.claims.free_halves
    if LEFT_BUTTON in inputs.pressed and card.contains(inputs.mouse) and free:
        return free[-1 if color == "black" else 0]
    ignored = map(code_of, (*_NOT_CLAIMING, *settings.keys.full_screen, *settings.keys.statistics))
    if not {each for each in inputs.pressed if each > 0} - set(ignored):
        return None
    half: Claim = "right" if any(map(inputs.was_pressed, structs.astuple(settings.right_half))) else "left"
    return half if half in free else None


def _draw_card(app: App, view: View, color: Color, rect: Rect) -> None:
    ui, member, x = app.ui, view.game.team(color).mover, rect.centre[0]
    device = app.claims.device_of(member, color) if member in app.claims.held else None
    is_lit = device is not None and app.actions_of(device).is_holding
    ui.canvas.box(rect, theme.RAISED_HOVER if is_lit else theme.WELL, theme.RADIUS)
    ui.canvas.box(rect, theme.GOOD if device else theme.GOLD, theme.RADIUS, outline=4 if is_lit else 1.5)
    ui.piece(chess.Piece(chess.KING, turn_of(color)), (x, rect.y + 38), 24)
    title, detail = _about(app, view, device) if device else ("Press a button", _offer(app))
    lines = (
        (view.game.name(color), theme.HEADING, theme.TEXT),
        (title, theme.STRONG, theme.GOOD if device else theme.GOLD),
        (detail, theme.SMALL, theme.QUIET),
    )
    for row, (text, style, ink) in enumerate(lines):
        text = ui.canvas.shortened(text, style, rect.width - 20)
        ui.canvas.text(text, (x, rect.y + 84 + 30 * row), style, ink, "centre")


def _about(app: App, view: View, device: Device) -> tuple[str, str]:
    if isinstance(device, Pad):
        return device.name, "Move its right stick, and this lights up"
    actions = app.actions_of(device)
    if view.options.has_arena:
        keys = f"Move: {actions.walking_name}.  Aim: {actions.aiming_name}.  Fire: {actions.name('fire')}"
    else:
        keys = f"{actions.stepping_name} and {actions.name('choose')}"
    return _KEYBOARDS[device], keys


def _offer(app: App) -> str:
    claims = app.claims
    pads = [f"Pad: {app.actions_of(each).name('confirm')}" for each in claims.free_of(app.pads)][:1]
    halves = [f"{str(each).title()} keys: {app.actions_of(each).name('fire')}" for each in claims.free_halves]
    return "   ·   ".join(pads + (["Mouse and keyboard: any key"] if claims.has_pad else halves))
