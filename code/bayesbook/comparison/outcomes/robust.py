"""Measurements with outliers: Student-t in each group, with tails of its own."""

import math
from functools import partial
from typing import Any

import numpy as np

from bayesbook import exact
from bayesbook.comparison import estimates
from bayesbook.comparison.data import Rows
from bayesbook.comparison.model import Fit, Model
from bayesbook.comparison.normal import code, defaults, shapes, ties
from bayesbook.comparison.observations import Observations
from bayesbook.comparison.options import Request
from bayesbook.comparison.outcomes.measurements import Measurements, solve
from bayesbook.comparison.records import Words
from bayesbook.conventions import NU_FLOOR
from bayesbook.errors import Refusal
from bayesbook.exact import inputs, student

HEAP_STEPS = 10  # from a tie to most other values, beyond which it is not rounding


class Robust(Measurements):
    """What ``--model robust`` asks for."""

    name = model = "robust"
    options = ()
    linear = False
    cannot = ("shared_scale",)
    because = "The robust model gives each group its own scale"

    @classmethod
    def claims(cls, request: Request, rows: Rows | None) -> bool:
        return request.get("model") == cls.model

    def separate(self, data: Observations, recorded: Observations) -> Model:
        data, preamble, notes = self.untied(data, recorded)
        breadth = partial(defaults.breadth, recorded, self.scale)
        priors = defaults.separate(data, breadth, {})
        # A prior like 1 / sigma would let the scale close in on any two equal values.
        for label, size in zip(data.groups, data.sizes, strict=True):
            if prior := priors["sigma"][label]:
                width = math.exp(prior.mu) * (5 if size > 2 else 1)
                priors["sigma"][label] = exact.HalfNormal(width)
        return Model(
            "Robust (Student-t)",
            "{values} follow a Student-t distribution with centre mu, scale sigma and "
            "normality nu. A small nu means heavy tails, which keep outliers from "
            "dragging the centre.",
            data,
            priors | {"nu": dict.fromkeys(data.groups, student.NU)},
            partial(solve, exact.student_groups),
            partial(code.separate, data),
            preamble,
            check=_check,
            quadrature=(True, False),
            notes=(*notes, *shapes.size_notes(data)),
        )

    def too_tied(self, values: np.ndarray) -> bool:
        tied = ties.commonest(values)[1]
        return tied == len(values) or student.heavily_tied(tied, len(values))

    def refuse_heap(self, label: str, values: np.ndarray, step: float) -> None:
        value, tied = ties.commonest(values)
        distances = np.abs(values[values != value] - value)
        if distances.size and np.median(distances) > HEAP_STEPS * step:
            raise Refusal(
                f"In the group {label!r}, {tied:,} of {len(values):,} values are tied, "
                "and not by rounding. The robust model would take the rest for "
                "outliers. Use --model normal, which compares the means."
            )

    def details(self, fit: Fit) -> dict[str, list[Any]]:
        return super().details(fit) | {"nu": estimates.of_rows(fit.draws["nu"])}

    def superiority(
        self, fit: Fit, i: int, js: np.ndarray, d: np.ndarray
    ) -> np.ndarray:
        return (fit.new[i] > fit.new[js]).mean(axis=1)

    def unmodelled(self, data: Observations) -> np.ndarray:
        crowded = [shapes.is_crowded(values) for values in data.groups.values()]
        return np.array(crowded) & (not self.scale.log)

    def words(self, model: Model) -> Words:
        value = model.data.value
        meaning = (
            "The centre and the spread describe the bulk of a group, and pay little "
            "heed to outliers. The smaller nu is, the more outliers there are."
        )
        words = Words(
            "centre", f"typical {value}", poolable=True, definitions=(meaning,)
        )
        return self.scale.reword(words, value)


def _check(prior: Any, name: str) -> None:
    if inputs.checked(prior, name).lower < NU_FLOOR and name == "nu":
        raise Refusal(
            f"Below nu = {NU_FLOOR}, tied values can collapse the scale. Write the "
            f"prior like {student.NU}."
        )
