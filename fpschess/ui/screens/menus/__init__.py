"""The first screen, and those that set up a game on this computer."""
