"""Recorded duels on the screen."""
