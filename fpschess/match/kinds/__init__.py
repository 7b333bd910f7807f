"""Each kind of duel as a game of chess knows it: its name and words, its set-up, and its odds."""
