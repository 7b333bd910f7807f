"""Chat, in one log with the game's own notices."""
