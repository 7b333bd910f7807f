"""Tells a game in plain lines."""

from collections.abc import Callable, Iterable

import chess

from chess_rules.board import KingsBoard
from chess_rules.notation.diagram import diagram
from chess_rules.outcome import Outcome
from fpschess.match import events as e
from fpschess.match.kinds.registry import KINDS
from fpschess.match.options import Color
from fpschess.match.seat.typed_lines import HELP
from fpschess.match.verdicts import points_text, verdict

_KINGS = KingsBoard.FEN.split()[0]  # a game of duels only has no board or move worth telling


def _talk(event: e.Event) -> str | None:
    """Only chat begins with a `>`, and it is one line."""
    match event:
        case e.Rejected(reason):
            return f"Refused: {reason}"
        case e.Chat(name, text, is_spectator, is_whisper):
            return f"> {'(watching) ' * is_spectator}{'(team) ' * is_whisper}{name}: {text}"
        case e.Spectators(count, names):
            return f"{count} watching{': ' * bool(names)}{', '.join(names)}."
    return None


def table_of(rows: Iterable[e.Row]) -> list[str]:
    return [f"  {points_text(each.points):>4} of {each.games:<3} {each.name}" for each in rows]


def _party(event: e.Event) -> str | None:
    match event:
        case e.Paired(number, board, white, black, is_decider):
            return f"Round {number}, board {board}: {white} - {black}" + ", a duel of the kings" * is_decider
        case e.Standings(rows, is_final):
            return "\n".join(["Final standings:" if is_final else "Standings:", *table_of(rows)])
    return None


class Narrator:
    def __init__(self, say: Callable[[str], None], takes_moves: bool) -> None:
        self._say, self._takes_moves = say, takes_moves
        self._color: Color | None = None
        self._has_chess = True

    def hear(self, event: e.Event) -> None:
        if isinstance(event, e.Started):
            self._color, self._has_chess = event.color, not event.fen.startswith(_KINGS)
        if (
            text := self._play(event)
            or self._proceedings(event)
            or self._duel(event)
            or _party(event)
            or _talk(event)
        ):
            self._say(text)
        if isinstance(event, e.Started | e.Move | e.Takeback) and self._has_chess:
            lines = diagram(chess.Board(event.fen), self._color != "black")
            self._say("".join(f"  {line}\n" for line in lines))

    def _play(self, event: e.Event) -> str | None:
        match event:
            case e.Started(game, None):
                return f"Watching game {game}."
            case e.Started(game, color):
                return f"Game {game} has started. This seat plays {str(color).title()}." + (
                    f"\n{HELP}" * self._takes_moves
                )
            case e.Move(san=san, duel=duel, fen=fen) if self._has_chess:
                mover = "Black" if " w " in fen else "White"
                return (
                    f"{mover} tried {san}, and lost the piece." if duel == "lost" else f"{mover} plays {san}."
                )
            case e.Takeback():
                return "The move is taken back."
            case e.Over(result, reason):
                return f"{result}  {verdict(Outcome(result, reason))}"
        return None

    def _duel(self, event: e.Event) -> str | None:
        match event:
            case e.DuelStarted(attacker, square, name):
                kind = next(each for each in KINDS.values() if each.name == name)
                lesson = (
                    f" {kind.words.title}. {kind.words.rule}"
                    + f"\nType /play and {kind.words.actions}." * self._takes_moves
                )
                where = f" on {square}" * self._has_chess
                return f"{attacker.title()} attacks{where}: a duel!" + lesson * (not kind.is_timed)
            case e.Hit(target, health):
                return f"  {target.title()} is hit, and has {health} left."
            case e.DuelAction(by, action, effect, is_forced):
                return f"  {by.title()}{' runs out of time, and' * is_forced} plays {action}: {effect}."
            case e.DuelCue(to, cue, value, seconds, picture) if self._takes_moves:
                whom = f"{to.title()}: " if to and to != self._color else ""
                asked = f"{whom}{cue}" + f" ({seconds:g} s)" * bool(seconds) + f": {value}" * bool(value)
                return "\n".join(f"  {line}" for line in (*picture, asked))
            case e.DuelEnded(winner):
                return f"{winner.title()} wins the duel."
        return None

    def _proceedings(self, event: e.Event) -> str | None:
        match event:
            case e.Invite(text) | e.InviteReply(text):
                then = ", and paste their reply here" if isinstance(event, e.Invite) else ""
                return f"Send this to the other player{then}:\n\n{text}\n"
            case e.Connected(route, peer):
                return f"Connected to {peer} ({route})."
            case e.Offered(kind, by):
                is_asked = self._color not in (None, by)
                return f"{by.title()} proposes a {kind}." + (
                    " Answer with /accept or /decline." if is_asked else ""
                )
            case e.Declined(kind, by):
                return f"{by.title()} declines the {kind}."
            case e.Paused(reason="agreed"):
                return "Paused. Type /continue to go on."
            case e.Paused(grace_s):
                return "Paused: the other player is away." + (f" Waiting for {grace_s} s." if grace_s else "")
            case e.Resumed():
                return "The game goes on."
            case e.Suspended(game):
                return f"Game {game} is kept, unfinished."
        return None
