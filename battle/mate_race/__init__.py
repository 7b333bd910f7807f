"""Mate race as a kind of duel. To it a position is a riddle with one answer: the chess is handed in."""
