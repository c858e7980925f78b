"""Bambi code for a layout. It starts from ``observed``."""

import numpy as np

from bayesbook.comparison import scripts
from bayesbook.comparison.linear.layout import Layout
from bayesbook.comparison.priors import Priors


def terms(layout: Layout) -> str:
    """Write the right side of a formula, with no effects of units or people."""
    return " + ".join([scripts.terms(len(layout.groups))[0], *layout.terms])


def normal(
    layout: Layout, setup: str, spread: np.ndarray, chosen: Priors, seed: int
) -> str:
    """Write the linear model, given each group's `spread` and any `setup` of values."""
    name, right = scripts.terms(len(spread))[1], terms(layout)
    priors = [f'"{term}": bmb.Prior("Flat"),' for term in (name, *layout.terms)]
    sigma, found = scripts.prior(chosen["sigma"]), {x: x for x in layout.terms}
    others, links, times = [], [], "1"
    if np.ptp(spread):
        setup += (
            "# Each group's standard deviations are a fixed multiple of the model's.\n"
            f'data["spread"] = {scripts.array(spread)}[data["group"].cat.codes]\n'
        )
        others, links = ['"sigma ~ 0 + spread"'], [scripts.links(["mu", "sigma"])]
        sigma, times = f'{{"spread": {sigma}}}', "0 + spread"
    priors.append(f'"sigma": {sigma},')
    found["sigma"] = "sigma_spread" if others else "sigma"
    for sd, term in (("tau", f"{times}|unit"), ("omega", "1|person")):
        if sd in chosen:
            right, term = f"{right} + ({term})", term.removeprefix("0 + ")
            width = scripts.prior(chosen[sd])
            priors.append(f'"{term}": bmb.Prior("Normal", mu=0, sigma={width}),')
            found[sd] = f"{term}_sigma"
    listed = "".join(
        f'draws["{new}"] = posterior["{old}"]\n' for new, old in found.items()
    )
    return f"""\
data = observed.table()
{setup}
{scripts.model([f'"value ~ {right}"', *others], priors, '"gaussian"', *links)}
{scripts.fit(seed, 0.99)}
{scripts.labelled(len(spread), mu="mu")}
{listed}"""


def meanings(observed: object) -> str:
    """Write comments that say what any covariates are. They are never run."""
    named = observed.terms if isinstance(observed, Layout) else {}
    return "".join(
        f"# {x} is {name!r}, centred{f', in steps of {step:.4g}' * bool(step != 1)}.\n"
        for x, (name, step) in named.items()
    )


def start(layout: Layout, response: str, family: str, setup: str, pooled: bool) -> str:
    """Write a model that `compare` cannot fit, for a user to go on from."""
    right = terms(layout).replace("0 + group", "1 + (1|group)" if pooled else "group")
    right += "".join(
        f" + (1|{level})" for level in ("person", "unit") if level in layout.rows
    )
    response, _, offset = response.partition(" ~ ")
    right += f" + {offset}" if offset else ""
    return f"""\
data = observed.table()
{meanings(layout)}{setup}model = bmb.Model(
    "{response} ~ {right}", data, family="{family}"
)
print(model)  # Set priors of your own in place of these.
fit = model.fit(inference_method="nutpie", target_accept=0.95)
"""
