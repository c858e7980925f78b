"""The command that opens the marking page."""

import argparse
from pathlib import Path


def register(commands: argparse._SubParsersAction) -> None:
    """Add the subcommand."""
    summary = "mark written answers and settle reviews in your browser"
    parser = commands.add_parser("mark", help=summary, description=summary)
    parser.add_argument("assignment", help="its number or its name")
    parser.add_argument(
        "--course",
        type=Path,
        default=Path("course"),
        metavar="FOLDER",
        help="the private folder for keys and marks (default: course)",
    )
    parser.add_argument(
        "--port",
        type=int,
        help="listen on this port, or with 0 on any (default: the same each time)",
    )
    parser.add_argument(
        "--no-browser", action="store_true", help="only print the page's address"
    )
    parser.set_defaults(run=_mark)


def _mark(options: argparse.Namespace) -> None:
    from bayesbook.course import folder
    from bayesbook.course.desk import serving

    place = folder.find(options.course, options.assignment)
    serving.serve(place, options.port, browser=not options.no_browser)
