"""Starts Whyfor from a checkout or a bundle."""

import sys

from ui.cli import main

if __name__ == "__main__":
    sys.exit(main())
