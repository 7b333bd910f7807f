"""Draws a scene into a picture, at one quality."""

import math
import time
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, partial

import moderngl
from pyglm import glm

from assets.pieces import DISTANT
from assets.textures import ENGRAVINGS
from fpschess.render.batches import Batch, Group
from fpschess.render.camera import Camera
from fpschess.render.culling import Frustum
from fpschess.render.gpu import Gpu, Uniforms, set_uniforms
from fpschess.render.quality import Quality
from fpschess.render.scene import WHOLE, Lighting, Scene, Thing, Viewport

_SHADOW_UNIT = 1
_PENUMBRA_TEXELS = 3.5


def uncovered(scene: Scene, size: tuple[int, int]) -> tuple[int, int, int, int]:
    return 0, 0, min(size[0], math.ceil(size[0] * (1 - scene.covered)) + 2), size[1]


def _solid_programs(gpu: Gpu, quality: Quality) -> tuple[moderngl.Program, ...]:
    """For plain surfaces, engraved ones, and the other textured ones."""
    solid = partial(
        gpu.program, "solid", "solid", SHADOW_TAPS=quality.shadow_taps, LIT_AT_CORNERS=not quality.is_fine
    )
    plain, engraved = solid(TEXTURED=False), solid(TEXTURED=True)
    if quality.is_fine:
        return plain, engraved, engraved
    return plain, engraved, gpu.program("matte", "matte", SHADOW_TAPS=quality.shadow_taps)


@lru_cache(maxsize=8)
def _light_uniforms(lighting: Lighting, quality: Quality) -> Uniforms:
    to_key, reach = glm.normalize(glm.vec3(lighting.to_key)), lighting.reach
    # Deep enough that nothing lies beyond it, where every test would say "in shadow".
    shadow = glm.ortho(-reach, reach, -reach, reach, -2 * reach, 200) @ glm.lookAt(
        glm.vec3(), -to_key, glm.vec3(0, 1, 0)
    )
    texels = _PENUMBRA_TEXELS if quality.shadow_taps > 1 else 1.0
    return {
        "u_shadow_matrix": shadow.to_bytes(),
        "u_shadow_offset": (texels + 0.7) * 2 * reach / quality.shadow_px,
        "u_shadow_texel": texels / quality.shadow_px,
        "u_shadow": _SHADOW_UNIT,
        "u_to_key": to_key.to_tuple(),
        "u_key_light": lighting.key,
        "u_sky_light": lighting.sky,
        "u_ground_light": lighting.ground,
        "u_zenith": lighting.zenith or lighting.fog,
        "u_fog": (*lighting.fog, lighting.fog_distance**-2),
        "u_falloff": (lighting.pool**-2, 1 / lighting.floor_shade),
    }


class _Stock:
    """One viewport's things on the graphics card. Each is culled for its own camera."""

    def __init__(self, gpu: Gpu, quality: Quality, viewport: Viewport) -> None:
        self.scenery, self.casters, self.actors, self.glows, self.silhouettes = (
            Group(gpu, quality.detail) for _ in range(5)
        )
        self.distant = None if quality.is_fine or viewport == WHOLE else Group(gpu, DISTANT)
        """Two views have twice the corners, and in software each costs more than a pixel."""
        self._sight: Frustum | None = None

    def sight_of(self, camera: Camera, aspect: float, ground: Thing | None) -> Frustum:
        if not (self._sight and self._sight.holds_for(camera, aspect, ground)):
            self._sight = Frustum(camera, aspect, ground)
        return self._sight


