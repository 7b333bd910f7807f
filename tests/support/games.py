"""Matches made by hand, for the store."""

from msgspec.structs import replace

from chess_rules.outcome import Outcome
from fpschess.match.options import Options
from fpschess.match.state import MatchState, Player, Ply, Tally
from fpschess.store.games import Claim, StoredGame

HOST, GUEST = Claim("host", "s3cret", "", 8080), Claim("guest", "s3cret", "127.0.0.1", 8080)
WHITE_WINS = Outcome("1-0", "resignation")


def plies(text):
    """UCI moves; `+` after one marks a won duel and `-` a lost one."""
    tallies = {"+": ("won", (Tally(8, 5), Tally(6, 2))), "-": ("lost", (Tally(4, 1), Tally(10, 5)))}
    return tuple(Ply(word.rstrip("+-"), *tallies.get(word[-1], ())) for word in text.split())


def match(moves="", game="aa11", outcome=None, names=("Host", "Guest"), host_color="white", **options):
    host, guest = (Player(name, avatar, is_ready=True) for avatar, name in enumerate(names))
    state = MatchState(
        "TABLE7", Options(**options), game, "suspended", host, guest, host_color, plies=plies(moves)
    )
    return replace(state, phase="over", outcome=outcome) if outcome else state


def stored(state, claim=HOST, is_both_sides=False):
    return StoredGame(state, claim, 1_800_000_000, is_both_sides)
