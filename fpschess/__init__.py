"""The game: the match, its players, the window, the command line and the wiring between them."""

__version__ = "0.2.0"
