"""What a comparison reports: plain records, which are all that `output` sees."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Self


@dataclass(frozen=True)
class Estimate:
    """A posterior's mean, sd and median, and its 94% HDI from `low` to `high`.

    `mean` and `sd` are None where a long tail would make them meaningless. Under
    logarithms, the interval of a difference or a ratio has equal tails.

    Examples
    --------
    >>> print(Estimate(mean=0.4838, sd=0.217, low=0.0712, high=0.8915, median=0.4841))
    0.48 (0.07 to 0.89)
    """

    mean: float | None
    sd: float | None
    low: float
    high: float
    median: float

    def digits(self, factor: float = 1, median: bool = False) -> tuple[str, str, str]:
        """Write the mean or median and both ends, to the digits that they earn.

        Examples
        --------
        >>> Estimate(0.3333, 0.1782, 0.0296, 0.6542, 0.3138).digits(100, median=True)
        ('31', '3', '65')
        """
        point = self.median if median or self.mean is None else self.mean
        middle, low, high = (factor * x for x in (point, self.low, self.high))
        below, above = abs(middle - low), abs(high - middle)
        # The shorter arm decides, or a long tail would round the rest away.
        arm = min(below, above) or max(below, above) or 1
        return (
            _write(middle, arm),
            _write(low, max(arm, below / 10)),
            _write(high, max(arm, above / 10)),
        )

    def __str__(self) -> str:
        return "{} ({} to {})".format(*self.digits())


class Bound(Estimate):
    """What is known only to lie on one side of a limit, with probability 94% or more.

    An open end is infinite, and null in JSON. There is no mean, and `median` is NaN.

    Examples
    --------
    >>> print(Bound.of(low=50))
    at least 50
    """

    @classmethod
    def of(cls, low: float = -math.inf, high: float = math.inf) -> Self:
        """Make one from its ends.

        Examples
        --------
        >>> print(Bound.of(high=-3.27), Bound.of())
        at most -3.27 unknown
        """
        return cls(None, None, float(low), float(high), math.nan)

    def __str__(self) -> str:
        if self.high < math.inf:
            return f"at most {_write(self.high, abs(self.high) / 10 or 1, True)}"
        if self.low > -math.inf and self.low:
            return f"at least {_write(self.low, abs(self.low) / 10, True)}"
        return "unknown"


@dataclass(frozen=True)
class Chances:
    """The probability that a location, and that a new observation, beats a threshold.

    Examples
    --------
    >>> Chances(location=0.956, new_observation=0.72).location
    0.956
    """

    location: float
    new_observation: float


@dataclass(frozen=True)
class Group:
    """One group's size, location and scale. For rates `n` is the number of trials.

    Attributes
    ----------
    observed, exposure
        How many successes, events, ends or non-zero amounts were seen, and in what.
    shape
        A negative binomial's alpha, or a Weibull's shape.
    nonzero, shares
        The chance that an amount is above zero, or of each level of a rating.
    units
        How many units or people the rows came from.
    expected_loss
        By how much its rate is expected to miss the best.
    p_best
        The probability that its location is the highest or, if lower is better, the
        lowest.

    Examples
    --------
    >>> from bayesbook import compare, datasets
    >>> compare(datasets.load("tips"), value="tip", group="day").groups[0].n
    19
    """

    name: str
    n: int
    location: Estimate | None
    scale: Estimate | None = None
    nu: Estimate | None = None
    above_threshold: Chances | None = None
    observed: int | None = None
    exposure: float | None = None
    shape: Estimate | None = None
    nonzero: Estimate | None = None
    shares: dict[str, Estimate] | None = None
    expected_loss: float | None = None
    units: int | None = None
    p_best: float | None = None


@dataclass(frozen=True)
class Contrast:
    """How the `first` group stands to the `second`.

    Attributes
    ----------
    difference, ratio, lift
        Of the locations. There is a ratio only if they must be positive. For rates,
        the lift is the ratio less 1.
    p_greater
        The probability that the first location is the greater.
    superiority
        The probability that a new observation from the first group beats one from
        the second, with a tie counting half.
    first_over_second, second_over_first
        The chances of leading by more than the threshold, if there is one.
    unadjusted
        The difference without the covariates, if there are any.
    counted
        Whether the chances about new observations were counted in the data, because
        the model's own do not fit them.
    p_within
        The probability that the locations differ by less than the threshold.
    verdict
        ``"better"``, ``"worse"``, ``"equivalent"`` or ``"undecided"``, said of the
        first group.

    Examples
    --------
    >>> from bayesbook import compare, datasets
    >>> tips = compare(datasets.load("tips"), value="tip", group="day")
    >>> round(tips.contrast("Sun", "Thur").p_greater, 2)
    0.99
    """

    first: str
    second: str
    difference: Estimate
    cohens_d: Estimate | None
    p_greater: float
    superiority: float
    ratio: Estimate | None = None
    first_over_second: Chances | None = None
    second_over_first: Chances | None = None
    counted: bool = False
    lift: Estimate | None = None
    unadjusted: Estimate | None = None
    p_within: float | None = None
    verdict: str = "undecided"


@dataclass(frozen=True)
class Level:
    """The groups, and their contrasts, at one level of a second factor.

    Examples
    --------
    >>> from bayesbook import compare, datasets
    >>> teeth = compare(datasets.load("tooth_growth"), "length", ["supplement", "dose"])
    >>> [round(level.contrasts[0].difference.mean, 2) for level in teeth.within]
    [-5.25, -5.93, 0.08]
    """

    level: str
    groups: tuple[Group, ...]
    contrasts: tuple[Contrast, ...]


@dataclass(frozen=True)
class Interaction:
    """`first` minus `second` at the first of two `levels`, less that at the other.

    Under logarithms there is also a `ratio` of the two ratios, and `p_greater` is
    then the probability that it is above 1, and not that the `difference` is above 0.

    Examples
    --------
    >>> from bayesbook import compare, datasets
    >>> teeth = compare(datasets.load("tooth_growth"), "length", ["supplement", "dose"])
    >>> teeth.interactions[1].levels, round(teeth.interactions[1].difference.mean, 2)
    (('0.5', '2'), -5.33)
    """

    first: str
    second: str
    levels: tuple[str, str]
    difference: Estimate
    ratio: Estimate | None
    p_greater: float


@dataclass(frozen=True)
class Words:
    """How to speak of a model's results. The outcome and the design each fill in some.

    The location is multiplied by `factor` and followed by `unit`, or in a difference
    by `gap_unit`. `lead` is a sentence to be given `first`, `second`, `subject` and
    a `gap` such as "3 higher". `new` says whom a chance about single cases is of.
    """

    location: str
    subject: str
    size: str = "size"  # the heading for n
    sample: str = "{n:,} observations"
    observed: str = ""  # the headings of those fields of a group
    shape: str = ""
    units: str = ""
    columns: tuple[str, ...] = (
        "units",
        "observed",
        "exposure",
        "location",
        "scale",
        "nu",
        "shape",
        "expected_loss",
    )
    factor: float = 1
    unit: str = ""
    gap_unit: str = ""
    by_median: bool = False  # show posterior medians, where means would mislead
    singles: bool = True  # whether chances about single cases mean anything
    own_units: bool = True  # whether a difference is in the units of the values
    ties: bool = False  # whether the model's own observations can be equal
    adjusted: str = ""  # the covariates, if there are any
    by: str = ""  # the second factor, if there is one
    poolable: bool = False  # whether --model hierarchical is on offer
    lead: str = "The {subject} is about {gap} for {first} than for {second}"
    gap_title: str = "Difference in the {subject}"
    new: str = "Single cases vary. Take a new one from each."
    definitions: tuple[str, ...] = ()  # of what is said of groups
    pair_definitions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Picture:
    """What a figure is to show, by group. Its subclasses say how."""

    values: dict[str, Any]
    xlabel: str
    caption: str
    alt: str
    log: bool = False  # the values are base-10 logarithms


class Dots(Picture):
    """Each group's observations."""


