"""Stored games, the player's record, and the viewer."""
