"""`python -m paravent`, and the entry of the frozen app."""

import sys

if __name__ == "__main__":
    if getattr(sys, "frozen", False):
        from multiprocessing import freeze_support

        freeze_support()  # A forecast's workers are this very program: they stop here.

    from paravent.desktop.cli import main

    sys.exit(main())
