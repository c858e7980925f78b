"""Building the book from its freeze, beside Quarto alone."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from bookbuild import freeze, project
from bookbuild.bench.timing import Row, command_seconds
from bookbuild.project import ROOT


@contextmanager
def copy_of_book() -> Iterator[Path]:
    """Copy the project to a scratch folder, so that timing disturbs nothing."""
    with tempfile.TemporaryDirectory() as folder:
        skip = shutil.ignore_patterns(".*", "_book", "_proof")
        yield shutil.copytree(ROOT, Path(folder).resolve() / "book", ignore=skip)


def ours(root: Path, command: str) -> float:
    """Time one of bookbuild's commands in a copy of the book."""
    line = ["env", f"PYTHONPATH={root / 'code'}", sys.executable, "-m", "bookbuild"]
    return command_seconds([*line, command], 1, root)


def quarto_alone(root: Path, **execute: Any) -> float:
    """Time ``quarto render`` in a copy of the book, without our steps round it."""
    settings = project.settings(root)
    del settings["project"]["pre-render"], settings["project"]["post-render"]
    settings["execute"] |= execute
    project.write(root / "_quarto.yml", yaml.safe_dump(settings, sort_keys=False))
    return command_seconds([project.quarto(), "render"], 1, root)


def rows() -> list[Row]:
    """Time a build with nothing to run."""
    if freeze.stale(ROOT):
        raise ValueError("The freeze is out of date: run `make book` first.")
    with copy_of_book() as root:
        bare = quarto_alone(root)
    with copy_of_book() as root:
        built = ours(root, "book")
    return [
        Row(
            "`make book` from the freeze",
            built,
            "Bare `quarto render`",
            bare,
            "within 1.25×",
            built <= 1.25 * bare,
            "ours also writes the notebooks, wheel, sliders, decks and banks",
        )
    ]
