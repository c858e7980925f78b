"""The report's figures: the data beside the posterior, the estimates, and the check."""

import math
from dataclasses import dataclass
from functools import singledispatch
from typing import Any, NamedTuple

import numpy as np

from bayesbook.comparison.output import decision, phrases, tables
from bayesbook.comparison.output.charts import (
    BLUE,
    GREEN,
    INK,
    PALE,
    Axis,
    Chart,
    Strip,
    box,
    curve,
    dots,
    line,
)
from bayesbook.comparison.records import (
    Bars,
    Bound,
    Contrast,
    Curves,
    Dots,
    Estimate,
    Findings,
    Links,
    Picture,
    Ranges,
    Stacks,
    Survival,
)
from bayesbook.conventions import INTERVAL

MAX_ESTIMATES = 100  # groups
_SHARES = ["100%", "50%", "0%"]
_LIKELY = f"the best estimate (dot) and its {INTERVAL:.0%} likely range (bar)"


@dataclass(frozen=True)
class Figure:
    """Charts to be set side by side, where there is room."""

    charts: list[Chart]
    caption: str
    alt: str


class _Row(NamedTuple):
    """A posterior to draw, with its `draws` if it is to have a hump."""

    label: str
    estimate: Estimate
    draws: np.ndarray | None


def leading(findings: Findings) -> Figure:
    """Set the data beside the posterior of the difference, or of the one location."""
    seen, words = of(findings, findings.picture, "The data"), findings.words
    if findings.rivals and not findings.pairs:
        return seen
    title, rows = _differences(findings) if findings.rivals else _location(findings)
    what = "difference" if findings.rivals else words.subject
    said = [seen.caption]
    if any(row.draws is not None for row in rows):
        said.append(f"A green hump shows where the true {what} is likely to lie.")
    if not all(isinstance(row.estimate, Bound) for row in rows):
        said.append(f"Also in green are {_LIKELY}.")
    if any(isinstance(row.estimate, Bound) for row in rows):
        said.append("An arrow starts from the only limit that is known.")
    limit = phrases.threshold(findings)
    if findings.rivals:
        said.append("The upright line marks no difference.")
        if findings.threshold:
            said.append(f"In the grey band it is under {limit}, too small to matter.")
        if len(rows) < len(findings.rivals) and not decision.crossover(findings):
            said.append(
                f"Of {len(findings.rivals)} differences, {len(rows)} are drawn."
            )
    elif findings.threshold is not None:
        said.append(f"The dashed line is at {limit}.")
    alt = (
        f"{findings.picture.alt} Beside that, the posterior distribution of the {what}."
    )
    return Figure(
        [*seen.charts, _posterior(findings, title, rows)], " ".join(said), alt
    )


def estimates(findings: Findings) -> Figure | None:
    """Plot every group's location, if there are more than two."""
    if len(findings.ranked) < 3:
        return None
    words, groups = (
        findings.words,
        tables.shown(findings.ranked, findings.control, MAX_ESTIMATES),
    )
    found = {phrases.name(findings, g.name): g.location for g in groups if g.location}
    axis = Axis.around(words.factor * np.array([e.low, e.high]) for e in found.values())
    strips = [
        Strip([label], 22, _interval(findings, each, axis, 50))
        for label, each in found.items()
    ]
    caption = f"For each group, {_LIKELY}.{_left_out(findings, MAX_ESTIMATES)}"
    chart = axis.chart(strips, _titled(f"The {words.subject}", words.unit))
    return Figure([chart], caption, "Each group's estimate, with its interval.")


def of(findings: Findings, picture: Picture, title: str = "") -> Figure:
    """Draw a picture of the data, or of a check."""
    values = {phrases.name(findings, label): v for label, v in picture.values.items()}
    if len(findings.ranked) == 1:
        values = {"" if label == "all" else label: v for label, v in values.items()}
    caption = picture.caption + _left_out(findings, tables.MAX_GROUP_ROWS)
    return Figure(
        _charts(picture, values, title) if values else [], caption, picture.alt
    )


def _left_out(findings: Findings, most: int) -> str:
    count, every = (
        len(tables.shown(findings.ranked, findings.control, most)),
        len(findings.ranked),
    )
    return f" Only the top and bottom {count} of {every} groups are drawn." * (
        count < every
    )


def _titled(xlabel: str, unit: str) -> str:
    return f"{xlabel}, {unit.strip()}" if unit else xlabel


