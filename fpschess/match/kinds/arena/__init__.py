"""The arena as a kind of duel."""
