"""The duels of turns on the screen."""
