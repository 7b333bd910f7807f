"""One duel on the screen, of any kind: the challenge, the dive, the countdown, the fight and its end."""

import math

from battle.duel import ATTACKER, DEFENDER, SIDES
from fpschess.match import events as e
from fpschess.match.duels.matchup import matchup_of
from fpschess.match.duels.stretch import COUNTDOWN_S, LAST_CHOICE_S
from fpschess.match.kinds.registry import kind_of
from fpschess.match.messages import Brace, Choose
from fpschess.match.options import turn_of
from fpschess.match.seat.view import Aftermath, AnySamples, View
from fpschess.match.state import MemberId, Tally
from fpschess.render.camera import Camera, eased
from fpschess.render.scene import Scene
from fpschess.render.things.board import centre_of, mark
from fpschess.ui import hints, theme
from fpschess.ui.app import App
from fpschess.ui.board.arrow import draw_challenge
from fpschess.ui.duel import hud
from fpschess.ui.duel.bout import Bout
from fpschess.ui.duel.briefing import draw_briefing, ready_prompt
from fpschess.ui.duel.choosing import choose_piece
from fpschess.ui.duel.couch import actions_for
from fpschess.ui.duel.ending.card import EndingCard
from fpschess.ui.duel.ending.report import Evidence
from fpschess.ui.duel.ending.verdict import draw_verdict
from fpschess.ui.duel.intro import Intro, Step
from fpschess.ui.duel.panes import Pane, Panes
from fpschess.ui.duel.views import DuelView, report_on
from fpschess.wiring.table import Table
from netcode.turns import TurnSamples

_GROWING = 0.25  # a share of the arrow's time
_ARROW_GONE, _FADING_OUT = 0.45, 0.3  # of the dive's
_FADING_IN = 0.2  # of the swoop's
_CALL_S = 0.6
_CLOCK_SLACK_S = 0.2
_FOOT_LINE = 42


def countdown_of(view: View, samples: AnySamples, now: float) -> float:
    """The seconds until the fight; negative once it has begun."""
    return samples.schedule.time_of(samples.schedule.countdown_ticks) - view.referee_time(now)


