"""A request that changes nothing. The sentence is for the player, and the code for programs and screens."""

from typing import Literal

RefusalCode = Literal[
    "absent",
    "busy",
    "feature",
    "full",
    "host",
    "illegal",
    "lost",
    "options",
    "paused",
    "phase",
    "stale",
    "turn",
    "unknown",
    "unready",
    "watching",
]


class RefusedError(Exception):
    def __init__(self, code: RefusalCode, reason: str) -> None:
        super().__init__(reason)
        self.code: RefusalCode = code


def only_watching() -> RefusedError:
    return RefusedError("watching", "You are only watching.")


def no_turn_duel() -> RefusedError:
    return RefusedError("turn", "No duel of turns is on just now.")


def not_started() -> RefusedError:
    return RefusedError("phase", "The game has not started yet.")
