"""Time the marking page in Chromium, for a large class against a small one."""

import base64
import io
import json
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from playwright.sync_api import Browser, Page, sync_playwright

from bayesbook.course import answers, assignment, folder, grading, issuing
from bayesbook.course.scheme import Student
from bookbuild.bench.timing import BAYESBOOK, Row

NAME = "1-rate"
SMALL, LARGE = 20, 2000
ANSWERS = 15  # timed in each class, of which the median is given
AT_ONCE = 0.1  # seconds

_TEXT = r"The prior, $\theta \sim \operatorname{Beta}(12, 4)$, is worth 16 seeds. "
# Read for half a second. Then time from a key to the first frame with all the figures.
_PRESS = """async (key) => {
  await new Promise((go) => setTimeout(go, 500));
  const { body } = document, start = performance.now();
  body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const idle = (go) => new MutationObserver(go).observe(body, { attributes: true });
  if (body.ariaBusy === "true") await new Promise(idle);
  await Promise.all([...document.images].map((image) => image.decode()));
  await new Promise(requestAnimationFrame);
  return (performance.now() - start) / 1000;
}"""


def rows() -> list[Row]:
    """Time starting, moving on, saving and finishing."""
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        small, large = (
            _times(browser, _prepare(Path(scratch, str(size)), size))
            for size in (SMALL, LARGE)
        )
    limits = {
        "print the address": 2,
        "start and show the first answer": 5,
        "show the next answer": AT_ONCE,
        "save a mark and show the next answer": AT_ONCE,
        "write the grade files": 5,
    }
    return [
        Row(
            f"Mark {LARGE:,} students: {work}",
            seconds,
            f"{SMALL} students",
            baseline,
            f"under {limit:g} s",
            seconds < limit,
        )
        for (work, limit), seconds, baseline in zip(
            limits.items(), large, small, strict=True
        )
    ]


def _times(browser: Browser, course: Path) -> list[float]:
    options = ["--course", str(course), "--port", "0", "--no-browser"]
    page = browser.new_page()
    start = time.perf_counter()
    command = [*BAYESBOOK, "mark", NAME, *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = server.stdout.readline().split()[-1]
            printed = time.perf_counter() - start
            page.goto(address)
            page.wait_for_selector("#answer math")
            shown = time.perf_counter() - start
            moving = _median(page, "ArrowRight")
            page.evaluate(_PRESS, "u")
            saving = _median(page, "a", "Enter")
            if f"Q1 {ANSWERS}/" not in page.inner_text("nav"):
                raise ValueError("The marks were not saved, so the times are void.")
            return [printed, shown, moving, saving, page.evaluate(_PRESS, "f")]
        finally:
            server.kill()


def _median(page: Page, *keys: str) -> float:
    """Press some keys again and again, and time the last of them."""
    times = [[page.evaluate(_PRESS, key) for key in keys][-1] for _ in range(ANSWERS)]
    return statistics.median(times)


def _prepare(root: Path, size: int) -> Path:
    """Grade a class in which each written answer has maths, and most have a figure."""
    students = [Student(f"s{n}", f"Student {n}") for n in range(size)]
    issuing.assign(assignment.load(NAME), students, root / "course")
    scheme = folder.load_scheme(root / "course" / NAME)
    figure, png = Figure(figsize=(6.6, 3.3), dpi=150), io.BytesIO()
    figure.subplots().plot(np.random.default_rng(1).normal(size=1000))
    figure.savefig(png)
    drawn = {"data": {"image/png": base64.b64encode(png.getvalue()).decode()}}
    for who, issue in scheme.issues.items():
        notebook = json.loads(json.dumps(scheme.notebook))
        for cell in notebook["cells"]:
            if answers.answered_in(cell):
                cell["source"] = 8 * _TEXT
            elif "".join(cell["source"]).startswith(("# Draw", "# Plot")):
                cell["outputs"] = [drawn]
        notebook["cells"][-1]["outputs"] = [
            {
                "data": {
                    answers.MEDIA_TYPE: answers.record(
                        NAME, issue.fingerprint, n, t.value
                    )
                }
            }
            for n, t in issue.key.right.items()
        ]
        folder.write(root / "work" / f"{who}.ipynb", json.dumps(notebook))
    grading.grade(root / "course" / NAME, [root / "work"], say=lambda _: None)
    return root / "course"
