"""Measurements of which only the means, standard deviations and sizes are known.

These are all that a normal model sees of the rows, so its answer is the same.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from bayesbook import exact
from bayesbook.comparison import misfit, options, pictures
from bayesbook.comparison.data import Rows
from bayesbook.comparison.model import Fit, Model
from bayesbook.comparison.observations import Observations, spread
from bayesbook.comparison.options import Request
from bayesbook.comparison.outcomes.measurements import Measurements
from bayesbook.comparison.questions import frequencies
from bayesbook.comparison.questions.headings import says
from bayesbook.comparison.records import Check, Picture, Ranges, Words
from bayesbook.errors import Refusal
from bayesbook.sheets import cells


@dataclass(frozen=True, eq=False)
class Summarised(Observations):
    """Up to three values with each group's mean and sd, and its true size `n`."""

    n: tuple[int, ...]

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.array(self.n)

    @property
    def model_rows(self) -> int:
        return sum(self.n)

    def for_solver(self) -> tuple[Any, pd.Series]:
        means, sds = np.array([(v.mean(), spread(v)) for v in self.groups.values()]).T
        return exact.Summaries(means, sds, self.sizes), pd.Series(list(self.groups))

    def breadth(self) -> float:
        each = self.for_solver()[0]
        return _pooled(each.means, each.sds, self.sizes)[1]

    def table(self) -> pd.DataFrame:
        """Make up rows with these summaries. Any such rows give the same posterior."""
        groups = {
            label: _stand_ins(values.mean(), spread(values), n)
            for (label, values), n in zip(self.groups.items(), self.n, strict=True)
        }
        return Observations(self.value, groups).table()


class Summaries(Measurements):
    """What ``--sd`` and ``--n`` ask for."""

    name, model = "summaries", ""
    options = (
        options.column("sd", "numbers", "standard deviations, if the values are means"),
        options.column("n", "numbers", "the size behind each mean"),
    )
    reads = ("shared_scale", "model normal")
    cannot = ("log", "frequency", "pair", "versus", "unit", "adjust")
    linear = False
    because = "Means and standard deviations say too little for that"
    countable = False

    def __init__(self, request: Request):
        super().__init__(request)
        if not {"sd", "n"} <= set(request):
            raise Refusal("Means need both --sd and --n. For counts, use --trials.")

    @classmethod
    def claims(cls, request: Request, rows: Rows | None) -> bool:
        return "sd" in request or "n" in request

    def checked(self, rows: Rows) -> Rows:
        frequencies.refuse_errors(rows.names["sd"])
        rows.refuse_fractions("n")
        rows.refuse("n", rows["n"] == 0, "is no size. Delete the row")
        sds, several = rows["sd"], rows["n"] > 1
        rows.refuse("sd", sds < 0, "is negative, so is no standard deviation")
        complaint = "leaves no doubt at all. Give the sd to more digits, or the rows"
        rows.refuse("sd", (sds == 0) & several, complaint)
        rows.refuse_extremes("sd")
        return super().checked(rows)

    def collect(self, rows: Rows) -> Observations:
        groups, sizes = {}, []
        columns = rows.split(rows["value"], rows["sd"], rows["n"])
        for label in columns[0]:
            means, sds, n = (column[label] for column in columns)
            sizes.append(int(n.sum()))
            groups[label] = _stand_ins(*_pooled(means, sds, n), min(sizes[-1], 3))
        return Summarised(rows.names["value"], groups, tuple(sizes))

    def separate(self, data: Observations, recorded: Observations) -> Model:
        model = super().separate(data, recorded)
        return replace(model, notes=(*model.notes, *_skew_notes(data)))

    def floors(self, data: Observations) -> dict[str, float]:
        return {}  # They go by the shape of the values.

    def loading(self, model: Model) -> str:
        comment = "# Made-up rows with the given means, sds and sizes.\n"
        return comment + super().loading(model)

    def words(self, model: Model) -> Words:
        words, value = super().words(model), model.data.value
        return (
            replace(words, subject=value) if says(value, "mean|average|avg") else words
        )

    def picture(self, observed: Observations, names: list[str]) -> Picture:
        each = {name: observed.groups[name] for name in names}
        return Ranges(
            {
                n: ([v.mean()], v.mean() + spread(v) * np.array([-1, 1]))
                for n, v in each.items()
            },
            observed.value,
            "The given means (dots), with one standard deviation each way (bars).",
            "Each group's mean and standard deviation.",
        )

    def check(self, fit: Fit, names: list[str], rng: np.random.Generator) -> Check:
        data, ranges, features = fit.model.data, {}, []
        sizes = dict(zip(data.groups, data.sizes, strict=True))
        for name in names:
            if (size := sizes[name]) > 1:
                sigma = pictures.some_draws(fit, name, rng)["sigma"][:, 0]
                sds = sigma * np.sqrt(rng.chisquare(size - 1, len(sigma)) / (size - 1))
                seen = spread(data.groups[name])
                ranges[name] = [seen], pictures.middle(sds)
                logs = np.log(seen), np.log(sds)
                features.append(misfit.Feature(name, *logs, "vary less", "vary more"))
        caption = (
            "The given standard deviations (dots), and those that the fitted model "
            "would give (bars). Skew and outliers cannot be checked without the rows."
        )
        alt = "Each group's standard deviation against the range of simulated ones."
        picture = Ranges(ranges, f"Standard deviation of {data.value}", caption, alt)
        # A group with a sigma of its own can match any standard deviation.
        return misfit.judge(picture, features if self.shared else [])


def _pooled(means: np.ndarray, sds: np.ndarray, n: np.ndarray) -> tuple[float, float]:
    """Give the mean and sd of several samples taken together."""
    mean = np.average(means, weights=n)
    squares = (n - 1) @ sds**2 + n @ (means - mean) ** 2
    return float(mean), float(np.sqrt(squares / max(n.sum() - 1, 1)))


def _stand_ins(mean: float, sd: float, size: int) -> np.ndarray:
    steps = np.arange(size) - (size - 1) / 2
    return mean + sd * steps / (spread(steps) or 1)


def _skew_notes(data: Observations) -> list[str]:
    wide = [g for g, v in data.groups.items() if 0 < v.mean() < spread(v)]
    note = (
        f"In {cells.some(wide, 3)} the sd exceeds the mean. If the values cannot be "
        "negative they are skewed, and the chances about single cases are unsafe."
    )
    return [note] if wide else []
