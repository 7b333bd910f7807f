"""Reads a position from a FEN, as it stands or as people paste it."""

import re
from urllib.parse import parse_qs, unquote_plus, urlsplit

import chess

from chess_rules.board import DuelBoard, Variant
from chess_rules.chess960 import shows_chess960
from chess_rules.notation.errors import NotationError
from chess_rules.notation.spelling import DASHES
from chess_rules.outcome import outcome_on

MAX_TEXT = 2000

_LAST_MOVE_NUMBER = 999_999_999

# Only what would break the rules' code is refused. A king attacked out of turn, say, follows a lost duel.
_FLAWS = {
    chess.STATUS_MISSING_KING: "each side needs a king",
    chess.STATUS_TOO_MANY_KINGS: "each side has only one king",
    chess.STATUS_PAWNS_ON_BACKRANK: "a pawn stands on the first or last rank",
    chess.STATUS_INVALID_EP_SQUARE: "no pawn has just passed its en passant square",
}
_WRAPPING = "\"'`“”„‘’«»<>\\\ufeff\u200b "
_SEPARATORS = str.maketrans({"_": " ", **dict.fromkeys(DASHES, "-")})
_TAG = re.compile(r"\[ ?(?P<name>\w+)(?P<value>[^\]]*)\]?")
_FORUM_MARKS = re.compile(r"\[/?fen\]", re.IGNORECASE)
_VARIANT = re.compile(
    r"atomic|antichess|crazyhouse|horde|racing ?kings|three-?check|king ?of ?the ?hill",
    re.IGNORECASE,
)
_CHESS960 = re.compile(r"chess ?960|fischer ?r?andom", re.IGNORECASE)
_LABEL = re.compile(r"^(?:position )?fen ?[:=]?", re.IGNORECASE)
_ADDRESS = re.compile(r"https?://|[a-z0-9.-]+\.[a-z]+/", re.IGNORECASE)
_RANKS_IN_PATH = re.compile(r"/(?P<fen>[pnbrqk1-8]+/.*?)/?$", re.IGNORECASE)


def read_fen(fen: str, variant: Variant) -> DuelBoard:
    """Whether or not it can be played. A FEN that shows itself to be Chess960's is read as that."""
    try:
        return Variant(variant.rules, variant.is_chess960 or shows_chess960(fen.strip())).board(fen.strip())
    except ValueError as error:
        cause = str(error).partition(": ")[0]
        raise NotationError(f"That is not a valid FEN: {cause}.") from None


def read_pasted(text: str, variant: Variant) -> DuelBoard:
    fen = fen_in(text)
    return read_fen(fen, Variant(variant.rules, variant.is_chess960 or bool(_CHESS960.search(text))))


def why_unplayable(board: DuelBoard) -> str:
    """A clause, or nothing if a game can begin from it."""
    if flaw := _flaw_of(board):
        return flaw
    if board.fullmove_number > _LAST_MOVE_NUMBER:
        return f"its move number is over {_LAST_MOVE_NUMBER:,}"
    outcome = outcome_on(board)
    return f"the game is already over ({outcome.reason})" if outcome else ""


def parse_fen(fen: str, variant: Variant) -> DuelBoard:
    board = read_fen(fen, variant)
    return _accepted(board, _flaw_of(board))


def parse_start(text: str, variant: Variant) -> DuelBoard:
    """A pasted position from which a live game can begin."""
    board = read_pasted(text, variant)
    return _accepted(board, why_unplayable(board))


def _flaw_of(board: DuelBoard) -> str:
    status = board.status()
    return next((cause for flaw, cause in _FLAWS.items() if status & flaw), "")


def _accepted(board: DuelBoard, objection: str) -> DuelBoard:
    if objection:
        raise NotationError(f"That FEN cannot be played: {objection}.")
    board.castling_rights = board.clean_castling_rights()
    return board


def fen_in(text: str) -> str:
    """Takes off quotes, a label, a PGN tag or a web address. Nothing else is dropped: it may be a field."""
    if len(text) > MAX_TEXT:
        raise NotationError(f"That is not a valid FEN: it is longer than {MAX_TEXT} characters.")
    if variant := _VARIANT.search(text):
        raise NotationError(f"That is a position of {variant[0]}, a variant that FPS Chess does not play.")
    text = " ".join(_FORUM_MARKS.sub("", text).split()).strip(_WRAPPING)
    if text.startswith("["):
        text = _in_tags(text)
    text = _LABEL.sub("", text.strip(_WRAPPING)).strip(_WRAPPING)
    if _ADDRESS.match(text):
        text = _in_address(text)
    return text.replace("%20", " ").translate(_SEPARATORS)


def _in_tags(text: str) -> str:
    fens = {tag["value"] for tag in _TAG.finditer(text) if tag["name"].upper() == "FEN"}
    if len(fens) != 1:
        raise NotationError(f"Those tags hold {'more than one' if fens else 'no'} FEN.")
    if _TAG.sub("", text).strip("* "):
        raise NotationError("That is a FEN tag with more after it, such as moves. Give the tag alone.")
    return fens.pop()


def _in_address(text: str) -> str:
    try:
        address = urlsplit(text)
    except ValueError:
        raise NotationError("That is neither a FEN nor a web address.") from None
    query = parse_qs(address.query)
    if fens := query.get("fen"):
        return fens[0]
    if found := _RANKS_IN_PATH.search(unquote_plus(address.path)):
        return found["fen"]
    raise NotationError("That address holds no position. Copy the FEN from its page.")
