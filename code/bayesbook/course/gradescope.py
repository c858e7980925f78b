"""Build the zip from which Gradescope makes an autograder."""

from pathlib import Path

from bayesbook.course import folder
from bayesbook.errors import Refusal

MODULES = (
    "answers",
    "attribution",
    "autograder",
    "intake",
    "marking",
    "review",
    "scheme",
    "submissions",
)

_SETUP = """#!/usr/bin/env bash
# There is nothing to install: the grader needs only Python's standard library.
python3 -c 'import sys; assert sys.version_info >= (3, 10), "Use Ubuntu 22.04 or later"'
"""
_RUN = """#!/usr/bin/env bash
cd "$(dirname "$0")" && PYTHONPATH=source python3 -m bayesbook.course.autograder
"""


def build(place: Path) -> Path:
    """Pack the scheme stored at `place` with the code that marks against it."""
    if not folder.load_scheme(place).numeric:
        raise Refusal(f"{place.name} has no numbers to mark, so needs no autograder.")
    here = Path(__file__).parent
    sources = {
        f"bayesbook/course/{name}.py": (here / f"{name}.py").read_text(encoding="utf-8")
        for name in MODULES
    }
    files = {
        "setup.sh": _SETUP,
        "run_autograder": _RUN,
        "issued.json": (place / "issued.json").read_text(encoding="utf-8"),
        "bayesbook/__init__.py": "",
        "bayesbook/errors.py": (here.parent / "errors.py").read_text(encoding="utf-8"),
        "bayesbook/course/__init__.py": "",
    }
    folder.write(place / "gradescope.zip", folder.zipped(files | sources))
    return place / "gradescope.zip"
