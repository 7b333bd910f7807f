"""The requests whose effect a seat has yet to see. A link may die with them, and none may vanish unsaid."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from fpschess.match import events as e
from fpschess.match import messages as m
from fpschess.match.state import Game

_KEPT = 64
_NAMES: dict[type[m.Message], str] = {
    m.Move: "move",
    m.Resign: "resignation",
    m.Abort: "request to abort",
    m.Propose: "offer",
    m.Reply: "answer",
    m.Continue: "request to go on",
    m.Say: "chat line",
    m.Whisper: "chat line",
}


class _Asked(NamedTuple):
    request: m.Request
    game: Game | None
    """As it stood then."""


class Unanswered:
    def __init__(self) -> None:
        self._asked: deque[_Asked] = deque(maxlen=_KEPT)

    def __bool__(self) -> bool:
        return bool(self._asked)

    def holds_turn(self, game: Game | None, is_couch: bool) -> bool:
        """Whether an answer may change who is to move. On a couch, to propose is to agree."""
        return any(
            isinstance(request, m.Move | m.Propose if is_couch else m.Move) and _is_same_position(then, game)
            for request, then in self._asked
        )

    def add(self, request: m.Request, game: Game | None) -> None:
        if type(request) in _NAMES and (game or isinstance(request, m.Say | m.Whisper)):
            self._asked.append(_Asked(request, game))

    def answer(self, tag: str) -> None:
        """The oldest of that `type` was refused or echoed. A referee that does not say which means all."""
        if not tag:
            self._asked.clear()
        elif asked := next((each for each in self._asked if each.request.tag == tag), None):
            self._asked.remove(asked)

    def follow(self, game: Game | None) -> None:
        """On a link that has held, whatever has not shown is refused or is still to come."""
        self._asked = deque((each for each in self._asked if not _is_settled(*each, game)), _KEPT)

    def after_break(self, game: Game | None) -> Iterator[m.Request | e.Rejected]:
        """What to ask again on a new link, and what to give up. The referee refuses what has gone stale."""
        asked, self._asked = self._asked, deque(maxlen=_KEPT)
        for request, then in asked:
            if isinstance(request, m.Say | m.Whisper) or not (then and game and game.id == then.id):
                yield _lost(request)
            elif not _has_shown(request, then, game):
                yield request

    def give_up(self) -> list[e.Rejected]:
        return [each for each in self.after_break(None) if isinstance(each, e.Rejected)]


def _is_same_position(then: Game | None, now: Game | None) -> bool:
    return bool(then and now and m.Progress.of(then) == m.Progress.of(now))


def _is_settled(request: m.Request, then: Game | None, now: Game | None) -> bool:
    if isinstance(request, m.Say | m.Whisper):
        return False
    if then is None or now is None or then.id != now.id:
        return True
    return _has_shown(request, then, now) or (
        isinstance(request, m.Propose | m.Reply) and now.offer != then.offer
    )


def _has_shown(request: m.Request, then: Game, now: Game) -> bool:
    match request:
        case m.Move(ply, uci):
            made = [*(each.uci for each in now.plies), *([now.duel.uci] if now.duel else [])]
            return made[ply - 1 : ply] == [uci]
        case m.Resign() | m.Abort():
            return now.outcome is not None
    return (now.outcome, now.takebacks, now.pause) != (then.outcome, then.takebacks, then.pause)


def _lost(request: m.Request) -> e.Rejected:
    return e.Rejected(f"The connection broke, and your {_NAMES[type(request)]} may not have arrived.", "lost")
