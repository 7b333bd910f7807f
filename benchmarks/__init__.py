"""Measures the game against its targets. `python3 run.py bench` runs this package."""
