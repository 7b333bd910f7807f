"""The first-person duel. Lengths are in metres, y is up, and the floor is at y = 0."""
