"""One game, from its first move to its ending. It knows colours, and never who hosts."""
