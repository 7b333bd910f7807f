"""Whether hosting is an advantage, in duels or on the clock. Controls show that each measure can fail."""

import math
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from typing import Any

from msgspec.structs import replace

from battle.quick_draw.state import DrawSetup
from benchmarks.figures import Figure
from benchmarks.simulated.clock_losses import MOVES, clock_losses
from fpschess.match.game.scoresheet import duel_winners
from fpschess.match.kinds.registry import KINDS, USUAL, KindName
from fpschess.match.messages import Act
from fpschess.match.protocol.wire import REQUESTS, framed
from netcode.authority import Authority
from netcode.link import Channel, Frame
from netcode.packets import Sight
from simulator.duels import PAWNS, champions, far_player_wins, fought, staged
from simulator.network import Conditions
from simulator.simulation import Simulation

WORST = Conditions(0.15, jitter_s=0.03, loss=0.1)
LINKS = [*(Conditions(trip_s, loss=loss) for trip_s in (0.0, 0.05, 0.15) for loss in (0.0, 0.1)), WORST]
RUNS = [
    *(("classic", link, False, 1.0) for link in LINKS),
    *(("champions", link, False, 0.5) for link in (Conditions(0.05), WORST)),
    *(("classic", Conditions(trip_s), True, 0.2) for trip_s in (0.05, 0.15)),
    ("champions", Conditions(0.15), True, 0.2),
]
"""In the arena: the loadout, the link, whether it is a control, and its share of the duels asked for."""
NEAR, FAR = Conditions(0.005), Conditions(0.15)
CLOCK_LINKS = Conditions(0.15), Conditions(0.15, loss=0.1)
CLOCK_GAMES = 20
CLOCK_GAP_S = 1.0


class Naive(Authority[Any, Any]):
    """No rewind and no firing order: a shot is judged as it arrives, against where the target is then."""

    _now_tick = 0.0

    def receive(self, side: int, data: bytes, now: float, round_trip_s: float) -> Any:
        self._now_tick = self.schedule.tick_at(now)
        return super().receive(side, data, now, round_trip_s)

    def turn_of(self, tick: int, sent_tick: float) -> int:
        return max(tick, int(self._now_tick))

    def target_of(self, side: int, tick: int, sight: Sight | None) -> Any:
        return super().target_of(side, tick, None)


def host_wins(loadout: str, conditions: Conditions, is_control: bool, seed: int) -> bool:
    authority = Naive if is_control else Authority
    simulation = (
        champions(conditions, seed, authority)
        if loadout == "champions"
        else staged(conditions, seed, PAWNS, authority)
    )
    return _has_host_won(fought(simulation, seed))


def host_wins_in(kind: KindName, is_control: bool, seed: int) -> bool:
    """In the control no act says when its screen showed the cue, so each is timed by its arrival."""
    simulation = staged(WORST, seed, replace(PAWNS, duel=kind))
    if is_control:
        simulation.guest.tamper = simulation.host.tamper = _untimed
    return _has_host_won(fought(simulation, seed))


def _untimed(frame: Frame) -> list[Frame]:
    request = REQUESTS.read(frame.data) if frame.channel is Channel.STATE else None
    return [framed(replace(request, after_ms=None)) if isinstance(request, Act) else frame]


def _has_host_won(simulation: Simulation) -> bool:
    return duel_winners(simulation.game) == [simulation.host.view.color]


def measure(call: Namespace) -> Iterator[Figure]:
    with ProcessPoolExecutor(call.jobs) as pool:
        for kind in call.kinds:
            yield from (
                _arena_figures(pool, call.duels) if kind == USUAL else _kind_figures(pool, kind, call.duels)
            )


def _arena_figures(pool: Executor, duels: int) -> Iterator[Figure]:
    """And those of the clocks."""
    for link in CLOCK_LINKS:
        yield from _clock_figures(pool, link)
    yield from remote_figures(pool, duels)
    for index, (loadout, link, is_control, share) in enumerate(RUNS):
        seeds = range(index * 1_000_000, index * 1_000_000 + max(4, round(duels * share)))
        wins = pool.map(partial(host_wins, loadout, link, is_control), seeds, chunksize=8)
        yield _host_figure(loadout, link, is_control, list(wins))


def _kind_figures(pool: Executor, kind: KindName, duels: int) -> Iterator[Figure]:
    """Only where milliseconds decide can a control fail."""
    is_close_run = KINDS[kind].setup_type is DrawSetup
    for is_control, count in [(False, duels), *[(True, max(4, duels // 5))] * is_close_run]:
        wins = pool.map(partial(host_wins_in, kind, is_control), range(count), chunksize=8)
        yield _host_figure(kind, WORST, is_control, list(wins))


def _host_figure(game: str, link: Conditions, is_control: bool, wins: list[bool]) -> Figure:
    name, share, tolerance = (
        f"{game}, {len(wins)} duels, {_named(link)}",
        100 * sum(wins) / len(wins),
        _tolerance(len(wins)),
    )
    if is_control:
        return Figure(f"Control: {name}", share, "%", at_least=60)
    return Figure(f"Host's wins: {name}", share, "%", 50 - tolerance, 50 + tolerance)


def remote_figures(pool: Executor, duels: int) -> Iterator[Figure]:
    """Neither player is at the host's computer."""
    for authority, count in ((Authority, duels), (Naive, max(4, duels // 5))):
        play = partial(far_player_wins, NEAR, FAR, authority_type=authority)
        share = 100 - 100 * sum(pool.map(play, range(count), chunksize=8)) / count
        name = f"{count} duels, two remote players, 5 ms against 150 ms"
        if authority is Naive:
            yield Figure(f"Control: {name}", share, "%", at_least=60)
        else:
            yield Figure(f"Nearer's wins: {name}", share, "%", 50 - _tolerance(count), 50 + _tolerance(count))


def _tolerance(duels: int) -> float:
    return 3 * math.sqrt(2000 / duels)


def _clock_figures(pool: Executor, link: Conditions) -> Iterator[Figure]:
    """The worst game of those with the credit, and the best of those without."""
    credited, control = (
        sorted(pool.map(partial(clock_losses, link, credits_lag), range(CLOCK_GAMES)))
        for credits_lag in (True, False)
    )
    worst, name = credited[-1], f"{MOVES} moves at 1+0, {_named(link)}"
    yield Figure(f"Clocks' gap: {name}", worst.gap_s, "s", at_most=CLOCK_GAP_S)
    yield Figure("Time that the host lost in that game", worst.host_s, "s")
    yield Figure("Time that the guest lost in that game", worst.guest_s, "s")
    yield Figure(f"Control: {name}", control[0].gap_s, "s", at_least=CLOCK_GAP_S)


def _named(link: Conditions) -> str:
    jitter = f", {link.jitter_s * 1000:.0f} ms jitter" if link.jitter_s else ""
    return f"{link.round_trip_s * 1000:.0f} ms round trip, {link.loss:.0%} loss{jitter}"
