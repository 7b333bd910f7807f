import sys

from fpschess.cli.main import main

if __name__ == "__main__":  # the bot's search process imports this module too
    sys.exit(main())
