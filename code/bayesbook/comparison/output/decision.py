"""The top of the memo: the verdict, and what to do about it."""

from typing import NamedTuple

from bayesbook.comparison.output import phrases
from bayesbook.comparison.output.phrases import listed, name
from bayesbook.comparison.records import Bound, Contrast, Findings
from bayesbook.messages import Advised

LEANING = 0.8  # a probability below which it is not worth naming a leader
_MORE = "Collect more data if a wrong choice would be costly."


class Decision(NamedTuple):
    """A verdict, to follow the word "Verdict", and advice."""

    verdict: str
    action: str = ""


def reached(findings: Findings) -> Decision:
    """Decide, for one group, two or more."""
    if not findings.rivals:
        return _lone(findings)
    if phrases.of_people(findings):
        found = _people(findings)
    elif len(findings.rivals) == 1:
        found = _two(findings, findings.rivals[0])
    else:
        found = _leader(findings) if findings.control is None else _control(findings)
    return _by_level(findings, found) if findings.within else found


def at_levels(findings: Findings, pair: Contrast) -> dict[str, Contrast]:
    """Give a pair's contrast at each level of a second factor that has both."""
    return {
        f"{findings.words.by} {level.level}": each
        for level in findings.within
        for each in level.contrasts
        if (each.first, each.second) == (pair.first, pair.second)
    }


def rivals(findings: Findings, *verdicts: str) -> list[str]:
    """Name the groups whose comparison with the leader or control has some verdict."""
    return [
        name(findings, pair.second if findings.control is None else pair.first)
        for pair in findings.rivals
        if pair.verdict in verdicts
    ]


def _lone(findings: Findings) -> Decision:
    [group], words = findings.ranked, findings.words
    assert group.location
    gap, subject = group.location, f"the {words.subject}"
    if findings.threshold is not None:
        limit = phrases.threshold(findings)
        if gap.low <= findings.threshold <= gap.high:
            unsure = f"These data cannot tell whether {subject} is above {limit}."
            return Decision(f"undecided. {unsure}", _MORE)
        side = "above" if gap.low > findings.threshold else "below"
        return Decision(
            f"{subject} is {side} {limit}.", f"Take it to be {side} {limit}."
        )
    if isinstance(gap, Bound):
        return Decision(f"{subject} is {gap}.")
    return Decision(
        f"{subject} is about {phrases.digits(findings, gap)[0]}{words.unit}."
    )


def _reason(findings: Findings, pair: Contrast, than: str = "") -> str:
    """Say how a group that does better or worse differs."""
    said = f"Its {findings.words.subject} is "
    if isinstance(pair.difference, Bound) or not findings.words.own_units:
        return f"{said}{phrases.way(findings, pair.verdict)}."
    said += f"about {phrases.gap(findings, pair.difference)}{than}."
    limit = phrases.threshold(findings)
    return (
        f"{said} A gap of {limit} is enough to matter." if findings.threshold else said
    )


def _people(findings: Findings) -> Decision:
    """Report on kinds of people, of whom none is better or is to be chosen."""
    subject = f"the {findings.words.subject}"
    clear = [each for each in findings.rivals if each.verdict in ("better", "worse")]
    if all(each.verdict == "equivalent" for each in findings.rivals):
        alike = f"{subject} differs by less than {phrases.threshold(findings)}"
        return Decision(f"the groups are equivalent: {alike}.", "Treat them as alike.")
    if not clear:
        gap = phrases.by_enough(findings)
        return Decision(
            f"undecided. These data do not settle whether {subject} differs{gap}.",
            "Claim neither a gap nor that there is none.",
        )
    pair = clear[0]
    first, second = name(findings, pair.first), name(findings, pair.second)
    way = phrases.way(findings, pair.verdict)
    return Decision(
        f"{subject} is {way} for {first} than for {second}.",
        "Take the gap to be real, and look into its cause.",
    )


def _two(findings: Findings, pair: Contrast) -> Decision:
    first, second = name(findings, pair.first), name(findings, pair.second)
    if pair.verdict in ("better", "worse"):
        reason = _reason(findings, pair)
        return Decision(
            f"{first} does {pair.verdict} than {second}. {reason}",
            f"If you are choosing, pick {first}."
            if pair.verdict == "better"
            else f"Keep {second}.",
        )
    if pair.verdict == "equivalent":
        return Decision(
            f"{first} and {second} are equivalent. They differ by less than "
            f"{phrases.threshold(findings)}, which is too little to matter.",
            "Choose either, on other grounds such as cost.",
        )
    return _undecided(findings, pair, first, second)


def _undecided(findings: Findings, pair: Contrast, first: str, second: str) -> Decision:
    """Say what is settled all the same, if one end of the interval settles it."""
    gap, margin = pair.difference, abs(findings.threshold or 0)
    worst, best = (
        (-gap.high, -gap.low) if findings.lower_is_better else (gap.low, gap.high)
    )
    limit = phrases.threshold(findings)
    if (findings.threshold or 0) < 0 and worst > -margin:
        return Decision(
            f"{first} is at worst less than {limit} behind {second}.",
            f"You can use {first} in place of {second}.",
        )
    if margin and worst > -margin:
        if worst > 0:
            found = f"{first} is ahead of {second}, but we cannot be sure that it is "
            found += f"by more than {limit}"
        else:
            found = f"{first} is at worst less than {limit} behind {second}"
        return Decision(
            f"undecided whether the gap matters: {found}.",
            f"Choose {first} if the two cost the same. If it must be better by {limit} "
            "to be worth it, collect more data first.",
        )
    if margin and best < margin:
        return Decision(
            f"{first} does not do better than {second} by {limit}. It is undecided "
            "whether it does worse.",
            f"Keep {second}.",
        )
    ahead = phrases.favouring(findings, pair.p_greater)
    action = (
        "Do not choose on these data alone. Collect more, or decide on other grounds."
    )
    if max(ahead, 1 - ahead) >= LEANING:
        bet = first if ahead > 0.5 else second
        action = f"{_MORE} If you must choose now, {bet} is the better bet."
    return Decision(
        f"undecided. These data do not settle whether {first} or {second} does better.",
        action,
    )


