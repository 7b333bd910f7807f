"""The manual names only pages, files and command lines that exist."""

import argparse
import functools
import itertools
import re
import shlex
from pathlib import Path
from unittest import mock

import pytest

from benchmarks.__main__ import main as bench
from fpschess.cli.parser import build_parser
from run import TOOLS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```.*?\n(.*?)^```", re.DOTALL | re.MULTILINE)
PATH = re.compile(r"\.?[a-z_][\w.-]+(/[\w.-]{2,})*/?")
NOT_IN_A_CLONE = ("build/", "dist/", "application/")
PROGRAM = re.compile(r"(?:fpschess|python -m fpschess|(python3 run\.py))(?: |$)(.*)")
# For the placeholders that the parser checks. It takes any other as it stands.
SAMPLES = {"ARGS": "", "N": "3", "PLY": "13", "ADDRESS": "127.0.0.1", "CODE": "K7QX2M", "C": "winner"}
BENCH_SAMPLES = {"NAME": "move", "KIND": "pong", "N": "8"}


def prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def code(page):
    """What is in backticks, and each line of a block."""
    blocks = FENCE.findall(page.read_text(encoding="utf-8"))
    spans = [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", prose(page))]
    return spans + [line for block in blocks for line in block.splitlines()]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """As the file and the anchor. Those to the web are left out."""
    for link in re.findall(r"\]\(([^)]+)\)", re.sub(r"`[^`]+`", "", prose(page))):
        file, _, anchor = link.partition("#")
        if "://" not in link:
            yield (page.parent / file).resolve() if file else page.resolve(), anchor


@functools.cache
def repository():
    """Read without git, since the source in a package has none."""
    tops = [top for top in ROOT.iterdir() if top.name not in ("build", "dist", ".venv", ".git")]
    paths = [*tops, *(path for top in tops if top.is_dir() for path in top.rglob("*"))]
    return ["/" + path.relative_to(ROOT).as_posix() for path in paths]


def is_path(text):
    has_a_path_in_it = "/" in text or text.endswith(".py")
    return has_a_path_in_it and PATH.fullmatch(text) and not text.startswith(NOT_IN_A_CLONE)


def calls(synopsis, samples):
    """With every optional part, once for each choice among the alternatives."""
    words = shlex.split(re.sub(r"[][]", "", synopsis).replace("\\|", "|"), comments=True)
    for chosen in itertools.product(*(word.split("|") for word in words)):
        yield [filled for word in chosen if (filled := samples.get(word, word))]


def bench_parser():
    """It is built as the benchmarks start, so they are stopped when they come to use it."""
    stop = mock.patch.object(argparse.ArgumentParser, "parse_args", autospec=True, side_effect=SystemExit)
    with stop as parse_args, pytest.raises(SystemExit):
        bench()
    return parse_args.call_args.args[0]


def is_accepted(line):
    through_run_py, rest = PROGRAM.match(line).groups()
    command, _, arguments = rest.partition(" ")
    parser, samples = build_parser(), SAMPLES
    if through_run_py and command in TOOLS:
        if command != "bench":
            return True  # pytest has its own arguments, and the packager needs libraries that tests lack
        parser, samples, rest = bench_parser(), BENCH_SAMPLES, arguments
    elif command.isalpha() and command.islower() and not arguments:
        rest += " --help"  # a sentence may name a command without what it needs
    try:
        for call in calls(rest, samples):
            parser.parse_args(call)
    except SystemExit as ending:
        return not ending.code
    return True


def faults(find):
    return [f"{page.name}: {fault}" for page in PAGES for fault in find(page)]


def test_every_link_leads_to_a_file_and_a_heading():
    assert not faults(
        lambda page: (
            f"{file.name}#{anchor}"
            for file, anchor in links(page)
            if not file.exists() or (anchor and anchor not in anchors(file))
        )
    )


def test_the_readme_leads_to_every_page():
    assert {page.resolve() for page in PAGES[1:]} <= {file for file, _ in links(PAGES[0])}


def test_every_path_in_backticks_exists():
    """A page may leave out the first folders of a path."""
    assert not faults(
        lambda page: (
            text
            for text in filter(is_path, code(page))
            if not any(path.endswith("/" + text.rstrip("/")) for path in repository())
        )
    )


def test_every_command_line_is_accepted():
    assert not faults(
        lambda page: (line for line in code(page) if PROGRAM.match(line) and not is_accepted(line))
    )
