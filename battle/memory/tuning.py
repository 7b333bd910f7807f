"""Every number that shapes Memory."""

SQUARES = "d5", "e4", "d3", "c4"
"""A cross, clockwise from its top, so that four keys can play it."""
FIRST_LENGTH, MOST_LENGTH = 4, 20
MOST_LIVES = 4

LEAD_IN_MS, STEP_MS = 400, 480
ANSWER_MS, ANSWER_STEP_MS = 3000, 800
REST_MS, REST_AFTER_SLIP_MS = 600, 1800

SPANS = {1: 5.7, 2: 7.2, 3: 9.0, 4: 11.2, 5: 13.8}
"""By level, the length at which a bot slips in half of its rounds."""
SPAN_BLUR = 0.13
"""As a share of the span."""
PRESS_MS = 360
