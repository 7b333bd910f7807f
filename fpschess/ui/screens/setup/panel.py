"""A game's options, led by the presets, the clock and the colour. The rest is under More."""

import random
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

import chess
from msgspec.structs import replace

from chess_rules.chess960 import POSITIONS, start_fen, start_number
from fpschess.match.kinds.registry import KINDS
from fpschess.match.options import DuelKind, Options
from fpschess.match.presets import PRESETS, preset_of, with_preset
from fpschess.match.protocol.features import needed_to_play
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Scene
from fpschess.render.things.board import standing
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.board.diagram import Diagram
from fpschess.ui.board.display import board_at
from fpschess.ui.screens.setup.editor import Editor
from fpschess.ui.screens.setup.options import ALL_DUELS, OptionRow, chosen_in, edit_fields, helped, rows_of
from fpschess.ui.stack import Stack
from fpschess.ui.widgets import Ui

_CARD_HEIGHT, _PREVIEW = 104, 128
_CARDS = {
    "Original": ("pawn", "Every capture is a duel, and all pieces fight alike."),
    "Champions": ("knight", "Each piece has its own {edge}. Support makes it stronger."),
    "Regicide": ("king", "Champions with no checkmate: beat the king in a duel."),
    "Plain chess": ("rook", "No duels. The game as you know it."),
}
_FIRST = ("duel", "clock", "color", "duels_only")
_TICKS_IN_ROW, _TICK_HEIGHT = 4, 24


class Venue(NamedTuple):
    """What differs between a room, a bot and a couch."""

    color_label: str = "Host plays"
    left_out: Sequence[str] = ()
    duels: Sequence[DuelKind] = ALL_DUELS
    """The usual kind first."""


