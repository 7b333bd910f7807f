"""A game and its duels, seen again."""
