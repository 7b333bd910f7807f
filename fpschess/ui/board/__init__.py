"""The board as a player handles it: camera, clicks, motion and the panel beside it."""