def _leader(findings: Findings) -> Decision:
    leader, count = findings.ranked[0], len(findings.ranked)
    top = name(findings, leader.name)
    beaten, equal, unsettled = (
        rivals(findings, each) for each in ("better", "equivalent", "undecided")
    )
    if len(beaten) == count - 1:
        reason = _reason(findings, findings.rivals[0], " than the next")
        return Decision(
            f"{top} does best of the {count}. {reason}",
            f"If you are choosing, pick {top}.",
        )
    if len(equal) == count - 1:
        return Decision(
            f"the {count} groups are equivalent. None is as much as "
            f"{phrases.threshold(findings)} behind the leader, {top}.",
            "Choose any, on other grounds such as cost.",
        )
    if findings.luck:
        return _luck(findings)
    if not unsettled:
        return Decision(
            f"{top} is equivalent to {listed(equal)}, and better than the rest.",
            f"Choose {listed([top, *equal], link='or')} on other grounds, like cost.",
        )
    action = f"{_MORE} If you must choose now, {top} has the best chance."
    by = phrases.by_enough(findings)
    return Decision(
        f"undecided. The leader is {top}, but it is not clearly better{by} than "
        f"{listed(unsettled, 3, 'or')}.",
        f"Rule out {listed(beaten)}. {action}" if beaten else action,
    )


def _control(findings: Findings) -> Decision:
    assert findings.control is not None
    control, count = name(findings, findings.control), len(findings.rivals)
    better, worse, equal, unsettled = (
        rivals(findings, each)
        for each in ("better", "worse", "equivalent", "undecided")
    )
    against = f"the control ({control})".replace(" (control)", "")
    if len(better) == 1:
        [pair] = [each for each in findings.rivals if each.verdict == "better"]
        return Decision(
            f"{better[0]} does better than {against}. {_reason(findings, pair)}",
            f"Choose {better[0]} over {control}.",
        )
    if better:
        return Decision(
            f"{listed(better, 3)} do better than {against}. Their "
            f"{findings.words.subject} is {phrases.way(findings, 'better')}.",
            f"Choose any of these over {control}. The best bet is {better[0]}.",
        )
    if len(worse) == count:
        return Decision(f"all {count} do worse than {against}.", f"Keep {control}.")
    if len(equal) == count:
        return Decision(
            f"all {count} are equivalent to {against}. None differs from it by as much "
            f"as {phrases.threshold(findings)}.",
            "Choose any, on other grounds such as cost.",
        )
    if not unsettled:
        return Decision(
            f"none does better than {against}{phrases.by_enough(findings)}.",
            f"Keep {control}.",
        )
    action = f"Keep {control} for now."
    lead = findings.rivals[0]
    if phrases.favouring(findings, lead.p_greater) >= LEANING:
        action += f" It is worth testing {name(findings, lead.first)} further."
    by = phrases.by_enough(findings)
    return Decision(f"undecided. None clearly does better than {against}{by}.", action)


def _luck(findings: Findings) -> Decision:
    verdict = (
        f"undecided. The {len(findings.ranked)} groups differ no more than luck alone "
        "could make them."
    )
    action = "Do not single any out on these data. Collect more, or use other grounds."
    if findings.words.poolable:
        advice = "To see how much they could differ, try --model hierarchical."
        action = Advised(action, advice)
    return Decision(verdict, action)


def crossover(findings: Findings) -> Contrast | None:
    """Find a pair, with the leader in it, whose order a second factor reverses."""
    for pair in findings.rivals[: None if findings.control is None else 1]:
        verdicts = {each.verdict for each in at_levels(findings, pair).values()}
        if {"better", "worse"} <= verdicts:
            return pair
    return None


def _by_level(findings: Findings, overall: Decision) -> Decision:
    """Let no average stand for the answer when the levels give opposite verdicts."""
    by = findings.words.by
    if not (pair := crossover(findings)):
        undecided = overall.verdict.startswith("undecided")
        average = "" if undecided else f"averaged over {by}, "
        return Decision(average + overall.verdict, overall.action)
    levels = at_levels(findings, pair)
    wins, losses = (
        [level for level, each in levels.items() if each.verdict == verdict]
        for verdict in ("better", "worse")
    )
    first, second = name(findings, pair.first), name(findings, pair.second)
    up, down = (phrases.way(findings, each) for each in ("better", "worse"))
    if phrases.of_people(findings):
        up, down, act = f"is {up}", f"is {down}", "Look separately at"
    else:
        up, down, act = "does better", "does worse", "Choose separately for"
    return Decision(
        f"it depends on {by}. At {listed(wins)}, {first} {up} than {second}. "
        f"At {listed(losses)}, it {down}.",
        f"{act} each {by}, and ignore the average.",
    )
