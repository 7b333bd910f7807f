"""A party's end: the best three, the awards, and the final standings."""

from fpschess.match.party.formats.registry import format_of
from fpschess.match.party.standings import Rank, awards, standings
from fpschess.match.party.state import Party
from fpschess.match.state import MemberId
from fpschess.match.verdicts import points_text, wins
from fpschess.render.flat.canvas import Rect
from fpschess.ui import theme
from fpschess.ui.names import fitted
from fpschess.ui.screens.party.standings import draw_standings
from fpschess.ui.stack import Stack
from fpschess.ui.widgets import Ui

_METALS = theme.GOLD, (0.76, 0.79, 0.84, 1.0), (0.8, 0.53, 0.32, 1.0)
_STEPS = 1.0, 0.72, 0.5
_ABOVE_STEP, _AWARD, _TABLE_WIDTH = 118, 62, 300


def draw_podium(ui: Ui, area: Rect, party: Party, me: MemberId | None = None) -> None:
    left = area._replace(width=area.width - _TABLE_WIDTH - 24)
    stack, earned = Stack(left, gap=6), awards(party)
    stack.heading(ui, _fitted_headline(ui, party, left.width), theme.TITLE, theme.GOLD_BRIGHT)
    stack.paragraph(
        ui,
        f"{format_of(party).title} · {len(party.results)} game{'s' * (len(party.results) != 1)}",
        theme.SMALL,
    )
    lines = [earned[:2], earned[2:]][: (len(earned) + 1) // 2]
    _draw_steps(ui, stack.take(stack.rest.height - len(lines) * (_AWARD + 6) - 6), party)
    stack.y += 6
    for line in lines:
        for award, rect in zip(line, stack.take(_AWARD).columns(len(line), gap=6), strict=True):
            canvas, x = ui.canvas, rect.x + 46
            canvas.box(rect, theme.RAISED, theme.RADIUS)
            canvas.icon("star", (rect.x + 24, rect.centre[1]), 26, theme.GOLD)
            caption = canvas.shortened(f"{award.title} · {award.feat}", theme.CAPTION, rect.width - 52)
            canvas.text(caption, (x, rect.y + 18), theme.CAPTION, theme.GOLD)
            canvas.text(
                fitted(canvas, award.name, theme.STRONG, rect.width - 52),
                (x, rect.y + 40),
                theme.STRONG,
                theme.TEXT,
            )
    draw_standings(ui, area._replace(x=area.right - _TABLE_WIDTH, width=_TABLE_WIDTH), party, None, me)


def headline(party: Party) -> str:
    best = [each for each in standings(party) if each.place == 1]
    if party.stage != "over" or not party.results:
        return "The party is over" if party.stage == "over" else "An unfinished party"
    if len(best) > 1:
        return "A shared victory"
    return wins(best[0].name)


def _fitted_headline(ui: Ui, party: Party, width: float) -> str:
    """The winners' names give way, and not the word that says what they did."""
    names, space, verb = headline(party).rpartition(" ")
    room = width - ui.canvas.width(space + verb, theme.TITLE) - 2
    return fitted(ui.canvas, names, theme.TITLE, room) + space + verb


def _draw_steps(ui: Ui, area: Rect, party: Party) -> None:
    """The best stands in the middle. All who share a place are on it, if they have played."""
    best = [each for each in standings(party) if each.place <= len(_STEPS) and each.games]
    order = [*best[1::2][::-1], *best[::2]]
    width = min(area.width, len(order) * area.width / len(_STEPS))
    for standing, rect in zip(
        order, area.centred(width, area.height).columns(max(1, len(order)), gap=6), strict=False
    ):
        _draw_step(ui, rect, party, standing)


def _draw_step(ui: Ui, rect: Rect, party: Party, standing: Rank) -> None:
    canvas, rank, x = ui.canvas, min(standing.place, 3) - 1, rect.centre[0]
    step = rect.below(rect.bottom - (rect.height - _ABOVE_STEP) * _STEPS[rank])
    canvas.box(step, _METALS[rank], 6)
    canvas.text(
        str(standing.place),
        step.centre,
        theme.TITLE._replace(size=min(56, step.height * 0.8)),
        theme.INK,
        "centre",
    )
    members = [party.contestant(each) for each in dict.fromkeys(party.entrants[standing.entrant].lineup)]
    y, style = step.y - 14, theme.HEADING if rect.width > 140 else theme.STRONG
    canvas.text(
        f"{points_text(standing.points)} of {standing.games}", (x, y), theme.SMALL, theme.QUIET, "centre"
    )
    for member in reversed(members):
        y -= 22
        canvas.text(
            canvas.shortened(member.name, style, rect.width),
            (x, y),
            style,
            theme.TEXT,
            "centre",
        )
    for index, member in enumerate(members):
        ui.avatar(member.avatar, (x + 44 * (index - (len(members) - 1) / 2), y - 36), 20)
