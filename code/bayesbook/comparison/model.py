"""One statement of a model, from which the exact fit and the Bambi code both come."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from bayesbook import exact
from bayesbook.comparison.observations import Observations
from bayesbook.comparison.priors import Priors, rounded
from bayesbook.exact import inputs, predictive

type Draws = dict[str, np.ndarray]
"""By parameter, with a group's own along the first axis and draws along the last."""


def own_parameter(draws: Any) -> Any:
    """Give the locations of a model in which they are a parameter."""
    return draws["theta" if "theta" in draws else "mu"]


def unlabelled(labelled: Any) -> Draws:
    """Put the chains of an xarray dataset end to end."""
    stacked = labelled.stack(all=("chain", "draw"))
    return {name: v.transpose(..., "all").to_numpy() for name, v in stacked.items()}


@dataclass(frozen=True, eq=False)
class Model:
    """A model, its priors, and the numbers that it is fitted to.

    Attributes
    ----------
    title, about
        Its name, and a few sentences on what it assumes. `about` is given the
        `values` that are modelled.
    data
        The observations, on the model's scale.
    priors
        A group for which the data suggest none has None.
    solve
        Finds the exact posterior, given data and priors. None leaves it to Bambi.
    code
        Writes Bambi code that leaves the posterior in ``draws``, given priors and
        a seed. It starts from the data, after `preamble`.
    check
        Refuses a prior that does not suit the parameter named.
    locate, predict
        Give the groups' locations, and one new observation from each, for each draw.
    known
        Parameters that are set and not fitted, with a value for each group.
    unbounded
        The groups whose location only the prior keeps from being endless.
    quadrature
        Whether probabilities are quick to find without draws: for the locations,
        and for new observations.
    signless
        Whether the data's sign is an accident of how the groups are named.
    """

    title: str
    about: str
    data: Observations
    priors: Priors
    solve: Callable[[Any, Priors], Any] | None
    code: Callable[[Priors, int], str]
    preamble: str = ""
    check: Callable[[Any, str], Any] = inputs.checked
    locate: Callable[[Draws], np.ndarray] = own_parameter
    predict: Callable[[Draws, np.random.Generator], np.ndarray] = predictive.simulate
    known: Draws = field(default_factory=dict)
    unbounded: tuple[str, ...] = ()
    quadrature: tuple[bool, bool] = (False, False)
    signless: bool = False
    notes: tuple[str, ...] = ()

    def script(self, seed: int) -> str:
        """Write all the code after ``observed``, with the priors as they are shown."""
        return self.preamble + self.code(rounded(self.priors), seed)

    def simulate(self, draws: Draws, seed: int, order: Any) -> np.ndarray:
        """Give new observations, dealing random numbers to the groups in `order`."""
        draws = draws | {name: v[:, None] for name, v in self.known.items()}
        dealt = {name: v[order] if v.ndim > 1 else v for name, v in draws.items()}
        return self.predict(dealt, np.random.default_rng([seed, 1]))[np.argsort(order)]


@dataclass(frozen=True, eq=False)
class Fit:
    """Draws on the model's scale: (groups, draws) for a group's parameter.

    Attributes
    ----------
    means
        Of the locations, free of Monte Carlo error if the engine can be.
    simulate
        Gives one new observation for each group and draw.
    labelled
        Gives draws for ArviZ.
    posterior
        What gives probabilities without draws, if anything does.
    """

    model: Model
    draws: Draws
    means: np.ndarray
    simulate: Callable[[], np.ndarray]
    labelled: Callable[[], Any]
    posterior: exact.Posterior | None = None

    @cached_property
    def locations(self) -> np.ndarray:
        return self.model.locate(self.draws)

    @cached_property
    def new(self) -> np.ndarray:
        return self.simulate()

    def of(self, name: str) -> np.ndarray:
        """Give a parameter with a row for each group, even if they share it."""
        return np.broadcast_to(self.draws[name], self.locations.shape)
