"""A position as lines of text."""

import chess


def diagram(board: chess.BaseBoard, is_white_side: bool = True) -> tuple[str, ...]:
    """White's pieces are the capitals."""
    ranks = [f"{8 - index}  {rank}" for index, rank in enumerate(str(board).splitlines())]
    files = "   a b c d e f g h"
    if is_white_side:
        return (*ranks, files)
    return tuple(line[:3] + line[3:][::-1] for line in (*reversed(ranks), files))
