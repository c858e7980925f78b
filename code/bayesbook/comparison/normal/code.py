"""Bambi code for measurements. It starts from ``data``."""

import numpy as np

from bayesbook.comparison import scripts
from bayesbook.comparison.observations import Observations, spread
from bayesbook.comparison.priors import Priors

_LINKS = "# With an identity link, a prior is on the parameter, not its logarithm.\n"


def separate(data: Observations, chosen: Priors, seed: int) -> str:
    """Write the model in which each group has its own location, and perhaps nu."""
    terms, name = scripts.terms(len(data.groups))
    formulas = [f'"value ~ {terms}"']
    priors = [f'"{name}": {scripts.prior(chosen["mu"])},']
    own = [other for other in ("sigma", "nu") if isinstance(chosen.get(other), dict)]
    for other in own:
        formulas.append(f'"{other} ~ {terms}"')
        priors.append(f'"{other}": {{"{name}": {scripts.prior(chosen[other])}}},')
    if not own:
        priors.append(f'"sigma": {scripts.prior(chosen["sigma"])},')
    family = '"t"' if "nu" in own else '"gaussian"'
    links = [scripts.links(["mu", *own])] if own else []
    # With few values, mu is narrow where sigma is small, and needs short steps.
    accept = 0.9 if data.sizes.min() >= 8 else 0.999
    return f"""
{_LINKS if own else ""}{scripts.model(formulas, priors, family, *links)}
{scripts.fit(seed, accept)}
{scripts.labelled(len(data.groups), mu="mu", **{other: other for other in own})}
""" + ("" if own else 'draws["sigma"] = posterior["sigma"]\n')


def pooled(data: Observations, chosen: Priors, seed: int) -> str:
    """Write the model in which the means come from one population."""
    means, sds = np.array([(v.mean(), spread(v)) for v in data.groups.values()]).T
    mu0, tau, sigma = (scripts.prior(chosen[name]) for name in ("mu0", "tau", "sigma"))
    # The centred form suits groups that their own data tell apart; otherwise it
    # has a funnel, and the non-centred form does not.
    noise = np.average(sds**2, weights=data.sizes - 1) * np.mean(1 / data.sizes)
    centred = bool(means.var(ddof=1) > noise * max(5, 30 / (len(means) - 1)))
    if centred:
        formulas = ['"value ~ 0 + (1|group)"']
        priors = [
            f'"1|group": bmb.Prior(\n    "Normal",\n    mu={mu0},\n    sigma={tau},\n),'
        ]
        mu, mu0 = 'posterior["1|group"]', 'posterior["1|group_mu"]'
    else:
        formulas = ['"value ~ 1 + (1|group)"']
        priors = [
            f'"Intercept": {mu0},',
            f'"1|group": bmb.Prior(\n    "Normal", mu=0, sigma={tau}\n),',
        ]
        mu0 = 'posterior["Intercept"]'
        mu = f'{mu0} + posterior["1|group"]'
    options = [f"noncentered={not centred}"]
    if own := isinstance(chosen["sigma"], dict):
        formulas.append('"sigma ~ 0 + group"')
        priors.append(f'"sigma": {{"group": {sigma}}},')
        options.append(scripts.links(["mu", "sigma"]))
        sigma = 'posterior["sigma_group"].rename(sigma_group_dim="group")'
    else:
        priors.append(f'"sigma": {sigma},')
        sigma = 'posterior["sigma"]'
    return f"""
{_LINKS if own else ""}{scripts.model(formulas, priors, '"gaussian"', *options)}
{scripts.fit(seed, 0.999, tiny=data.breadth() < 0.01)}
posterior = fit["posterior"].dataset.rename(group__factor_dim="group")
draws = xr.Dataset()
draws["mu"] = {mu}
draws["sigma"] = {sigma}
draws["mu0"] = {mu0}
draws["tau"] = posterior["1|group_sigma"]
"""
