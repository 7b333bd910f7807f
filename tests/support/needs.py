"""Skips a test that this machine cannot run, and says why."""

import os
import shutil
import sys

import pytest

from benchmarks.harness.programs import find_stockfish

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def need(*programs):
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"needs the program {program}")


def need_stockfish():
    """Its path."""
    return find_stockfish() or pytest.skip("needs the program stockfish")


def need_root(what):
    if not hasattr(os, "geteuid") or os.geteuid() != 0:
        pytest.skip(f"needs root, to {what}")
