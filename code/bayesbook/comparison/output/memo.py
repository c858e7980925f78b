"""The answer in words, as the book's memo gives it, for the terminal and the report."""

from typing import NamedTuple

from bayesbook.comparison.output import decision, phrases, tables
from bayesbook.comparison.output.phrases import listed, moved, name, percent
from bayesbook.comparison.records import Bound, Contrast, Findings, Group
from bayesbook.conventions import INTERVAL
from bayesbook.messages import Advised

MAX_RATIO_SPAN = 1000  # from one end of its interval to the other, to be worth giving
_MISFIT = (
    "The data do not have the shape that the model assumes, so these chances are "
    "rough. That seldom overturns a wide lead, but it can a close one."
)


class Memo(NamedTuple):
    """A verdict, and short paragraphs under their headings."""

    verdict: str
    lines: dict[str, str]

    def text(self) -> str:
        lines = (f"{heading}: {said}" for heading, said in self.lines.items())
        return "\n\n".join([f"Verdict: {self.verdict}", *lines])


def write(findings: Findings) -> Memo:
    """Say which group is better, by how much, how surely, and on what grounds."""
    verdict, action = decision.reached(findings)
    lines = {"What to do": action, "The others": "", "How much": "", "How sure": ""}
    lines["Caution"] = _MISFIT if findings.check.misfits else ""
    if not findings.rivals:
        lines |= _lone(findings)
    elif pair := decision.crossover(findings):
        lines |= _crossover(findings, pair)
    elif findings.pairs:
        pair = findings.rivals[0]
        lines |= {
            "The others": _others(findings),
            "How much": " ".join(_size(findings, pair)),
            "How sure": " ".join(_sureness(findings, pair)),
            f"By {findings.words.by}": " ".join(_levels(findings, pair)),
            "Case by case": _singles(findings, pair),
        }
    elif verdict.startswith("undecided"):
        lines["How sure"] = "We cannot tell whether the groups really differ."
    else:
        least = percent(min(pair.p_within or 0 for pair in findings.rivals))
        lines["How sure"] = (
            f"Even for the furthest group, the chance of that is {least}."
        )
    lines["Based on"] = _grounds(findings)
    return Memo(verdict, {heading: said for heading, said in lines.items() if said})


def _lone(findings: Findings) -> dict[str, str]:
    [group], words = findings.ranked, findings.words
    assert group.location
    if isinstance(group.location, Bound):
        return {"How sure": " ".join(_endless(findings, group))}
    middle, low, high = (
        x + words.unit for x in phrases.digits(findings, group.location)
    )
    if not (above := group.above_threshold):
        return {
            "How sure": f"The chance is {INTERVAL:.0%} that it is from {low} to {high}."
        }
    limit, chance = phrases.threshold(findings), percent(above.location)
    single = (
        f"A new one will be above {limit} {percent(above.new_observation)} of the time."
    )
    return {
        "How much": f"The {words.subject} is about {middle}. The likely range is {low} "
        f"to {high}.",
        "How sure": f"The chance that it is above {limit} is {chance}.",
        "Case by case": f"Single cases vary. {single}" if words.singles else "",
    }


def _crossover(findings: Findings, pair: Contrast) -> dict[str, str]:
    """Give the difference at each level, since their average would mislead."""
    words, gaps, chances = findings.words, [], []
    first, second = name(findings, pair.first), name(findings, pair.second)
    for level, each in decision.at_levels(findings, pair).items():
        gaps.append(f"{phrases.gap(findings, each.difference)} at {level}")
        way, sure = _lean(each)
        chances.append(f"{sure} that it is {way} at {level}")
    return {
        "How much": f"Compared with {second}, the {words.subject} for {first} is about "
        f"{listed(gaps)}.",
        "How sure": f"The chance is {listed(chances)}.",
    }


