"""Plays a duel from its commands, and sums up every byte that it makes.

The recorder runs this file on the release's `battle` and `netcode`, and the test on today's.
"""

import hashlib

from battle.duel import ANGLE_STEPS_PER_RAD, SIDES, TICKS_PER_S, Act, Command
from netcode.packets import Snapshot, pack_snapshot

COUNTDOWN_TICKS = 10
_FRACTIONS = (0.0, 0.4, 1.0, 1.7)  # over 1, a screen has run ahead of its last update
_LAG_TICKS = 3


def steps_of(command):
    buttons, yaw, pitch = command
    return buttons, round(yaw * ANGLE_STEPS_PER_RAD), round(pitch * ANGLE_STEPS_PER_RAD)


def command_of(buttons, yaw_steps, pitch_steps):
    return Command.of(buttons, yaw_steps / ANGLE_STEPS_PER_RAD, pitch_steps / ANGLE_STEPS_PER_RAD)


class Playback:
    def __init__(self, duel):
        self.duel = duel
        self.world, fighters = duel.opening()
        self.track = [fighters]
        self._shots, self._seconds = [], []
        self._digest = hashlib.sha256()

    @property
    def winner(self):
        return self.duel.winner(self.world)

    def step(self, commands):
        """A command of None is one that never came."""
        duel, before, tick = self.duel, self.track[-1], len(self.track)
        commands = [command or duel.rest(fighter) for command, fighter in zip(commands, before, strict=True)]
        if tick <= COUNTDOWN_TICKS:
            after = tuple(duel.hold(before[side], commands[side]) for side in SIDES)
        else:
            after = tuple(duel.move(side, before[side], commands[side]) for side in SIDES)
            acts = [
                Act(side, commands[side], before[side], self._as_drawn(1 - side), after[side])
                for side in SIDES
                if duel.has_acted(before[side], after[side])
            ]
            self.world, shots = duel.resolve(self.world, after, acts)
            self._shots += [[tick, shot.side, shot.health_left] for shot in shots]
        self.track.append(after)
        self._note(tick)

    def summary(self):
        return {"seconds": self._seconds, "shots": self._shots, "winner": self.winner}

    def _as_drawn(self, side):
        earlier, later = self.track[-1 - _LAG_TICKS][side], self.track[-1][side]
        return self.duel.blend(earlier, later, _FRACTIONS[len(self.track) % len(_FRACTIONS)])

    def _note(self, tick):
        """Each second keeps one snapshot whole, to show what differs, and a digest of all before it."""
        packet = pack_snapshot(self.duel, Snapshot(7, tick, tick - 1, *self.track[-1], self.world))
        self._digest.update(packet)
        if tick % TICKS_PER_S == 0 or self.winner is not None:
            self._seconds.append({"snapshot": packet.hex(), "digest": self._digest.hexdigest()[:16]})
