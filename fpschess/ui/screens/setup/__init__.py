"""Choosing what will be played: the options, a position, and the games that need no network."""
