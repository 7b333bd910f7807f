"""Duels and games that run without a real network or clock."""
