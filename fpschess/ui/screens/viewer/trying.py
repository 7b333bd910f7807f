"""Try this duel: a recorded duel's very set-up, fought against a bot."""

import chess
from msgspec.structs import replace

from battle.duel import SIDES
from fpschess.match.options import Options, color_of
from fpschess.match.state import Company
from fpschess.store.replays import Replay
from fpschess.ui.app import App
from fpschess.ui.dialogs import ask
from fpschess.ui.duel.replay.projector import Projector
from fpschess.ui.screens.menus.practice import Sparring
from fpschess.ui.widgets import Look
from fpschess.wiring.local import LocalPlan


def ask_which_side(app: App, replay: Replay, projector: Projector) -> bool:
    """Says whether it has been answered."""
    bout, aim = projector.bout, app.settings.bot.aim
    sides = {
        f"{chess.COLOR_NAMES[bout.pieces[side].color].title()} {bout.piece_name(side)}": side
        for side in SIDES
    }
    answers: list[tuple[str, Look]] = [("Cancel", "plain")]
    for label, side in sides.items():
        answers.append((label, "primary" if bout.pieces[side].color == replay.is_white_side else "plain"))
    text = f"The same duel, with the same pieces and edge, against a bot of level {aim}. Which one are you?"
    answer = ask(app.ui, "Try this duel", text, answers, escape="Cancel")
    if answer in sides and app.screen:
        options = _options_for(replay.options, bout.board, bout.pieces[sides[answer]].color)
        plan = LocalPlan(options, Company("bot", aim, aim), is_practice=True, setup=projector.playback.setup)
        app.show(Sparring(app, plan, bout.capture, back=app.screen))
    return answer is not None


def _options_for(played: Options, board: chess.Board, own: chess.Color) -> Options:
    """Only the set-up matters. Under regicide's rules a game can begin from wherever a duel was fought."""
    start = board.copy(stack=False)
    start.halfmove_clock, start.fullmove_number = 0, 1
    options = replace(played, fen=start.fen(), color=color_of(own), rules="regicide", clock=None, rate=60)
    return replace(options, arena=Options().arena, duels_only=0)
