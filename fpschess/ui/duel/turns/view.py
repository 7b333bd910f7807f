"""What the duels of turns share on the screen: a still camera, the two pieces, the score and the time.

On a couch it shows only what a spectator may know.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from battle.arena.geometry import Point
from battle.duel import ATTACKER, SIDES, Sighting
from battle.turns import MOST_MS, StateT, TurnDuel
from fpschess.match.kinds.registry import kind_of
from fpschess.match.messages import Act
from fpschess.match.seat.view import View
from fpschess.render.camera import Camera, eased
from fpschess.render.coordinates import board_texture
from fpschess.render.scene import Rgba, Scene, Thing
from fpschess.render.things import duellists, room
from fpschess.render.things.board import point_on_board
from fpschess.ui import hints, theme
from fpschess.ui.app import App
from fpschess.ui.devices.actions import Actions
from fpschess.ui.devices.inputs import LEFT_BUTTON
from fpschess.ui.duel import hud
from fpschess.ui.duel.bout import Bout, Vantage
from fpschess.ui.duel.couch import actions_for, couch_hints
from fpschess.ui.duel.ending.card import room_for_card
from fpschess.ui.duel.ending.report import DuelReport
from fpschess.ui.duel.turns.hands import Gesture, GestureReader
from fpschess.wiring.table import Table
from netcode.samples import Glimpse
from netcode.turns import TurnMoment

DuelT = TypeVar("DuelT", bound=TurnDuel[Any, Any])

_ARRIVING_FROM = 1.2  # times the camera's distance


class Framing(NamedTuple):
    eye: Point
    target: Point
    half_width: float
    half_height: float
    """What must be in the picture, at the target's distance."""
    places: tuple[Point, Point]
    """Where White's piece stands, and Black's."""

    def camera(self, aspect: float, covered: float, arrival: float) -> Camera:
        reach = max(self.half_height, self.half_width / (aspect * (1 - covered)))
        fov = 2 * math.degrees(math.atan(reach / math.dist(self.eye, self.target)))
        far = _ARRIVING_FROM + (1 - _ARRIVING_FROM) * eased(arrival)
        x, y, z = (at + (eye - at) * far for eye, at in zip(self.eye, self.target, strict=True))
        return Camera.looking((x, y, z), self.target, fov, -covered)


class Props(NamedTuple):
    fixed: Sequence[Thing] = ()
    moving: Sequence[Thing] = ()
    glows: Sequence[Thing] = ()


class Status(NamedTuple):
    text: str
    color: Rgba = theme.TEXT


class PlayerTurn(NamedTuple, Generic[StateT]):
    """One player's chance to act, in one frame."""

    side: int
    state: StateT
    gesture: Gesture
    unanswered: tuple[str, ...]
    may_act: bool
    act: Callable[[str], None]


def ways_name(actions: Actions, mouse: str) -> str:
    """One who plays alone at the keyboard has the keys of both halves."""
    if actions.pad:
        return actions.stepping_name
    right_half = Actions.of("right", actions.settings, actions.inputs)
    return f"{mouse}, {actions.stepping_name} or {right_half.stepping_name.lower()}"


def choosing_name(actions: Actions) -> str:
    return "Click or " * (not actions.pad) + actions.name("choose")


