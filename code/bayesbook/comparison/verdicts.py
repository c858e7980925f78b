"""Better, worse, equivalent or undecided: an interval set against a threshold."""

from dataclasses import replace

from bayesbook.comparison.records import Contrast


def verdict(low: float, high: float, margin: float, lower_is_better: bool) -> str:
    """Judge a difference whose interval runs from `low` to `high`.

    Examples
    --------
    >>> verdict(3.5, 9, 3, False), verdict(3.5, 9, 3, True)
    ('better', 'worse')
    >>> verdict(-1, 2, 3, False), verdict(1, 9, 3, False)
    ('equivalent', 'undecided')
    """
    if low > margin or high < -margin:
        return "better" if (low > margin) != lower_is_better else "worse"
    return "equivalent" if -margin < low and high < margin else "undecided"


def judged(
    pair: Contrast, threshold: float | None, lower_is_better: bool, luck: bool
) -> Contrast:
    """Give a contrast its verdict. No group wins or loses if `luck` explains all."""
    gap = pair.difference
    found = verdict(gap.low, gap.high, abs(threshold or 0), lower_is_better)
    ahead, behind, within = pair.first_over_second, pair.second_over_first, None
    if ahead and behind:
        # The two chances leave out the band or, if the threshold is negative, share it.
        within = abs(1 - ahead.location - behind.location)
    lucky = luck and found != "equivalent"
    return replace(pair, verdict="undecided" if lucky else found, p_within=within)
