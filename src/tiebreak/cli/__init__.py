"""The `tiebreak` command: a front end to the table of commands."""

import gc
import os

# Reading makes many small objects and no cycles, so frequent collections find nothing.
COLLECT_EVERY = 200_000


def main() -> None:
    """Run the command as a process of its own."""
    # Nothing here multiplies matrices, and starting those threads is much of NumPy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(COLLECT_EVERY)

    from tiebreak.cli import streams
    from tiebreak.cli.app import app

    streams.prepare()
    try:
        app(prog_name="tiebreak")
    except OSError:  # Click could not print its own complaint
        raise SystemExit(2) from None
    finally:
        streams.abandon_if_broken()
        gc.freeze()  # spares a last collection on the way out
