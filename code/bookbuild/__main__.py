"""The commands behind the Makefile: ``python -m bookbuild --help``."""

import argparse
import subprocess
import sys
from pathlib import Path

from bookbuild import assets, execute, freeze, lint, project
from bookbuild.project import ROOT


def refresh(pages: list[Path]) -> None:
    """Run the pages that are out of date."""
    due = []
    for page in pages or project.pages(ROOT):
        if project.has_cells(ROOT / page) and (reason := freeze.why_stale(ROOT, page)):
            print(f"Running {page.as_posix()}: {reason}", flush=True)
            due.append(page)
    execute.run_all(ROOT, due)
    freeze.remove_orphans(ROOT)


def book(pages: list[Path]) -> None:
    """Refresh the freeze, then render the site, the PDF and the downloads."""
    refresh(pages)
    subprocess.run([project.quarto(), "render"], cwd=ROOT, check=True)


def execute_pages(pages: list[Path]) -> None:
    """Run every page again, or those named."""
    execute.run_all(ROOT, pages or project.executed_pages(ROOT))


def proof(pages: list[Path]) -> None:
    """Render the named pages alone into _proof/, running any that are out of date."""
    from bookbuild.proof import render

    refresh(pages)
    print(f"The proof is in {render(ROOT, pages).relative_to(ROOT)}")


def decks(pages: list[Path]) -> None:
    """Build every deck, or those named (as in 01-coin), into _book/slides/."""
    from bookbuild import slides

    assets.fetch(ROOT)
    names = [page.stem for page in pages] or project.taught(ROOT, "slides")
    slides.write(ROOT, names, ROOT / "_book")
    print("The decks are in _book/slides")


def lint_pages(pages: list[Path]) -> None:
    """Lint the cells of every page, or of those named."""
    pages = pages or [*project.pages(ROOT), *Path().glob("assignments/*/solution.qmd")]
    if faults := [fault for page in pages for fault in lint.faults(ROOT, page)]:
        raise ValueError("\n".join(faults))


def before_render(pages: list[Path]) -> None:
    """(Quarto calls this.) Fetch the assets, and warn of a stale freeze."""
    assets.fetch(ROOT)
    for page, reason in freeze.stale(ROOT).items():
        print(f"WARNING: {page} is out of date, as {reason}. Run `make book`.")


def after_render(pages: list[Path]) -> None:
    """(Quarto calls this.) Add the notebooks, wheel, sliders, decks and banks."""
    from bookbuild.downloads import add_to_site

    add_to_site(ROOT)


COMMANDS = {
    "book": book,
    "refresh": refresh,
    "execute": execute_pages,
    "proof": proof,
    "slides": decks,
    "lint": lint_pages,
    "before-render": before_render,
    "after-render": after_render,
}


def main() -> None:
    """Run the command named on the command line."""
    parser = argparse.ArgumentParser(prog="python -m bookbuild")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, function in COMMANDS.items():
        command = commands.add_parser(name, help=function.__doc__)
        command.add_argument("pages", nargs="*", type=Path, metavar="PAGE")
    options = parser.parse_args()
    try:
        pages = [page.resolve().relative_to(ROOT) for page in options.pages]
        COMMANDS[options.command](pages)
    except (ValueError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. Pages that had not finished keep their earlier results.")


if __name__ == "__main__":
    main()
