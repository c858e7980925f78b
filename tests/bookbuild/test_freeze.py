"""Freezing, tried with real Quarto on a book of two tiny pages."""

import json
import shutil
from pathlib import Path

import pytest

from bookbuild import execute, freeze, project

USER, OTHER = Path("chapters/user.qmd"), Path("other.qmd")
FILES = {
    "_quarto.yml": (
        "book: {chapters: [other.qmd, {part: One, chapters: [chapters/user.qmd]}]}\n"
        "execute: {freeze: true, fig-format: svg}\n"
    ),
    "environment.yml": "  - quarto=1.9\n      - tqdm==3.1\n      - ruff==0.1\n",
    "data/used.csv": "41",
    "data/unused.csv": "0",
    "code/unused.py": "",
    "code/lazy.py": "STEP = 1\n",
    "code/used.py": (
        "from pathlib import Path\n"
        "def answer():\n"
        "    from lazy import STEP\n"
        "    data = Path(__file__).parents[1] / 'data' / 'used.csv'\n"
        "    return int(data.read_text()) + STEP\n"
    ),
    USER: (
        "# User {#sec-user}\n\n```{python}\n"
        "import matplotlib.pyplot as plt, tqdm, used\n"
        "plt.rcParams['svg.hashsalt'] = 'x'\nplt.plot([1, 2]);\n```\n\n"
        "It is `{python} used.answer()`.\n"
    ),
    OTHER: "# Other\n\n```{python}\n1 + 1\n```\n",
}


@pytest.fixture(scope="module")
def frozen(tmp_path_factory):
    root = tmp_path_factory.mktemp("book")
    for name, text in FILES.items():
        project.write(root / name, text)
    assert set(freeze.stale(root)) == {USER, OTHER}
    execute.run_all(root, [USER, OTHER])
    return root


@pytest.fixture
def root(frozen, tmp_path):
    return shutil.copytree(frozen, tmp_path / "book")


def contents(root):
    files = (file for file in (root / "_freeze").rglob("*") if file.is_file())
    return {file.relative_to(root): file.read_bytes() for file in files}


def append(file, text):
    project.write(file, project.read(file) + text)


def test_one_run_serves_both_formats(root):
    results = freeze.folder(root, USER) / "execute-results"
    site, pdf = (
        json.loads(project.read(results / name))["result"]["markdown"]
        for name in ("html.json", "typ.json")
    )
    assert "It is 42." in site
    assert site == pdf
    assert freeze.stale(root) == {}


def test_running_again_elsewhere_changes_no_byte(root):
    before = contents(root)
    execute.run(root, USER)
    assert contents(root) == before


@pytest.mark.parametrize(
    ("changed", "stale"),
    [
        (USER, {USER}),
        ("code/used.py", {USER}),
        ("code/lazy.py", {USER}),
        ("data/used.csv", {USER}),
        ("_freeze/other/execute-results/typ.json", {OTHER}),
        ("code/unused.py", set()),
        ("data/unused.csv", set()),
    ],
)
def test_a_change_marks_only_the_pages_that_it_touches(root, changed, stale):
    append(root / changed, "\n1\n")
    assert set(freeze.stale(root)) == stale


@pytest.mark.parametrize(
    ("pin", "stale"),
    [("quarto=", {USER, OTHER}), ("tqdm==", {USER}), ("ruff==", set())],
)
def test_a_pin_marks_only_the_pages_that_load_it(root, pin, stale):
    file = root / "environment.yml"
    project.write(file, project.read(file).replace(pin, f"{pin}9"))
    assert set(freeze.stale(root)) == stale


def test_a_comment_marks_no_page(root):
    append(root / "code/used.py", "\n# Why it is so.\n")
    assert freeze.stale(root) == {}


def test_a_lost_figure_marks_its_page(root):
    next((root / "_freeze").rglob("*.svg")).unlink()
    assert set(freeze.stale(root)) == {USER}


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("assert 1 > 2, 'B wins'", "B wins"),
        ("import warnings; warnings.warn('beware')", "printed a warning"),
        ("import os; print(os.path.abspath('x'))", "a path of this computer"),
    ],
)
def test_a_failed_run_leaves_the_freeze_whole(root, code, cause):
    before = contents(root)
    append(root / OTHER, f"\n```{{python}}\n{code}\n```\n")
    with pytest.raises(execute.PageFailed, match=cause):
        execute.run_all(root, [OTHER])
    assert contents(root) == before
    assert set(freeze.stale(root)) == {OTHER}


def test_an_interrupted_swap_leaves_the_freeze_whole(root, tmp_path, monkeypatch):
    before, rename = contents(root), Path.rename

    def interrupted(path, target):
        if path.name.endswith(".new"):
            raise KeyboardInterrupt
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        freeze.store(root, OTHER, tmp_path / "results", {}, {})
    assert before.items() <= contents(root).items()
    assert freeze.stale(root) == {}


def test_the_results_of_a_deleted_page_are_removed(root):
    (root / OTHER).unlink()
    freeze.remove_orphans(root)
    assert not freeze.folder(root, OTHER).exists()
    assert freeze.why_stale(root, USER) is None
