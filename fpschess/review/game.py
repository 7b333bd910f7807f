"""Goes through a game move by move. This takes seconds of the processor: `process.py` runs it elsewhere."""

import math
from collections.abc import Callable, Iterator, Sequence

import chess
from msgspec.structs import replace

from chess_rules.outcome import outcome_on
from fpschess.match.game.scoresheet import Entry, Scoresheet
from fpschess.match.options import Options, color_of
from fpschess.match.state import Ply
from fpschess.players.odds import Odds
from fpschess.review.analyst import Analyst, OwnSearch
from fpschess.review.engines import Engine
from fpschess.review.findings import Better, Review, ReviewedMove
from fpschess.review.position import Position
from fpschess.review.scales import judgement_of
from fpschess.review.uci import EngineFailureError, UciAnalyst
from fpschess.store.replays import Replay

MAX_PLIES = 600
_BEHIND_PERCENT = 45

Progress = Callable[[float], None]
"""Is told the share of the work that is done."""


def review_game(replay: Replay, engine: Engine | None, progress: Progress) -> Review:
    is_known = bool(replay.id)  # PGN does not tell the kind of its duels
    is_about_aim = is_known and all(kind.is_first_person for kind in replay.options.kinds)
    return _review(replay, engine, progress)._replace(is_about_aim=is_about_aim)


def _review(replay: Replay, engine: Engine | None, progress: Progress) -> Review:
    sheet = Scoresheet(replay.variant, replay.start)
    sheet.follow(replay.plies[:MAX_PLIES])
    if replay.options.duels_only:
        return _review_duels(replay.options, sheet.entries)
    if replay.options.duel == "off" and any(ply.duel for ply in replay.plies):
        return _review(_with_duels(replay, sheet.entries), engine, progress)
    try:
        analyst, notes = _analyst_for(replay.options, engine)
        return _review_chess(replay, sheet, analyst, notes, progress)
    except EngineFailureError as error:
        if engine and engine.is_required:
            raise
        return _review_chess(replay, sheet, OwnSearch(), [str(error)], progress)


def _with_duels(replay: Replay, entries: Sequence[Entry]) -> Replay:
    """A file may mark its lost duels and name no variant. Its other captures were then fought for too."""
    plies = (Ply(each.ply.uci, each.ply.duel or ("won" if each.defender else None)) for each in entries)
    options = replace(replay.options, duel=Options().duel)
    return replay._replace(options=options, plies=(*plies, *replay.plies[len(entries) :]))


def _analyst_for(options: Options, engine: Engine | None) -> tuple[Analyst, list[str]]:
    """With a note, if that is not the engine."""
    if engine is None:
        return OwnSearch(), []
    analyst = UciAnalyst(engine)
    if options.rules == "regicide":
        return OwnSearch(), [f"Regicide is unknown to {analyst.name}, so it was not used."]
    if options.chess960 and not analyst.knows_chess960:
        return OwnSearch(), [f"Chess960 is unknown to {analyst.name}, so it was not used."]
    return analyst, []


def _review_chess(
    replay: Replay, sheet: Scoresheet, analyst: Analyst, notes: list[str], progress: Progress
) -> Review:
    positions, moves = [Position.first(replay.options)], []
    for entry in sheet.entries:
        positions.append(positions[-1].after(entry.ply))
    if len(replay.plies) > MAX_PLIES:
        notes = [*notes, f"Only the first {MAX_PLIES // 2} moves were reviewed."]
    elif (outcome := outcome_on(sheet.board)) and outcome.result == replay.result:
        positions[-1].outcome = outcome
    for position, entry in zip(positions, sheet.entries, strict=False):
        moves.append(_review_move(analyst, position, entry))
        progress(len(moves) / len(sheet.entries))
    if 0 < len(replay.plies) <= MAX_PLIES:
        notes = [*notes, *_upset(replay.result, moves[-1].after)]
    return Review(analyst.name, analyst.opinion(positions[0]).chances, tuple(moves), tuple(notes))


def _upset(result: str, chances: float) -> list[str]:
    """A note, if the result went against White's last chances."""
    winner, own = ("White", chances) if result == "1-0" else ("Black", 100 - chances)
    is_upset = result in ("1-0", "0-1") and own < _BEHIND_PERCENT
    text = f"{winner} won with {own:.0f}% on the board. The review weighs no clock and no resignation."
    return [text] * is_upset


def _review_move(analyst: Analyst, position: Position, entry: Entry) -> ReviewedMove:
    move = chess.Move.from_uci(entry.ply.uci)
    before, after = (analyst.opinion(each).chances for each in (position, position.after(entry.ply)))
    reviewed = _unjudged(entry, before, analyst.worth(position, move) if entry.ply.duel else after, after)
    if not move:
        return reviewed
    points, best = analyst.loss(position, move)
    better = Better(best, position.board.san(best)) if best and judgement_of(points) else None
    return reviewed._replace(loss=points, better=better)


def _unjudged(entry: Entry, before: float, made: float, after: float) -> ReviewedMove:
    return ReviewedMove(
        entry.number, color_of(entry.mover.color), entry.san, entry.ply.duel, before, made, after
    )


def _review_duels(options: Options, entries: Sequence[Entry]) -> Review:
    chances = list(_chances_by_score(options, entries))
    steps = zip(entries, chances, chances[1:], strict=False)
    moves = tuple(
        _unjudged(entry, before, before, after)._replace(number=number)
        for number, (entry, before, after) in enumerate(steps, 1)
    )
    return Review("the score of duels", chances[0], moves)


def _chances_by_score(options: Options, entries: Sequence[Entry]) -> Iterator[float]:
    """At the start, and after each duel."""
    first = Position.first(options)
    attacker_chance = Odds(options).of(first.board, next(iter(first.board.legal_moves)))
    white_chance = first.flipped(100 * attacker_chance) / 100
    needs = dict.fromkeys(chess.COLORS, options.duels_only)
    yield _race(white_chance, options.duels_only, options.duels_only)
    for entry in entries:
        needs[entry.mover.color == (entry.ply.duel == "won")] -= 1
        yield _race(white_chance, needs[chess.WHITE], needs[chess.BLACK])


def _race(chance: float, own_need: int, other_need: int) -> float:
    """In percent. Of as many duels as could still be fought, only one of the two can win what it needs."""
    left = own_need + other_need - 1
    return 100.0 * sum(
        math.comb(left, won) * chance**won * (1 - chance) ** (left - won) for won in range(own_need, left + 1)
    )
