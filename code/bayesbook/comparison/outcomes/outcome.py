"""What every outcome must provide."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np

from bayesbook.comparison import options, pictures, scales
from bayesbook.comparison.data import Decoder, Rows
from bayesbook.comparison.model import Fit, Model
from bayesbook.comparison.observations import Observations
from bayesbook.comparison.options import Option, Request
from bayesbook.comparison.records import Check, Contrast, Estimate, Picture, Words

ONLY_SEPARATE = ("log", "shared_scale", "versus", "model hierarchical")
"""What an outcome cannot do if its only model is of separate groups."""


class Outcome(ABC):
    """A kind of value: its columns, its models, its effects, its figures and words.

    Where a method takes `i` and `js`, it compares one group with some others.

    Attributes
    ----------
    model
        The value of ``--model`` that asks for it, if one does.
    options, reads
        Its own options, any of which asks for it, and those of others that it uses.
    cannot, because
        Options that do not suit it, and why.
    linear
        Whether the normal linear model suits it.
    out_of
        If its values can be added up, the role of what they are then out of.
    observing
        What `observe` must be told besides, to find this outcome again.
    countable
        Whether chances about new observations can be counted in the values.
    """

    name: ClassVar[str]
    model: ClassVar[str] = ""
    options: ClassVar[tuple[Option, ...]] = ()
    reads: ClassVar[tuple[str, ...]] = ()
    cannot: ClassVar[tuple[str, ...]] = ()
    because: ClassVar[str] = ""
    linear: ClassVar[bool] = False
    out_of: ClassVar[str] = ""
    own_scale: ClassVar[type[scales.Scale]] = scales.Scale
    observing: ClassVar[Mapping[str, str]] = {}
    countable: bool = True
    decode: Decoder | None = None

    def __init__(self, request: Request):
        options.refuse(request, self.cannot, self.because)
        self.request, self.scale = request, self.own_scale()
        self.sign = (
            -1 if "lower_is_better" in request else 1
        )  # of a change for the better

    @property
    def usual(self) -> str:
        """The name of the model when none is asked for."""
        return "normal" if "model normal" in self.reads else self.model or self.name

    @classmethod
    def claims(cls, request: Request, rows: Rows | None) -> bool:
        """Tell whether the options, or else the rows, are of this kind."""
        named = any(option.name in request for option in cls.options)
        return named or request.get("model") == cls.model

    @abstractmethod
    def checked(self, rows: Rows) -> Rows:
        """Refuse values that cannot be of this kind, and drop rows that say nothing."""

    def collect(self, rows: Rows) -> Observations:
        """Sort independent rows into their groups."""
        rows = rows.repeated()
        return Observations(rows.names["value"], *rows.split(rows["value"]))

    @abstractmethod
    def separate(self, data: Observations, recorded: Observations) -> Model:
        """State the model in which each group has a location of its own.

        `data` are on the model's scale, and were made from those `recorded`.
        """

    def pooled(self, data: Observations, recorded: Observations) -> Model:
        """State the model in which the locations come from one population."""
        raise NotImplementedError(f"{self.name} must refuse --model hierarchical.")

    def loading(self, model: Model) -> str:
        """Write the code that takes independent rows from ``observed`` to a model."""
        return "data = observed.table()\n"

    def in_bambi(self) -> tuple[str, str, str]:
        """Give a formula's left side, a family, and code to ready a layout's table."""
        raise NotImplementedError(f"{self.name} must refuse designs that it lacks.")

    def notes(self, fit: Fit) -> list[str]:
        """Say what to beware of in a fit."""
        return []

    def population(self, fit: Fit) -> dict[str, Estimate]:
        """Summarise the centre and the spread of a pooled model's population."""
        return {}

    @abstractmethod
    def details(self, fit: Fit) -> dict[str, list[Any]]:
        """Give what else there is to say of each group, as fields of `Group`."""

    def effects(
        self, fit: Fit, i: int, js: np.ndarray
    ) -> tuple[list[Estimate | None], np.ndarray]:
        """Give Cohen's d, if there is one, and the probability of superiority."""
        wins = np.sign(fit.new[i] - fit.new[js]).mean(axis=1)
        return [None] * len(js), (1 + wins) / 2

    def amended(self, fit: Fit, pair: Contrast) -> Contrast:
        """Add to a contrast, or take from it what the data do not show."""
        return pair

    def unmodelled(self, data: Observations) -> np.ndarray:
        """Tell of each group whether its shape is plainly not the likelihood's."""
        return np.zeros(len(data.groups), bool)

    @abstractmethod
    def words(self, model: Model) -> Words:
        """Say how to speak of the results."""

    def picture(self, observed: Observations, names: list[str]) -> Picture:
        """Picture the data of some groups."""
        scale = self.scale
        values = {n: scale.drawn(scale.forward(observed.groups[n])) for n in names}
        return pictures.dots(values, observed.value, scale.log)

    @abstractmethod
    def check(self, fit: Fit, names: list[str], rng: np.random.Generator) -> Check:
        """Set those data beside what the fitted model would give."""
