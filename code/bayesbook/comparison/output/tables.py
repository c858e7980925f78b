"""The tables of a comparison, cut to a length that can be read."""

import math
from dataclasses import replace
from typing import NamedTuple

from bayesbook.comparison.output import phrases
from bayesbook.comparison.output.decision import at_levels
from bayesbook.comparison.output.phrases import chance, favouring, name, percent, worded
from bayesbook.comparison.records import (
    Bound,
    Contrast,
    Estimate,
    Findings,
    Group,
    Interaction,
)
from bayesbook.messages import Advised

ALL_PAIRS_UP_TO = 6  # groups
MAX_GROUP_ROWS = 24
MAX_PAIR_ROWS = 10
MAX_SHARE_COLUMNS = 4
PRIORS = (
    "The priors say what was thought plausible beforehand. Unless they were replaced, "
    "they are wide, and take their scale from the data."
)


class Table(NamedTuple):
    """A caption and rows of text, whose first `keys` columns say what a row is."""

    caption: str
    header: list[str]
    rows: list[list[str]]
    keys: int = 1


def results(findings: Findings) -> list[Table]:
    """Give all the tables that have rows, apart from the priors."""
    makers = contrasts, thresholds, within, groups, shares, interactions, terms
    return [table for make in makers if (table := make(findings)).rows]


