"""The match before its first move: who sits, what is played, and the start."""

from collections.abc import Container

from msgspec.structs import replace

from chess_rules.clocks import Clocks
from chess_rules.notation import parse_start
from fpschess.match.options import Color, Options
from fpschess.match.state import MatchState, Player, RefusedError, Role, other_role
from fpschess.match.text import MAX_NAME, clean_name


def with_player(state: MatchState, role: Role, player: Player | None) -> MatchState:
    return replace(state, host=player) if role == "host" else replace(state, guest=player)


def introduce(state: MatchState, role: Role, name: str, avatar: int) -> MatchState:
    """Two players of one name could not be told apart in a result, so the second gets a number."""
    if state.phase != "lobby":
        raise RefusedError("The game has already started.")
    name, other = clean_name(name), state.player(other_role(role))
    if other and other.name == name:
        name = f"{name[: MAX_NAME - 2]} 2"
    return with_player(state, role, replace(state.player(role) or Player(""), name=name, avatar=avatar))


def checked(options: Options, arenas: Container[str]) -> Options:
    """Raises RefusedError for options that cannot be played."""
    if options.arena not in arenas:
        raise RefusedError(f"There is no arena called {options.arena}.")
    try:
        if options.clock:
            options.clock.check()
        return replace(options, fen=parse_start(options.fen, options.rules).fen())
    except ValueError as error:
        raise RefusedError(str(error)) from None


def configure(state: MatchState, role: Role, options: Options, arenas: Container[str]) -> MatchState:
    require_host_in_lobby(state, role, "change the settings")
    options = checked(options, arenas)
    if options == state.options:
        return state
    return replace(state, options=options, guest=state.guest and replace(state.guest, is_ready=False))


def ready(state: MatchState, role: Role, agreed: Options | None) -> MatchState:
    player = state.player(role)
    if state.phase != "lobby" or player is None:
        return state
    return with_player(state, role, replace(player, is_ready=agreed == state.options))


def start(state: MatchState, role: Role, match_id: str, drawn: Color) -> MatchState:
    """`drawn` is the host's colour if the options leave it to chance."""
    require_host_in_lobby(state, role, "start the game")
    if state.guest is None or not state.guest.is_ready:
        raise RefusedError("The other player is not ready yet.")
    return begin(state, match_id, drawn if state.options.color == "random" else state.options.color)


def begin(state: MatchState, match_id: str, host_color: Color) -> MatchState:
    clock = state.options.clock
    clocks = Clocks.full(clock) if clock else None
    return replace(
        state,
        id=match_id,
        phase="playing",
        host_color=host_color,
        plies=(),
        clocks=clocks,
        offer=None,
        outcome=None,
    )


def require_host_in_lobby(state: MatchState, role: Role, action: str) -> None:
    if role != "host":
        raise RefusedError(f"Only the host can {action}.")
    if state.phase != "lobby":
        raise RefusedError("The game has already started.")
