"""Shorthand for games between real programs."""


def started(*programs):
    for program in programs:
        program.wait_for("started")
    return programs


def play(first, second, moves):
    for index, move in enumerate(moves.split()):
        counts = [len(program.named("move")) for program in (first, second)]
        (first, second)[index % 2].type(move)
        for program, count in zip((first, second), counts, strict=True):
            program.wait_for("move", count + 1)
