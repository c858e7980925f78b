"""Charts whose words are the page's own, and whose marks stretch to any width.

A chart is a stack of strips over one axis. Only the marks are SVG. Labels and ticks
are left to the browser or to Typst, which wrap them, find fonts for any script, and
keep them legible on a phone.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, product
from typing import Any, Self

import numpy as np

BLUE, GREEN, INK, PALE = "#0072B2", "#007A5A", "#22252A", "#B9BEC6"
ROOM = 26  # characters along the narrowest axis, on a phone
MAX_TICK = 11  # characters, beyond which an exponent is used


@dataclass(frozen=True)
class Strip:
    """Marks, with labels to be spread down their left side. `height` is in pixels."""

    labels: list[str]
    height: int
    marks: str
    title: str = ""


@dataclass(frozen=True)
class Tick:
    """A label at some per cent along an axis, with `shift` of its width to the left."""

    at: float
    shift: float
    text: str


@dataclass(frozen=True)
class Chart:
    """Strips over an axis. The `legend` gives a colour for each label."""

    strips: list[Strip]
    ticks: list[Tick]
    xlabel: str
    title: str = ""
    legend: list[tuple[str, str]] = field(default_factory=list)


@dataclass(frozen=True)
class Axis:
    """The span of a chart. With `log`, its values are base-10 logarithms."""

    low: float
    high: float
    log: bool = False

    @classmethod
    def around(cls, values: Iterable[Any], log: bool = False) -> Self:
        """Leave a little room beyond some arrays or numbers."""
        every = np.concatenate([np.ravel(each) for each in values])
        every = every[np.isfinite(every)]
        low, high = (every.min(), every.max()) if every.size else (0, 0)
        margin = 0.04 * (high - low) or abs(low) / 10 or 1
        return cls(float(low - margin), float(high + margin), log)

    def place(self, values: Any) -> Any:
        """Give the per cent along the axis, or a little past its end."""
        share = (np.asarray(values, float) - self.low) / (self.high - self.low)
        return (100 * share).clip(-5, 105).round(2)

    def chart(self, strips: list[Strip], xlabel: str, **more: Any) -> Chart:
        """Put as many ticks under some strips as can be told apart."""
        for counted, most in product((False, True), range(6, 1, -1)):
            values = self._round_values(most)
            places = self.place(np.log10(values) if self.log else values).tolist()
            # Long numbers that are close together are counted from the first.
            base = values[0] if counted and not self.log else 0
            ticks = list(map(_tick, places, _written(values - base)))
            if _apart(ticks):
                break
        else:
            ticks = ticks[:1]
        xlabel += f", counted from {base:,.15g}" if base else ""
        return Chart(strips, ticks, xlabel + (" (ratio scale)" * self.log), **more)

    def _round_values(self, most: int) -> np.ndarray:
        low, high = (10.0**x if self.log else x for x in (self.low, self.high))
        if self.log and self.high - self.low > 0.8:
            decades = 10.0 ** np.arange(math.floor(self.low), math.ceil(self.high) + 1)
            for multiples in ([1, 2, 5], [1, 3], [1]):
                values = np.outer(decades, multiples).ravel()
                values = values[(low <= values) & (values <= high)]
                if len(values) <= max(most, 3):
                    return values
            return values[:: math.ceil(len(values) / most)]
        power, values = (
            10.0 ** math.floor(math.log10((high - low) / 10)),
            np.array([low]),
        )
        for step in power * np.array([1, 2, 5, 10, 20, 50]):
            found = step * np.arange(math.ceil(low / step), math.floor(high / step) + 1)
            if len(found) < 2:
                break
            if len(values := found) <= most:
                break
        return values


def _written(values: np.ndarray) -> list[str]:
    """Write round numbers in full, or with an exponent if that is much shorter."""
    size, step = np.abs(values).max(), np.diff(values).min(initial=np.inf)
    digits = min(max(math.ceil(math.log10(max(size / step, 1))) + 1, 2), 16)
    plain = [f"{float(f'{value:.{digits}g}'):z,.15g}" for value in values]
    short = [f"{value:z.{digits}g}" for value in values]
    return short if max(map(len, plain)) > MAX_TICK > max(map(len, short)) else plain


def _tick(at: float, text: str) -> Tick:
    width = 100 * len(text) / ROOM
    shift = max(min(0.5, at / width), 1 - (100 - at) / width)
    return Tick(at, round(shift, 2), text.replace("-", "−"))


def _apart(ticks: list[Tick]) -> bool:
    return all(
        (right.at - left.at) * ROOM / 100
        > (1 - left.shift) * len(left.text) + right.shift * len(right.text) + 1
        for left, right in pairwise(ticks)
    )


# Marks take per cents, across from the left and down from the top.


def dots(x: Any, y: Any, colour: str = BLUE, radius: float = 3) -> str:
    """Draw points."""
    points = zip(*map(np.ravel, np.broadcast_arrays(x, y)), strict=True)
    circles = (f'<circle cx="{a:.1f}%" cy="{b:.1f}%" r="{radius}"/>' for a, b in points)
    return f'<g fill="{colour}">{"".join(circles)}</g>'


def line(
    x: Sequence[Any], y: Sequence[Any], colour: str, width: float, dash: int = 0
) -> str:
    """Draw a straight line between two points."""
    return (
        f'<line x1="{x[0]}%" x2="{x[1]}%" y1="{y[0]}%" y2="{y[1]}%" stroke="{colour}" '
        f'stroke-width="{width}" stroke-dasharray="{dash or "none"}"/>'
    )


def box(left: float, right: float, colour: str, height: float = 100) -> str:
    """Draw a bar along the middle."""
    return (
        f'<rect x="{left:.2f}%" width="{right - left:.2f}%" y="{50 - height / 2}%" '
        f'height="{height}%" fill="{colour}"/>'
    )


def curve(x: Any, y: Any, colour: str, width: float = 0) -> str:
    """Join points by a line of some `width`, or with none fill their outline."""
    # A box twice as wide as high is near the shape at which these are shown.
    points = " ".join(f"{2 * a:.1f},{b:.1f}" for a, b in zip(x, y, strict=True))
    look = f'fill="none" stroke="{colour}"' if width else f'fill="{colour}"'
    return (
        '<svg viewBox="0 0 200 100" preserveAspectRatio="none">'
        f'<polyline points="{points}" {look} stroke-width="{width}" '
        'vector-effect="non-scaling-stroke"/></svg>'
    )
