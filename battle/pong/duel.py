"""Pong as a kind of duel. A paddle has no acts: the ball meets it on the very tick that its player saw."""

from collections.abc import Sequence

from msgspec.structs import replace

from battle.duel import SIDES, TICKS_PER_S, Act, Command, Shot, Standing
from battle.layout import quantised
from battle.pong import tuning
from battle.pong.ball import end_of, rolled, served
from battle.pong.bot import PongBot
from battle.pong.state import COURT_LAYOUT, PADDLE_LAYOUT, STEPS_PER_SQUARE, Court, Paddle, PongSetup
from battle.pong.steering import heading_for, wanted_x

_NEAR = 0.6  # this close to a paddle, the ball is wholly on that paddle's time


class BallSight:
    def nearness(self, side: int, world: Court) -> float:
        return max(0.0, min(1.0, 0.5 + end_of(side) * world.z / (tuning.PADDLE_Z - _NEAR) / 2))

    def shown(self, confirmed: Court, earlier: Court, later: Court, fraction: float) -> Court:
        fraction = 0.0 if later.wait_ticks else fraction
        return replace(
            earlier,
            x=earlier.x + (later.x - earlier.x) * fraction,
            z=earlier.z + (later.z - earlier.z) * fraction,
            attacker_points=confirmed.attacker_points,
            defender_points=confirmed.defender_points,
        )


class PongDuel:
    fighter_layout = PADDLE_LAYOUT
    world_layout = COURT_LAYOUT
    foresight = BallSight()

    def __init__(self, setup: PongSetup) -> None:
        self.setup = setup

    def opening(self) -> Standing[Paddle, Court]:
        return Standing(served(self.setup, 0, 0), (Paddle(), Paddle()))

    def rest(self, fighter: Paddle) -> Command:
        return heading_for(fighter.x)

    def hold(self, fighter: Paddle, command: Command) -> Paddle:
        return fighter

    def move(self, side: int, fighter: Paddle, command: Command) -> Paddle:
        stride, edge = tuning.PADDLE_SPEED / TICKS_PER_S, self.edge(side)
        x = fighter.x + max(-stride, min(stride, wanted_x(command) - fighter.x))
        return Paddle(quantised(max(-edge, min(edge, x)), STEPS_PER_SQUARE))

    def edge(self, side: int) -> float:
        """How far from the middle that paddle can go."""
        return tuning.HALF_FIELD - self.setup.widths[side] / 2

    def has_acted(self, before: Paddle, after: Paddle) -> bool:
        return False

    def blend(self, earlier: Paddle, later: Paddle, fraction: float) -> Paddle:
        return Paddle(earlier.x + (later.x - earlier.x) * fraction)

    def resolve(
        self, world: Court, fighters: tuple[Paddle, Paddle], acts: Sequence[Act[Paddle]]
    ) -> tuple[Court, list[Shot]]:
        return rolled(self.setup, world, fighters), []

    def winner(self, world: Court) -> int | None:
        return next((side for side in SIDES if world.points(side) >= tuning.POINTS_TO_WIN), None)

    def reserve(self, world: Court, side: int) -> float:
        return max(0.0, 1 - world.points(1 - side) / tuning.POINTS_TO_WIN)

    def bot(self, side: int, level: int, seed: int) -> PongBot:
        return PongBot(side, self.setup.widths[side], tuning.SKILLS[level], seed)