class LiveDuel:
    def __init__(self, app: App, table: Table, bout: Bout, samples: AnySamples, steps: set[Step]) -> None:
        """`steps` are those that are to lead into it, as far as they suit its kind and the settings."""
        self.bout = bout
        self.card: EndingCard | None = None
        """Once it has ended."""
        self.shows_hints = True
        self._table, self._side, self._is_timed = table, samples.side, not isinstance(samples, TurnSamples)
        self._panes = Panes(samples.duel, samples.side, bout)
        if app.settings.picture.reduced_motion:
            steps = steps - {"dive", "swoop"}
        self._intro = Intro(steps if self._view.is_first_person else steps - {"dive"}, app.now)
        (x, _, z), (far_x, _, far_z) = (
            centre_of(bout.squares[side]) for side in (self._side, 1 - self._side)
        )
        self._eyes = Camera.looking((x, 1.7, z), (far_x, 0.7, far_z), 60)
        self.last_camera = self._eyes
        """From which the board's camera finds its way home."""
        self._hits: tuple[list[e.Hit], list[e.Hit]] = [], []
        self._called: int | None = None
        self._is_announced = False

    @property
    def _view(self) -> DuelView:
        return self._panes.first

    @property
    def is_at_board(self) -> bool:
        return self._intro.share("dive") < 1

    @property
    def is_diving(self) -> bool:
        return self.is_at_board and self._intro.share("arrow") == 1

    def advance(self, app: App, view: View, samples: AnySamples) -> None:
        """Every frame until it has ended, before it is drawn."""
        self._intro.advance(app.now, countdown_of(view, samples, app.now))
        if view.game.duel and (bout := self.bout.staged_as(view.game.duel.setup)).pieces != self.bout.pieces:
            self.bout, self._panes = bout, Panes(samples.duel, self._side, bout)
        if not self._is_announced and self._intro.share("settle") == 1:
            self._is_announced = True
            if self.is_at_board:
                app.speaker.play("decisive" if self.bout.is_decisive else "challenge", "duel")

    def challenge(self, app: App, scene: Scene) -> Scene:
        """The board's scene with the arrow, and then with its camera on the way into one's own piece."""
        if self._intro.share("settle") < 1:
            return scene
        ui, bout, dive = app.ui, self.bout, self._intro.share("dive")
        foot = ui.screen.height - 8 - hud.banner_height(bout.stakes(self._side))
        right = ui.screen.width * (1 - scene.covered * (1 - eased(dive)))
        marks = mark("selected", bout.squares[ATTACKER]), mark("capture", bout.squares[DEFENDER])
        scene = scene._replace(glows=(*scene.glows, *marks), is_moving=True)
        if self.is_diving:
            scene = scene._replace(camera=scene.camera.towards(self._eyes, eased(dive)), covered=0.0)
        if dive < _ARROW_GONE:
            grown = 1.0 if app.settings.picture.reduced_motion else self._intro.share("arrow") / _GROWING
            draw_challenge(ui, scene.camera, bout.squares, eased(grown))
        self._draw_banner(app, foot, right)
        if dive > 1 - _FADING_OUT:
            ui.canvas.box(ui.screen, (0, 0, 0, 1 - (1 - dive) / _FADING_OUT))
        return scene

    def fight(self, app: App, view: View, samples: AnySamples, is_live: bool) -> Scene:
        """`is_live` says whether the player's hands are on the fighter."""
        self._note_hits(app)
        scene = self._panes.frame(app, lambda pane: self._fight_in(app, pane, view, samples, is_live))
        if (arrival := self._intro.share("swoop")) < _FADING_IN and self._view.is_first_person:
            app.ui.canvas.box(app.ui.screen, (0, 0, 0, 1 - arrival / _FADING_IN))
        if self.bout.is_decisive:
            hud.draw_decisive_frame(app.ui)
        countdown_s = countdown_of(view, samples, app.now)
        if _is_briefing(view, countdown_s):
            self._draw_opening(app, view)
        elif _is_running(view):
            self._count_down(app, view, countdown_s)
        elif view.phase == "playing" and not view.is_paused:
            hud.draw_banner(app.ui, "Hold on", "The connection stumbled. The duel goes on from here.")
        elif view.is_watching and view.is_interrupted:  # the players have a dialog
            hud.draw_banner(app.ui, "Paused", "A player is away. The duel goes on from here.")
        return scene

    def conclude(self, app: App, view: View, aftermath: Aftermath) -> Scene:
        samples, winner = aftermath.samples, aftermath.winner
        if self.card is None:
            app.speaker.play("shatter", "duel")
        self._note_hits(app)
        # A last click must not land on the desktop.
        is_aimed = self._panes.is_split or (self.bout.audience == "player" and self._is_timed)
        app.wants_mouse = is_aimed and not app.ui.is_inert
        fallen_s = max(1e-3, app.now - aftermath.at)
        scene = self._panes.frame(
            app, lambda pane: pane.view.frame(app, pane.sighting(samples.last, samples.side), 1.0, fallen_s)
        )
        self.last_camera = self._eyes if self._view.is_first_person else scene.camera
        report = report_on(samples.duel, samples.world, Evidence(winner, self._tallies(view), self._hits))
        self.card = draw_verdict(app.ui, self.bout, report, winner, self._side, self._view)
        return scene

    def _fight_in(self, app: App, pane: Pane, view: View, samples: AnySamples, is_live: bool) -> Scene:
        """Each pane shows its own seat's duel. One that has yet to hear of it borrows the other's."""
        seat = self._table.views.get(self.bout.fighters[pane.side], view) if self._panes.is_split else view
        if seat.duel and seat.duel.schedule == samples.schedule:
            view, samples = seat, seat.duel
        glimpse = samples.at(view.referee_time(app.now))
        may_steer = samples.side == pane.side or not self._panes.is_split
        has_clicked = may_steer and pane.view.steer(app, self._table, view, glimpse, is_live)
        scene = pane.view.frame(
            app, pane.sighting(glimpse.scene, samples.side), self._intro.share("swoop"), 0.0
        )
        if _is_running(view) and glimpse.countdown_s > LAST_CHOICE_S:
            self._offer_pieces(app, view, pane.side, is_live)
        if _is_briefing(view, glimpse.countdown_s):
            pressing = self._brief(app, view, pane, glimpse.countdown_s - COUNTDOWN_S)
            if is_live and may_steer and (has_clicked or app.actions.take("ready")):
                for member in pressing:
                    self._table.submit(Brace(), member)
        elif _is_running(view) and (
            glimpse.countdown_s > 0 or self.bout.audience == "spectator" or not self._is_timed
        ):
            self._draw_hints(app, pane)
        return scene

    def _offer_pieces(self, app: App, view: View, side: int, is_live: bool) -> None:
        if view.game.offers_pieces and view.is_fighter:
            is_champions = view.options.loadout == "champions"
            if piece := choose_piece(app, self.bout.pieces[side], is_champions, is_live):
                self._table.submit(Choose(piece), self.bout.fighters[side])

    def _note_hits(self, app: App) -> None:
        for event in app.events:
            if isinstance(event, e.Hit):
                self._hits[turn_of(event.target) == self.bout.pieces[ATTACKER].color].append(event)

    def _tallies(self, view: View) -> tuple[Tally, Tally]:
        plies = view.game.plies[self.bout.ply :]
        return (plies[0].tallies if plies else None) or (Tally(), Tally())

    def _places(self, app: App) -> hud.WordHeights:
        return hud.WordHeights.of(app.ui.screen, self._view.is_first_person)

    def _draw_banner(self, app: App, top: float, right: float) -> None:
        """In the middle of what lies left of `right`."""
        bout, side = self.bout, self._side
        hud.draw_banner(
            app.ui, bout.banner, bout.part(side), theme.TEXT, bout.stakes(side), (right / 2, top), right
        )

    def _draw_opening(self, app: App, view: View) -> None:
        """The banner, and any edge. In the arena the health shows that."""
        bout, pending = self.bout, view.game.duel
        if self._panes.is_stacked(app):  # the banner would hide the middle of one player's view
            line = bout.stakes(self._side) or bout.banner
            hud.draw_warning(app.ui, line, theme.GOLD_BRIGHT, app.ui.screen.height - _FOOT_LINE)
        else:
            self._draw_banner(app, self._places(app).banner, app.ui.screen.width)
        if pending and not self._view.is_first_person:
            edges = kind_of(pending.setup).strengths(matchup_of(bout.board, bout.capture, view.options))
            told = [f"{bout.label(side, self._side)}: {edges[side]}" for side in SIDES]
            if edges[ATTACKER] != edges[DEFENDER]:
                top = self._places(app).banner + hud.banner_height(bout.stakes(self._side)) + 6
                hud.draw_warning(app.ui, "   ·   ".join(told), theme.GOLD_BRIGHT, top)

    def _brief(self, app: App, view: View, pane: Pane, left_s: float) -> list[MemberId]:
        """Returns for whom this frame's press would answer. One with a device of their own answers alone."""
        canvas, bout, unready = app.ui.canvas, self.bout, view.game.duel.unready if view.game.duel else ()
        names = {
            view.game.team(each).fighter: canvas.shortened(view.fighter_name(each), theme.HEADING, 240)
            for each in unready
        }
        prompt, left = f"Waiting for {' and '.join(names.values())}", f" ({math.ceil(left_s)})"
        if bout.audience == "spectator":
            self._draw_hints(app, pane)
            hud.draw_warning(app.ui, prompt + left, theme.GOLD)
            return []
        here = [bout.fighters[pane.side]] if self._panes.is_split else self._table.views
        hands = {each: app.actions for each in names if each in here}
        if is_personal := self._panes.is_split or app.claims.has_pad:
            hands = {each: actions_for(app, bout, bout.fighters.index(each)) for each in hands}
        if is_personal and len(hands) == 1:
            ((member, actions),) = hands.items()
            prompt = f"{names[member]}:  {ready_prompt(actions)}"
        elif hands:
            prompt = ready_prompt(app.actions)
        draw_briefing(app.ui, pane.view.controls(app), pane.view.advice, prompt + left)
        return [member for member, actions in hands.items() if actions.has_pressed]

    def _count_down(self, app: App, view: View, countdown_s: float) -> None:
        ui, count = app.ui, max(0, min(COUNTDOWN_S, math.ceil(countdown_s)))
        is_counting = -_CALL_S < countdown_s < COUNTDOWN_S + _CLOCK_SLACK_S
        if is_counting and count != self._called:
            self._called = count
            app.speaker.play("countdown" if count else "fight", "duel")
        if count:
            self._draw_opening(app, view)
        with self._panes.place_of_call(app) as y:
            if is_counting and count:
                hud.draw_count(ui, y, count, countdown_s / COUNTDOWN_S)
            elif is_counting and self._is_timed:  # it would hide the first thing to be answered
                hud.draw_call(ui, y, "Fight!", 4 + 4 * countdown_s / _CALL_S)

    def _draw_hints(self, app: App, pane: Pane) -> None:
        if self.shows_hints:
            way_out = [(app.actions.name("menu"), "menu")] * (self.bout.audience == "spectator")
            hints.draw_hints(app.ui, self._places(app).hints, [*pane.view.controls(app), *way_out])


def _is_running(view: View) -> bool:
    return bool(view.game.duel and view.game.duel.schedule) and not view.is_paused


def _is_briefing(view: View, countdown_s: float) -> bool:
    return _is_running(view) and bool(view.game.duel and view.game.duel.unready) and countdown_s > COUNTDOWN_S
