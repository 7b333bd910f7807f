"""Sets up a game that needs no network: against a bot, or for two at one keyboard."""

from msgspec import structs

from fpschess.match.state import Company
from fpschess.match.text import MAX_NAME, clean
from fpschess.render.scene import Scene
from fpschess.store.settings import Lobby
from fpschess.ui.app import App
from fpschess.ui.screens.connect.table import open_local
from fpschess.ui.screens.menus.backdrop import backdrop
from fpschess.ui.screens.menus.form import LEVELS, open_form
from fpschess.ui.screens.menus.options import ROW, edit_options, edit_preset, summary
from fpschess.ui.text_field import TextField
from fpschess.wiring.local import LocalPlan


class BotScreen:
    def frame(self, app: App) -> Scene:
        ui, bot, before = app.ui, app.settings.bot, app.settings.solo.options()
        left, right, is_started = open_form(app, "Play a bot", 480)
        level = ui.choice(
            left.take(ROW),
            "Level",
            [*LEVELS, *[(0, "Mixed")] * (bot.chess != bot.aim)],
            _level(*structs.astuple(bot)),
        )
        chess = ui.choice(left.take(ROW), "Its chess", LEVELS, level or bot.chess)
        aim = ui.choice(left.take(ROW), "Its aim", LEVELS, level or bot.aim)
        if (chess, aim) != (bot.chess, bot.aim):
            app.launcher.settings.change("bot", chess=chess, aim=aim)
        options = edit_options(ui, right, edit_preset(ui, right, before), color=("You play", None), rate=None)
        if options != before:
            app.launcher.settings.change("solo", **structs.asdict(Lobby.of(options)))
        left.y += 12
        left.paragraph(ui, summary(options))
        if is_started:
            open_local(app, LocalPlan(structs.replace(options, rate=60), Company("bot", chess, aim)))
        return backdrop(app)


def _level(chess: int, aim: int) -> int:
    return chess if chess == aim else 0


class CouchScreen:
    def __init__(self, app: App) -> None:
        remembered = app.settings.solo.options()
        self._options = structs.replace(remembered, duel="pong", color="white", rate=60, handicap=(100, 100))
        self._names = {
            "White": TextField("white", text=app.launcher.identity.name, limit=MAX_NAME),
            "Black": TextField("black", "Friend", limit=MAX_NAME),
        }

    def frame(self, app: App) -> Scene:
        ui, (left, right, is_started) = app.ui, open_form(app, "Two players here", 380)
        for label, field in self._names.items():
            is_started |= field.draw(ui, ui.labelled(left.take(38), label))
        captures = "Captures", [("pong", "Pong duel"), ("off", "Plain chess")]
        self._options = edit_options(ui, right, self._options, color=None, rate=None, duel=captures)
        left.y += 12
        left.paragraph(ui, f"The board turns to whoever moves. {summary(self._options)}")
        if is_started:
            white, black = (clean(field.text, MAX_NAME) for field in self._names.values())
            open_local(app, LocalPlan(self._options, Company("couch"), (white, black)))
        return backdrop(app)
