"""One module for each NAME of `run.py bench`. Its `measure` yields the figures."""
