"""Runs before PyInstaller's own hooks, which load enough for a Ctrl+C to meet them."""

from fpschess.cli.interrupts import stop_at_once

stop_at_once()
