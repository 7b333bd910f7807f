"""The lesson: a few minutes of the real game, with a tutor as the opponent."""
