"""Run pages once for all formats, each in a scratch project of its own.

Quarto runs a page once per format, so the site and the PDF could disagree. We
run it for HTML and hand Typst the same results. That leans on the layout of
Quarto's freeze, which is why Quarto's version is pinned.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import packages_distributions
from pathlib import Path

import yaml

from bookbuild import freeze, project

INLINE = "inline.json"
"""The values of a page's inline expressions, in order, for its notebook."""


class PageFailed(ValueError):
    """A page raised an error, or printed what must not be published."""


def run_all(root: Path, pages: Sequence[Path], jobs: int | None = None) -> None:
    """Run pages side by side. One that fails keeps its results and stops no other."""
    pool = ThreadPoolExecutor(jobs or min(os.cpu_count() or 1, 8))
    try:
        runs = [pool.submit(run, root, page) for page in pages]
        errors = [str(error) for each in runs if (error := each.exception())]
    finally:
        pool.shutdown(cancel_futures=True)
    if errors:
        raise PageFailed("\n\n".join(errors))


def run(root: Path, page: Path) -> None:
    """Run one page and freeze its results."""
    start = time.perf_counter()
    # Hashed before the run, so that an edit made during it leaves the page stale.
    own, pins = {page.as_posix()}, freeze.pins(root)
    shared = [f for name in ("code", "data") for f in (root / name).rglob("*.*")]
    before = freeze.digests(
        root, own | {f.relative_to(root).as_posix() for f in shared}
    )
    with tempfile.TemporaryDirectory(prefix="bookbuild-") as temporary:
        scratch = Path(temporary).resolve()
        used, packages = _render(root, page, scratch)
        results = freeze.folder(scratch, page)
        _tidy(results, page, private=[scratch, root, Path(sys.prefix)])
        notebook = next((scratch / page).parent.glob(f"{page.stem}.*ipynb"))
        project.write(results / INLINE, json.dumps(_inline_values(notebook), indent=0))
        inputs = {name: before[name] for name in sorted(own | used) if name in before}
        pins = {name: pins[name] for name in pins if name in packages}
        freeze.store(root, page, results, inputs, pins)
    print(f"Ran {page.as_posix()} in {time.perf_counter() - start:.0f} s", flush=True)


def _render(root: Path, page: Path, scratch: Path) -> tuple[set[str], set[str]]:
    """Have Quarto run the page, and give the files and the packages that it used."""
    execute = project.settings(root)["execute"] | {"freeze": "auto", "daemon": False}
    page_only = {"theme": "none", "keep-ipynb": True}
    # Only in a book does Quarto leave a page's first heading, and its label, alone.
    chapters = list(dict.fromkeys(["index.qmd", page.as_posix()]))
    settings = {
        "project": {"type": "book"},
        "book": {"title": "Scratch", "chapters": chapters, "search": False},
        "execute": execute,
        "format": {"html": page_only},
    }
    project.write(scratch / "index.qmd", "# Scratch\n")
    project.write(scratch / "_quarto.yml", yaml.safe_dump(settings))
    project.write(scratch / page, project.read(root / page))
    startup = scratch / ".ipython" / "profile_default" / "startup"
    startup.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("recorder.py"), startup)
    environment = os.environ | {
        "BOOKBUILD_ROOT": str(root),
        "BOOKBUILD_RECORD": str(scratch / "used.json"),
        "IPYTHONDIR": str(scratch / ".ipython"),
        "JUPYTER_PREFER_ENV_PATH": "1",
        "PYTHONPATH": str(root / "code"),
        "QUARTO_PYTHON": sys.executable,
        # These keep dates and set order from changing the results between runs.
        "SOURCE_DATE_EPOCH": "0",
        "PYTHONHASHSEED": "0",
        # Pages already run side by side, and their matrices are small.
        "OMP_NUM_THREADS": "1",
        "OPENBLAS_NUM_THREADS": "1",
    }
    done = subprocess.run(
        [project.quarto(), "render", page.as_posix()],
        cwd=scratch,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    if done.returncode:
        log = re.sub(r"\x1b\[[\d;]*m|.*\.\.\.+Done\n", "", done.stdout)
        raise PageFailed(f"{page.as_posix()} failed:\n{log[-5000:]}")
    used = json.loads(project.read(scratch / "used.json"))
    owners = packages_distributions()
    packages = {
        re.sub(r"[-_.]+", "-", name).lower()
        for module in used["modules"]
        for name in owners.get(module, ())
    }
    return set(used["files"]), packages | {"python", "quarto"}


def _tidy(results: Path, page: Path, private: Sequence[Path]) -> None:
    """Make the results repeatable and fit to publish, and copy them for Typst."""
    frozen = json.loads(project.read(results / "execute-results" / "html.json"))
    result = frozen["result"]
    text = re.sub(r"(?<=\{)#[0-9a-f]{8} (?=\.cell)", "", result["markdown"])
    if warning := re.search(r"cell-output-stderr.*?\n:::", text, re.DOTALL):
        raise PageFailed(f"{page.as_posix()} printed a warning:\n{warning[0]}")
    for path in private:
        if str(path) + os.sep in text:
            raise PageFailed(
                f"{page.as_posix()} printed a path of this computer: {path}"
            )
    # The includes fetch jQuery and require.js from other hosts. We use no widgets.
    result.update(markdown=text, includes={})
    project.write(
        results / "execute-results" / "html.json", json.dumps(frozen, indent=1)
    )
    # Quarto deletes supporting files after Typst, and the site needs them still.
    result["supporting"] = []
    project.write(
        results / "execute-results" / "typ.json", json.dumps(frozen, indent=1)
    )
    for figure in results.rglob("*.svg"):
        project.write(figure, _shorten(project.read(figure)))


def _shorten(svg: str) -> str:
    """Cut coordinates to a hundredth of a point, which halves a figure's size."""
    return re.sub(
        r' (?:d|x|y)="[^"]*"', lambda m: re.sub(r"(\.\d\d)\d+", r"\1", m[0]), svg
    )


def _inline_values(notebook: Path) -> list[str]:
    values = []
    for cell in json.loads(project.read(notebook))["cells"]:
        for expression in cell["metadata"].get("user_expressions", []):
            shown = expression["result"]["data"]
            values.append(shown.get("text/markdown") or shown["text/plain"])
    return values
