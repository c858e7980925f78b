"""Time the whole of ``bayesbook compare`` on each kind of outcome, beside Bambi.

The baseline is the report's own script, made as quick as an expert would make it:
4,000 draws, the sampler's usual step, no check, and a warm compiler's cache.
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from bayesbook import compare
from bayesbook.comparison.scripts import SUMMARY
from bookbuild.bench.compare import BAMBI
from bookbuild.bench.timing import (
    BAYESBOOK,
    Row,
    command_seconds,
    peak_gigabytes,
    seconds,
)

PATIENCE = 30  # seconds, by when the baseline has lost
OPTIONS: dict[str, dict[str, Any]] = {
    "rates": {},
    "counts": {"exposure": "exposure"},
    "ratings": {"model": "ordinal"},
    "amounts": {"model": "amounts"},
    "lifetimes": {"event": "ended"},
    "summaries": {"sd": "sd", "n": "n"},
}


def rows() -> list[Row]:
    """Run every outcome at three sizes."""
    return time_each(OPTIONS, simulated, 1_000_000)


def time_each(
    kinds: dict[str, dict[str, Any]], simulate: Callable[..., pd.DataFrame], most: int
) -> list[Row]:
    """Time some kinds of data, given their options, at 100, 10,000 and `most` rows."""
    with tempfile.TemporaryDirectory() as name:
        file = Path(name) / "data.csv"
        return [
            _command(kind, size, simulate(kind, size), options, file)
            for kind, options in kinds.items()
            for size in (100, 10_000, most)
        ]


def simulated(kind: str, size: int) -> pd.DataFrame:
    """Simulate three groups."""
    rng = np.random.default_rng(size)
    codes = rng.integers(3, size=size)
    level, exposure = 1 + codes / 10, rng.uniform(0.2, 3, size).round(3)
    lives = (100 * level * rng.weibull(1.5, size) + 0.01).round(2)
    spent = rng.lognormal(3 + level, 1.4).round(2)
    columns: dict[str, dict[str, Any]] = {
        "rates": {"value": rng.binomial(1, 0.2 * level)},
        "counts": {
            "value": rng.poisson(rng.gamma(0.8, 10 * level) * exposure),
            "exposure": exposure,
        },
        "ratings": {"value": 1 + rng.binomial(4, 0.5 * level)},
        "amounts": {"value": spent * (rng.random(size) < 0.7)},
        "lifetimes": {"value": np.minimum(lives, 150), "ended": 1 * (lives < 150)},
        "summaries": {"value": lives, "sd": exposure, "n": 2},
    }
    return pd.DataFrame({"group": np.array(list("ABC"))[codes]} | columns[kind])


def _command(
    name: str, size: int, data: pd.DataFrame, options: dict[str, Any], file: Path
) -> Row:
    """Time the command beside Bambi or, for the most rows, beside reading them."""
    data.to_csv(file, index=False)
    options = {"value": "value", "group": "group"} | options
    flags = [
        f"--{option}={each}"
        for option, given in options.items()
        for each in (given if isinstance(given, list) else [given])
    ]
    command = [*BAYESBOOK, "compare", str(file), *flags, "--json"]
    work, ours = f"compare: {name}, {size:,} rows", command_seconds(command, 5)
    if size > 10_000:
        read = [sys.executable, "-c", f"import pandas; pandas.read_csv({str(file)!r})"]
        theirs, memory = command_seconds(read, 5), f"{peak_gigabytes(command):.2f} GB"
        return Row(
            work,
            ours,
            "pandas.read_csv alone",
            theirs,
            "within 5×",
            ours <= 5 * theirs,
            memory,
        )
    script = compare(file, **options).bambi_code.replace("draws=2000", "draws=1000")
    script = re.sub(r"target_accept=[\d.]+, ", "", script.removesuffix(SUMMARY))
    baseline = [sys.executable, "-c", script]
    if size < 1000:
        command_seconds(baseline, 1)  # fills the compiler's cache
        theirs = command_seconds(baseline)
    else:
        theirs = seconds(partial(_for_a_while, baseline), 1)
    note = "the baseline was stopped" if theirs > PATIENCE else ""
    return Row(work, ours, BAMBI, theirs, "10× faster", 10 * ours <= theirs, note)


def _for_a_while(command: list[str]) -> None:
    with suppress(subprocess.TimeoutExpired):
        subprocess.run(command, check=True, capture_output=True, timeout=PATIENCE)
