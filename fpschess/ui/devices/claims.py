"""Which of two people at one computer holds what. A claim stays with its member through a rematch."""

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
        """Those whose pads have gone."""
        self.is_due = self.has_asked = False
        self._known: set[Pad] = set()

    @property
    def has_pad(self) -> bool:
        return any(isinstance(each, Pad) for each in self.held.values())

    @property
    def free_halves(self) -> list[Claim]:
        return [each for each in _HALVES if each not in self.held.values()]

    def device_of(self, member: MemberId, color: Color) -> Device:
        """Beside a pad, either half of the keyboard stands for all of it, with the mouse."""
        claim = self.held.get(member, _HALVES[color == "black"])
        return claim if isinstance(claim, Pad) or not self.has_pad else "keyboard"

    def follow(self, pads: Iterable[Pad]) -> None:
        """It is time to ask again when a pad goes, or when one is taken up that a player could do with."""
        gone = {
            member for member, each in self.held.items() if isinstance(each, Pad) and not each.is_attached
        }
        kept = {
            member: each for member, each in self.held.items() if isinstance(each, Pad) and member not in gone
        }
        is_offered = len(kept) < 2 and any(pad.is_taken_up and pad not in self._known for pad in pads)
        if is_offered and not self.is_due:
            self.held = dict(kept)
        self.held = {member: each for member, each in self.held.items() if member not in gone}
        self.bereft = (self.bereft | gone) - self.held.keys()
        self.is_due |= bool(gone) or is_offered

    def settle(self, pads: Iterable[Pad]) -> None:
        """The players are content. With no claims, they share whatever there is."""
        self.is_due, self.has_asked, self.bereft = False, True, set()
        self._known = {pad for pad in pads if pad.is_taken_up}
