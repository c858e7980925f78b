"""Explain, once each, the terms that a comparison's tables use."""

from bayesbook.comparison.output import phrases, tables
from bayesbook.comparison.records import Findings
from bayesbook.conventions import INTERVAL

_COLUMNS = {
    "spread": "The spread is how far one case typically lies from its group's middle.",
    "chance best": "Chance best is the probability that a group is really the best.",
    "loss if chosen": (
        "The loss if chosen is how far a group is expected to fall short of the best."
    ),
    "unadjusted": "Unadjusted is the difference if the other columns are ignored.",
    "ratio": "A ratio is the first group's figure divided by the second's.",
    "chance better": (
        "Chance better is the probability that the first group is really the better."
    ),
    "Cohen's d": "Cohen's d is the difference as a multiple of the spread.",
    "one case better": (
        "One case better is how often a new case from the first group would beat one "
        "from the second, with a tie counted as half."
    ),
}


def terms(findings: Findings) -> list[str]:
    """Give a sentence or two for each term that is shown."""
    words, pairs = findings.words, findings.pairs
    shown = {
        heading.partition(",")[0]
        for table in (tables.groups(findings), tables.contrasts(findings))
        for heading in table.header[1:]
        if table.rows
    }
    lines = [
        f"Each estimate has its likely range in brackets. The chance is {INTERVAL:.0%} "
        "that the true value lies in that range."
    ]
    lines += [phrases.worded(findings, _verdict(findings))] if pairs else []
    lines += words.definitions
    lines += [
        phrases.worded(findings, meaning)
        for heading, meaning in _COLUMNS.items()
        if phrases.worded(findings, heading) in shown
    ]
    lines += words.pair_definitions if pairs else []
    if words.singles and any(pair.counted for pair in pairs):
        lines.append(
            "Where values are too tied or lopsided for the model, chances about single "
            "cases are counted in the data."
        )
    if findings.interactions:
        lines.append(
            f"An interaction is how much a difference changes from one {words.by} to "
            "another."
        )
    return lines


def _verdict(findings: Findings) -> str:
    if not findings.threshold:
        return (
            "A verdict is better or worse if the whole range of a difference lies on "
            "one side of zero. Undecided does not mean equal."
        )
    return (
        "A verdict is better or worse if the whole range of a difference is further "
        f"than {phrases.threshold(findings)} from zero, and equivalent if all of it is "
        "nearer. Undecided does not mean equal."
    )
