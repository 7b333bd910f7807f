"""Every number that shapes Mate race."""

LIMIT_MS = 60_000
"""If nobody has found it by then, the defender holds."""
WRONG_TRY_MS = 3000
MOST_HEAD_START_MS = 10_000
MOST_TRIES = 400

FINDING_MS = {1: 54_000, 2: 35_000, 3: 22_000, 4: 13_500, 5: 8000}
"""By level, a bot's median."""
FINDING_SPREAD = 0.5
GUESSES = {1: 0.7, 2: 0.5, 3: 0.35, 4: 0.2, 5: 0.1}
"""By level, how often it first tries a wrong move."""
