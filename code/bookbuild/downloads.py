"""Add to the rendered site the notebooks, wheel, sliders, decks and question banks."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bookbuild import banks, export, project, sliders, slides


def add_to_site(root: Path) -> None:
    """Write the downloads of the pages that Quarto has just rendered."""
    site = root / "_book"
    rendered = os.environ["QUARTO_PROJECT_OUTPUT_FILES"].splitlines()
    outputs = {(root / name).resolve() for name in rendered}
    pages = [p for p in project.pages(root) if site / p.with_suffix(".html") in outputs]
    # Notebooks take their references from the other pages, so all must be there.
    if pages != project.pages(root):
        _write_sliders(root, pages, site)
        return
    # The decks wait on another Quarto, so the rest goes ahead meanwhile.
    with ThreadPoolExecutor() as pool:
        decks = pool.submit(slides.write, root, project.taught(root, "slides"), site)
        _write_sliders(root, pages, site)
        export.write_notebooks(root, site)
        banks.write(root, project.taught(root, "questions"), site / "classroom")
        build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel"]
        subprocess.run([*build, "--directory", site], cwd=root, check=True)
        decks.result()


def _write_sliders(root: Path, pages: list[Path], site: Path) -> None:
    for page in pages:
        for name in sliders.names(project.read(root / page)):
            sliders.write(name, site)
