"""From a capture to a duel, and from a duel to a move."""
