"""The scale on which values are modelled, and how locations on it are summarised."""

import math
from dataclasses import replace

import numpy as np

from bayesbook.comparison import estimates
from bayesbook.comparison.records import Estimate, Words
from bayesbook.transforms import LOG, LogStandardise

LONG_TAIL = math.log(100)  # from the median to the top thousandth, on the log scale


class Scale:
    """The values as they are."""

    log = False
    transform: LogStandardise | None = None
    code = "{}"  # how a script transforms a column
    setup = ""  # and the line with which it transforms the values
    values, differences = "values", "differences"

    def forward(self, values: np.ndarray) -> np.ndarray:
        """Go from the data's units to the model's."""
        return values

    def back(self, values: np.ndarray) -> np.ndarray:
        """Go from the model's units to the data's."""
        return values

    def drawn(self, values: np.ndarray) -> np.ndarray:
        """Go from the model's units to those of a figure's axis."""
        return values

    def step(self, step: float, at: float) -> float:
        """Give the size on this scale of a small step from a value of the data."""
        return step

    def locations(self, draws: np.ndarray, means: np.ndarray | None) -> list[Estimate]:
        """Summarise each row of draws in the data's units, given any exact means."""
        return estimates.of_rows(draws, means)

    def tame(self, draws: np.ndarray) -> np.ndarray:
        """Tell of each row whether its mean in the data's units is worth giving."""
        return np.ones(len(draws), bool)

    def gaps(
        self, gaps: np.ndarray, means: np.ndarray, tame: np.ndarray
    ) -> list[Estimate]:
        """Summarise differences that are in the data's units."""
        return estimates.of_rows(gaps, means)

    def ratios(
        self, draws: np.ndarray, i: int, js: np.ndarray
    ) -> list[Estimate | None]:
        """Summarise one row's ratios to others, if this scale has ratios."""
        return [None] * len(js)

    def reword(self, words: Words, value: str) -> Words:
        """Say what this scale changes in the meaning of the results."""
        return words


class Shares(Scale):
    """Locations from 0 to 1, whose ratios mean something.

    The mean of a ratio can be infinite, through a tail that no draw visits, so it is
    clipped or withheld. An HDI would change on going from A/B to B/A, so the interval
    has equal tails.
    """

    def logs(self, draws: np.ndarray) -> np.ndarray:
        """Give the logarithms of locations in the data's units."""
        return np.log(draws.clip(1e-300))

    def ratios(
        self, draws: np.ndarray, i: int, js: np.ndarray
    ) -> list[Estimate | None]:
        logs = self.logs(draws[i]) - self.logs(draws[js])
        options = {"clip": True, "equal_tails": True}
        return [*estimates.of_rows(_exp(logs), None, _tame(logs), **options)]


class Positive(Shares):
    """Locations above 0, with a long tail, which are all treated as ratios are."""

    def locations(self, draws: np.ndarray, means: np.ndarray | None) -> list[Estimate]:
        return estimates.of_rows(self.back(draws), finite=self.tame(draws), clip=True)

    def tame(self, draws: np.ndarray) -> np.ndarray:
        return _tame(self.logs(draws))

    def gaps(
        self, gaps: np.ndarray, means: np.ndarray, tame: np.ndarray
    ) -> list[Estimate]:
        return estimates.of_rows(gaps, finite=tame, clip=True, equal_tails=True)

    def reword(self, words: Words, value: str) -> Words:
        return replace(words, by_median=True)


class Log(Positive):
    """Natural logarithms, on which the location is a median."""

    log = True
    transform = LOG
    code = "np.log({})"
    setup = 'data["value"] = np.log(data["value"])\n'
    values, differences = "logarithms", "log ratios"

    def forward(self, values: np.ndarray) -> np.ndarray:
        return np.log(values)

    def back(self, values: np.ndarray) -> np.ndarray:
        return _exp(values)

    def logs(self, draws: np.ndarray) -> np.ndarray:
        return draws

    def drawn(self, values: np.ndarray) -> np.ndarray:
        return values / math.log(10)

    def step(self, step: float, at: float) -> float:
        return min(step / at, 1)

    def reword(self, words: Words, value: str) -> Words:
        units = (
            "The median is the middle value. Medians and their differences are in the "
            "data's units; the spread and the priors are of natural logarithms."
        )
        return replace(
            super().reword(words, value),
            location="median",
            subject=f"median {value}",
            definitions=(units, *words.definitions),
        )


def _exp(logs: np.ndarray) -> np.ndarray:
    return np.exp(logs.clip(-300, 300))  # A Student-t draw can be past any float.


def _tame(logs: np.ndarray) -> np.ndarray:
    middle, top = np.quantile(logs, [0.5, 0.999], axis=1)
    return top - middle < LONG_TAIL
