"""Pong as a kind of duel. Lengths are squares of the board, and the attacker stands at +z."""
