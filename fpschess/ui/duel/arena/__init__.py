"""An arena duel as a player sees and plays it."""
