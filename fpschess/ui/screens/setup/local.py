"""Sets up a game that needs no network: against a bot, or for two at one computer."""

from functools import partial

from msgspec import structs

from fpschess.match.kinds.registry import COUCH_KINDS, USUAL
from fpschess.match.options import Options
from fpschess.match.refusals import RefusedError
from fpschess.match.room import lobby
from fpschess.match.state import Company
from fpschess.match.text import MAX_NAME, clean
from fpschess.render.scene import Scene
from fpschess.store.settings import LobbySettings
from fpschess.ui import theme
from fpschess.ui.app import App, Screen
from fpschess.ui.screens.connect.table import open_local
from fpschess.ui.screens.menus.backdrop import backdrop
from fpschess.ui.screens.setup.form import AIM, LEVELS, open_form
from fpschess.ui.screens.setup.options import ALL_DUELS, choose
from fpschess.ui.screens.setup.panel import OptionsPanel, Venue
from fpschess.ui.stack import Stack
from fpschess.ui.text.field import TextField
from fpschess.wiring.arenas import load_arenas
from fpschess.wiring.local import LocalPlan

_HEIGHT = 580
_CLAIMING = "After Start, each of you takes a pad, the mouse and keyboard, or half of the keyboard."
_CHESS = {
    1: "Leaves its pieces hanging.",
    2: "Sees a trade, and no further.",
    3: "Looks a few moves ahead.",
    4: "Punishes most slips.",
    5: "Thinks as far as it can in 3 seconds.",
}


class BotScreen:
    def __init__(self, options: Options, back: Screen | None = None) -> None:
        self._options, self._back = options, back
        self._panel = OptionsPanel(Venue("You play", left_out=("rate", "aim_assist")))

    def frame(self, app: App) -> Scene:
        if edited := self._panel.edit_position(app, self._options):
            scene, self._options = edited
            return scene
        left, right, is_started = open_form(app, "Play a bot", _HEIGHT, self._back)
        _choose_level(app, left, has_duels=self._options.duel != "off")
        chosen = self._panel.draw(app.ui, right, self._options, partial(self._choose_aim, app))
        if chosen != self._options:
            self._options = _playable(app, chosen) or self._options
            app.launcher.settings.change("solo", **structs.asdict(LobbySettings.of(self._options)))
        if is_started and _playable(app, self._options):
            company = Company("bot", *structs.astuple(app.settings.bot))
            open_local(app, LocalPlan(structs.replace(self._options, rate=60), company))
        return backdrop(app)

    def _choose_aim(self, app: App, rows: Stack) -> None:
        if self._options.duel != "off":
            app.launcher.settings.change("bot", aim=choose(app.ui, rows, AIM, app.settings.bot.aim))


def _choose_level(app: App, rows: Stack, has_duels: bool) -> None:
    """It sets the aim too, unless that has been set apart."""
    ui, bot = app.ui, app.settings.bot
    for level, name in LEVELS.items():
        touch = ui.touch(f"level {level}", rect := rows.take(64))
        ui.option_surface(rect, touch, level == bot.chess)
        color = theme.GOLD_BRIGHT if level == bot.chess else theme.TEXT
        ui.canvas.text(str(level), (rect.x + 32, rect.centre[1]), theme.TITLE, color, "centre")
        ui.canvas.text(name, (rect.x + 64, rect.y + 21), theme.STRONG, color)
        ui.canvas.text(_CHESS[level], (rect.x + 64, rect.y + 44), theme.SMALL, theme.QUIET)
        if ui.is_activated(touch):
            app.launcher.settings.change("bot", chess=level, aim=level if bot.aim == bot.chess else bot.aim)
    if has_duels and bot.aim != bot.chess:
        rows.paragraph(
            ui, f"Its aim is set apart, at level {bot.aim}: see More.", theme.SMALL, theme.GOLD_BRIGHT
        )


class CouchScreen:
    def __init__(self, app: App, options: Options, back: Screen | None = None) -> None:
        duels = list(dict.fromkeys((*COUCH_KINDS, *ALL_DUELS)))
        duel = duels[0] if options.duel == USUAL and not app.actions.pad else options.duel
        self._options = structs.replace(
            options, duel=duel, mix=COUCH_KINDS, color="white", rate=60, handicap=(100, 100)
        )
        self._back = back
        self._panel = OptionsPanel(Venue(left_out=("color", "rate", "aim_assist"), duels=duels))
        self._names = {
            "White": TextField("white", text=app.launcher.identity.name, limit=MAX_NAME),
            "Black": TextField("black", "Friend", limit=MAX_NAME),
        }

    def frame(self, app: App) -> Scene:
        if edited := self._panel.edit_position(app, self._options):
            scene, self._options = edited
            return scene
        ui, (left, right, is_started) = app.ui, open_form(app, "Two players here", _HEIGHT, self._back)
        for label, field in self._names.items():
            is_started |= field.draw(ui, ui.labelled(left.take(38), label))
        left.y += 12
        left.paragraph(
            ui,
            "The board turns to whoever moves. " * (not self._options.duels_only) + self._about_devices(app),
        )
        if (chosen := self._panel.draw(ui, right, self._options)) != self._options:
            self._options = (
                _playable(app, structs.replace(chosen, mix=chosen.mix or COUCH_KINDS)) or self._options
            )
        if is_started and _playable(app, self._options):
            white, black = (clean(field.text, MAX_NAME) for field in self._names.values())
            open_local(app, LocalPlan(self._options, Company("couch"), (white, black)))
        return backdrop(app)

    def _about_devices(self, app: App) -> str:
        if self._options.has_arena:
            return f"In the arena you have half of the screen each. {_CLAIMING}"
        if app.actions.pad:
            return _CLAIMING
        keys = "In a duel, White has WASD and Space, and Black the arrows and Enter." * bool(
            self._options.kinds
        )
        return f"{keys}\n\nFor a duel in first person, on a split screen, choose Arena duel."


def _playable(app: App, options: Options) -> Options | None:
    """Other rules can make a set position one that is already over."""
    try:
        return lobby.checked(options, load_arenas())
    except RefusedError as refusal:
        app.toasts.add(str(refusal), theme.BAD)
        return None
