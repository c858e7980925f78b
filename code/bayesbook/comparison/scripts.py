"""Pieces of Bambi code: what the report prints and the sampler runs."""

import re
import textwrap
from collections.abc import Mapping
from typing import Any

import numpy as np

from bayesbook import exact

_MODULES = {
    "az": "arviz",
    "bmb": "bambi",
    "np": "numpy",
    "pd": "pandas",
    "pm": "pymc",
    "xr": "xarray",
}
SUMMARY = """
az.diagnose(fit)
print(az.summary(draws, kind="stats", ci_kind="hdi", ci_prob=0.94))
"""
LOGS = "# With a log link, a lognormal prior is written as a normal one.\n"
_SHIFTED = """\
def shifted(name, scale, shift, dims=None):
    exponential = pm.Exponential.dist(scale=scale)
    return pm.Truncated(name, exponential, lower=shift, dims=dims)


"""


def imports(code: str) -> str:
    """Write the imports that some code needs."""
    used = [short for short in _MODULES if re.search(rf"\b{short}\.", code)]
    return "".join(f"import {_MODULES[short]} as {short}\n" for short in used)


def whole(source: str | None, reading: Mapping[str, Any], code: str) -> str:
    """Write a script that reads the user's data into ``observed``, and runs `code`."""
    arguments = ["table" if source is None else repr(source)]
    arguments += [f"{name}={value!r}" for name, value in reading.items()]
    hint = "# `table` is the DataFrame that was given to compare.\n"
    return (
        f"{imports(code)}\nfrom bayesbook.comparison import observe\n\n"
        "# Read the data, tidy them, and give the columns standard names.\n"
        f"{hint if source is None else ''}{_call('observed = observe', arguments)}\n"
        f"{code}"
    )


def terms(groups: int) -> tuple[str, str]:
    """Give a formula's right side and its term. Bambi refuses a factor of one level."""
    return ("0 + group", "group") if groups > 1 else ("1", "Intercept")


def labelled(groups: int, **parameters: str) -> str:
    """Write the code that gathers each group's parameters in ``draws``.

    Each keyword is a name to use there, and its value is Bambi's name.
    """
    term = terms(groups)[1]
    lines = ['posterior = fit["posterior"].dataset', "draws = xr.Dataset()"]
    for name, theirs in parameters.items():
        own = term if theirs == "mu" else f"{theirs}_{term}"
        rename = f'.rename({own}_dim="group")' if groups > 1 else ""
        lines.append(f'draws["{name}"] = posterior["{own}"]{rename}')
    if groups == 1:
        lines.append('draws = draws.expand_dims(group=[data["group"][0]], axis=-1)')
    return "\n".join(lines)


def links(identity: list[str], log: tuple[str, ...] = ()) -> str:
    """Write a family's links. Bambi takes an unusual one only as a ``Link``."""
    each = [f'"{name}": bmb.Link("identity")' for name in identity]
    each += [f'"{name}": "log"' for name in log]
    line = f"link={{{', '.join(each)}}}"
    lines = "".join(f"    {link},\n" for link in each)
    return line if len(line) < 75 else f"link={{\n{lines}}}"


def model(formulas: list[str], priors: list[str], family: str, *options: str) -> str:
    """Write the formula, the priors and the model."""
    listed = textwrap.indent("\n".join(priors), "    ")
    settings = ["formula, data, priors=priors", f"family={family}", *options]
    return (
        f"{_SHIFTED if 'dist=shifted' in listed else ''}"
        f"{_call('formula = bmb.Formula', formulas)}\n"
        f"priors = {{\n{listed}\n}}\n{_call('model = bmb.Model', settings)}"
    )


def fit(seed: int, target_accept: float, tiny: bool = False) -> str:
    """Write the sampling. With `tiny` values, chains must not start a unit apart."""
    still = '    compile_kwargs={"jitter_rvs": set()},\n' if tiny else ""
    return f"""\
fit = model.fit(
    draws=2000, chains=4, inference_method="nutpie", random_seed={seed},
    target_accept={target_accept}, progressbar=False,
{still})
"""


def each(priors: Any) -> list[Any]:
    """List one prior, or those of all groups."""
    return list(priors.values()) if isinstance(priors, dict) else [priors]


def prior(priors: Any) -> str:
    """Write one prior, or one for each group."""
    kind, fields = type(each(priors)[0]), vars(each(priors)[0])
    given = {name: [getattr(p, name) for p in each(priors)] for name in fields}
    texts = [f'"{kind.__name__}"']
    if kind is exact.Exponential:
        given["scale"] = given.pop("mean")
        if any(given["shift"]):
            texts = ['"ShiftedExponential"', "dist=shifted"]
        else:
            del given["shift"]
    texts += [
        f"{name}={array(values) if np.ptp(values) else format(values[0], 'z.12g')}"
        for name, values in given.items()
    ]
    return _call("bmb.Prior", texts, 62)


def log_prior(priors: Any) -> str:
    """Write lognormal priors for a parameter that has a log link."""
    return prior({j: exact.Normal(p.mu, p.sigma) for j, p in enumerate(each(priors))})


def array(values: Any) -> str:
    """Write numbers in full."""
    text = ", ".join(f"{value:z.12g}" for value in values)
    if len(text) < 50:
        return f"np.array([{text}])"
    return "np.array([\n" + textwrap.indent(textwrap.fill(text, 66), "    ") + "\n])"


def _call(function: str, arguments: list[str], width: int = 79) -> str:
    line = f"{function}({', '.join(arguments)})"
    if len(line) <= width and "\n" not in line:
        return line
    return f"{function}(\n{textwrap.indent(',\n'.join(arguments), '    ')},\n)"
