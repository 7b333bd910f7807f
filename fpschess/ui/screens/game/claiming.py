"""The dialog in which each of two people at one computer takes a pad, or a part of the keyboard."""

from typing import Literal

import chess
from msgspec import structs

from fpschess.match.options import COLORS, Color, turn_of
from fpschess.match.seat.view import View
from fpschess.match.text import clean
from fpschess.render.flat.canvas import Rect
from fpschess.store.keys import CODES, code_of
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.devices.actions import Device
from fpschess.ui.devices.claims import Claim
from fpschess.ui.devices.inputs import LEFT_BUTTON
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
_NOT_CLAIMING = {CODES[each] for each in ("Escape", "Tab", "Left Alt", "Left Meta")}
_CLAIMING_BUTTONS = {"A", "X", "Y", "Start", "LB", "RB", "LT", "RT"}
_GREETING_RUMBLE = 0.5, 0.2


def needs_eyes(view: View) -> bool:
    return any(each.is_first_person for each in view.options.kinds)


def ask_for_devices(app: App, view: View) -> Answer | None:
    ui, claims = app.ui, app.claims
    rows = Stack(open_dialog(ui, _WIDTH, _HEIGHT - (theme.ROW + 10) * (not needs_eyes(view))))
    bereft = [view.game.name(each) for each in COLORS if view.game.team(each).mover in claims.bereft]
    rows.heading(
        ui,
        " and ".join(f"{name}’s pad" for name in bereft) + (" is gone", " are gone")[len(bereft) > 1]
        if bereft
        else "Who plays with what?",
    )
    rows.paragraph(
        ui,
        "The game waits. Plug it in again, or take something else."
        if bereft
        else "Each of you presses a button: on a pad, or on your half of the keyboard.",
    )
    for color, rect in zip(COLORS, rows.take(_CARD_HEIGHT).columns(2), strict=True):
        if view.game.team(color).mover not in claims.held:
            _listen(app, view, color, rect)
        _draw_card(app, view, color, rect)
    if needs_eyes(view):
        stacked = ui.choice(rows.take(), "Split screen", _LAYOUTS, app.settings.picture.stacked)
        app.launcher.settings.change("picture", stacked=stacked)
    return _ask_what_next(app, view, rows.area.below(rows.area.bottom - theme.ROW))


def _ask_what_next(app: App, view: View, row: Rect) -> Answer | None:
    ui, claims, (share, again, swap, play) = app.ui, app.claims, row.columns(4)
    white, black = (view.game.team(each).mover for each in COLORS)
    is_shared = ui.button(share, "Just share")
    if ui.button(again, "Choose again", is_enabled=bool(claims.held)) or is_shared:
        claims.held, claims.bereft, ui.focus = {}, set(), None
    if ui.button(swap, "Swap", is_enabled=bool(claims.held)):
        claims.held = {white if member == black else black: each for member, each in claims.held.items()}
        claims.bereft.clear()
    is_played = ui.button(play, "Play", "primary", len(claims.held) == len(COLORS))
    ui.default("Play")
    if is_played or is_shared:
        claims.settle(app.pads)
        return "settled"
    if not ui.focus:  # a press of one who has chosen must not land on the first button
        ui.pad.take("confirm")
    return "menu" if ui.wants_back() else None


def _listen(app: App, view: View, color: Color, card: Rect) -> None:
    """What claims does nothing more."""
    if (claim := _pad_pressed(app) or _half_pressed(app, color, card)) is None:
        return
    app.claims.held[view.game.team(color).mover], app.ui.focus, app.ui.was_used = claim, None, True
    app.actions_of(claim).drop_presses()
    app.actions_of(claim).rumble(*_GREETING_RUMBLE)


def _pad_pressed(app: App) -> Pad | None:
    """Not one that has moved the focus to a button, and now means that."""
    free = (pad for pad in app.pads if pad not in app.claims.held.values())
    means_button = bool(app.ui.focus) and app.ui.pad.begins("confirm") and not app.claims.held
    return None if means_button else next((pad for pad in free if pad.pressed & _CLAIMING_BUTTONS), None)


def _half_pressed(app: App, color: Color, card: Rect) -> Claim | None:
    """A click on a card takes that colour's usual half."""
    inputs, keys = app.ui.inputs, app.settings.keys
    free = app.claims.free_halves
    if LEFT_BUTTON in inputs.pressed and card.contains(inputs.mouse) and free:
        return free[-(color == "black")]
    ignored = _NOT_CLAIMING | {*map(code_of, (*keys.full_screen, *keys.statistics))}
    if app.ui.focus or not (codes := {each for each in inputs.pressed if each > 0} - ignored):
        return None
    right = {code_of(name) for binding in structs.astuple(app.settings.right_half) for name in binding}
    half: Claim = "right" if codes & right else "left"
    return half if half in free else None


def _draw_card(app: App, view: View, color: Color, rect: Rect) -> None:
    ui, member, x = app.ui, view.game.team(color).mover, rect.centre[0]
    device = app.claims.device_of(member, color) if member in app.claims.held else None
    is_lit = device is not None and app.actions_of(device).is_holding
    ui.canvas.box(rect, theme.RAISED_HOVER if is_lit else theme.WELL, theme.RADIUS)
    ui.canvas.box(rect, theme.GOOD if device else theme.GOLD, theme.RADIUS, outline=4 if is_lit else 1.5)
    ui.piece(chess.Piece(chess.KING, turn_of(color)), (x, rect.y + 38), 24)
    lines = (
        (view.game.name(color), theme.HEADING, theme.TEXT),
        (_title(device) if device else "Press a button", theme.STRONG, theme.GOOD if device else theme.GOLD),
        (_detail(app, view, device) if device else _offer(app), theme.SMALL, theme.QUIET),
    )
    for row, (text, style, ink) in enumerate(lines):
        ui.canvas.text(
            ui.canvas.shortened(text, style, rect.width - 20),
            (x, rect.y + 84 + 30 * row),
            style,
            ink,
            "centre",
        )


def _title(device: Device) -> str:
    return clean(device.name, 60) if isinstance(device, Pad) else _KEYBOARDS[device]


def _detail(app: App, view: View, device: Device) -> str:
    actions = app.actions_of(device)
    if isinstance(device, Pad):
        return "Hold a button to see that it is yours"
    if not needs_eyes(view):
        return f"{actions.stepping_name} and {actions.name('choose')}"
    return f"{actions.walking_name} moves, {actions.aiming_name} aims, {actions.name('fire')} fires"


def _offer(app: App) -> str:
    halves = [app.actions_of(each).name("fire") for each in app.claims.free_halves]
    pads = [app.actions_of(pad).name("confirm") for pad in app.pads if pad not in app.claims.held.values()]
    if app.claims.has_pad:
        return f"{pads[0]} on another pad, or any key" if pads else "Any key, for mouse and keyboard"
    return " or ".join([*(f"{each} on a pad" for each in pads[:1]), *halves])
