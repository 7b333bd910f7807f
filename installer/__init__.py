"""Builds the packages: the game with its own Python, for players who have none."""
