"""What only a spectator sees of an arena duel: a camera that runs itself, and a bar for each colour."""
