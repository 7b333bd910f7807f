"""The arrows and circles that a player draws with the right button. Only a partner sees them too."""

import chess

from fpschess.match.messages import MAX_SHAPES, Shape, Shapes
from fpschess.render.camera import Camera
from fpschess.render.scene import Rgba
from fpschess.ui import theme
from fpschess.ui.board.arrow import Squares, draw_shape
from fpschess.ui.devices.inputs import ALT, CTRL, LEFT_BUTTON, RIGHT_BUTTON, Inputs
from fpschess.ui.widgets import Ui


class Sketch:
    def __init__(self) -> None:
        self.shapes: dict[Squares, Rgba] = {}
        self.partners: Shapes = ()
        self._stroke: tuple[chess.Square, Rgba] | None = None
        self._tip: chess.Square | None = None
        self._position: object = None

    @property
    def is_drawing(self) -> bool:
        return self._stroke is not None

    @property
    def own(self) -> Shapes:
        return tuple(Shape(*squares, theme.PENS.index(color)) for squares, color in self.shapes.items())

    def lie_on(self, position: object) -> None:
        """Every frame. What was drawn goes with the position that it was about."""
        if position != self._position:
            self._position, self.shapes = position, {}

    def follow(self, inputs: Inputs, square: chess.Square | None) -> None:
        """`square` is the one that is pointed at. Drawing a shape a second time takes it away."""
        if square is not None and LEFT_BUTTON in inputs.pressed:
            self.shapes.clear()
        if square is not None and RIGHT_BUTTON in inputs.pressed:
            self._stroke = square, theme.PENS[inputs.is_down(CTRL) + 2 * inputs.is_down(ALT)]
        self._tip = square
        if self._stroke and RIGHT_BUTTON not in inputs.held:
            (start, color), self._stroke = self._stroke, None
            if square is not None and self.shapes.pop((start, square), None) != color:
                self.shapes = dict([*self.shapes.items(), ((start, square), color)][-MAX_SHAPES:])

    def draw(self, ui: Ui, camera: Camera) -> None:
        for start, end, pen in self.partners:
            draw_shape(ui, camera, (start, end), theme.faded(theme.PENS[pen], 0.7))
        for squares, color in self.shapes.items():
            draw_shape(ui, camera, squares, color)
        if self._stroke and self._tip is not None:
            draw_shape(ui, camera, (self._stroke[0], self._tip), self._stroke[1])
