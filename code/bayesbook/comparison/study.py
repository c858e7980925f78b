"""Rows with their outcome and their design, and the steps from there to a fit."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from bayesbook.comparison import designs, questions
from bayesbook.comparison import priors as prior_choices
from bayesbook.comparison.data import Rows
from bayesbook.comparison.designs import Independent, crossed
from bayesbook.comparison.engines import bambi, exact
from bayesbook.comparison.model import Model
from bayesbook.comparison.observations import Observations
from bayesbook.comparison.outcomes import Outcome
from bayesbook.errors import Refusal
from bayesbook.sheets.cells import some


@dataclass(frozen=True, eq=False)
class Study:
    """With two factors, the groups of `rows` and `observed` are the `cells`."""

    given: Rows
    rows: Rows
    outcome: Outcome
    design: type[Independent]
    observed: Observations
    cells: crossed.Cells

    @classmethod
    def of(cls, given: Rows, outcome: Outcome) -> Self:
        """Choose the design, and collect the rows as it needs them."""
        rows, cells = crossed.split(given) if "group 2" in given.names else (given, {})
        design = designs.chosen(outcome, rows)
        rows = design.complete(rows)
        observed = design.collect(rows, outcome)
        observed = replace(
            observed,
            rows_used=len(rows.frame),
            rows_dropped=sum(map(len, rows.dropped)),
            notes=(*rows.notes, *observed.notes),
        )
        return cls(given, rows, outcome, design, observed, cells)

    def question(self) -> None:
        """Refuse the analysis if the rest of the table speaks against it."""
        request, outcome = self.outcome.request, self.outcome
        independent = self.design.assumed_independent(self.rows, outcome, self.observed)
        # To leave out a matching errs on the side of doubt, so it is asked about only
        # where a model for it is at hand.
        plain = not (self.cells or {"unit", "adjust"} & set(request))
        matchable = plain and ("versus" not in outcome.cannot)
        questions.ask(self.rows, independent, request, matchable)

    def control(self) -> str | None:
        """Give the label of the control group as the data spell it, if there is one."""
        if (given := self.outcome.request.get("control")) is None:
            return None
        each = self.cells.values() if self.cells else [self.observed.groups]
        labels = sorted({label for level in each for label in level})
        if len(labels) == 1:
            raise Refusal("There is only one group. Leave out --control.")
        alike = [label for label in labels if label.casefold() == given.casefold()]
        if given not in labels and len(alike) != 1:
            raise Refusal(
                f"There is no group {given!r} to be the control. "
                f"Use {some(labels, 10)}."
            )
        return given if given in labels else alike[0]

    def fitted(self) -> Independent:
        """Fit the model, and give what summarises it."""
        request = self.outcome.request
        model = self.design.model(self.outcome, self.observed)
        model, seed = _with_priors(model, request["priors"]), request["seed"]
        if request["engine"] == "exact" and model.solve:
            fit = exact.fit(model, seed)
        else:
            fit = bambi.fit(model, self.observed, seed)
        inner = self.design(self.outcome, self.observed, fit, request.get("threshold"))
        if not self.cells:
            return inner
        return crossed.Crossed.around(inner, self.cells, self.rows.names["group 2"])

    def unadjusted(self, summaries: Independent) -> Independent | None:
        """Fit the same rows without their covariates, if they have any."""
        if "adjust" not in self.given.names:
            return None
        request = {k: v for k, v in self.outcome.request.items() if k != "adjust"}
        outcome = type(self.outcome)(request | {"priors": {}, "engine": "exact"})
        try:
            return self.of(summaries.unadjusted(self.given), outcome).fitted()
        except Refusal:  # such as for a group of one, which has no spread of its own
            return None


def _with_priors(model: Model, chosen: Mapping[str, Any]) -> Model:
    priors = prior_choices.replaced(model.priors, chosen, model.check)
    for each in priors.values():
        for label, prior in each.items() if isinstance(each, dict) else ():
            if prior is None:
                raise Refusal(
                    f"The group {label!r} has one value, which says nothing about its "
                    "spread. Use --shared-scale or --model hierarchical, --exclude the "
                    "group, or give it your own priors for mu and sigma."
                )
    return replace(model, priors=priors)
