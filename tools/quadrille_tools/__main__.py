"""`python -m quadrille_tools` is the `quadrille` command."""

import sys

from quadrille_tools.cli import main

if __name__ == "__main__":
    sys.exit(main())
