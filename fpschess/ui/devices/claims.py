"""Which of two people at one computer holds what. A claim stays with its member through a rematch."""

import math
from collections.abc import Iterable
from typing import Literal

from fpschess.match.options import Color
from fpschess.match.state import MemberId
from fpschess.ui.devices.actions import Device
from fpschess.ui.devices.pad import Pad

Claim = Pad | Literal["left", "right"]

_HALVES: tuple[Claim, Claim] = "left", "right"


class Claims:
    def __init__(self) -> None:
        self.held: dict[MemberId, Claim] = {}
        self.bereft: set[MemberId] = set()
        """Those whose pads have gone, and who have nothing else yet."""
        self.lost_at = -math.inf
        self.is_due = self.has_asked = False
        self._known: set[Pad] = set()

    @property
    def has_pad(self) -> bool:
        return bool(self._pads)

    @property
    def free_halves(self) -> list[Claim]:
        return [each for each in _HALVES if each not in self.held.values()]

    def free_of(self, pads: Iterable[Pad]) -> list[Pad]:
        return [each for each in pads if each not in self.held.values()]

    def device_of(self, member: MemberId, color: Color) -> Device:
        """Beside a pad, either half of the keyboard stands for all of it, with the mouse."""
        claim = self.held.get(member, _HALVES[color == "black"])
        return claim if isinstance(claim, Pad) or not self.has_pad else "keyboard"

    def holder_of(self, pad: Pad | None) -> MemberId | None:
        """Or, for None, of the keyboard. There is none unless each has a device of their own."""
        holders = (
            member for member, each in self.held.items() if each is pad or not (pad or isinstance(each, Pad))
        )
        return next(holders, None) if self.has_pad else None

    def follow(self, pads: Iterable[Pad], now: float) -> None:
        """It is time to ask again when a pad goes, or when one is taken up that a player could do with."""
        for member in [member for member, pad in self._pads.items() if not pad.is_attached]:
            del self.held[member]
            self.bereft.add(member)
            self.is_due, self.lost_at = True, now
        self.bereft -= self.held.keys()
        is_offered = any(pad.is_taken_up and pad not in self._known for pad in self.free_of(pads))
        if is_offered and len(self._pads) < len(_HALVES) and not self.is_due:
            self.held, self.is_due = {**self._pads}, True

    def swap(self, one: MemberId, other: MemberId) -> None:
        self.held = {other if member == one else one: each for member, each in self.held.items()}
        self.bereft.clear()

    def drop_all(self) -> None:
        self.held, self.bereft, self.is_due = {}, set(), True

    def settle(self, pads: Iterable[Pad]) -> None:
        """The players are content. With no claims, they share whatever there is."""
        self.is_due, self.has_asked = False, True
        self._known = {pad for pad in pads if pad.is_taken_up}

    @property
    def _pads(self) -> dict[MemberId, Pad]:
        return {member: each for member, each in self.held.items() if isinstance(each, Pad)}
