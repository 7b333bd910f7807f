"""Follows a party from its gathering to its podium, and steps aside for the games."""

from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.party.state import Party
from fpschess.match.seat.view import View
from fpschess.render.scene import Scene
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.chat.panel import ChatPanel
from fpschess.ui.screens.game.game import GameScreen
from fpschess.ui.screens.menus.backdrop import backdrop, bare_board
from fpschess.ui.screens.party.call import summons
from fpschess.ui.screens.party.gathering import Gathering
from fpschess.ui.screens.party.hall import Choice, draw_hall
from fpschess.ui.screens.party.leaving import Leaving
from fpschess.ui.screens.party.podium import draw_podium
from fpschess.ui.screens.party.sheet import PartySheet
from fpschess.ui.screens.settings.settings import SettingsSheet
from fpschess.wiring.table import Table


class PartyScreen:
    def __init__(self, table: Table, chat: ChatPanel) -> None:
        self._table, self._chat = table, chat
        self._gathering, self._leaving = Gathering(table, chat), Leaving(table)
        self._game: GameScreen | None = None
        self._wanted = ""
        """The game to show in place of the hall."""
        self._called = "", 0
        """The party and the fixture of the last call."""
        self._sheet: PartySheet | None = None
        self._settings: SettingsSheet | None = None
        self._stage = ""

    def frame(self, app: App, view: View, party: Party) -> Scene:
        if party.stage != self._stage:  # a sheet that was left open would hide the podium
            self._stage, self._sheet = party.stage, None
        self._hear_call(app, view, party)
        if view.followed and view.game.id == self._wanted:
            return self._game_frame(app, view)
        self._game = None
        self._leaving.hear_close(app, view)
        app.ui.is_inert = bool(self._sheet or self._settings or self._leaving.is_asking)
        if party.stage == "gathering":
            if any(isinstance(each, e.Connected) for each in app.events):
                app.call_player()
            scene = self._gathering.frame(app, view, party)
            choice: Choice = "leave" if self._gathering.wants_to_leave else None
        elif party.stage == "running":
            scene, choice = bare_board(), draw_hall(app, view, party, self._table, self._chat)
        else:
            scene, choice = backdrop(app), self._draw_end(app, view, party)
        self._draw_overlay(app, view, party)
        self._act(app, view, choice)
        return scene

    def _hear_call(self, app: App, view: View, party: Party) -> None:
        """One who is called comes away from another's game, but may first see the end of their own."""
        if (fixture := view.fixture) is None:
            return
        if fixture.game and view.phase != "over":
            self._wanted = fixture.game
        elif not fixture.game and (party.id, fixture.number) != self._called:
            self._called, self._settings = (party.id, fixture.number), None
            self._wanted = "" if view.is_watching else self._wanted
            if self._sheet or (view.followed and view.game.id == self._wanted):
                app.toasts.add(summons(fixture))
            app.call_player()

    def _game_frame(self, app: App, view: View) -> Scene:
        if self._game is None or self._game.id != view.game.id:
            self._game, app.ui.focus = GameScreen(self._table, view, self._chat), None
            self._sheet = self._settings = None
            self._leaving.is_asking = False
        scene = self._game.frame(app, view)
        if self._game.dialogs.wants_hall:
            self._wanted, app.ui.focus = "", None
            if view.is_watching and view.phase == "playing" and view.member.is_seated:
                self._table.submit(m.Follow(""))
        return scene

    def _draw_end(self, app: App, view: View, party: Party) -> Choice:
        ui = app.ui
        inner = ui.panel(ui.screen.centred(880, 590))
        draw_podium(ui, inner._replace(height=inner.height - theme.ROW - 14), party, view.me)
        leave, results, again = inner.below(inner.bottom - theme.ROW).columns(3)
        choice: Choice = "leave" if ui.button(leave, "Leave") or ui.wants_back() else None
        choice = "sheet" if ui.button(results, "Results") else choice
        if not view.is_host:
            words = "The host has left." if view.host_lost_at is not None else "The host may begin another."
            ui.canvas.text(words, again.centre, theme.BODY, theme.QUIET, "centre")
        elif ui.button(again, "Another party", "primary"):
            return m.Lobby()
        return choice

    def _draw_overlay(self, app: App, view: View, party: Party) -> None:
        if self._leaving.is_asking:
            self._leaving.draw(app, view, party)
        elif self._sheet and self._sheet.draw(app, view, party):
            self._sheet = None
        elif self._settings:
            app.ui.is_inert = False
            app.ui.canvas.box(app.ui.screen, theme.SHADE)
            self._settings = None if self._settings.draw(app) else self._settings

    def _act(self, app: App, view: View, choice: Choice) -> None:
        if choice == "leave":
            self._leaving.begin(app, view)
        elif choice == "sheet":
            self._sheet = PartySheet(self._table)
        elif choice == "settings":
            self._settings = SettingsSheet(app, "Aim")
        elif choice:
            self._wanted = choice.game if isinstance(choice, m.Follow) else self._wanted
            self._table.submit(choice)
