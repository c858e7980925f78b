"""Users' replacements for the default priors."""

import ast
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from bayesbook import exact
from bayesbook.errors import Refusal
from bayesbook.exact import inputs
from bayesbook.sheets import cells

# Each parameter has one prior, or one for each group by label.
type Priors = dict[str, Any]


@dataclass(frozen=True, init=False)
class Dirichlet:
    """A prior for shares. Each weight acts as so many observations of its level."""

    weights: tuple[float, ...]

    def __init__(self, *weights: float):
        if not all(0 < weight < math.inf for weight in weights):
            raise Refusal("A Dirichlet's weights must be above 0.")
        object.__setattr__(self, "weights", weights)

    def __str__(self) -> str:
        return f"Dirichlet({', '.join(f'{weight:g}' for weight in self.weights)})"


def replaced(
    priors: Priors, chosen: Mapping[str, Any], check: Callable[[Any, str], Any]
) -> Priors:
    """Put a user's priors in place of the defaults, once each has passed `check`.

    A key is a parameter, or one group's as in ``mu[Sun]``. A value is a prior, its
    text, or a mapping from labels to those.
    """
    wishes = []
    for key, wish in chosen.items():
        name, label = _split(key)
        by_label = wish if isinstance(wish, Mapping) else {label: wish}
        wishes += [(name, label, prior) for label, prior in by_label.items()]
    result = dict(priors)
    for name, label, prior in sorted(wishes, key=lambda wish: wish[1] is not None):
        if name not in priors:
            known = ", ".join(priors)
            raise Refusal(f"This model has no prior {name!r}. It has {known}.")
        prior = parse(prior) if isinstance(prior, str) else prior
        check(prior, name)
        old = result[name]
        if label is None:
            result[name] = dict.fromkeys(old, prior) if isinstance(old, dict) else prior
        elif not isinstance(old, dict):
            raise Refusal(f"All groups share {name}. Give its prior without a label.")
        elif cells.tidy(label) not in old:
            shown = cells.some(old, 10)
            raise Refusal(f"There is no group {label!r} for a prior. Use {shown}.")
        else:
            result[name] = old | {cells.tidy(label): prior}
    for name, each in result.items():
        if isinstance(each, dict):
            result[name] = _of_one_family(name, each, priors[name])
    return result


def named(chosen: Mapping[str, Any]) -> set[str]:
    """Give the parameters that a user's priors are for."""
    return {_split(key)[0] for key in chosen}


def _split(key: str) -> tuple[str, str | None]:
    name, bracket, rest = (part.strip() for part in key.partition("["))
    return name, rest.removesuffix("]") if bracket else None


def rounded(priors: Any) -> Any:
    """Cut long numbers to three digits of a prior's width, for a table or a script.

    Examples
    --------
    >>> print(rounded(exact.Normal(100.123456, 15.678912)))
    Normal(100.1, 15.7)
    """
    if isinstance(priors, dict):
        return {name: rounded(each) for name, each in priors.items()}
    if isinstance(priors, exact.Uniform | exact.Beta | Dirichlet):
        return priors
    numbers = vars(priors)
    width = numbers.get("sigma") or numbers.get("beta") or numbers["mean"]
    decimals = 2 - math.floor(math.log10(width))
    # A number of a few digits was probably typed, and stays as it was.
    long = {k: v for k, v in numbers.items() if v != float(f"{v:.6g}")}
    return type(priors)(
        **numbers | {k: round(v, decimals) + 0.0 for k, v in long.items()}
    )


def _of_one_family(name: str, each: Priors, defaults: Priors) -> Priors:
    """Let the other groups follow one that was given a HalfNormal, as Bambi needs."""
    if any(isinstance(prior, exact.HalfNormal) for prior in each.values()):
        each = {
            label: exact.HalfNormal(5 * math.exp(prior.mu))
            if isinstance(prior, exact.LogNormal) and prior is defaults[label]
            else prior
            for label, prior in each.items()
        }
    if len({type(prior) for prior in each.values() if prior}) > 1:
        raise Refusal(f"Use one family of priors for every group's {name}.")
    return each


def mirrored(prior: Any) -> Any:
    """Give the prior for minus a location."""
    if isinstance(prior, exact.Uniform):
        return exact.Uniform(-prior.upper, -prior.lower)
    return exact.Normal(-prior.mu, prior.sigma)


def parse(text: str) -> Any:
    """Read a prior as it is printed.

    Examples
    --------
    >>> parse("1 + Exponential(mean=29)")
    Exponential(mean=29, shift=1)
    """
    kinds: dict[str, Any] = {
        k.__name__: k for families, *_ in inputs.ALLOWED.values() for k in families
    } | {"Dirichlet": Dirichlet}
    try:
        call: Any = ast.parse(text.strip().replace("−", "-"), mode="eval").body
        named = {}
        if isinstance(call, ast.BinOp) and isinstance(call.op, ast.Add):
            named["shift"], call = ast.literal_eval(call.left), call.right
        named |= {each.arg: ast.literal_eval(each.value) for each in call.keywords}
        return kinds[call.func.id](*map(ast.literal_eval, call.args), **named)
    except (SyntaxError, AttributeError, KeyError, TypeError, ValueError) as error:
        raise Refusal(
            f"Cannot read the prior {text!r}. Write one like Normal(0, 10), "
            "Uniform(40, 70), HalfNormal(10), HalfCauchy(5), LogNormal(0, 1), "
            "Exponential(mean=0.2) or Beta(1, 1), with every scale above 0."
        ) from error