class TurnView(ABC, Generic[DuelT, StateT]):
    is_first_person, stands_aside = False, True
    vantages: tuple[Vantage, ...] = ("following",)
    vantage: Vantage = "following"
    framing: Framing
    advice: str
    deed: str
    """What confirming does, in a word or two."""
    after_freeze = "It goes on from here"
    has_timer = is_animated = True

    def __init__(self, duel: DuelT, side: int, bout: Bout) -> None:
        self.duel, self.bout, self.words = duel, bout, kind_of(duel.setup).words
        self.own_side = side if bout.audience == "player" else None
        self.white_side = bout.white_side
        self.camera = self.framing.camera(1.0, 0.0, 1.0)
        self.age_s = 0.0
        """For how long this screen has shown the cue."""
        self._hands, self._cued_at, self._is_unseen = (GestureReader(), GestureReader()), 0.0, False
        self._drawn: TurnMoment[StateT] | None = None

    @staticmethod
    @abstractmethod
    def report(duel: Any, state: Any) -> DuelReport: ...

    @abstractmethod
    def play(self, app: App, turn: PlayerTurn[StateT]) -> None: ...

    @abstractmethod
    def props(self, app: App, moment: TurnMoment[StateT]) -> Props:
        """It may also draw on the interface."""

    @abstractmethod
    def status(self, state: StateT) -> Status: ...

    def figure(self, state: StateT, side: int) -> str:
        """That side's score, if the kind keeps one."""
        return ""

    @abstractmethod
    def hear(self, app: App, before: StateT, after: StateT) -> None:
        """Plays the sounds of a change."""

    def look_from(self, vantage: Vantage, seen: Sighting[Any, Any]) -> None:
        pass

    def fly(self, app: App, actions: Actions) -> None:
        pass

    def forget(self) -> None:
        self._drawn = None

    def controls(self, app: App) -> list[hints.Hint]:
        bout, actions = self.bout, app.actions
        if bout.audience == "couch":
            return couch_hints(app, bout, self.keys_of)
        return (
            [*self.own_controls(actions), (actions.name("menu"), "menu")] if bout.audience == "player" else []
        )

    def keys_of(self, actions: Actions) -> str:
        """All that one of two on a couch needs."""
        return f"{actions.stepping_name} + {actions.name('choose')}"

    def own_controls(self, actions: Actions) -> list[hints.Hint]:
        return [(ways_name(actions, "Mouse"), "choose"), (choosing_name(actions), self.deed)]

    def steer(self, app: App, table: Table, seat: View, glimpse: Glimpse[Any, Any], is_live: bool) -> bool:
        """A player answers what was last drawn, and has seen it since that frame was finished."""
        if self._is_unseen:
            self._cued_at, self._is_unseen = app.now, False
        self.age_s, is_couch = app.now - self._cued_at, self.bout.audience == "couch"
        if not is_live or self.bout.audience == "spectator" or self._drawn is None:
            return False
        app.ui.take_step()  # it is the duel's, whatever buttons there are
        for view in filter(None, table.views.values() if is_couch else [table.view]):
            self._take_turn(app, table, view, self._drawn)
        return app.actions.has_pressed if is_couch else LEFT_BUTTON in app.ui.inputs.pressed

    def frame(
        self, app: App, seen: Sighting[Any, TurnMoment[StateT]], arrival: float, fallen_s: float
    ) -> Scene:
        moment, screen = self._follow(app, seen.world), app.ui.screen
        self.camera = self.framing.camera(screen.width / screen.height, room_for_card(app, fallen_s), arrival)
        fixed, moving, glows = self.props(app, moment)
        if not fallen_s:
            self._draw_words(app, moment)
        loser = None if not fallen_s or moment.state.winner is None else 1 - moment.state.winner
        standing = [
            duellists.duellist(self.bout.pieces[side], self.place_of(side)) for side in SIDES if side != loser
        ]
        shards = (
            ()
            if loser is None
            else duellists.shattered(self.bout.pieces[loser], self.place_of(loser), fallen_s)
        )
        others = duellists.making_room(self.bout.others, arrival) if arrival < 1 else ()
        return Scene(
            self.camera,
            room.LAMPLIGHT,
            room.room(),
            (*fixed, *standing, *room.board(board_texture(self.camera.yaw))),
            actors=(*moving, *shards, *others),
            glows=tuple(glows),
            is_moving=self.is_animated or arrival < 1 or bool(fallen_s),
        )

    def place_of(self, side: int) -> Point:
        return self.framing.places[side != self.white_side]

    def color_of(self, side: int) -> Rgba:
        return hud.side_color(self.bout.pieces[side])

    def on_screen(self, app: App, point: Point) -> tuple[float, float]:
        return self.camera.project(point, app.ui.screen[2:]) or (0.0, 0.0)

    def ray(self, app: App, pointer: tuple[float, float]) -> tuple[Point, Point]:
        return self.camera.position, self.camera.ray(pointer, app.ui.screen[2:])

    def pointed(self, app: App, pointer: tuple[float, float], height: float = 0.0) -> Point | None:
        """Where the pointer meets a plane so high above the board."""
        (x, y, z), way = self.ray(app, pointer)
        return point_on_board((x, y - height, z), way)

    def who(self, side: int) -> str:
        return "You" if side == self.own_side else self.bout.names[side]

    def whose(self, side: int) -> str:
        return "Your" if side == self.own_side else f"{self.bout.names[side]}’s"

    def watching_ms(self, state: StateT) -> int:
        """The first part of a cue, in which there is nothing to do yet."""
        return 0

    def acted_ms(self, state: StateT) -> int:
        """How long after the cue the last action came, where the state tells."""
        return 0

    def reaction_s(self, app: App) -> float:
        """The time that an action is said to have taken."""
        return self.age_s

    def _take_turn(self, app: App, table: Table, view: View, drawn: TurnMoment[StateT]) -> None:
        if (samples := view.turn_duel) is None or not drawn.is_running:
            return
        side, moment, actions = samples.side, samples.world, actions_for(app, self.bout, samples.side)
        is_sharing_mouse = not (actions.pad or self.duel.may_act(drawn.state, 1 - side))
        gesture = self._hands[side].gesture(app, actions, actions.has_mouse or is_sharing_mouse)
        may_act = samples.may_act and self.duel.may_act(drawn.state, side) and self._time_left(drawn) != 0

        def act(text: str) -> None:
            after_ms = max(0, min(MOST_MS, round(1000 * self.reaction_s(app))))
            table.submit(Act(text, drawn.state.cue, after_ms), view.me)

        self.play(app, PlayerTurn(side, moment.state, gesture, moment.unanswered, may_act, act))

    def _follow(self, app: App, moment: TurnMoment[StateT]) -> TurnMoment[StateT]:
        if self.bout.audience == "couch":
            moment = moment.followed_by(self.duel.view_for(moment.state, None), moment.changed_at)
        before, self._drawn = self._drawn, moment
        if self.bout.audience == "spectator":
            # One who came late heard of the cue only then.
            self._cued_at = min(moment.cued_at, moment.changed_at - self.acted_ms(moment.state) / 1000)
        elif before is None or before.state.cue != moment.state.cue:
            self._cued_at, self._is_unseen = app.now, True
        self.age_s = app.now - self._cued_at
        if before and before.state != moment.state:
            self.hear(app, before.state, moment.state)
        return moment

    def _time_left(self, moment: TurnMoment[StateT]) -> float | None:
        """As a share. None where no time is running out."""
        if not (self.has_timer and moment.is_running and moment.state.winner is None):
            return None
        wait = self.duel.wait(moment.state)
        share = (wait.ms - 1000 * self.age_s) / max(1, wait.ms - self.watching_ms(moment.state))
        return max(0.0, min(1.0, share)) if wait.is_for_players else None

    def _draw_words(self, app: App, moment: TurnMoment[StateT]) -> None:
        ui, state, bout = app.ui, moment.state, self.bout
        figures = [self.figure(state, side) for side in SIDES]
        if bout.audience == "spectator":
            for side, piece in enumerate(bout.pieces):
                bar = hud.draw_nameplate(ui, piece, bout.names[side], figures[side])
                hud.draw_reserve(ui, bar, piece, self.duel.reserve(state, side))
        else:
            hud.draw_score(ui, bout, self.own_side or ATTACKER, self.white_side, figures, is_colored=True)
        if moment.is_running:
            hud.draw_status(ui, *self.status(state), self._time_left(moment), bout.audience == "spectator")
        elif bout.audience != "spectator":
            hud.draw_status(
                ui, self.after_freeze if state.cue else self.words.rule, theme.GOLD_BRIGHT, None, False
            )
