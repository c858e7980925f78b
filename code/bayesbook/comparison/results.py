"""The result of a comparison, and the forms in which it can be had."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import batched
from os import PathLike
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import numpy as np

from bayesbook import parallel
from bayesbook.comparison import progress, scripts, verdicts
from bayesbook.comparison.designs.independent import Independent, Pairings
from bayesbook.comparison.linear.code import meanings
from bayesbook.comparison.model import Model, unlabelled
from bayesbook.comparison.output import glossary, memo, tables
from bayesbook.comparison.output import json as json_output
from bayesbook.comparison.priors import Priors, rounded
from bayesbook.comparison.records import (
    Contrast,
    Estimate,
    Findings,
    Group,
    Interaction,
    Level,
)
from bayesbook.errors import Refusal
from bayesbook.sheets import cells

if TYPE_CHECKING:
    import xarray as xr

FORMAT = 1  # of the JSON
BLOCK = 64  # pairs compared at once, few enough for their draws to stay in the cache


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """What `compare` found. Print it for the verdict and the tables.

    Attributes
    ----------
    groups
        One summary for each group, sorted by name.
    notes
        What was dropped or assumed, and what to beware of.
    rows_used, rows_dropped
        How many rows were analysed, and how many left out for reasons in `notes`.
    contrasts
        Every pair of groups once, in sorted order, or each group against the control.
    p_highest
        For each group, the probability that its location is the highest.
    population
        The shared parameters of a hierarchical model.
    terms
        The slopes and standard deviations of a linear model.
    within, interactions
        With two factors: the groups at each level of the second, and how their
        differences change from one level to another.
    priors
        Those that were used, as priors of `bayesbook.exact`.
    draws
        Posterior draws of the model's parameters, labelled for ArviZ, and of each
        group's ``location`` in the data's units.
    conclusion, bambi_code
        The verdict and its memo, and a script that fits the same model with Bambi.

    Examples
    --------
    >>> from bayesbook import compare, datasets
    >>> result = compare(datasets.load("tips"), value="tip", group="day")
    >>> result.rows_used, len(result.groups), len(result.contrasts)
    (244, 4, 6)
    """

    summaries: Independent
    groups: tuple[Group, ...]
    notes: tuple[str, ...]
    engine: str
    seed: int
    source: str | None
    reading: dict[str, Any]
    unadjusted: Independent | None
    control: str | None
    _known: dict[tuple[int, int], Contrast] = field(default_factory=dict, init=False)

    @property
    def spec(self) -> Model:
        return self.summaries.fit.model

    @property
    def rows_used(self) -> int:
        return self.summaries.observed.rows_used

    @property
    def rows_dropped(self) -> int:
        return self.summaries.observed.rows_dropped

    @property
    def priors(self) -> Priors:
        return self.spec.priors

    @property
    def threshold(self) -> float | None:
        return self.summaries.threshold

    @cached_property
    def draws(self) -> "xr.Dataset":
        draws, model = self.summaries.fit.labelled(), self.spec
        location = self.summaries.outcome.scale.back(model.locate(unlabelled(draws)))
        shape = draws.sizes["chain"], draws.sizes["draw"], -1
        draws = draws.assign(
            location=(("chain", "draw", "group"), location.T.reshape(shape))
        )
        # These would be the prior's, and no finding.
        unbounded = draws["group"].isin(model.unbounded)
        return draws.where(~unbounded) if model.unbounded else draws

    @cached_property
    def population(self) -> dict[str, Estimate]:
        return self.summaries.population()

    @cached_property
    def contrasts(self) -> tuple[Contrast, ...]:
        found: list[Contrast] = []
        steps = sum(len(others) for _, others in self._pairings)
        with progress.working("Comparing pairs", steps) as advance:
            many = len(self.groups) > tables.ALL_PAIRS_UP_TO
            for block in parallel.each(self._contrasts, self._pairings, many):
                found += block
                advance(len(block))
        return tuple(found)

    def contrast(self, first: Any, second: Any) -> Contrast:
        """Compare two groups, in either order.

        Examples
        --------
        >>> from bayesbook import compare, datasets
        >>> tips = compare(datasets.load("tips"), value="tip", group="day")
        >>> round(tips.contrast("Sun", "Thur").difference.mean, 2)
        0.48
        """
        names, pair = self.summaries.labels, [cells.tidy(first), cells.tidy(second)]
        if pair[0] == pair[1] or not set(pair) <= set(names):
            raise Refusal(f"Name two different groups out of {cells.some(names, 20)}.")
        i, j = map(names.index, pair)
        return self._contrasts(i, [j])[0]

    @cached_property
    def terms(self) -> dict[str, Estimate]:
        return self.summaries.terms()

    @cached_property
    def within(self) -> tuple[Level, ...]:
        return self._within(self._pairings)

    @cached_property
    def interactions(self) -> tuple[Interaction, ...]:
        return tuple(self.summaries.interactions(self._pairings))

    @cached_property
    def p_highest(self) -> dict[str, float | None]:
        return dict(zip(self.summaries.labels, self.summaries.p_highest(), strict=True))

    @property
    def conclusion(self) -> str:
        return memo.write(self._findings).text()

    @property
    def bambi_code(self) -> str:
        return self._script(self.source)

    def to_dict(self) -> dict[str, Any]:
        """Give everything as plain values: the command's JSON.

        Examples
        --------
        >>> from bayesbook import compare, datasets
        >>> compare(datasets.load("tips"), value="tip").to_dict()["rows_used"]
        244
        """
        return json.loads("".join(self.json_lines()))

    def json_lines(self) -> Iterator[str]:
        """Write `to_dict` as JSON piece by piece, with a line for each group or pair.

        Examples
        --------
        >>> from bayesbook import compare, datasets
        >>> text = "".join(compare(datasets.load("tips"), value="tip").json_lines())
        >>> json.loads(text)["rows_used"]
        244
        """
        summaries, findings = self.summaries, self._findings
        return json_output.lines(
            {
                "format": FORMAT,
                "rows_used": self.rows_used,
                "rows_dropped": self.rows_dropped,
                "outcome": summaries.outcome.name,
                "design": summaries.name,
                "model": summaries.outcome.request.get(
                    "model", summaries.outcome.usual
                ),
                "counts": summaries.outcome.name == "rates",
                "paired": summaries.name in ("paired", "repeated"),
                "log": summaries.outcome.scale.log,
                "threshold": self.threshold,
                "control": self.control,
                "lower_is_better": summaries.sign < 0,
                "engine": self.engine,
                "seed": self.seed,
                "priors": json_output.priors(self.priors),
                "population": self.population,
                "p_highest": self.p_highest,
                "groups": self.groups,
                "contrasts": self.contrasts,
                "terms": self.terms,
                "within": self.within,
                "interactions": self.interactions,
                "check_passed": not findings.check.misfits,
                "definitions": glossary.terms(findings),
                "notes": self.notes,
                "conclusion": self.conclusion,
            }
        )

    def report(self, path: str | PathLike[str]) -> None:
        """Write a self-contained HTML or PDF report.

        The name's ending, ``.html`` or ``.pdf``, chooses the format.
        """
        from bayesbook.comparison.output import report

        report.check(path)
        file = Path(self.source).name if self.source else None
        with progress.working("Writing the report"):
            report.write(path, self._findings, self._script(file), file)

    def text(self, stream: IO[str] | None = None) -> str:
        """Give what the command prints: plain text, unless `stream` is a terminal.

        Examples
        --------
        >>> from bayesbook import compare, datasets
        >>> compare(datasets.load("tips"), value="tip").text().splitlines()[0]
        'Verdict: the mean tip is about 3.00.'
        """
        from bayesbook.comparison.output import terminal

        return terminal.text(self._findings, stream)

    def __repr__(self) -> str:
        return self.text().rstrip()

    def _script(self, source: str | None) -> str:
        code = meanings(self.summaries.observed) + self.spec.script(self.seed)
        return scripts.whole(source, self.reading, code + scripts.SUMMARY)

    def _contrasts(self, i: int, others: Sequence[int]) -> list[Contrast]:
        if new := [j for j in others if (i, j) not in self._known]:
            pairs = self.summaries.contrasts(i, new)
            if self.unadjusted:
                both = zip(pairs, self.unadjusted.contrasts(i, new), strict=True)
                pairs = [replace(a, unadjusted=plain.difference) for a, plain in both]
            for j, pair in zip(new, pairs, strict=True):
                self._known[i, j] = self._judged(pair, self._luck)
        return [self._known[i, j] for j in others]

    def _judged(self, pair: Contrast, luck: bool = False) -> Contrast:
        return verdicts.judged(pair, self.threshold, self.summaries.sign < 0, luck)

    def _within(self, pairings: Pairings) -> tuple[Level, ...]:
        return tuple(
            replace(level, contrasts=tuple(map(self._judged, level.contrasts)))
            for level in self.summaries.within(pairings)
        )

    def _against(self, order: Sequence[int]) -> Pairings:
        """Pair each group in `order` with the control, or with all that follow it."""
        if self.control is not None:
            control = self.summaries.labels.index(self.control)
            return [(i, [control]) for i in order if i != control]
        return [
            (i, block)
            for place, i in enumerate(order, 1)
            for block in batched(order[place:], BLOCK)
        ]

    @cached_property
    def _pairings(self) -> Pairings:
        return self._against(range(len(self.groups)))

    @cached_property
    def _luck(self) -> bool:
        return self.summaries.luck()

    def _draws(self, pair: Contrast | None) -> np.ndarray:
        if pair is None:
            return self.summaries.in_units[0]
        return self.summaries.gaps(
            *map(self.summaries.labels.index, (pair.first, pair.second))
        )

    @cached_property
    def _findings(self) -> Findings:
        summaries, order = self.summaries, self.summaries.ranking()
        rivals = shown = self._against(order)
        if self.control is None:
            rivals = [(i, others) for i, others in rivals if i == order[0]]
            if len(order) > tables.ALL_PAIRS_UP_TO:
                some = [*order[1:-1][: tables.MAX_PAIR_ROWS - 1], order[-1]]
                shown = [] if self._luck else [(order[0], some)]
        ranked = tuple(self.groups[i] for i in order)
        names = [group.name for group in tables.shown(ranked, self.control)]
        picture, check = summaries.pictures(names)
        how = "solved exactly" if self.engine == "exact" else "sampled with Bambi"
        return Findings(
            title=_title(self.reading),
            description=f"{self.spec.title}, {how}. "
            f"Rows used: {self.rows_used:,}; dropped: {self.rows_dropped:,}.",
            about=self.spec.about,
            words=summaries.words(),
            column=str(np.ravel(self.reading.get("group", "column"))[0]),
            control=self.control,
            lower_is_better=summaries.sign < 0,
            threshold=self.threshold,
            ranked=ranked,
            rivals=tuple(pair for each in rivals for pair in self._contrasts(*each)),
            pairs=tuple(pair for each in shown for pair in self._contrasts(*each)),
            luck=self._luck,
            picture=picture,
            check=check,
            population=self.population,
            priors=rounded(self.priors),
            notes=self.notes,
            terms=self.terms,
            within=self._within(shown),
            interactions=tuple(summaries.interactions(shown)),
            draws=self._draws,
        )


def _title(reading: dict[str, Any]) -> str:
    value = reading["value"]
    title = value if isinstance(value, str) else ", ".join(value)
    links = {"versus": "and", "trials": "out of", "group": "by", "adjust": "given"}
    for role in (role for role in links if role in reading):
        title += f" {links[role]} {' and '.join(np.ravel(reading[role]))}"
    return title