def _row(findings: Findings, label: str, each: Any, pair: Contrast | None) -> _Row:
    return _Row(label, each, None if isinstance(each, Bound) else findings.draws(pair))


def _location(findings: Findings) -> tuple[str, list[_Row]]:
    return "The estimate", [_row(findings, "", findings.ranked[0].location, None)]


def _differences(findings: Findings) -> tuple[str, list[_Row]]:
    """Choose the differences that the verdict is about, and give them a title."""
    pairs = [pair for pair in findings.rivals if pair in findings.pairs]
    pairs = pairs[: tables.MAX_GROUP_ROWS]
    crossing = decision.crossover(findings)
    names = [
        [phrases.name(findings, label) for label in (pair.first, pair.second)]
        for pair in ([crossing] if crossing else pairs)
    ]
    if crossing:
        levels = decision.at_levels(findings, crossing)
        rows = [_Row(level, each.difference, None) for level, each in levels.items()]
    elif len(pairs) == 1:
        rows = [_row(findings, "", pairs[0].difference, pairs[0])]
    else:
        varies = int(findings.control is None)
        both = zip(names, pairs, strict=True)
        rows = [_row(findings, two[varies], p.difference, p) for two, p in both]
        names[0][varies] = "each"
    return f"The difference: {' minus '.join(names[0])}", rows