class OptionsPanel:
    def __init__(self, venue: Venue) -> None:
        self.may_edit = True
        self.chess960_obstacle = ""
        self.lacked: Collection[str] = ()
        """The features that a player's program does not have. A duel that needs one is passed over."""
        self._venue, self._shows_more = venue, False
        self._editor: Editor | None = None

    def edit_position(self, app: App, options: Options) -> tuple[Scene, Options] | None:
        """A frame of the editor, which takes the whole screen while it is open."""
        if (editor := self._editor) is None:
            return None
        scene = editor.frame(app, self.chess960_obstacle)
        self._editor = None if editor.is_closed else editor
        if start := editor.accepted:
            self._shows_more = False  # the first page has its picture
            return scene, replace(options, fen=start.fen(), chess960=start.chess960)
        return scene, options

    def draw(
        self, ui: Ui, area: Rect, options: Options, draw_further: Callable[[Stack], None] | None = None
    ) -> Options:
        """Returns them as they should now be. `draw_further` adds the caller's own rows under More."""
        foot, rows = (
            area.below(area.bottom - 32),
            Stack(area._replace(height=area.height - 40), gap=1 if self._shows_more else 5),
        )
        fields = {
            field: row for field, row in self._rows(options).items() if (field in _FIRST) != self._shows_more
        }
        if self._shows_more:
            chosen = self._tick_kinds(ui, rows, options) if options.duel == "mixed" else options
            if row := fields.pop("aim_assist", None):  # there is no room for another row
                foot, beside = foot.columns(2, gap=7)
                chosen = replace(chosen, aim_assist=self._toggle(ui, beside, row, chosen.aim_assist))
            chosen = edit_fields(ui, rows, self._edit_start(ui, rows, chosen), fields, self.may_edit)
            if draw_further:
                draw_further(rows)
        else:
            chosen = edit_fields(ui, rows, self._choose_preset(ui, rows, options), fields, self.may_edit)
            self._draw_particulars(ui, rows.rest, options)
        self._shows_more ^= ui.button(
            foot, "Back to the presets" if self._shows_more else "More…", name="More"
        )
        return replace(chosen, duels_only=0) if chosen.duel == "off" else chosen

    def close_more(self) -> bool:
        """Says whether it was open."""
        was_open, self._shows_more = self._shows_more, False
        return was_open

    def _toggle(self, ui: Ui, rect: Rect, row: OptionRow, is_on: bool) -> bool:
        label = f"{row.label}: {chosen_in(row, is_on).name}"
        return is_on != ui.button(rect, label, is_enabled=self.may_edit, name=row.label)

    def _rows(self, options: Options) -> dict[str, OptionRow]:
        needs = {each: needed_to_play(Options(duel=each)) for each in self._venue.duels}
        duels = [each for each in needs if each == options.duel or not set(needs[each]) & {*self.lacked}]
        rows = rows_of(options, duels)
        rows["color"] = rows["color"]._replace(label=self._venue.color_label)
        return {field: row for field, row in rows.items() if field not in self._venue.left_out}

    def _choose_preset(self, ui: Ui, rows: Stack, options: Options) -> Options:
        duel, kinds = self._venue.duels[0], options.kinds
        edge = kinds[0].words.edge if len(kinds) == 1 else "edge in a duel"
        current, places = (
            preset_of(options),
            [rect for _ in range(2) for rect in rows.take(_CARD_HEIGHT).columns(2, gap=7)],
        )
        for name, rect in zip(PRESETS, places, strict=True):
            (piece, text), touch = _CARDS[name], ui.touch(name, rect, self.may_edit)
            ui.option_surface(rect, touch, name == current)
            is_dim = not (self.may_edit or name == current)
            color = theme.GOLD_BRIGHT if name == current else theme.DISABLED if is_dim else theme.TEXT
            ui.canvas.symbol(piece, (rect.x + 24, rect.y + 22), 30, theme.PANEL, color)
            ui.canvas.text(name, (rect.x + 43, rect.y + 22), theme.STRONG, color)
            ui.paragraph(
                text.format(edge=edge),
                rect.inset(12).below(rect.y + 38),
                theme.SMALL,
                theme.DISABLED if is_dim else theme.QUIET,
            )
            options = with_preset(options, name, duel) if ui.is_activated(touch) else options
        return options

    def _tick_kinds(self, ui: Ui, rows: Stack, options: Options) -> Options:
        offered = [name for name in KINDS if name in self._venue.duels]
        ticked = [name for name in offered if KINDS[name] in options.kinds]
        lines = [rows.take(_TICK_HEIGHT) for _ in range(0, 1 + len(offered), _TICKS_IN_ROW)]
        places = (rect for line in lines for rect in line.columns(_TICKS_IN_ROW, gap=4))
        label = next(places)
        ui.canvas.text("Mix of", (label.x, label.centre[1]), theme.BODY, theme.QUIET)
        for name, rect in zip(offered, places, strict=False):
            if ui.option(rect, KINDS[name].words.title, name in ticked, self.may_edit, f"tick {name}"):
                ticked = [each for each in offered if (each in ticked) != (each == name)]
            if name in ticked:
                ui.canvas.disc(corner := (rect.right - 4, rect.y + 3), 6, theme.GOLD)
                ui.canvas.icon("tick", corner, 9, theme.INK)
        return replace(options, mix=tuple(ticked))

    def _draw_particulars(self, ui: Ui, area: Rect, options: Options) -> None:
        """What has been changed under More, so that nobody has to look there."""
        is_custom, usual = preset_of(options) is None, Options()
        lines = [
            f"{row.label}: {chosen_in(row, getattr(options, field)).name}"
            for field, row in self._rows(options).items()
            if field not in _FIRST
            and (
                is_custom
                if field in ("rules", "loadout")
                else getattr(options, field) != getattr(usual, field)
            )
        ]
        if options.duel == "mixed":
            lines.insert(0, ", ".join(each.words.title for each in options.kinds))
        if (start := _start_name(options)) and not options.duels_only:
            board, side = board_at(options.variant, options.fen), min(_PREVIEW, area.height)
            Diagram(Rect(area.x, area.y, side, side), True).draw(ui, standing(board.piece_map()))
            lines.insert(0, f"{start}, {chess.COLOR_NAMES[board.turn].title()} to move")
            area = area._replace(x=area.x + side + 14, width=area.width - side - 14)
        _draw_summary(ui, area, lines)

    def _edit_start(self, ui: Ui, rows: Stack, options: Options) -> Options:
        name, is_shuffled = _start_name(options), _is_shuffled(options)
        help = (
            f"{name}. Each press shuffles again."
            if is_shuffled and self.may_edit
            else name or self.chess960_obstacle or "Shuffle the back rank, or set up any position."
        )
        usual, shuffled, edited = ui.labelled(helped(ui, rows, help), "Position").columns(3, gap=4)
        if ui.option(usual, "Usual", not name, self.may_edit):
            return replace(options, fen=chess.STARTING_FEN, chess960=False)
        if ui.option(shuffled, "Chess960", is_shuffled, self.may_edit and not self.chess960_obstacle):
            return replace(options, fen=start_fen(random.randrange(POSITIONS)), chess960=True)
        if ui.option(edited, "Editor", bool(name) and not is_shuffled, self.may_edit):
            self._editor, ui.focus = Editor(options), None
        return options


def _draw_summary(ui: Ui, area: Rect, lines: Sequence[str]) -> None:
    """A line each if there is room, else run together, and at worst cut short."""
    texts = (
        "\n".join(lines),
        *(" · ".join(lines[:count]) + " · …" * (count < len(lines)) for count in range(len(lines), 0, -1)),
    )
    fitting = (
        each for each in texts if ui.paragraph_height(each, area.width, theme.SMALL) <= area.height + 6
    )
    ui.paragraph(next(fitting, ""), area, theme.SMALL, theme.GOLD_BRIGHT)


def _is_shuffled(options: Options) -> bool:
    return options.chess960 and start_number(options.fen) is not None


def _start_name(options: Options) -> str:
    """Empty for the usual one."""
    if _is_shuffled(options):
        return f"Chess960 no. {start_number(options.fen)}"
    if options.chess960:
        return "A Chess960 position"
    return "" if options.fen == chess.STARTING_FEN else "A set position"
