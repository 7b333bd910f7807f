"""How a room's members are shown."""

from fpschess.match.options import opposite
from fpschess.match.seat.view import View
from fpschess.match.state import HOST, Member, MemberId, Room
from fpschess.match.verdicts import points_text
from fpschess.render.flat.canvas import Rect
from fpschess.render.scene import Rgba
from fpschess.ui import theme
from fpschess.ui.app import App
from fpschess.ui.dialogs import spinner
from fpschess.ui.widgets import Ui


def watching_text(room: Room) -> str:
    """A host of the first release gives only their number."""
    names = [each.name for each in room.spectators]
    return f"Watching: {', '.join(names) if all(names) else len(names)}" if names else ""


def tag_aim_assist(ui: Ui, corner: tuple[float, float], view: View, member: MemberId) -> None:
    """Only for one who has it, and only where it would count. `corner` is the tag's top right."""
    player = view.room.find(member)
    if player and player.has_aim_assist and view.options.has_arena and view.allows_aim_assist:
        tag = Rect(corner[0] - 72, corner[1], 72, 16)
        ui.canvas.box(tag, theme.PAST, 8)
        ui.canvas.text("Aim assist", tag.centre, theme.CAPTION, theme.INK, "centre")


def draw_free_seat(app: App, rect: Rect) -> None:
    canvas = app.ui.canvas
    canvas.box(rect, theme.HAIRLINE, theme.RADIUS, outline=1)
    spinner(app.ui, (rect.x + 34, rect.centre[1]), app.now, 12)
    canvas.text("Waiting for a friend to join…", (rect.x + 68, rect.centre[1]), theme.BODY, theme.QUIET)


def draw_player(ui: Ui, rect: Rect, view: View, player: Member) -> None:
    canvas, color = ui.canvas, view.room.options.color
    canvas.box(rect, theme.RAISED, theme.RADIUS)
    ui.avatar(player.avatar, (rect.x + 34, rect.centre[1]), 22)
    name = canvas.shortened(player.name, theme.STRONG, rect.width - 250) + " (you)" * (player.id == view.me)
    canvas.text(name, (rect.x + 68, rect.y + 22), theme.STRONG, theme.TEXT)
    facts = [
        "Colour by chance" if color == "random" else (color if player.id == HOST else opposite(color)).title()
    ]
    if any(each.points for each in view.room.players):
        facts.append(f"Score {points_text(player.points)}")
    width = canvas.text(" · ".join([*facts, ""]), (rect.x + 68, rect.y + 44), theme.SMALL, theme.QUIET)
    text, tint = _readiness(player)
    canvas.text(text, (rect.x + 68 + width, rect.y + 44), theme.SMALL, tint)
    tag_aim_assist(ui, (rect.right - 16, rect.y - 5), view, player.id)


def _readiness(player: Member) -> tuple[str, Rgba]:
    if player.id == HOST:
        return "Host", theme.QUIET
    return ("Ready", theme.GOOD) if player.is_ready else ("Not ready", theme.GOLD)
