"""Where the book's files are, and which pages it has."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

ROOT = Path(__file__).parents[2]


def settings(root: Path) -> dict[str, Any]:
    """Read ``_quarto.yml``."""
    return yaml.safe_load(read(root / "_quarto.yml"))


def read(file: Path) -> str:
    """Read one of the project's text files."""
    return file.read_text(encoding="utf-8")


def write(file: Path, text: str) -> None:
    """Write a text file with the same bytes on every system."""
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8", newline="\n")


def pages(root: Path) -> list[Path]:
    """List the book's pages in reading order, relative to `root`."""

    def files(entries: list[Any]) -> Iterator[Path]:
        for entry in entries:
            if isinstance(entry, dict):
                yield from files([entry["part"], *entry["chapters"]])
            elif entry.endswith(".qmd"):
                yield Path(entry)

    book = settings(root)["book"]
    return list(files(book["chapters"] + book.get("appendices", [])))


def chapters(root: Path) -> dict[str, str]:
    """Map the name of each numbered chapter, such as ``01-coin``, to its title."""
    return {
        page.stem: read(root / page).partition(" {#")[0].removeprefix("# ")
        for page in pages(root)
        if page.parent == Path("chapters")
    }


def taught(root: Path, kind: str) -> list[str]:
    """Name the chapters that have a file of ``questions``, or of ``slides``."""
    written = {file.stem for file in (root / "classroom" / kind).glob("*")}
    return [chapter for chapter in chapters(root) if chapter in written]


def has_cells(file: Path) -> bool:
    """Say whether a page has cells to run."""
    return "```{python}" in read(file)


def executed_pages(root: Path) -> list[Path]:
    """List the pages that have cells to run."""
    return [page for page in pages(root) if has_cells(root / page)]


def quarto() -> str:
    """Find Quarto."""
    if program := shutil.which("quarto"):
        return program
    raise OSError("Quarto is not on the PATH. Use make, or activate the environment.")