def _lean(pair: Contrast) -> tuple[str, str]:
    """Give the way in which the first group probably differs, and the probability."""
    way = "higher" if pair.p_greater >= 0.5 else "lower"
    return way, phrases.chance(pair, max(pair.p_greater, 1 - pair.p_greater))


def _others(findings: Findings) -> str:
    """Account for the groups that do no better than a control."""
    if findings.control is None or len(findings.rivals) == 1:
        return ""
    sentences = {
        "worse": "The result is worse than the control's for {}.",
        "equivalent": "The result is much the same as the control's for {}.",
        "undecided": f"We cannot tell whether the result differs{phrases.by_enough(findings)} "
        "for {}.",
    }
    found = {sentences[each]: decision.rivals(findings, each) for each in sentences}
    return " ".join(
        said.format(listed(names)) for said, names in found.items() if names
    )


def _endless(findings: Findings, group: Group) -> list[str]:
    assert group.location
    whose = f" in {name(findings, group.name)}" if findings.rivals else ""
    said = [
        f"All {group.n:,}{whose} were still going when last seen, so their "
        f"{findings.words.subject} is not known."
    ]
    floor = f"The chance is {INTERVAL:.0%} that it is {group.location}."
    return [*said, floor] if group.location.low else said


def _size(findings: Findings, pair: Contrast) -> list[str]:
    words, by_name = findings.words, {group.name: group for group in findings.ranked}
    both = by_name[pair.first], by_name[pair.second]
    first, second = name(findings, pair.first), name(findings, pair.second)
    said = []
    if findings.control is None and len(findings.rivals) > 1:
        said.append(f"The runner-up is {second}.")
    known = {
        group.name: phrases.digits(findings, group.location)[0] + words.unit
        for group in both
        if group.location and not isinstance(group.location, Bound)
    }
    if isinstance(pair.difference, Bound):
        said += [x for g in both if g.name not in known for x in _endless(findings, g)]
        return said + [
            f"For {name(findings, g)} it is about {known[g]}." for g in known
        ]
    middle, low, high = phrases.digits(findings, pair.difference)
    gap = moved(middle, words.gap_unit)
    lead = words.lead.format(first=first, second=second, gap=gap, subject=words.subject)
    if not middle.strip("0."):
        lead = f"The {words.subject} is about the same for {first} and {second}"
    if len(known) == 2:
        lead += f" (an estimated {' against '.join(known.values())})"
    if low.startswith("-") == high.startswith("-"):
        near, far = (high, low) if high.startswith("-") else (low, high)
        span = f"{near.removeprefix('-')} to {moved(far)}"
    else:
        span = f"from {moved(low)} to {moved(high)}"
    said += [f"{lead}.", f"The likely range is {span}.", *_relative(pair)]
    if all(group.shares for group in both):
        middles = [f"{_middle(g)!r} for {name(findings, g.name)}" for g in both]
        said.append(f"The middle rating is {listed(middles)}.")
    if words.adjusted:
        said.append(f"This compares cases with the same {words.adjusted}.")
    if pair.unadjusted:
        plain = phrases.gap(findings, pair.unadjusted)
        said.append(f"If that is ignored, {first} looks {plain} than {second}.")
    return said


def _relative(pair: Contrast) -> list[str]:
    if not pair.ratio or pair.ratio.high > MAX_RATIO_SPAN * pair.ratio.low:
        return []
    size = f"{pair.ratio.digits(median=True)[0]} times as high"
    if pair.ratio.median < 1.9:
        change = 100 * (pair.ratio.median - 1)
        size = moved(f"{change:.{0 if abs(change) > 9.5 else 1}f}", "%")
    return [f"In relative terms, it is about {size}."]


def _middle(group: Group) -> str:
    total = 0.0
    for level, share in (group.shares or {}).items():
        if (total := total + (share.mean or 0)) >= 0.5:
            return level
    raise AssertionError("Shares add up to one.")


