"""Duels as a player sees and plays them."""
