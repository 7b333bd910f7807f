"""Each format's rules and words."""

from collections.abc import Callable, Collection
from typing import Literal, NamedTuple

from fpschess.match.party.formats import knockout, round_robin, winner_stays
from fpschess.match.party.state import MAX_PLAYERS, EntrantId, FormatName, Pairing, Party


class Format(NamedTuple):
    title: str
    summary: str
    order: Literal["arrival", "lot", "rating"]
    """In which the entrants are numbered at the start."""
    upcoming: Callable[[Party, Collection[EntrantId]], list[Pairing]]
    """The first is the most pressing. It is told who is free, and may also name those who are not."""
    has_place: Callable[[Party], bool] = lambda party: True
    """For a latecomer."""
    is_finished: Callable[[Party], bool] = lambda party: True
    """Asked once nothing is on a board, and nothing upcoming."""
    round_name: Callable[[Party, int], str] = lambda party, number: f"Round {number}"
    seats: int = MAX_PLAYERS


FORMATS: dict[FormatName, Format] = {
    "winner-stays": Format(
        "Winner stays",
        "The loser goes to the back of the queue.",
        "arrival",
        winner_stays.upcoming,
        is_finished=winner_stays.is_finished,
        round_name=lambda party, number: f"Game {number}",
    ),
    "round-robin": Format("Round robin", "Everyone plays everyone once.", "lot", round_robin.upcoming),
    "knockout": Format(
        "Knockout",
        "A drawn game is settled by one duel of the kings.",
        "rating",
        knockout.upcoming,
        knockout.has_place,
        round_name=knockout.round_name,
    ),
    "one-game": Format(
        "Two against two",
        "A single game for up to four people.",
        "arrival",
        round_robin.upcoming,
        lambda party: False,
        round_name=lambda party, number: "The game",
        seats=4,
    ),
}


def format_of(party: Party) -> Format:
    return FORMATS[party.rules.format]
