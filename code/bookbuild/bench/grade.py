"""Time grading from saved answers, against executing the same notebooks."""

import json
import shutil
import statistics
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from bayesbook import notebooks
from bayesbook.course import answers, assignment, folder, issuing, rerun
from bayesbook.course.scheme import Student
from bookbuild.bench.timing import BAYESBOOK, Row, command_seconds

NAME = "1-rate"  # the quickest to execute, so the hardest test of the first target
SMALL, LARGE = 200, 2000
PER_CORE = 3  # notebooks really executed; the time for 200 is scaled from them


def rows() -> list[Row]:
    """Time the ``bayesbook grade`` command on zips of worked notebooks."""
    cores = rerun.cores()
    sample = PER_CORE * cores
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        worked = _worked_notebook(root)
        # Each class is the one before with more students, so data are drawn once.
        for size in sorted({1, sample, SMALL, LARGE}):
            _prepare(root, size, worked)

        def grade(size: int, *options: str, repeats: int = 3) -> float:
            command, times = [*BAYESBOOK, "grade", NAME, "all.zip", *options], []
            for _ in range(repeats):  # each time as the first, with an empty record
                with tempfile.TemporaryDirectory(dir=root) as fresh:
                    here = Path(shutil.copytree(root / str(size), Path(fresh, "class")))
                    times.append(command_seconds(command, 1, cwd=here))
                    summary = (here / "course" / NAME / "summary.html").read_text(
                        "utf-8"
                    )
            if ", 0 needing review" not in summary:
                raise ValueError("A worked notebook needs review, so the time is void.")
            return statistics.median(times)

        small, large = grade(SMALL), grade(LARGE)
        alone = grade(1, "--rerun", repeats=1) - grade(1)
        together = grade(sample, "--rerun", repeats=1) - grade(sample)
    executed = together * SMALL / sample
    return [
        Row(
            f"Grade {SMALL} submissions from saved answers",
            small,
            f"executing them on {cores} cores",
            executed,
            "under 1/50 of the time",
            small < executed / 50,
            f"The baseline is scaled from {sample} notebooks.",
        ),
        Row(
            f"Grade {LARGE:,} submissions from saved answers",
            large,
            f"grading {SMALL}",
            small,
            "about 10 times as long (at most 12)",
            large < 12 * small,
            f"Each notebook is {len(worked) // 1000} kB. Both times include start-up.",
        ),
        Row(
            f"Run {sample} submissions again, on {cores} cores",
            together,
            "one after another",
            alone * sample,
            "every core used (at least 70% of the ideal gain)",
            alone * sample / together > 0.7 * cores,
            "The baseline is scaled from one notebook.",
        ),
    ]


def _worked_notebook(root: Path) -> str:
    """Execute the worked solution, with a figure of the kind that students draw."""
    text = (assignment.HANDOUTS / NAME / "solution.qmd").read_text(encoding="utf-8")
    notebook = notebooks.from_markdown(text)
    figure = "import arviz as az\naz.plot_trace_dist(whole_fit);"
    notebook.cells.append(nbformat.v4.new_code_cell(figure))
    NotebookClient(notebook).execute(cwd=str(root))
    for cell in notebook.cells:
        cell.source = cell.source.replace(f'"{NAME}")', f'"{NAME}", "{NAME}.csv")')
    return nbformat.writes(notebook)


def _prepare(root: Path, size: int, worked: str) -> None:
    """Make a class, and a Canvas zip in which everyone has their own right answers."""
    students = [Student(f"s{n}", f"Student {n}", canvas=str(n)) for n in range(size)]
    issuing.assign(assignment.load(NAME), students, root / "course")
    shutil.copytree(root / "course", root / str(size) / "course")
    notebook = json.loads(worked)
    records = [
        output["data"][answers.MEDIA_TYPE]
        for cell in notebook["cells"]
        for output in cell.get("outputs", [])
        if answers.MEDIA_TYPE in output.get("data", {})
    ]
    files = {}
    for issue in folder.load_scheme(root / "course" / NAME).issues.values():
        for saved in records:
            saved["data"] = issue.fingerprint
            saved["answer"] = issue.key.right[saved["question"]].value
        files[f"student_{issue.student.canvas}_9001_work.ipynb"] = json.dumps(notebook)
    folder.write(root / str(size) / "all.zip", folder.zipped(files))
