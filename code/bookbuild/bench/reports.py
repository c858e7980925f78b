"""Time ``bayesbook compare`` with a report, beside the same command without one."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from bookbuild.bench.timing import BAYESBOOK, Row, command_seconds

SHAPES = ((2, 20), (19, 100), (500, 10), (4, 250_000))  # groups, and rows in each


def rows() -> list[Row]:
    """Write both kinds of report for simulated files of several shapes."""
    found, rng = [], np.random.default_rng(11)
    with tempfile.TemporaryDirectory() as name:
        file = Path(name) / "data.csv"
        command = [*BAYESBOOK, "compare", str(file), "--value=y", "--group=site"]
        for groups, size in SHAPES:
            sites = np.arange(groups).repeat(size)
            values = rng.normal(rng.normal(50, 3, groups)[sites], 5).round(3)
            pd.DataFrame({"site": sites, "y": values}).to_csv(file, index=False)
            plain = command_seconds(command, 5)
            for kind in ("html", "pdf"):
                ours = command_seconds([*command, f"--report={name}/out.{kind}"], 5)
                work = f"compare: {kind} report, {groups} groups of {size:,}"
                found.append(
                    Row(work, ours, "no report", plain, "within 3×", ours <= 3 * plain)
                )
    return found
