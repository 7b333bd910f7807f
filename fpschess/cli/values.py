"""Reads the values of flags. Each raises ArgumentTypeError with what a person needs to mend the call."""

import ipaddress
import re
from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import Literal

from chess_rules.chess960 import POSITIONS
from chess_rules.clocks import TimeControl
from fpschess.match.kinds.registry import KINDS, KindName
from fpschess.match.options import MAX_HANDICAP, MIN_HANDICAP
from signaling.addresses import Address, AddressError, parse_target
from signaling.codes import Code


def port(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,5}", text) or int(text) > 65535:
        raise ArgumentTypeError("a port is a number up to 65535, or 0 for any free one")
    return int(text)


def bind_address(text: str) -> str | None:
    """None for the address that means all of them."""
    try:
        address = ipaddress.ip_address("127.0.0.1" if text.lower() == "localhost" else text.strip("[] "))
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not an IP address, such as 127.0.0.1") from None
    return None if address.is_unspecified else str(address)


def target(text: str) -> Address | Code:
    try:
        return parse_target(text)
    except AddressError as error:
        raise ArgumentTypeError(str(error)) from None


def clock(text: str) -> TimeControl | None:
    try:
        return TimeControl.parse(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def chess960(text: str) -> int | Literal["random"]:
    if text.strip().lower() == "random":
        return "random"
    if not re.fullmatch(r"[0-9]{1,3}", text.strip()) or int(text) >= POSITIONS:
        raise ArgumentTypeError(f"a Chess960 position is a number from 0 to {POSITIONS - 1}, or random")
    return int(text)


def kinds(text: str) -> tuple[KindName, ...]:
    words = text.lower().replace(",", " ").split()
    if not words or not set(words) <= set(KINDS):
        raise ArgumentTypeError(
            f"these are kinds of duel with commas between them, out of {', '.join(KINDS)}"
        )
    return tuple(name for name in KINDS if name in words)


def count(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,4}", text.strip()) or not least <= int(text) <= most:
            raise ArgumentTypeError(f"this is a number from {least} to {most}")
        return int(text)

    return read


def ply(text: str) -> int | Literal["highlights"]:
    if text.strip().lower() == "highlights":
        return "highlights"
    if not re.fullmatch(r"[0-9]{1,6}", text.strip()) or not int(text):
        raise ArgumentTypeError("a ply is a move's number, counting both sides' from 1, or else highlights")
    return int(text)


def handicap(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,3})%?:([0-9]{1,3})%?", text.replace(" ", ""))
    if not found or not all(MIN_HANDICAP <= int(each) <= MAX_HANDICAP for each in found.groups()):
        raise ArgumentTypeError(
            f"a handicap is WHITE:BLACK in percent of health, "
            f"each from {MIN_HANDICAP} to {MAX_HANDICAP}, as in 150:100"
        )
    return int(found[1]), int(found[2])