def shown(
    ranked: tuple[Group, ...], control: str | None, most: int = MAX_GROUP_ROWS
) -> list[Group]:
    """Choose the groups to show: all, or else the best, the worst and any control."""
    ends = {group.name for group in ranked[: most // 2] + ranked[-(most // 2) :]}
    return [group for group in ranked if group.name in ends | {control}]


def groups(findings: Findings) -> Table:
    """Tabulate each group's size, location and scale, from the best."""
    words, chosen, every = (
        findings.words,
        shown(findings.ranked, findings.control),
        len(findings.ranked),
    )
    headings = {
        "units": words.units,
        "observed": words.observed,
        "location": _with_unit(words.location, words.unit),
        "scale": "spread",
        "shape": words.shape,
        "p_best": worded(findings, "chance best"),
        "expected_loss": _with_unit("loss if chosen", _short(words.gap_unit)),
    }
    columns = [*words.columns, *["p_best"] * (every > 1)]
    if phrases.of_people(findings):
        columns = [each for each in columns if each != "expected_loss"]
    fields = [f for f in columns if any(getattr(g, f) is not None for g in chosen)]
    header = [findings.column if every > 1 else "", words.size]
    header += [headings.get(f, f) for f in fields]
    rows = [
        [g.name, f"{g.n:,}", *(_cell(findings, g, f) for f in fields)] for g in chosen
    ]
    if findings.population:
        centre, spread = findings.population.values()
        whole = Group("(population)", 0, centre, spread)
        rows.append([whole.name, "", *(_cell(findings, whole, f) for f in fields)])
    caption = worded(findings, "Groups, from the best") if every > 1 else "Estimates"
    if len(chosen) < every:
        caption = _part(f"Groups: the top and the bottom, {len(chosen)} of {every}")
    return Table(caption, header, rows)


def shares(findings: Findings) -> Table:
    """Tabulate the share of each level of a rating, for a few groups."""
    chosen = [
        g
        for g in shown(findings.ranked, findings.control, MAX_SHARE_COLUMNS)
        if g.shares
    ]
    cells = [
        [_bracketed(share.digits(100)) for share in (g.shares or {}).values()]
        for g in chosen
    ]
    levels = list(chosen[0].shares or {}) if chosen else []
    caption = "Share of ratings at each level, %"
    if len(chosen) < len(findings.ranked):
        caption = _part(f"{caption}: {len(chosen)} of {len(findings.ranked)} groups")
    rows = [list(row) for row in zip(levels, *cells, strict=True)]
    return Table(caption, ["level", *(name(findings, g.name) for g in chosen)], rows)


def contrasts(findings: Findings) -> Table:
    """Tabulate the differences between groups."""
    pairs, words = findings.pairs, findings.words
    headings = {
        "difference": _difference(findings),
        "unadjusted": "unadjusted",
        "ratio": "ratio",
        "p_greater": worded(findings, "chance better"),
        "cohens_d": "Cohen's d",
        **(
            {"superiority": worded(findings, "one case better")}
            if words.singles
            else {}
        ),
    }
    fields = [f for f in headings if any(getattr(p, f) is not None for p in pairs)]
    rows = [
        [
            _pair(findings, pair),
            worded(findings, pair.verdict),
            *(_cell(findings, pair, f) for f in fields),
        ]
        for pair in pairs
    ]
    caption = "Differences" + (f", averaged over {words.by}" if words.by else "")
    every = math.comb(len(findings.ranked), 2)
    if findings.control is None and len(rows) < every:
        caption = _part(f"{caption}: the leader's, {len(rows)} of {every:,} pairs")
    return Table(caption, ["pair", "verdict", *(headings[f] for f in fields)], rows)


def thresholds(findings: Findings) -> Table:
    """Tabulate the chances that a difference is beyond the threshold, or within it."""
    limit, by = phrases.threshold(findings), findings.threshold or 0
    size = limit.split()[0]
    claims = [f"better by over {size}", f"worse by over {size}"]
    claims = claims if by > 0 else [f"better or within {size}"]
    claims = [worded(findings, claim) for claim in claims]
    header = ["pair", *claims, f"within {size}"]
    header += [f"one case {claim}" for claim in claims if findings.words.singles]
    rows = []
    for pair in findings.pairs if by else ():
        write = phrases.at_least if isinstance(pair.difference, Bound) else percent
        sides = phrases.sides(findings, pair)[: len(claims)]
        found = [*(side.location if side else None for side in sides), pair.p_within]
        found += [side.new_observation if side else None for side in sides]
        cells = ["unknown" if p is None else write(p) for p in found]
        rows.append([_pair(findings, pair), *cells][: len(header)])
    return Table(f"Chances, against a threshold of {limit}", header, rows)


def within(findings: Findings) -> Table:
    """Tabulate the differences at each level of a second factor."""
    rows = [
        [
            _pair(findings, pair),
            level,
            worded(findings, pair.verdict),
            *(_cell(findings, pair, field) for field in ("difference", "p_greater")),
        ]
        for overall in findings.pairs
        for level, pair in at_levels(findings, overall).items()
    ]
    header = [
        "pair",
        "at",
        "verdict",
        _difference(findings),
        worded(findings, "chance better"),
    ]
    return _cut(Table(f"Differences at each {findings.words.by}", header, rows, 2))


def interactions(findings: Findings) -> Table:
    """Tabulate how the differences change from level to level."""
    found = [each for pair in findings.pairs for each in changes(findings, pair)]
    ratios = any(each.ratio for each in found)
    field, claim = ("ratio", "1") if ratios else ("difference", "0")
    rows = [
        [
            _pair(findings, each),
            " against ".join(each.levels),
            _cell(findings, each, field),
            percent(each.p_greater),
        ]
        for each in found
    ]
    header = [
        "pair",
        findings.words.by,
        f"{field} of {field}s",
        f"chance above {claim}",
    ]
    return _cut(Table("Interactions", header, rows, 2))


def terms(findings: Findings) -> Table:
    """Tabulate the slopes and standard deviations of a linear model."""
    rows = [
        [term, _bracketed(estimate.digits(median=True))]
        for term, estimate in findings.terms.items()
    ]
    return _cut(Table("The rest of the model", ["term", "estimate"], rows))


def priors(findings: Findings, most: int = ALL_PAIRS_UP_TO) -> Table:
    """Tabulate the priors, under the names by which they can be replaced."""
    caption, rows = "Priors", []
    for parameter, each in findings.priors.items():
        if not isinstance(each, dict):
            rows.append([parameter, str(each)])
        elif len(set(each.values())) == 1:
            rows.append([parameter, str(next(iter(each.values())))])
        else:
            rows += [[f"{parameter}[{g}]", str(each[g])] for g in list(each)[:most]]
            if most < len(each):
                caption = _part(f"Priors: the first {most} of {len(each)} groups")
    return Table(caption, ["parameter", "prior"], rows)


def changes(findings: Findings, pair: Contrast) -> list[Interaction]:
    """Give a pair's interactions, with the level of the larger difference first."""
    return [
        each if each.p_greater >= 0.5 else _turned(each)
        for each in findings.interactions
        if (each.first, each.second) == (pair.first, pair.second)
    ]


def _turned(change: Interaction) -> Interaction:
    """Exchange the two levels, in what is shown of an interaction."""
    gap, ratio = change.difference, change.ratio
    return replace(
        change,
        levels=change.levels[::-1],
        difference=Estimate(
            gap.mean and -gap.mean, gap.sd, -gap.high, -gap.low, -gap.median
        ),
        ratio=ratio
        and Estimate(None, None, 1 / ratio.high, 1 / ratio.low, 1 / ratio.median),
        p_greater=1 - change.p_greater,
    )


def _part(caption: str) -> str:
    return Advised(caption, "(--json has all)")


def _cut(table: Table) -> Table:
    if len(table.rows) <= MAX_GROUP_ROWS:
        return table
    caption = _part(f"{table.caption}: {MAX_GROUP_ROWS} of {len(table.rows)}")
    return table._replace(caption=caption, rows=table.rows[:MAX_GROUP_ROWS])


def _pair(findings: Findings, pair: Contrast | Interaction) -> str:
    return f"{name(findings, pair.first)} minus {name(findings, pair.second)}"


def _difference(findings: Findings) -> str:
    return _with_unit("difference", _short(findings.words.gap_unit))


def _with_unit(heading: str, unit: str) -> str:
    return f"{heading}, {unit.strip()}" if unit else heading


def _short(unit: str) -> str:
    return unit.replace("percentage", "%")


def _bracketed(digits: tuple[str, str, str]) -> str:
    return "{} ({} to {})".format(*digits)


def _cell(
    findings: Findings, record: Group | Contrast | Interaction, field: str
) -> str:
    found = getattr(record, field)
    if found is None or isinstance(found, Bound):
        return str(found or "")
    if isinstance(found, Estimate):
        if field in ("ratio", "shape", "nu"):
            return _bracketed(found.digits(median=True))
        return _bracketed(phrases.digits(findings, found))
    if isinstance(record, Contrast):
        return chance(record, favouring(findings, found))
    if field == "expected_loss":
        return phrases.loss(findings, found)
    if field == "p_best":
        return percent(found)
    return f"{found if isinstance(found, int) else float(f'{found:.4g}'):,.10g}"
