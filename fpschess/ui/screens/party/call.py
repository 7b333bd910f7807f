"""Tells a member of a party what it is to do next, and takes its answer."""

import math
from typing import NamedTuple

from fpschess.match import messages as m
from fpschess.match.options import COLORS, Options
from fpschess.match.party import requests
from fpschess.match.party.fixtures import options_for
from fpschess.match.party.formats import knockout
from fpschess.match.party.state import Fixture, Party
from fpschess.match.seat.view import View
from fpschess.render.flat.canvas import Rect
from fpschess.ui import theme
from fpschess.ui.widgets import Ui

READY = "I’m ready"

_PASS = "Pass them over"
_BUTTON = 150


class Call(NamedTuple):
    title: str
    detail: str
    answers: dict[str, m.Request] = {}  # noqa: RUF012 (never changed)
    """The last is the usual one."""


def summons(fixture: Fixture) -> str:
    return f"You are called to board {fixture.board}{', for a duel of the kings' * fixture.is_decider}."


def call_for(view: View, party: Party, now: float) -> Call:
    own, entrant = party.find(view.me), party.entrant_of(view.me)
    if view.host_lost_at is not None:
        return Call("The host is away", "The party is kept. It goes on by itself when they are back.")
    if view.fixture and not view.fixture.game:
        return _called(view, party, view.fixture, view.referee_time(now))
    if view.is_host and (overdue := _overdue(party, view.referee_time(now))):
        awaited = "A player has been away for long." if overdue.game else f"{_awaited(party, overdue)}."
        return Call(f"Board {overdue.board} is kept waiting", awaited, {_PASS: m.Pass(overdue.number)})
    if own is None:
        answers: dict[str, m.Request] = {"Join in": m.Sit()} if view.room.free_seats else {}
        return Call(
            "You are hosting" if view.is_host else "You are watching",
            "Choose a board to look at it.",
            answers,
        )
    if entrant is None:
        return Call("This party has no place left", "You are in the next one. Choose a board to look at it.")
    if party.rules.format == "knockout" and knockout.is_beaten(party, entrant):
        return Call("You are out", "Choose a board to look at it.")
    if own.presence != "in":
        title = "You were passed over" if own.presence == "passed" else "You are sitting out"
        detail = "You are not called while others can play."
        if "in" in party.presences(entrant):
            detail = "Your partner does both jobs meanwhile."
        return Call(title, detail, {"I’m back": m.Rest(False)})
    return Call("Wait to be called", "Choose a board to look at it meanwhile.")


def draw_call(ui: Ui, rect: Rect, call: Call) -> m.Request | None:
    canvas, chosen = ui.canvas, None
    canvas.box(rect, theme.RAISED, theme.RADIUS)
    if READY in call.answers:
        canvas.box(rect, theme.GOLD, theme.RADIUS, outline=2)
    text = rect.inset(12)._replace(width=rect.width - 24 - (_BUTTON + 8) * len(call.answers))
    canvas.text(
        canvas.shortened(call.title, theme.HEADING, text.width),
        (text.x, text.y + 9),
        theme.HEADING,
        theme.TEXT,
    )
    ui.paragraph(call.detail, text.below(text.y + 24), theme.SMALL, theme.QUIET)
    for index, (label, request) in enumerate(call.answers.items()):
        button = Rect(
            text.right + 8 + index * (_BUTTON + 8), rect.centre[1] - theme.ROW / 2, _BUTTON, theme.ROW
        )
        is_usual = index == len(call.answers) - 1 and not isinstance(request, m.Pass)
        chosen = request if ui.button(button, label, "primary" if is_usual else "plain") else chosen
    ui.default(READY)
    return chosen


def _overdue(party: Party, now: float) -> Fixture | None:
    return next((each for each in party.boards if each.is_overdue(now)), None)


def _awaited(party: Party, fixture: Fixture) -> str:
    return f"Waiting for {party.names(fixture.unready)}"


def _part(options: Options, is_mover: bool) -> str:
    """In a team of two."""
    if is_mover:
        return "There is no chess, so you look on." if options.duels_only else "You play the chess."
    return "You fight the duels." if options.kinds else "There are no duels, so you advise your partner."


def _called(view: View, party: Party, fixture: Fixture, now: float) -> Call:
    side = view.me in fixture.lineups[1]
    title = f"Board {fixture.board}: {COLORS[side].title()} against {party.names(fixture.lineups[not side])}"
    if view.me in fixture.ready:
        awaited = f"{_awaited(party, fixture)}."
        if requests.may_pass_over(fixture, view.me, now):
            return Call(title, awaited, {_PASS: m.Pass(fixture.number)})
        return Call(
            title, f"{awaited} In {math.ceil((fixture.due_at or now) - now)} s they can be passed over."
        )
    mover, fighter = fixture.lineups[side]
    facts = ["One duel of the kings settles the draw."] * fixture.is_decider
    options = options_for(fixture, view.room.options)
    facts += [] if mover == fighter else [_part(options, mover == view.me)]
    answers: dict[str, m.Request] = {}
    if fixture.handicap and options.kinds:
        lead = "There is" if fixture.has_handicap else "The ratings suggest"
        helped = party.contestant(fixture.lineups[fixture.handicap[0] == 100].fighter).name
        facts.append(f"{lead} {max(fixture.handicap)}% strength for {helped}.")
        if requests.may_give_handicap(fixture, view.me) and not fixture.has_handicap:
            answers[f"Give {max(fixture.handicap)}%"] = m.Begin(fixture.number, gives_handicap=True)
    if fixture.due_at and {*fixture.ready} - {*fixture.lineups[side]}:
        left_s = math.ceil(fixture.due_at - now)
        facts.append(
            f"They are waiting: you have {left_s} s." if left_s > 0 else "They may have you passed over."
        )
    detail = " ".join(facts) or "The game begins once both sides are ready."
    return Call(title, detail, answers | {READY: m.Begin(fixture.number)})