def _sureness(findings: Findings, pair: Contrast) -> list[str]:
    first, second = name(findings, pair.first), name(findings, pair.second)
    limit, by = phrases.threshold(findings), findings.threshold or 0
    if pair.verdict == "equivalent":
        assert pair.p_within is not None
        close = f"{first} and {second} are within {limit} of each other"
        return [f"The chance that {close} is {percent(pair.p_within)}."]
    way, sure = _lean(pair)
    said = [f"The chance that it really is {way} for {first} is {sure}."]
    write = phrases.at_least if isinstance(pair.difference, Bound) else percent
    leads = pair.first_over_second if way == "higher" else pair.second_over_first
    if by > 0 and leads:
        said.append(
            f"The chance that the gap is over {limit} is {write(leads.location)}."
        )
    if by < 0 and (good := phrases.sides(findings, pair)[0]):
        holds = f"it is ahead, or less than {limit} behind,"
        said.append(f"The chance that {holds} is {write(good.location)}.")
    if pair.verdict == "undecided":
        one_way = pair.difference.low > 0 or pair.difference.high < 0
        doubt = (
            f"The gap could still be under {limit}."
            if one_way
            else "It could still go the other way."
        )
        said.append(
            "With several groups, that can be luck." if findings.luck else doubt
        )
    leader, count = findings.ranked[0], len(findings.ranked)
    if count > 2 and leader.p_best is not None and not findings.luck:
        top = f"{name(findings, leader.name)} is the {phrases.best(findings)}"
        said.append(f"The chance that {top} of all is {percent(leader.p_best)}.")
    if count > tables.ALL_PAIRS_UP_TO and not (findings.population or findings.luck):
        said.append("Among so many groups, the leader's margin is partly luck.")
    return said


def _levels(findings: Findings, pair: Contrast) -> list[str]:
    """Give the verdict at each level of a second factor, and say if they differ."""
    levels, said = decision.at_levels(findings, pair), []
    first, by = name(findings, pair.first), findings.words.by
    meanings = {
        "better": f"{first} is {phrases.way(findings, 'better')}",
        "worse": f"{first} is {phrases.way(findings, 'worse')}",
        "equivalent": "they are equivalent",
        "undecided": f"we cannot tell whether they differ{phrases.by_enough(findings)}",
    }
    for verdict, meaning in meanings.items():
        if found := [level for level in levels if levels[level].verdict == verdict]:
            said.append(f"At {listed(found)}, {meaning}.")
    if not (changes := tables.changes(findings, pair)):
        return said
    clearest = max(changes, key=lambda each: each.p_greater)
    kind = "ratio" if clearest.ratio else "gap"
    # The clearest of several is partly luck, so it must clear a higher bar.
    if 2 * len(changes) * (1 - clearest.p_greater) < 1 - INTERVAL:
        return [*said, f"The {kind} clearly depends on {by}."]
    return [*said, f"These data do not settle whether the {kind} depends on {by}."]


def _singles(findings: Findings, pair: Contrast) -> str:
    words = findings.words
    if not words.singles or isinstance(pair.difference, Bound):
        return ""
    wins = percent(phrases.favouring(findings, pair.superiority))
    first, way = name(findings, pair.first), phrases.way(findings, "better")
    ties = ", with ties split evenly" if pair.counted or words.ties else ""
    return f"{words.new} Then {first} comes out {way} {wins} of the time{ties}."


def _grounds(findings: Findings) -> str:
    said = f"{findings.words.sample}."
    if not findings.rivals:
        return said
    sizes = {group.name: group.units or group.n for group in findings.ranked}
    smallest = min(sizes, key=sizes.__getitem__)
    if 2 * sizes[smallest] <= max(sizes.values()):
        said += (
            f" The smallest group, {name(findings, smallest)}, has {sizes[smallest]:,}."
        )
    said += " The data can show a difference, but not always its cause."
    if phrases.of_people(findings):
        return said
    if findings.lower_is_better:
        return f"{said} Lower is taken to be better."
    said += " Higher is taken to be better."
    return Advised(said, "If it is not, add --lower-is-better.")
