"""Plays a game by itself, and goes into its recorded duels and out of them."""

from fpschess.failure import FailureError
from fpschess.match.recording.packed import UnreadableError
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Scene
from fpschess.store.files.exports import export, stem_for
from fpschess.store.files.game_file import SUFFIX, game_file
from fpschess.store.replays import Replay
from fpschess.ui import hints, theme
from fpschess.ui.app import App
from fpschess.ui.board.display import MARGIN
from fpschess.ui.board.stepper import Stepper
from fpschess.ui.duel.arena.warming import warm_up
from fpschess.ui.screens.viewer.clipping import ClipDialog
from fpschess.ui.screens.viewer.duel import DuelViewer
from fpschess.ui.screens.viewer.transport import Transport
from fpschess.ui.screens.viewer.trying import ask_which_side

_MOVE_S = 1.1
_UNDER_STATUS = 70
_PLAY_WIDTH, _HIGHLIGHTS_WIDTH, _GAP = 77, 85, 5


class Theatre:
    def __init__(self, replay: Replay, stepper: Stepper, may_leave: bool) -> None:
        """`may_leave` is false in a room, which no other game can be played beside."""
        self.duel: DuelViewer | None = None
        self.is_playing = False
        self._replay, self._stepper, self._may_leave = replay, stepper, may_leave
        self._transport = Transport()
        self._clipping: ClipDialog | None = None
        self._waited_s, self._played_ply = 0.0, 0
        self._is_asking_side = self._is_warm = False

    def advance(self, app: App) -> None:
        """Every frame that shows the board. A step by hand takes over from playing."""
        stepper = self._stepper
        self._show_clipping(app)
        self.is_playing &= stepper.ply == self._played_ply < len(self._replay.plies)
        self._waited_s += app.step_s * self._transport.speed * (not app.ui.is_inert)
        is_due, ply = self.is_playing and self._waited_s >= _MOVE_S, stepper.ply + 1
        if is_due and not (ply in self._replay.recordings and self._open(app, ply)):
            self._play_to(app, ply)

    def duel_frame(self, app: App, viewer: DuelViewer) -> Scene:
        is_asking = app.ui.is_inert = self._is_asking_side
        self._show_clipping(app)
        scene = viewer.frame(app)
        if is_asking:
            self._is_asking_side = not ask_which_side(app, self._replay, viewer.projector)
        elif viewer.wish in ("before", "after"):
            plies = list(self._replay.recordings)
            self._open(app, plies[plies.index(viewer.ply) + (1 if viewer.wish == "after" else -1)])
        elif viewer.wish == "try":
            self._is_asking_side, self._transport.is_paused = True, True
        elif viewer.wish == "clip":
            view = viewer.projector.view
            self._clipping = ClipDialog(self._replay, viewer.ply, view.vantage if view.vantages[1:] else None)
            self.is_playing, self._transport.is_paused = False, True
        elif viewer.wish == "board" or (self.is_playing and viewer.projector.has_ended):
            self.is_playing &= viewer.wish is None
            self.duel = app.ui.focus = None
            self._play_to(app, viewer.ply)
        return scene

    def draw_invitation(self, app: App) -> None:
        """To this move's duel, or else to the next."""
        ui, ply, plies = app.ui, self._stepper.ply, list(self._replay.recordings)
        if not plies:
            return
        wanted = next((each for each in plies if each >= ply), plies[-1])
        label = "Watch this duel" if wanted == ply else f"Watch the {'next' if wanted > ply else 'last'} duel"
        rect = Rect(MARGIN, MARGIN + _UNDER_STATUS, 168, 34)
        ui.canvas.box(rect, theme.GLASS, theme.RADIUS)
        is_clicked = ui.button(rect, label, "primary" if wanted == ply else "plain", name="Watch duel")
        if is_clicked or (not ui.is_inert and app.actions.begins("replay")):
            self._open(app, wanted)

    def key_hints(self, app: App) -> list[hints.Hint]:
        return [(app.actions.name("replay"), "duel")] if self._replay.recordings else []

    def draw_buttons(self, app: App, row: Rect) -> None:
        ui, replay = app.ui, self._replay
        play = row._replace(width=_PLAY_WIDTH)
        highlights = row._replace(x=play.right + _GAP, width=_HIGHLIGHTS_WIDTH)
        share = row._replace(x=highlights.right + _GAP, width=row.right - highlights.right - _GAP)
        label = "Pause" if self.is_playing else "Autoplay"
        if ui.button(play, label, is_enabled=bool(replay.plies), name="play game"):
            self.is_playing, self._waited_s = not self.is_playing, _MOVE_S / 2
            self._stepper.jump_to(self._stepper.ply % len(replay.plies))
            self._played_ply = self._stepper.ply
        if ui.button(highlights, "Highlights", is_enabled=bool(replay.recordings)):
            self._clipping, self.is_playing = ClipDialog(replay, "highlights", None), False
        if ui.button(share, "Save to share", is_enabled=bool(replay.id)):
            path = app.launcher.folders.exports / f"{stem_for(replay.id, replay.started_at)}{SUFFIX}"
            try:
                app.toasts.add(f"Saved as {export(path, game_file(replay))}", theme.GOOD)
            except FailureError as error:
                app.toasts.add(str(error), theme.BAD)

    def _show_clipping(self, app: App) -> None:
        if self._clipping and not self._clipping.is_closed:
            app.overlay, app.ui.is_inert = self._clipping, True

    def _play_to(self, app: App, ply: int) -> None:
        if ply != self._stepper.ply:
            app.speaker.play("move")
        self._stepper.jump_to(ply)
        self._played_ply, self._waited_s = ply, 0.0

    def _open(self, app: App, ply: int) -> bool:
        """Says whether it could be."""
        if not self._is_warm:
            self._is_warm = True
            warm_up(app, self._replay.options)
        try:
            self.duel = DuelViewer(app, self._replay, ply, self._transport, self._may_leave)
        except UnreadableError as error:
            app.toasts.add(f"That duel’s recording {error}.", theme.BAD)
            return False
        app.ui.focus = None
        return True
