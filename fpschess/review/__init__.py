"""Judges a game afterwards, and tells what its moves did from what its duels did. It has no window."""