def _posterior(findings: Findings, title: str, rows: list[_Row]) -> Chart:
    words, by = findings.words, findings.words.factor * (findings.threshold or 0)
    marks = (
        [0, -abs(by), abs(by)]
        if findings.rivals
        else [by] * (findings.threshold is not None)
    )
    axis = Axis.around([marks, *(words.factor * _reach(row.estimate) for row in rows)])
    if findings.rivals:
        zero, left, right = axis.place(marks)
        behind = box(left, right, "#E9EBEE") + line([zero, zero], [0, 100], INK, 1)
        xlabel = _titled(words.gap_title.format(subject=words.subject), words.gap_unit)
    else:
        behind = "".join(line([x, x], [0, 100], INK, 1, 4) for x in axis.place(marks))
        xlabel = _titled(f"The {words.subject}", words.unit)
    strips, height = [], max(min(150 // len(rows), 110), 36)
    for label, estimate, draws in rows:
        hump = "" if draws is None else _hump(axis, words.factor * draws)
        interval = _interval(findings, estimate, axis, 86 if hump else 50)
        strips.append(Strip([label], height, behind + hump + interval))
    return axis.chart(strips, xlabel, title=title)


def _reach(estimate: Estimate) -> np.ndarray:
    """Go far enough past an interval to show the tails, or an arrow."""
    ends = np.array([estimate.low, estimate.high])
    if isinstance(estimate, Bound):
        return np.r_[ends, 1.5 * ends]
    return ends + 0.4 * (ends - estimate.median)


def _hump(axis: Axis, draws: np.ndarray) -> str:
    low, high = np.quantile(draws, [0.0005, 0.9995]).clip(axis.low, axis.high)
    counts, edges = np.histogram(draws, 80, (low, high))
    smooth = np.convolve(counts, np.hanning(11), "same") / np.convolve(
        np.ones(80), np.hanning(11), "same"
    )
    x = axis.place([low, *(edges[1:] + edges[:-1]) / 2, high])
    return curve(x, 86 - 80 * np.r_[0, smooth / smooth.max(), 0], "#009E7359")


def _interval(findings: Findings, each: Estimate, axis: Axis, y: float) -> str:
    words = findings.words
    low, high = axis.place(words.factor * np.array([each.low, each.high]))
    if not isinstance(each, Bound):
        point = each.median if words.by_median or each.mean is None else each.mean
        middle = axis.place(words.factor * point)
        return line([low, high], [y, y], GREEN, 3) + dots(middle, y, GREEN, 4.5)
    if str(each) == "unknown":
        return ""
    start, tip = (low, 99) if math.isinf(each.high) else (high, 1)
    barb = tip + (3 if tip < 50 else -3)
    shaft = line([start, tip], [50, 50], GREEN, 3)
    return shaft + curve([barb, tip, barb], [42, 50, 58], GREEN, 3)


@singledispatch
def _charts(picture: Picture, values: dict[str, Any], title: str) -> list[Chart]:
    raise NotImplementedError(f"There is no figure for {type(picture).__name__}.")


@_charts.register
def _dots(picture: Dots, values: dict[str, Any], title: str) -> list[Chart]:
    axis = Axis.around(values.values(), picture.log)
    height, strips = max(min(180 // len(values), 90), 24), []
    for label, each in values.items():
        # Values that would overlap are spread up and down, by the golden ratio.
        x = axis.place(each)
        crowd = np.searchsorted(x, x + 2, "right") - np.searchsorted(x, x - 2) - 1
        reach = crowd * min(300 / height, 40 / max(crowd.max(), 1))
        y = 50 + reach * (2 * (0.618 * np.arange(len(x)) % 1) - 1)
        strips.append(
            Strip([label], height, dots(x, y, f"{BLUE}A6", 2.5 + (len(x) < 30)))
        )
    return [axis.chart(strips, picture.xlabel, title=title)]


@_charts.register
def _links(picture: Links, values: dict[str, Any], title: str) -> list[Chart]:
    axis = Axis.around(values.values(), picture.log)
    places = axis.place(list(values.values()))
    marks = "".join(line(pair, [8, 92], PALE, 1) for pair in places.T)
    marks += dots(places, [[8], [92]], f"{BLUE}A6")
    return [axis.chart([Strip(list(values), 130, marks)], picture.xlabel, title=title)]


@_charts.register
def _bars(picture: Bars, values: dict[str, Any], title: str) -> list[Chart]:
    axis = Axis(0, 1.05 * max(length for length, _ in values.values()) or 1)
    height = 50 if len(values) < 4 else 36
    strips = [
        Strip(
            [f"{label}\n{count}".strip()], height, box(0, axis.place(length), BLUE, 50)
        )
        for label, (length, count) in values.items()
    ]
    return [axis.chart(strips, picture.xlabel, title=title)]


@_charts.register
def _stacks(picture: Stacks, values: dict[str, Any], title: str) -> list[Chart]:
    levels, strips = list(next(iter(values.values()))), []
    blends = np.linspace([214, 232, 245], [0, 55, 100], len(levels)).astype(int)
    shades = ["#{:02X}{:02X}{:02X}".format(*blend) for blend in blends]
    for label, counts in values.items():
        edges = 100 * np.cumsum([0, *counts.values()]) / sum(counts.values())
        marks = map(box, edges, edges[1:], shades, [70] * len(shades))
        strips.append(Strip([label], 40, "".join(marks)))
    legend = list(zip(shades, levels, strict=True))
    return [Axis(0, 100).chart(strips, picture.xlabel, title=title, legend=legend)]


@_charts.register
def _ranges(picture: Ranges, values: dict[str, Any], title: str) -> list[Chart]:
    axis = Axis.around(part for both in values.values() for part in both)
    strips = [
        Strip(
            [label],
            28,
            box(axis.place(ends[0]), axis.place(ends[1]), PALE, 35)
            + dots(axis.place(points), 50),
        )
        for label, (points, ends) in values.items()
    ]
    return [axis.chart(strips, picture.xlabel, title=title)]


def _stairs(x: np.ndarray, shares: np.ndarray, colour: str, width: float) -> str:
    return curve(x.repeat(2)[1:], 94 - 88 * shares.repeat(2)[:-1], colour, width)


@_charts.register
def _curves(picture: Curves, values: dict[str, Any], title: str) -> list[Chart]:
    found = []
    for label, (seen, simulated) in values.items():
        # One wild Student-t draw must not set the scale.
        axis = Axis.around([seen, np.quantile(simulated, [0.005, 0.995])], picture.log)
        lines = [*((each, PALE, 0.7) for each in simulated), (seen, BLUE, 2)]
        marks = "".join(
            _stairs(
                axis.place([x[0], *x]), np.linspace(0, 1, len(x) + 1), colour, width
            )
            for x, colour, width in lines
        )
        found.append(
            axis.chart([Strip(_SHARES, 110, marks)], picture.xlabel, title=label)
        )
    return found


@_charts.register
def _survival(picture: Survival, values: dict[str, Any], title: str) -> list[Chart]:
    axis = Axis(0, 1.02 * max(times[-1] for (times, _), _ in values.values()))
    strips = []
    for label, ((times, shares), fitted) in values.items():
        marks = line([0, 100], [50, 50], PALE, 1, 3)
        marks += "".join(
            curve(axis.place(t), 94 - 88 * s, PALE, 0.7) for t, s in fitted
        )
        marks += _stairs(axis.place(times), shares, BLUE, 2)
        strips.append(Strip(_SHARES, 90, marks, label))
    if title:
        return [axis.chart(strips, picture.xlabel, title=title)]
    return [axis.chart([strip], picture.xlabel) for strip in strips]