class Pipeline:
    def __init__(self, gpu: Gpu, quality: Quality) -> None:
        self._gpu, self._quality, self._context = gpu, quality, gpu.context
        self._stock_for = cache(partial(_Stock, gpu, quality))
        self._shadow = gpu.depths((quality.shadow_px, quality.shadow_px))
        self._shadow.repeat_x = self._shadow.repeat_y = False
        if (
            quality.shadow_taps == 1
        ):  # in software, a filtered shadow costs as much as all the rest of a pixel
            self._shadow.filter = moderngl.NEAREST, moderngl.NEAREST
        self._shadow_target = self._context.framebuffer(depth_attachment=self._shadow)
        self._shadowed: tuple[tuple[Thing, ...], Lighting] | None = None
        self._plain, self._engraved, self._textured = _solid_programs(gpu, quality)
        self._glowing = gpu.program("glow", "glow")
        self._sky = gpu.screen_pass("sky")
        self._size = self._window_size = (0, 0)
        self._solids: list[Scene] | None = None

    def draw(self, scene: Scene, window_size: tuple[int, int]) -> moderngl.Texture:
        self._fit(window_size)
        # Glows go onto a copy where there is one, so a mark that changes costs no new picture of the rest.
        is_copied, parts = self._target is not self._resolved, scene.parts
        solids = [part._replace(glows=()) for part in parts]
        if not (is_copied and solids == self._solids):
            self._solids = solids
            self._draw_all_but_glows(parts)
        self._resolved.scissor = uncovered(scene, self._size)
        if is_copied:
            self._context.copy_framebuffer(self._resolved, self._target)
        for part in parts:
            self._enter(self._resolved, part, self._glowing)
            (glows := self._stock_for(part.viewport).glows).update(part.glows)
            self._draw_glows(glows, self._resolved, moderngl.DEPTH_TEST)
        return self._picture

    def use_picture(self) -> None:
        """What is drawn next goes onto the last picture, with no depth."""
        self._flat.use()

    def cost_s(self, scene: Scene, window_size: tuple[int, int]) -> float:
        """How long one picture takes, with no wait for the display. The first of the two may compile."""
        for _ in range(2):
            self._solids = None
            self._context.finish()
            began = time.perf_counter()
            self.draw(scene, window_size)
            self._context.finish()
        return time.perf_counter() - began

    def _draw_all_but_glows(self, parts: Sequence[Scene]) -> None:
        """One clear serves all: in software, that of a part costs as much as painting it."""
        self._context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        for part in parts:
            self._restock(part, self._stock_for(part.viewport))
        self._target.use()
        self._target.scissor = uncovered(parts[0], self._size)
        self._target.clear(*parts[0].lighting.fog, 1.0)
        self._shadow.use(_SHADOW_UNIT)
        for part in parts:
            self._draw_part(part, self._stock_for(part.viewport))

    def _draw_part(self, scene: Scene, stock: _Stock) -> None:
        self._enter(self._target, scene, self._plain, self._engraved, self._textured, self._glowing)
        if not scene.silhouettes:  # near things first, so that what they hide is never shaded
            self._draw_solids(stock.actors)
        self._draw_solids(stock.casters)
        self._draw_solids(stock.distant or ())
        self._draw_solids(stock.scenery)
        if scene.lighting.zenith:
            self._draw_sky(scene)
        if scene.silhouettes:
            stock.silhouettes.update(scene.silhouettes)
            self._draw_glows(stock.silhouettes, self._target, moderngl.CULL_FACE)
            self._draw_solids(stock.actors)

    def _restock(self, scene: Scene, stock: _Stock) -> None:
        is_sparse = scene.sparse_scenery and not self._quality.is_fine
        scenery = scene.sparse_scenery if is_sparse else scene.scenery
        aspect = scene.viewport.aspect(self._window_size)
        sight = stock.sight_of(scene.camera, aspect, scenery[0] if scenery else None)
        is_new = stock.casters.update(scene.casters)
        if (scene.casters, scene.lighting) != self._shadowed:
            self._cast_shadows(scene, stock.casters)
        if stock.distant or not is_new:  # while they move, finding their bounds would cost more than it saves
            stock.casters.cull(sight, stock.distant)
        stock.scenery.update(scenery)
        stock.scenery.cull(sight)
        stock.actors.update(scene.actors)

    def _enter(self, target: moderngl.Framebuffer, scene: Scene, *programs: moderngl.Program) -> None:
        """Those programs draw that scene's viewport from now on."""
        camera = scene.camera
        target.use()
        target.viewport = scene.viewport.within(self._size)
        matrix = camera.matrix(scene.viewport.aspect(self._window_size))
        view: Uniforms = {"u_view_projection": matrix.to_bytes(), "u_eye": camera.position}
        for program in programs:
            set_uniforms(program, view, _light_uniforms(scene.lighting, self._quality))

    def _draw_sky(self, scene: Scene) -> None:
        matrix = scene.camera._replace(position=(0, 0, 0)).matrix(scene.viewport.aspect(self._window_size))
        light = _light_uniforms(scene.lighting, self._quality)
        set_uniforms(self._sky.program, {"u_to_world": glm.inverse(matrix).to_bytes()}, light)
        self._sky.render()

    def _draw_solids(self, group: Iterable[Batch]) -> None:
        for batch in group:
            program = self._plain
            if batch.texture:
                self._gpu.texture(batch.texture, self._quality.is_fine).use(0)
                program = self._engraved if batch.texture in ENGRAVINGS else self._textured
            batch.draw(program)

    def _draw_glows(self, group: Group, target: moderngl.Framebuffer, flags: int) -> None:
        self._context.enable_only(moderngl.BLEND | flags)
        target.depth_mask = False
        for batch in group:
            batch.draw(self._glowing)
        target.depth_mask = True
        self._context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)

    def _cast_shadows(self, scene: Scene, casters: Group) -> None:
        self._shadowed = scene.casters, scene.lighting
        program = self._gpu.program("shadow", "shadow")
        set_uniforms(program, {}, _light_uniforms(scene.lighting, self._quality))
        self._shadow_target.use()
        self._shadow_target.clear()
        casters.restore()  # a shadow may fall into view from outside it
        for batch in casters:
            batch.draw(program)

    def _fit(self, window_size: tuple[int, int]) -> None:
        width, height = window_size
        scale = min(1.0, math.sqrt(self._quality.max_pixels / (width * height)))
        size = max(1, round(width * scale)), max(1, round(height * scale))
        if (size, window_size) == (self._size, self._window_size):
            return
        self._window_size = window_size
        context, self._size, self._solids = self._context, size, None
        samples = min(self._quality.samples, context.max_samples)
        self._picture = self._gpu.picture(size)
        self._picture.repeat_x = self._picture.repeat_y = False
        if (
            width % size[0] == height % size[1] == 0
        ):  # whole pixels need no blending, which is slow in software
            self._picture.filter = moderngl.NEAREST, moderngl.NEAREST
        self._flat = context.framebuffer(self._picture)
        if samples:  # in a framebuffer, since asking the window for samples that it lacks can crash
            depth = context.depth_renderbuffer(size, samples=samples)
            self._target = context.framebuffer(context.renderbuffer(size, samples=samples), depth)
            self._resolved = context.framebuffer(self._picture, context.depth_renderbuffer(size))
        else:
            self._target = self._resolved = context.framebuffer(self._picture, self._gpu.depths(size))
