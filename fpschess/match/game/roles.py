"""What each of a team may ask of its game, and what a party leaves to its host."""

from fpschess.match import messages as m
from fpschess.match.refusals import RefusedError
from fpschess.match.state import Game, MemberId


def check(game: Game, member: MemberId, request: m.GameRequest, is_in_party: bool) -> None:
    """Raises RefusedError. Either partner may see to a pause or an absence."""
    is_rematch = isinstance(request, m.Propose) and request.kind == "rematch"
    if is_in_party and (is_rematch or isinstance(request, m.Abort)):
        raise RefusedError("phase", "A party has no rematches or aborted games. Its host can set a result.")
    if isinstance(request, m.Brace | m.Act | m.Choose):
        if member not in game.fighters:
            raise RefusedError("turn", "Your partner fights the duels.")
    elif member not in (game.white.mover, game.black.mover) and not _is_for_either(game, request):
        raise RefusedError("turn", "Your partner makes the moves.")


def _is_for_either(game: Game, request: m.GameRequest) -> bool:
    offer = (
        game.offer if isinstance(request, m.Reply) else request if isinstance(request, m.Propose) else None
    )
    return isinstance(request, m.Continue | m.Decide) or (offer is not None and offer.kind == "pause")
