"""A player's thumbs on a virtual pad, in the real window."""

import chess

from benchmarks.harness.virtual_pad import VirtualPad
from fpschess.ui.devices.repeating import STEPS
from fpschess.ui.focus import neighbour

D_PAD = dict(zip(STEPS, ("D-pad Up", "D-pad Right", "D-pad Down", "D-pad Left"), strict=True))
PLAYSTATION = 0x054C, 0x0CE6


class Thumbs(VirtualPad):
    def __init__(self, window, *arguments):
        super().__init__(*arguments)
        self.window, self.step = window, window.step
        """A test with a simulated clock gives its own `step`."""
        window.step(2)

    def press(self, *buttons):
        for button in buttons:
            for is_down in (True, False):
                self.hold(button, is_down)
                self.step()

    def go_to(self, name):
        """By the D-pad alone. A control that holds a value keeps left and right for itself."""
        ui = self.window.app.ui
        self.window.until(lambda: name in ui.rects, f"a control called {name!r}")
        self.step()
        if ui.focus is None:
            self.press("D-pad Down")
        while ui.focus != name:
            before, routes = ui.focus, routes_from(self.window, ui.focus)
            assert name in routes, f"no way from {ui.focus!r} to {name!r}"
            self.press(D_PAD[routes[name][0]])
            assert ui.focus == neighbour(ui.rects, before, routes[name][0])

    def choose(self, name):
        self.go_to(name)
        self.press("A")

    def type(self, text):
        """On the keyboard on the screen, which is open."""
        keyboard = self.window.app.screen_keyboard
        for char in text:
            if not any(char in row for row in keyboard._rows):
                self.press("LT")
            row = next(number for number, keys in enumerate(keyboard._rows) if char in keys)
            self.press(*["D-pad Down"] * ((row - keyboard._row) % len(keyboard._rows)))
            across = keyboard._rows[row].index(char) - keyboard._column
            self.press(*["D-pad Right"] * across, *["D-pad Left"] * -across, "A")

    def point_at(self, board, name):
        """With the board's cursor, from one's own side."""
        color, goal = board.hand.color, chess.parse_square(name)
        files, ranks = (
            (part(goal) - part(board.cursors[color])) * (1 if color else -1)
            for part in (chess.square_file, chess.square_rank)
        )
        self.press(*["D-pad Right"] * files, *["D-pad Left"] * -files)
        self.press(*["D-pad Up"] * ranks, *["D-pad Down"] * -ranks)
        assert board.cursors[color] == goal

    def move(self, board, start, end):
        for name in (start, end):
            self.point_at(board, name)
            self.press("A")


def routes_from(window, start):
    """The fewest steps to each control that a pad can reach."""
    ui, values, routes, waiting = window.app.ui, window.values, {start: []}, [start]
    for name in waiting:
        for step in (each for each in STEPS if not (each[0] and name in values)):
            if (found := neighbour(ui.rects, name, step)) not in routes:
                routes[found] = [*routes[name], step]
                waiting.append(found)
    return routes
