"""Run the benchmarks, or those named, and print a Markdown table."""

import argparse
import importlib

TIMINGS = (
    "imports",
    "compare",
    "outcomes",
    "designs",
    "reports",
    "grade",
    "mark",
    "notebooks",
    "build",
    "execution",
)
SUITES = ("calibration", *TIMINGS)


def _show(seconds: float) -> str:
    return f"{1000 * seconds:.3g} ms" if seconds < 1 else f"{seconds:,.4g} s"


def main() -> None:
    """Print each row as soon as its suite has finished."""
    parser = argparse.ArgumentParser(prog="python -m bookbuild.bench")
    parser.add_argument("suites", nargs="*", choices=SUITES)
    suites = parser.parse_args().suites or SUITES
    if "calibration" in suites:
        importlib.import_module("bookbuild.bench.calibration").main()
    if not (suites := [suite for suite in suites if suite in TIMINGS]):
        return
    print("| Work | Time | Baseline | Its time | Ratio | Target | Met | Note |")
    print("|---|--:|---|--:|--:|---|---|---|")
    for suite in suites:
        for row in importlib.import_module(f"bookbuild.bench.{suite}").rows():
            ratio = row.baseline_seconds / row.seconds
            cells = [row.work, _show(row.seconds), row.baseline]
            cells += [_show(row.baseline_seconds)]
            cells += [
                f"{ratio:.1f}× faster" if ratio > 1 else f"{1 / ratio:.2f}× as long"
            ]
            cells += [row.target, "yes" if row.met else "**no**", row.note]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
