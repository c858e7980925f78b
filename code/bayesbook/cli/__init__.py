"""The ``bayesbook`` command.

Each module here adds its subcommands and imports their machinery only when one
is run, so that ``bayesbook --help`` answers at once.
"""

import argparse
import atexit
import gc
import sys
from collections.abc import Sequence

from bayesbook.cli import compare, course
from bayesbook.errors import Refusal
from bayesbook.messages import visible


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a subcommand. A refusal goes to standard error, without a traceback."""
    parser = argparse.ArgumentParser(
        prog="bayesbook",
        description="Compare groups in your own data, or run a course on the book.",
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    if arguments is None:
        # The process is ours. Searching the libraries' objects for garbage, as they
        # load and again at exit, would take a sixth of a short run.
        arguments = sys.argv[1:]
        gc.set_threshold(1_000_000)
        atexit.register(gc.freeze)
    compare.register(commands, in_full="compare" in arguments[:1])
    course.register(commands)
    options = parser.parse_args(arguments)
    try:
        options.run(options)
    except (Refusal, OSError) as error:
        print(visible(f"bayesbook: {error}"), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("bayesbook: stopped.", file=sys.stderr)
        return 130
    return 0
