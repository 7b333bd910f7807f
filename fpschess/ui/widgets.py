"""Controls that are drawn and read in one call, once a frame."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Literal, TypeVar

import chess

from fpschess.render.flat.canvas import Align, Canvas, Rect, Style
from fpschess.render.scene import WHOLE, Rgba, Viewport
from fpschess.ui import theme
from fpschess.ui.focus import Focus, Touch

ValueT = TypeVar("ValueT")
Look = Literal["plain", "primary", "danger", "bare"]

_LINE_SPACING = 1.36


class Ui(Focus):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self.canvas = canvas
        self.screen = Rect(0, 0, 1, 1)
        self.notice_area: Rect | None = None
        """A screen sets it, each frame, where notices at the top would cover the board."""
        self.hints_area: Rect | None = None
        """The same, where a pad's hints at the foot would cover something."""
        self.has_tabs, self.wants_hints = False, True

    def begin(self, scale: float, size: tuple[int, int]) -> None:
        self.canvas.begin(scale)
        self.screen = Rect(0, 0, size[0] / scale, size[1] / scale)
        self.notice_area = self.hints_area = None
        self.has_tabs, self.wants_hints = False, True

    @contextlib.contextmanager
    def within(self, viewport: Viewport, least: tuple[float, float]) -> Iterator[None]:
        """Meanwhile that part is the screen, shrunk until it is at least so large. It can take no clicks."""
        scale, screen = self.canvas.scale, self.screen
        _, _, width, height = viewport.within((round(screen.width * scale), round(screen.height * scale)))
        self.canvas.scale = fitted = min(scale, width / least[0], height / least[1])
        self.screen = Rect(0, 0, width / fitted, height / fitted)
        self.canvas.enter(viewport)
        yield
        self.canvas.enter(WHOLE)
        self.canvas.scale, self.screen = scale, screen

    @contextlib.contextmanager
    def zoomed(self, width: float, height: float) -> Iterator[Rect]:
        """What is drawn meanwhile is enlarged until that size fills the screen. It can take no input."""
        scale, factor = self.canvas.scale, min(self.screen.width / width, self.screen.height / height)
        self.canvas.scale = scale * factor
        yield Rect(0, 0, self.screen.width / factor, self.screen.height / factor)
        self.canvas.scale = scale

    def focus_ring(self, rect: Rect, touch: Touch) -> None:
        if touch.is_focused and self.shows_focus:
            self.canvas.box(rect.inset(-3), theme.TEXT, theme.RADIUS + 3, outline=2)

    def panel(self, rect: Rect, color: Rgba = theme.PANEL) -> Rect:
        """Returns the room inside its padding."""
        self.canvas.box(rect, color, 14)
        self.canvas.box(rect, theme.HAIRLINE, 14, outline=1)
        return rect.inset(theme.PAD)

    def paragraph(
        self,
        text: str,
        area: Rect,
        style: Style = theme.BODY,
        color: Rgba = theme.TEXT,
        align: Align = "left",
    ) -> float:
        """Wraps it from the area's top, and returns where it ends."""
        x, y = {"left": area.x, "centre": area.centre[0], "right": area.right}[align], area.y
        for line in self.canvas.wrapped(text, style, area.width):
            self.canvas.text(line, (x, y + style.size * _LINE_SPACING / 2), style, color, align)
            y += style.size * _LINE_SPACING
        return y

    def paragraph_height(self, text: str, width: float, style: Style = theme.BODY) -> float:
        return len(self.canvas.wrapped(text, style, width)) * style.size * _LINE_SPACING

    def button(
        self,
        rect: Rect,
        label: str,
        look: Look = "plain",
        is_enabled: bool = True,
        name: str = "",
        icon: str = "",
        cycles: bool = False,
    ) -> bool:
        """One that `cycles` is labelled with its value, and takes every click of a quick run."""
        touch = self.touch(name or label, rect, is_enabled, "" if cycles else label)
        is_primary = look == "primary" and is_enabled
        self.surface(rect, touch, "primary" if is_primary else "bare" if look == "bare" else "plain")
        color = theme.INK if is_primary else theme.BAD if look == "danger" else theme.TEXT
        color = color if is_enabled else theme.DISABLED
        if icon:
            self.canvas.icon(icon, rect.centre, 18, color)
        else:
            style = theme.STRONG if rect.height >= 40 else theme.SMALL._replace(weight="bold")
            self.canvas.text(
                self.canvas.shortened(label, style, rect.width - 10), rect.centre, style, color, "centre"
            )
        return self.is_activated(touch)

    def surface(self, rect: Rect, touch: Touch, look: Look = "plain") -> None:
        """The face of anything that can be pressed."""
        state = 2 if touch.is_held else int(touch.is_hovered)
        if look == "primary":
            self.canvas.box(rect, (theme.GOLD, theme.GOLD_BRIGHT, theme.GOLD_DEEP)[state], theme.RADIUS)
        elif state or look != "bare":
            self.canvas.box(
                rect, (theme.RAISED, theme.RAISED_HOVER, theme.RAISED_PRESSED)[state], theme.RADIUS
            )
        self.focus_ring(rect, touch)

    def option(
        self, rect: Rect, label: str, is_chosen: bool, is_enabled: bool = True, name: str = ""
    ) -> bool:
        """A button that shows whether it is in force. Says whether it was pressed."""
        touch = self.touch(name or label, rect, is_enabled)
        self.option_surface(rect, touch, is_chosen)
        color = theme.GOLD_BRIGHT if is_chosen else theme.TEXT if is_enabled else theme.DISABLED
        self.canvas.text(label, rect.centre, theme.SMALL._replace(weight="bold"), color, "centre")
        return self.is_activated(touch)

    def option_surface(self, rect: Rect, touch: Touch, is_chosen: bool) -> None:
        self.surface(rect, touch)
        if is_chosen:
            self.canvas.box(rect, theme.GOLD_DEEP, theme.RADIUS, outline=2)

    def choice(
        self,
        rect: Rect,
        label: str,
        options: Sequence[tuple[ValueT, str]],
        value: ValueT,
        is_enabled: bool = True,
    ) -> ValueT:
        """A labelled value that steps through its options. Returns the value as it should now be."""
        well, canvas = self.labelled(rect, label), self.canvas
        touch = self.touch(label, well, is_enabled)
        at = [each for each, _ in options].index(value)
        if is_enabled:
            self.surface(well, touch)
            canvas.icon("left", (well.x + 18, well.centre[1]), 14, theme.GOLD)
            canvas.icon("right", (well.right - 18, well.centre[1]), 14, theme.GOLD)
        else:
            canvas.box(well, theme.HAIRLINE, theme.RADIUS, outline=1)
        canvas.text(
            canvas.shortened(options[at][1], theme.BODY, well.width - 56),
            well.centre,
            theme.BODY,
            theme.TEXT,
            "centre",
        )
        step = self.nudge(touch)
        if self.is_activated(touch):
            step = -1 if touch.was_clicked and self.inputs.mouse[0] < well.x + well.width / 3 else 1
        return options[(at + step) % len(options)][0]

    def slider(
        self, rect: Rect, label: str, value: float, span: tuple[float, float, float], unit: str = ""
    ) -> float:
        """`span` is the least value, the greatest, and a step."""
        (least, greatest, step), well = span, self.labelled(rect, label)
        touch, track = self.touch(label, well), Rect(well.x + 14, well.centre[1] - 2, well.width - 86, 4)
        if touch.is_held:
            share = (self.inputs.mouse[0] - track.x) / track.width
            value = max(least, min(greatest, round((least + share * (greatest - least)) / step) * step))
        elif nudge := self.nudge(touch):
            value = max(least, min(greatest, value + nudge * step))
        filled = track._replace(width=track.width * max(0, min(1, (value - least) / (greatest - least))))
        self.surface(well, touch)
        self.canvas.box(track, theme.RAISED_HOVER, 2)
        self.canvas.box(filled, theme.GOLD, 2)
        self.canvas.disc((filled.right, well.centre[1]), 7, theme.GOLD_BRIGHT)
        self.canvas.text(
            f"{round(value, 2):g}{unit}", (well.right - 12, well.centre[1]), theme.BODY, theme.TEXT, "right"
        )
        return round(value, 2)

    def avatar(self, index: int, centre: tuple[float, float], radius: float) -> None:
        icon, color = theme.AVATARS[index]
        self.canvas.disc(centre, radius, color)
        self.canvas.icon(icon, centre, radius * 1.3, theme.TEXT)

    def piece(self, piece: chess.Piece, centre: tuple[float, float], radius: float) -> None:
        """In its own colour, on a disc that sets it off."""
        ink, ground = (
            (theme.TEXT, theme.RAISED_HOVER) if piece.color == chess.WHITE else (theme.INK, theme.QUIET)
        )
        self.canvas.disc(centre, radius, ground)
        self.canvas.icon(chess.piece_name(piece.piece_type), centre, radius * 1.5, ink)

    def symbol(
        self, piece: chess.Piece, centre: tuple[float, float], size: float, opacity: float = 1.0
    ) -> None:
        """As in a diagram. A black one needs a light ground, such as a plate."""
        inside = theme.WHITE_PIECE if piece.color == chess.WHITE else theme.BLACK_PIECE
        colors = theme.faded(theme.INK, opacity), theme.faded(inside, opacity)
        self.canvas.symbol(chess.piece_name(piece.piece_type), centre, size, *colors)

    def plated(self, piece: chess.Piece, centre: tuple[float, float], size: float) -> None:
        self.canvas.box(Rect(*centre, 0, 0).centred(size, size), theme.PLATE, size / 7)
        self.symbol(piece, centre, size)

    def labelled(self, rect: Rect, label: str) -> Rect:
        self.canvas.text(label, (rect.x, rect.centre[1]), theme.BODY, theme.QUIET)
        return Rect(rect.x + rect.width * 0.38, rect.y, rect.width * 0.62, rect.height)
