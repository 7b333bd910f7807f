"""What the lesson says, and what it waits for. Each chapter is a real game from a position of its own."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from battle.arena.tuning import SUPPORT_PERCENT
from fpschess.match.options import Options
from fpschess.players.tutor import Stance
from fpschess.ui.screens.lesson.deeds import Deeds

_CHAMPIONS = Options(loadout="champions", clock=None, rate=60)
_HIDDEN_S = 0.8


class Step(NamedTuple):
    title: str
    text: str
    """With the player's keys, and the last healths pointed at, named in braces."""
    is_done: Callable[[Deeds], bool] | None
    """None waits for a button."""
    move: str = ""
    """In UCI: the one that the board shows."""
    may_move: bool = True
    """If not, it is only to be pointed at."""
    stance: Stance | None = None
    """The tutor's, for a step that is taken in a duel."""


class Chapter(NamedTuple):
    options: Options
    replies: Mapping[str, str]
    steps: tuple[Step, ...]


def _played(uci: str) -> Callable[[Deeds], bool]:
    return lambda deeds: uci in deeds.moves


_FIRST_DUEL = Chapter(
    _CHAMPIONS,
    {"e2e4": "d7d5"},
    (
        Step("Move", "{pick} the pawn and then its square{dragging}.", _played("e2e4"), "e2e4"),
        Step(
            "Capture",
            "Take their pawn. A capture is never certain here: the two pieces fight for the square.",
            _played("e4d5"),
            "e4d5",
        ),
        Step(
            "Aim and fire",
            "Their pawn comes to you. Walk with {movement}, aim with {aiming}, "
            "and hold {fire} until it falls.",
            lambda deeds: deeds.duel == "won",
            stance="target",
        ),
        Step("The square is yours", "You won the duel, so the capture stands, as in chess.", None),
    ),
)
_LOST_DUEL = Chapter(
    replace(
        _CHAMPIONS, fen="rnb1kbnr/ppp2ppp/3p4/4q3/8/5N2/PPPPBPPP/RNBQK2R w KQkq - 0 5", handicap=(100, 500)
    ),
    {},
    (
        Step(
            "Attack the queen",
            "A new position, and a duel that you are meant to lose: for this once, their queen is "
            "unfairly strong.",
            _played("f3e5"),
            "f3e5",
        ),
        Step(
            "Use cover",
            "She comes for you. Once she has hit you, get behind something with {movement}.",
            lambda deeds: deeds.hidden_s >= _HIDDEN_S,
            stance="sentry",
        ),
        Step(
            "Use your ability",
            "Every kind of piece has its own. Press {ability}, and your knight leaps.",
            lambda deeds: deeds.has_used_ability,
            stance="sentry",
        ),
        Step(
            "Lose a duel",
            "Now she fights in earnest. Go out and face her.",
            lambda deeds: deeds.duel == "lost",
            stance="deadly",
        ),
        Step(
            "What it costs",
            "Your knight is gone, their queen still stands, and it is their move. "
            "A king that loses a duel loses the game.",
            None,
        ),
    ),
)
_SUPPORT = Chapter(
    replace(_CHAMPIONS, fen="r1bq1rk1/ppp2ppp/2n2n2/4p3/8/3P1N2/PPP2PPP/RNBQ1RK1 w - - 0 8"),
    {"d1e2": "h7h6"},
    (
        Step(
            "Weigh a capture",
            "{pick} your knight, and point at their pawn without taking it. "
            "A card shows what each would bring.",
            lambda deeds: deeds.has_weighed("f3e5"),
            "f3e5",
            may_move=False,
        ),
        Step(
            "Bring support",
            f"Each piece that bears on the square adds {SUPPORT_PERCENT}% to its side’s health. "
            "Your knight has {first}, and no support. Move your queen to give it some.",
            _played("d1e2"),
            "d1e2",
        ),
        Step(
            "Weigh it again",
            "{pick} your knight, and point at their pawn once more.",
            lambda deeds: deeds.has_weighed("f3e5", after_plies=2),
            "f3e5",
            may_move=False,
        ),
        Step(
            "That is the game",
            "Your knight had {first}, and now has {latest}. Good chess makes duels easier. "
            "Under the Original preset there is no support, and all pieces fight alike.",
            None,
        ),
    ),
)
CHAPTERS = _FIRST_DUEL, _LOST_DUEL, _SUPPORT
STEPS = [step for chapter in CHAPTERS for step in chapter.steps]