class Links(Picture):
    """The two halves of each pair."""


class Bars(Picture):
    """A length and its label."""


class Curves(Picture):
    """Sorted values, and a list of simulated sets like them."""


class Stacks(Picture):
    """How many gave each level, from the lowest."""


class Survival(Picture):
    """Times and the shares still going, and a list of fitted curves like that."""


class Ranges(Picture):
    """Observed points, and the two ends of the range expected of them."""


@dataclass(frozen=True)
class Check:
    """A predictive check. `misfits` says how each group that fails it differs.

    It is not `tested` if the model has the freedom to fit any such data.
    """

    picture: Picture
    tested: bool
    misfits: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Findings:
    """All that there is to tell of a comparison.

    Attributes
    ----------
    column
        What the groups are kinds of, such as "voltage".
    ranked
        The groups, from the best to the worst.
    rivals
        The leader against each other group, or else each against the control.
    pairs
        The contrasts that are worth showing, which `within` and `interactions` have.
    luck
        Whether the groups differ no more than chance alone might make them.
    draws
        Gives draws of a pair's difference or, given None, of a lone group's location.
    """

    title: str
    description: str
    about: str
    words: Words
    column: str
    control: str | None
    lower_is_better: bool
    threshold: float | None
    ranked: tuple[Group, ...]
    rivals: tuple[Contrast, ...]
    pairs: tuple[Contrast, ...]
    luck: bool
    picture: Picture
    check: Check
    population: dict[str, Estimate]
    priors: dict[str, Any]
    notes: tuple[str, ...]
    terms: dict[str, Estimate]
    within: tuple[Level, ...]
    interactions: tuple[Interaction, ...]
    draws: Callable[[Contrast | None], Any]


def _write(number: float, doubt: float, trim: bool = False) -> str:
    """Round a number to the second digit of its doubt, and perhaps `trim` zeros."""
    decimals = 1 - math.floor(math.log10(doubt))
    number = round(number, decimals)
    while trim and decimals > 0 and number == round(number, decimals - 1):
        decimals -= 1
    if number and not 1e-5 <= abs(number) < 1e12:
        significant = math.floor(math.log10(abs(number))) + decimals
        return f"{number:.{min(max(significant, 0), 15)}e}"
    return f"{number:z,.{max(decimals, 0) if number or decimals < 8 else 0}f}"
