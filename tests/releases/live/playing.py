"""One version's programs, and what the tests do with two of them."""

import json
import subprocess

from tests.releases.shapes import cut_to

PAWNS = "4k3/7p/8/3p4/4P3/8/7P/4K3 w - - 0 1"
ONE_DUEL = "4k3/8/8/8/8/8/4q3/4K3 w - - 0 1"  # the king must take, and either outcome ends the game
_GAME_EVENTS = {
    "move",
    "duel_started",
    "shot",
    "hit",
    "duel_ended",
    "offered",
    "declined",
    "takeback",
    "over",
}
_HEADLESS = ("--headless", "--bind", "127.0.0.1")


class Version:
    """A `folder` is the same data folder for every version."""

    def __init__(self, launch, run, folders):
        self._launch, self._run, self._folders = launch, run, folders

    def start(self, *call, folder):
        return self._run(*call, *_HEADLESS, "--name", folder.title(), folder=folder)

    def host(self, *call):
        """A resumed game takes the port that it had."""
        program = self.start("host", *([] if "--resume" in call else ["--port", 0]), *call, folder="host")
        program.address = f"127.0.0.1:{program.wait_for('listening')['port']}"
        return program

    def join(self, address, *call, folder="guest"):
        return self.start("join", address, *call, folder=folder)

    def ask(self, folder, *call):
        command = [*self._launch, *call, "--data-dir", self._folders / folder]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    def history(self, folder):
        return json.loads(self.ask(folder, "history", "--json"))


def started(*programs):
    for program in programs:
        program.wait_for("started")
    return programs


def say(speaker, line, event, *programs):
    """Types a line, and waits until each of the programs has reported what comes of it."""
    counts = [len(program.named(event)) for program in programs]
    speaker.type(line)
    return [program.wait_for(event, count + 1) for program, count in zip(programs, counts, strict=True)]


def play(first, second, moves):
    for index, move in enumerate(moves.split()):
        say((first, second)[index % 2], move, "move", first, second)


def assert_finish(*programs):
    for program in programs:
        assert program.finish(90) == 0, program.errors
        assert "Traceback" not in program.errors


def assert_same_game(*programs):
    """In the fields that both versions print."""
    first, *others = (
        [_corrected(event) | {"t": 0} for event in program.events if event["event"] in _GAME_EVENTS]
        for program in programs
    )
    for other in others:
        assert cut_to(first, other) == cut_to(other, first)


def _corrected(event):
    """The release marks a king's lost attack as a mate."""
    if event["event"] == "move" and event["duel"] == "lost" and event["san"].startswith("K"):
        return event | {"san": event["san"].removesuffix("#")}
    return event
