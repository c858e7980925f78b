"""How a group is named, and how a number or a chance is written."""

import math
import re
from collections.abc import Sequence

from bayesbook.comparison.records import Bound, Chances, Contrast, Estimate, Findings

# Labels that say nothing without their column: numbers, initials, and answers.
_BARE = re.compile(
    r"(\W?\s?\d.*|[\x00-\x7f]{1,2}|yes|true|false|none|low|medium|high|off)(,.*)?",
    re.IGNORECASE,
)
_PEOPLE = re.compile(
    r"(?<![a-z])(sex|gender|race|ethnic\w*|religion|nationality|age|(fe)?males?|"
    r"(wo)?m[ae]n|boys?|girls?|white|black|asian|hispanic)(?![a-z])",
    re.IGNORECASE,
)


def of_people(findings: Findings) -> bool:
    """Tell whether the groups seem to be kinds of people, and not options."""
    kinds = sum(bool(_PEOPLE.search(group.name)) for group in findings.ranked)
    return kinds > 1 or bool(_PEOPLE.search(findings.column))


def worded(findings: Findings, text: str) -> str:
    """Reword some text of our own, if it would call one kind of people better."""
    plain = {"better": way(findings, "better"), "worse": way(findings, "worse")}
    plain |= {"best": best(findings)}
    pattern = r"\b(better|worse|best)\b"
    return re.sub(pattern, lambda m: plain[m[0]], text) if of_people(findings) else text


def name(findings: Findings, label: str) -> str:
    """Name a group so that it reads in a sentence: "voltage 200", but "placebo"."""
    column = (
        findings.column
        if findings.column[1:] or not findings.column.isascii()
        else "group"
    )
    bare = _BARE.fullmatch(label) and not re.match(rf"{re.escape(column)}\d", label)
    return f"{column} {label}" if bare else label


def listed(items: Sequence[str], most: int = 5, link: str = "and") -> str:
    """Join some names.

    Examples
    --------
    >>> listed(["A", "B", "C"]), listed(["A", "B", "C", "D"], 2)
    ('A, B and C', 'A, B and 2 more')
    """
    if len(items) > most + 1:
        items = [*items[:most], f"{len(items) - most:,} more"]
    return f" {link} ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def percent(probability: float) -> str:
    """Write a probability, never as a certainty.

    Examples
    --------
    >>> percent(0.7195), percent(0.9929), percent(1)
    ('72%', '99.3%', 'over 99.9%')
    """
    if not 0.001 <= probability <= 0.999:
        return "over 99.9%" if probability > 0.5 else "under 0.1%"
    return f"{probability:.0%}" if 0.01 <= probability <= 0.99 else f"{probability:.1%}"


def chance(pair: Contrast, probability: float) -> str:
    """Write a probability about a pair, of which only a bound may be known."""
    if not isinstance(pair.difference, Bound):
        return percent(probability)
    if probability >= 0.5:
        return "unknown" if probability == 0.5 else at_least(probability)
    text = percent(probability)
    return text if probability < 0.001 else f"at most {text}"


def at_least(probability: float) -> str:
    """Write a lower bound on a probability."""
    if probability < 0.001:
        return "unknown"
    text = percent(probability)
    return text if probability > 0.999 else f"at least {text}"


def favouring(findings: Findings, greater: float) -> float:
    """Turn the chance that a group is the higher into the chance that it is better."""
    return 1 - greater if findings.lower_is_better else greater


def way(findings: Findings, verdict: str) -> str:
    """Say what "better" or "worse" means for the values."""
    return "lower" if (verdict == "better") == findings.lower_is_better else "higher"


def best(findings: Findings) -> str:
    """Say what "best" means for the values."""
    return "lowest" if findings.lower_is_better else "highest"


def gap(findings: Findings, difference: Estimate) -> str:
    """Write a difference as, say, "2 points higher"."""
    return moved(digits(findings, difference)[0], findings.words.gap_unit)


def sides(findings: Findings, pair: Contrast) -> tuple[Chances | None, Chances | None]:
    """Give the first group's chances of being better, and worse, by the threshold."""
    higher, lower = pair.first_over_second, pair.second_over_first
    return (lower, higher) if findings.lower_is_better else (higher, lower)


def loss(findings: Findings, shortfall: float) -> str:
    """Write an expected loss, to as many places as the largest earns."""
    factor = findings.words.factor
    largest = factor * max(group.expected_loss or 0 for group in findings.ranked)
    places = max(2 - math.floor(math.log10(largest or 1)), 0)
    text = f"{factor * shortfall:.{places}f}"
    return text if float(text) else f"under {10.0**-places:.{places}f}"


def digits(findings: Findings, estimate: Estimate) -> tuple[str, str, str]:
    """Write a location or a difference and its interval; rates go in per cent."""
    return estimate.digits(findings.words.factor, median=findings.words.by_median)


def threshold(findings: Findings) -> str:
    """Write a lone group's threshold, or else the size of a difference that matters."""
    words, by = findings.words, findings.threshold or 0
    if len(findings.ranked) == 1:
        return f"{words.factor * by:z,.10g}{words.unit}"
    return amount(f"{words.factor * abs(by):,.10g}", words.gap_unit)


def by_enough(findings: Findings) -> str:
    """Give the words that tie a claim to the threshold, if there is one."""
    return f" by more than {threshold(findings)}" if findings.threshold else ""


def amount(number: str, unit: str) -> str:
    """Put a number before its unit.

    Examples
    --------
    >>> amount("1", " points"), amount("1.0", " points")
    ('1 point', '1.0 points')
    """
    return number + (unit.removesuffix("s") if number == "1" else unit)


def moved(number: str, unit: str = "") -> str:
    """Write a signed difference as a direction.

    Examples
    --------
    >>> moved("-0.3"), moved("2", " points")
    ('0.3 lower', '2 points higher')
    """
    side = "lower" if number.startswith("-") else "higher"
    return f"{amount(number.removeprefix('-'), unit)} {side}"
