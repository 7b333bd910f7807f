"""Puts a frame on the screen: the scene's picture, then the interface. Skips what has not changed."""

from functools import partial

import moderngl

from fpschess.render.auto_quality import AutoQuality
from fpschess.render.flat.canvas import Canvas
from fpschess.render.gpu import Gpu
from fpschess.render.pipeline import Pipeline, uncovered
from fpschess.render.quality import PRESETS, Level, Preset, Quality
from fpschess.render.scene import Scene


class Renderer:
    def __init__(self, context: moderngl.Context, preset: Preset) -> None:
        context.gc_mode = "context_gc"  # what a resize replaces is freed by `gc`, on this thread
        self.preset = preset
        self.gpu = Gpu(context)
        self.canvas = Canvas(self.gpu)
        self._target = context.screen
        self._fixed: Level | None = None
        self._auto = AutoQuality()
        self._last_moving: Scene | None = None
        self._present = self.gpu.screen_pass("present")
        self._pipelines: dict[Quality, Pipeline] = {}
        self._drawn: tuple[Scene, tuple[int, int], Quality] | None = None
        self._picture: moderngl.Texture | None = None
        self._is_stale = True

    @property
    def has_drawn(self) -> bool:
        return self._picture is not None

    @property
    def level(self) -> Level:
        if self._fixed:
            return self._fixed
        if self.preset != "auto":
            return PRESETS[self.preset]
        return PRESETS["low"] if self.gpu.is_software else self._auto.level

    def divert(self, target: moderngl.Framebuffer, quality: Quality) -> None:
        """From now on frames go there and not to the window, all of that quality."""
        self._target, self._fixed = target, Level(quality, quality)

    def adapt(self, scene: Scene, size: tuple[int, int], frame_s: float) -> None:
        """Fits the automatic quality to a frame that has just been shown, and took so long."""
        if self.preset != "auto" or self.gpu.is_software:
            return
        if scene.is_moving:
            self._last_moving = scene
            self._auto.note_frame(frame_s, partial(self._cost_s, scene, size))
        elif self._last_moving:
            self._auto.note_rest(partial(self._cost_s, self._last_moving, size))
        for quality in self._pipelines.keys() - self.level:  # at 4K each holds a quarter of a gigabyte
            del self._pipelines[quality]

    def invalidate(self) -> None:
        """The window has lost what it showed."""
        self._is_stale = True

    def warm_up(self, scene: Scene, size: tuple[int, int]) -> None:
        """Compiles and uploads what that scene needs, so that its first real frame is not late."""
        quality = self.level.moving
        self.gpu.load_meshes(quality.detail)
        self._pipeline(quality).draw(scene, size)
        self._pipeline(quality).use_picture()
        self.canvas.warm_up(size)
        self._target.use()
        self.canvas.warm_up(size)
        self._drawn = None

    def draw(self, scene: Scene, size: tuple[int, int]) -> bool:
        """Says whether there is a new frame to show."""
        moving, still = self.level
        wanted = scene, size, moving if scene.is_moving else still
        if wanted != self._drawn or self._picture is None:
            self._picture = self._pipeline(wanted[2]).draw(scene, size)
            self._drawn, self._is_stale = wanted, True
        if not (self.canvas.finish() or self._is_stale):
            return False
        # A tint over the scene's picture has a quarter of the window's pixels to colour, in software.
        is_haze_in_picture = scene.is_moving and not scene.covered and self.canvas.has_haze
        if is_haze_in_picture:
            self._pipeline(moving).use_picture()
            self.canvas.draw_haze(size)
            self._drawn = None
        self._stretch(self._picture, scene, size)
        if not is_haze_in_picture:
            self.canvas.draw_haze(size)
        self.canvas.draw(size)
        self.gpu.context.gc()
        self._is_stale = False
        return True

    def _stretch(self, picture: moderngl.Texture, scene: Scene, size: tuple[int, int]) -> None:
        target = self._target
        target.use()
        # The window's own idea of its size goes stale.
        target.viewport, target.scissor = (0, 0, *size), uncovered(scene, size)
        self.gpu.context.enable_only(moderngl.NOTHING)
        picture.use(0)
        self._present.render()
        target.scissor = (0, 0, *size)

    def _cost_s(self, scene: Scene, size: tuple[int, int], quality: Quality) -> float:
        self._drawn = None
        return self._pipeline(quality).cost_s(scene, size)

    def _pipeline(self, quality: Quality) -> Pipeline:
        if quality not in self._pipelines:
            self._pipelines[quality] = Pipeline(self.gpu, quality)
        return self._pipelines[quality]
