"""One class for each screen. A screen draws itself, and reacts, once a frame."""
