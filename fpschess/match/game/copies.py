"""How one program's copy of a game mends another's.

The referee seals each state that it announces, with a key that only the host has. So a host whose disk
failed can take its own word back from the guest, and a guest cannot make a better game up.
"""

import hmac
import re

import msgspec
from msgspec.structs import replace

from chess_rules.clocks import Clocks
from fpschess.match.game import moves
from fpschess.match.game.scoresheet import Scoresheet
from fpschess.match.messages import Copy, Progress
from fpschess.match.state import Game
from fpschess.match.text import MAX_CHAT, clean

_SEAL = re.compile(r"([0-9]{1,9})\.([0-9]{1,9})\.[0-9a-f]+")


def seal_of(game: Game, key: str) -> str:
    """What each clock had left, and a proof of that with the moves and the outcome."""
    times = game.clocks[:2] if game.clocks else (0, 0)
    facts = msgspec.json.encode((game.id, game.takebacks, game.plies, game.outcome, times))
    return f"{times[0]}.{times[1]}.{hmac.digest(key.encode(), facts, 'sha256')[:12].hex()}"


def copy_of(game: Game, seal: str) -> Copy:
    return Copy(game.id, game.takebacks, game.plies, game.outcome, seal)


def mended(game: Game, copy: Copy, key: str | None) -> Game | None:
    """That game, as far on as the copy. None if the copy is false or, for a host, if it is no further on or
    does not bear the seal of `key`. A guest has no key, and trusts the host."""
    times = _SEAL.fullmatch(copy.seal)
    if copy.id != game.id or times is None or key == "" or (key and copy.progress <= Progress.of(game)):
        return None
    if game.outcome and not (key and copy.outcome):
        return None
    if game.outcome:  # the host ended it a second time, not knowing of the first
        game = replace(moves.with_points(game, game.outcome, -1), outcome=None)
    clocks = game.clocks and Clocks(int(times[1]), int(times[2]))
    game = replace(game, plies=copy.plies, takebacks=copy.takebacks, clocks=clocks, duel=None)
    if key and not hmac.compare_digest(seal_of(replace(game, outcome=copy.outcome), key), copy.seal):
        return None
    try:
        Scoresheet(game.options.variant, game.options.fen).follow(game.plies)
    except ValueError:
        return None
    if outcome := copy.outcome:
        return moves.ended(game, outcome._replace(reason=clean(outcome.reason, MAX_CHAT)), 0.0)
    return game
