"""Where a packaged game starts."""

import multiprocessing
import sys

from fpschess.cli.main import main

if __name__ == "__main__":
    multiprocessing.freeze_support()  # the bot's search process is this program too, and turns off here
    sys.exit(main())
