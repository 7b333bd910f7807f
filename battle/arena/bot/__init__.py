"""A fighter played by the computer, with a player's view and a player's commands."""
