"""Memory as a kind of duel: four squares light up in a growing sequence, and both sides repeat it."""
