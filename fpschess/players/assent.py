"""Agrees to every offer, for two people at one keyboard who have settled it between them."""

from collections.abc import Iterator

from fpschess.match.messages import Reply
from fpschess.match.view import View


class Assent:
    def __init__(self) -> None:
        self._answered = 0

    def play(self, view: View, now: float) -> Iterator[Reply]:
        offer = view.state.offer
        if offer and offer.by != view.role and offer.number != self._answered:
            self._answered = offer.number
            yield Reply(offer.number, accept=True)
