"""The functions that run a comparison, from the table to the result."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from bayesbook.comparison import (
    columns,
    data,
    designs,
    options,
    outcomes,
    progress,
    scripts,
)
from bayesbook.comparison.data import Rows
from bayesbook.comparison.designs import DESIGNS
from bayesbook.comparison.designs.unsolved import NeedsBambi
from bayesbook.comparison.observations import Observations
from bayesbook.comparison.options import Option, Request
from bayesbook.comparison.outcomes import OUTCOMES, Outcome
from bayesbook.comparison.results import Comparison
from bayesbook.comparison.study import Study
from bayesbook.errors import Refusal
from bayesbook.sheets import cells

_MODELS = [o.model for o in OUTCOMES[::-1]] + [d.model_option for d in DESIGNS]
OPTIONS: dict[str, Option] = {
    option.name: option
    for option in (
        Option(
            "model",
            "robust resists outliers; hierarchical pools groups; counts, ordinal and "
            "amounts say what the values are (default: by the look of the data)",
            section=options.MODEL,
            choices=tuple(filter(None, _MODELS)),
        ),
        *options.GENERAL,
        *(option for outcome in OUTCOMES for option in outcome.options),
        *(option for design in DESIGNS for option in design.options),
    )
}
"""Every option but the priors: the general ones, and those that the parts declare."""


def compare(
    data: Any,
    value: str | Sequence[str] | None = None,
    group: str | Sequence[str] | None = None,
    *,
    model: str | None = None,
    log: bool = False,
    threshold: float | None = None,
    control: Any = None,
    lower_is_better: bool = False,
    trials: str | None = None,
    success: str | None = None,
    levels: str | Sequence[str] | None = None,
    exposure: str | None = None,
    event: str | None = None,
    sd: str | None = None,
    n: str | None = None,
    frequency: str | None = None,
    pair: str | None = None,
    versus: str | None = None,
    unit: str | None = None,
    adjust: str | Sequence[str] = (),
    priors: Mapping[str, Any] | None = None,
    shared_scale: bool = False,
    engine: str = "exact",
    seed: int = 1,
    exclude: Sequence[str] = (),
    missing: Any = (),
    ignore: Sequence[str] = (),
    hidden_rows: str | None = None,
    similar_labels: str | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Comparison:
    """Compare groups: which is better, by how much, and how sure can you be?

    Each argument is also an option of the command ``bayesbook compare``.

    Parameters
    ----------
    data
        A data frame, which is left as it is, or the path of a CSV or Excel file.
    value
        The column of measurements. One that holds only 0 and 1, or yes and no, is
        taken for successes and failures. A list names a column for each group.
        Without it, the refusal lists the columns.
    group
        The column of labels. Without it, all rows form one group. A list of two
        compares the groups of the first, overall and at each level of the second.
    model
        ``"normal"``, ``"robust"`` for data with outliers, or ``"hierarchical"`` to
        let the groups inform one another. ``"counts"``, ``"ordinal"`` and
        ``"amounts"`` say what the values are. The default is normal, or amounts for
        values that are skewed and often zero.
    log
        Model the logarithms of a positive quantity, and report medians.
    threshold
        The smallest difference that matters, in the data's units. For rates it is
        a proportion, such as 0.05.
    control
        The label of a group with which to compare all the others.
    lower_is_better
        Rank the groups, and word the verdicts, for such things as faults or costs.
        Differences keep their sign.
    trials
        The column of trials, when `value` counts successes.
    success
        The word in `value` that means success, such as ``"pass"``.
    levels
        The ratings in `value`, from the lowest to the highest.
    exposure
        The column of time or size in which `value` counts events.
    event
        The column with 1 or yes where the end of the time in `value` was seen.
    sd, n
        The columns of standard deviations and sizes, when `value` holds means.
    frequency
        The column that says how many observations each row stands for.
    pair
        The column of people, or pairs, each with rows in two or more groups.
    versus
        The column paired with `value`, when each row holds a whole pair.
    unit
        The column of animals, batches or people, each with several rows in one group.
    adjust
        Columns of baselines, covariates or blocks, at which to compare the groups.
    priors
        Replacements for the defaults, such as ``{"mu": "Normal(100, 15)"}``. A prior
        from `bayesbook.exact` will do for the text, and ``"mu[A]"`` names one group's.
    shared_scale
        Give all groups the same sigma.
    engine
        ``"exact"``, or ``"bambi"`` to sample the same model.
    seed
        Sets ``draws``, and Bambi's sampler. The exact summaries do not depend on it.
    exclude
        Labels of groups to leave out.
    missing
        Codes that stand for no value, such as 99, or ``"none"`` if all are real.
    ignore
        Columns that have no bearing on the analysis, though they seem to.
    hidden_rows
        ``"skip"`` or ``"include"`` the rows that a workbook hides.
    similar_labels
        ``"merge"`` or ``"keep"`` labels that look alike, such as a and A.
    sheet, decimal, encoding
        The sheet, decimal mark and text encoding, where a file leaves them in doubt.

    Raises
    ------
    Refusal
        If the data have no sound answer as they stand. It is a `ValueError`.

    Examples
    --------
    >>> from bayesbook import datasets
    >>> result = compare(datasets.path("tips"), value="tip", group="day")
    >>> round(result.contrast("Sun", "Thur").superiority, 2)
    0.61
    """
    request = _request(locals())
    source = _without_home(Path(data)) if isinstance(data, str | PathLike) else None
    with progress.working("Reading the data"):
        study = Study.of(*_read(data, request))
        control = study.control()
        study.question()
    reading = _reading(request) | {**study.outcome.observing, **study.design.observing}
    with progress.working("Fitting the model"):
        try:
            summaries = study.fitted()
        except NeedsBambi as refusal:
            script = scripts.whole(source, reading, refusal.script)
            raise Refusal(f"{refusal}\n\n{script}") from None
        best = zip(summaries.groups(), summaries.p_highest(summaries.sign), strict=True)
        groups = tuple(replace(group, p_best=p) for group, p in best)
        plain = study.unadjusted(summaries)
    spec = summaries.fit.model
    notes = (*study.observed.notes, *spec.notes, *study.outcome.notes(summaries.fit))
    engine = engine if spec.solve else "bambi"
    return Comparison(
        summaries,
        groups,
        notes,
        engine,
        request["seed"],
        source,
        reading,
        plain,
        control,
    )


def observe(
    data: Any,
    *,
    value: str | Sequence[str],
    positive: bool = False,
    whole_pairs: bool = True,
    **reading: Any,
) -> Observations:
    """Read and clean data as `compare` does, without fitting anything.

    `reading` takes the arguments of `compare` that say what the columns are and
    how to read the file, such as `group`, `trials`, `pair` and `sheet`. `positive`
    refuses values that have no logarithm. With two groups, `whole_pairs` leaves out
    any pair that lacks a half.

    Examples
    --------
    >>> from bayesbook import datasets
    >>> tips = observe(datasets.path("tips"), value="tip", group="day")
    >>> tips.table().head(2)
      group  value
    0   Fri    1.0
    1   Fri    1.5
    """
    if unknown := [name for name in reading if not _is_for_reading(name)]:
        raise TypeError(f"observe() got an unexpected keyword argument {unknown[0]!r}")
    request = _request(reading | {"value": value, "log": positive})
    return Study.of(*_read(data, {**request, "whole_pairs": whole_pairs})).observed


def _request(arguments: Mapping[str, Any]) -> Request:
    """Keep the options that were given, checked and tidied."""
    request: dict[str, Any] = {"priors": arguments.get("priors") or {}}
    for name, option in OPTIONS.items():
        given = arguments.get(name)
        several = pd.api.types.is_list_like(given)
        if given is None or (several and not len(given)):
            continue
        if option.is_switch and not given:
            continue
        if option.repeats or (several and name == "levels"):
            given = [cells.tidy(each) for each in (given if several else [given])]
            given = list(dict.fromkeys(given)) if name in ("group", "adjust") else given
        elif several and len(given) > 1:
            raise Refusal(options.given_twice(name))
        elif option.metavar and option.type is str:
            given = cells.tidy(next(iter(given)) if several else given)
        if option.choices and given not in option.choices:
            choices = ", ".join(map(repr, option.choices))
            raise Refusal(f"There is no {name} {given!r}. Choose from {choices}.")
        request[name] = given
    seed, threshold = request.get("seed", 1), request.get("threshold", 0)
    if not (isinstance(seed, Integral) and 0 <= int(seed) < 2**32):
        raise Refusal(
            f"The seed must be a whole number from 0 to 2**32 - 1, not {seed!r}."
        )
    if not (isinstance(threshold, Real) and math.isfinite(threshold)):
        raise Refusal(f"The threshold must be a finite number, not {threshold!r}.")
    numbers = [
        name for name in request if name in OPTIONS and OPTIONS[name].type is not str
    ]
    return request | {name: OPTIONS[name].type(request[name]) for name in numbers}


def _read(source: Any, request: Request) -> tuple[Rows, Outcome]:
    if "value" not in request:
        raise Refusal(columns.guide(source, request))
    designs.refuse_clashes(request)
    rows = data.read(source, request, OPTIONS.values(), outcomes.chosen(request).decode)
    outcome = outcomes.chosen(request, rows)
    return outcome.checked(rows), outcome


def _is_for_reading(name: str) -> bool:
    # The model can say that 0 and 1 are counts, or that numbers are ratings.
    return name == "model" or (
        name in OPTIONS and OPTIONS[name].section != options.MODEL
    )


def _reading(request: Request) -> dict[str, Any]:
    """Give the arguments with which `observe` reads the same data."""
    return {
        name: given[0] if name in ("value", "group") and len(given) == 1 else given
        for name, given in request.items()
        if _is_for_reading(name)
    }


def _without_home(path: Path) -> str:
    """Write a path for a report, which need not tell its readers the user's name."""
    home = Path("~").expanduser()
    return (
        "~" / path.relative_to(home) if path.is_relative_to(home) else path
    ).as_posix()
