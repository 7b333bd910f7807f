"""Duels as the referee resolved them: their format, and how one is played back."""
