"""Amounts that are often zero, and now and then very large: a mean for each group.

A gamma or a lognormal fitted to such amounts follows the many small ones, and is too
sure of a mean that the few large ones decide. So the gamma's shape is not fitted. It
is set from the variance and the tail, which keeps the mean at the sample's and makes
its interval wide, and wider above than below.
"""

import math
from functools import partial
from typing import Any

import numpy as np
from scipy.special import ndtri

from bayesbook import effects, exact
from bayesbook.comparison import estimates, misfit, pictures, scales, scripts, tallies
from bayesbook.comparison.data import Rows
from bayesbook.comparison.model import Draws, Fit, Model
from bayesbook.comparison.normal import shapes
from bayesbook.comparison.observations import Observations, thinned
from bayesbook.comparison.options import Request
from bayesbook.comparison.outcomes.outcome import ONLY_SEPARATE, Outcome
from bayesbook.comparison.priors import Priors, named
from bayesbook.comparison.records import Check, Estimate, Picture, Ranges, Words
from bayesbook.errors import Refusal
from bayesbook.exact import LogNormal
from bayesbook.exact.grid import Axis, place
from bayesbook.exact.groups import GridGroup

OFTEN = 0.1  # the share of zeros in some group at which values are taken for amounts
AMOUNT_WIDTH = 2  # the sd of the prior on the log of the mean non-zero amount
TOP = 0.05  # the share of the largest amounts that the check looks at
_HEAVY = "depend more on a few large amounts"


class Amounts(Outcome):
    """What ``--model amounts`` asks for, and what skewed values with zeros get."""

    name = model = "amounts"
    cannot = ONLY_SEPARATE
    because = "These data are amounts"
    own_scale = scales.Positive

    @classmethod
    def claims(cls, request: Request, rows: Rows | None) -> bool:
        if rows is None or "model" in request:
            return request.get("model") == cls.model
        asked = {*request, *named(request["priors"])}
        values = rows["value"]
        others = {"trials", "mu", "sigma", "pair", "unit", "adjust"}
        if asked & {*cls.cannot, *others} or values.min() != 0:
            return False
        times = rows["frequency"] if "frequency" in rows.names else None
        zeros = np.bincount(rows.codes, (values == 0) * (1 if times is None else times))
        if not (zeros >= np.maximum(OFTEN * np.bincount(rows.codes, times), 2)).any():
            return False
        rest = thinned(np.sort(values[values > 0]), 5000)
        varied = len(np.unique(rest)) > shapes.MAX_LEVELS  # and so are no ratings
        return varied and shapes.skew(rest) > 1

    def checked(self, rows: Rows) -> Rows:
        values = rows["value"]
        rows.refuse("value", values < 0, "is negative. Use --model normal")
        if not values.any():
            raise Refusal("Every amount is zero, so nothing says how large one can be.")
        rows.refuse_extremes("value")
        return rows

    def separate(self, data: Observations, recorded: Observations) -> Model:
        paid = _paid(data)
        overall = np.concatenate([*paid.values()]).mean()
        counts = np.array([len(each) for each in paid.values()])
        priors = {
            "amount": {
                label: LogNormal(
                    math.log(x.mean() if x.size else overall), AMOUNT_WIDTH
                )
                for label, x in paid.items()
            },
            "psi": tallies.flat_priors(list(paid), counts, data.sizes),
        }
        alphas = np.array([shape(each) for each in paid.values()])
        notes = ["The values were taken for amounts, being skewed and often zero."]
        return Model(
            "Hurdle gamma",
            "A value is above zero with probability psi, and then has a gamma "
            "distribution with mean amount. The gamma's shape is set from the variance "
            "and the tail of the group's values, so that the interval for its mean, "
            "psi × amount, allows for large values that have not yet been seen.",
            data,
            priors,
            partial(_solve, alphas),
            partial(_code, alphas),
            locate=lambda drawn: drawn["psi"] * drawn["amount"],
            predict=_simulate,
            known={"alpha": alphas},
            notes=() if "model" in self.request else tuple(notes),
        )

    def details(self, fit: Fit) -> dict[str, list[Any]]:
        return {
            "observed": [len(each) for each in _paid(fit.model.data).values()],
            "nonzero": estimates.of_rows(fit.draws["psi"]),
            "scale": estimates.of_rows(_sds(fit, slice(None)), clip=True),
        }

    def effects(
        self, fit: Fit, i: int, js: np.ndarray
    ) -> tuple[list[Estimate | None], np.ndarray]:
        mean = fit.locations
        d = effects.cohens_d(mean[i], _sds(fit, i), mean[js], _sds(fit, js))
        return [*estimates.of_rows(d)], super().effects(fit, i, js)[1]

    def unmodelled(self, data: Observations) -> np.ndarray:
        return np.ones(len(data.groups), bool)

    def in_bambi(self) -> tuple[str, str, str]:
        return "value", "hurdle_gamma", ""

    def words(self, model: Model) -> Words:
        value = model.data.value
        words = Words(
            "mean",
            f"mean {value}",
            observed="above zero",
            columns=("observed", "location"),
            definitions=("The mean includes the zeros.",),
        )
        return self.scale.reword(words, value)

    def picture(self, observed: Observations, names: list[str]) -> Picture:
        paid = _paid(observed)
        logs = {name: np.log10(paid[name]) for name in names if paid[name].size}
        if not logs:
            return super().picture(observed, names)
        return pictures.dots(logs, f"{observed.value}, where above zero", log=True)

    def check(self, fit: Fit, names: list[str], rng: np.random.Generator) -> Check:
        data, ranges, features = fit.model.data, {}, []
        for name in names:
            paid = _paid(data)[name]
            seen = paid[misfit.some_rows(len(paid), rng)]
            if seen.size:
                alpha = fit.model.known["alpha"][list(data.groups).index(name)]
                size = misfit.SIMULATIONS, len(seen)
                again = _top(np.sort(rng.gamma(alpha, size=size) + 1e-300))
                [share] = _top(seen[None])
                ranges[name] = [share], [0, pictures.middle(again)[1]]
                if len(seen) >= misfit.LEAST:
                    features.append(misfit.Feature(name, share, again, "", _HEAVY))
        caption = (
            f"The share of each group's total that comes from the largest {TOP:.0%} of "
            "its non-zero amounts (dots), and as much as the model allows for (bars)."
        )
        alt = "Each group's observed share against the range of simulated shares."
        picture = Ranges(ranges, f"Share of all {data.value}, %", caption, alt)
        return misfit.judge(picture, features)


