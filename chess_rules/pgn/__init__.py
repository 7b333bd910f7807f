"""PGN, in and out. A game is read as it was played or is refused: nothing like a move is passed over."""