def shape(paid: np.ndarray) -> float:
    """Choose a gamma's shape, the mean² over the variance, for sorted amounts.

    A small sample has usually missed the values that make up most of the variance.
    So that is taken to be at least that of a lognormal through the sample's top
    quarter, until the sample is large enough to speak for itself. It never gets less
    weight than one amount from an exponential would.
    """
    n = len(paid)
    if n < 5:
        return 1 / max(n, 1)
    own = max((paid / paid.mean()).var(ddof=1), 1e-4)
    top = max(n // 4, min(n // 2 + 1, 10))
    scores = ndtri((np.arange(n - top, n) + 0.625) / (n + 0.25))  # Blom's
    scores -= scores.mean()
    slope = np.log(paid[-top:]) @ scores / (scores @ scores)
    missed = max(math.expm1(min(slope**2, 50)) / own, 1) ** (1000 / (n + 1000))
    # The last factor does for this variance what Student's t does for a normal's.
    return float(1 / min(own * missed * (1 + 4 / n), n))


def _paid(data: Observations) -> dict[str, np.ndarray]:
    return {g: x[np.searchsorted(x, 0, "right") :] for g, x in data.groups.items()}


def _top(ordered: np.ndarray) -> np.ndarray:
    largest = ordered[:, -math.ceil(TOP * ordered.shape[1]) :]
    return 100 * largest.sum(axis=1) / ordered.sum(axis=1)


def _sds(fit: Fit, which: Any) -> np.ndarray:
    psi, amount = fit.draws["psi"][which], fit.draws["amount"][which]
    alpha = fit.model.known["alpha"][which][..., None]
    return amount * np.sqrt(psi * (1 + 1 / alpha - psi)).clip(1e-100)


def _simulate(drawn: Draws, rng: np.random.Generator) -> np.ndarray:
    amounts = rng.gamma(drawn["alpha"], drawn["amount"] / drawn["alpha"])
    return amounts * (rng.random(amounts.shape) < drawn["psi"])


def _solve(alphas: np.ndarray, data: Observations, priors: Priors) -> exact.Posterior:
    members = [
        _group(x, size - len(x), alpha, priors["amount"][g], priors["psi"][g], g)
        for (g, x), size, alpha in zip(
            _paid(data).items(), data.sizes, alphas, strict=True
        )
    ]
    return exact.Posterior(tuple(data.groups), members, ("amount", "psi"))


def _group(
    paid: np.ndarray, zeros: int, alpha: float, amount: Any, psi: Any, label: str
) -> GridGroup:
    n, mean = len(paid), paid.mean() if paid.size else amount._typical()
    share = (n + 0.5) / (n + zeros + 1)

    def log_likelihood(m: np.ndarray, p: np.ndarray) -> np.ndarray:
        hurdle = n * np.log(p) + (zeros * np.log1p(-p) if zeros else 0)
        return hurdle - n * alpha * (np.log(m / mean) + mean / m - 1)

    error = min(math.sqrt(share * (1 - share) / (n + zeros)), (1 - share) / 2)
    grid = place(
        log_likelihood,
        Axis.start("amount", amount, mean, mean / math.sqrt(n * alpha + 1), size=64),
        Axis.start("psi", psi, share, error, size=64),
        subject=f"group {label!r}",
    )
    return GridGroup(grid, 0.0)


def _code(alphas: np.ndarray, chosen: Priors, seed: int) -> str:
    terms, name = scripts.terms(len(alphas))
    formulas = [
        f'"value ~ {terms}"',
        f'"psi ~ {terms}"',
        '"alpha ~ 0 + offset(log_alpha)"',
    ]
    priors = [
        f'"{name}": {scripts.log_prior(chosen["amount"])},',
        f'"psi": {{"{name}": {scripts.prior(chosen["psi"])}}},',
    ]
    link = scripts.links(["psi"], log=("mu", "alpha"))
    return f"""
# Fitted to the many small amounts, the shape would make the mean too sure.
alpha = {scripts.array(alphas)}
data["log_alpha"] = np.log(alpha)[data["group"].cat.codes]

{scripts.LOGS}{scripts.model(formulas, priors, '"hurdle_gamma"', link)}
{scripts.fit(seed, 0.95)}
{scripts.labelled(len(alphas), amount="mu", psi="psi")}
draws["amount"] = np.exp(draws["amount"])
"""
