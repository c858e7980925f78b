"""Assignment 7: does a video bring back enough blood donors to pay for itself?"""

import math

import numpy as np
import pandas as pd
from scipy.special import expit, log_expit, logit, softmax

from bayesbook import exact
from bayesbook.course import targets
from bayesbook.course.assignment import Assignment
from bayesbook.course.scheme import Form, Key, Target

LEVEL, EFFECT = exact.Normal(-1, 1), exact.Normal(0, 0.1)  # on the log odds
WORTH, EXTRA = 15, 0.30  # pounds: the value of a booking, the cost of a video
A_YEAR = 100_000  # reminders
WEEKS = 10


def simulate(rng: np.random.Generator) -> pd.DataFrame:
    arrive = np.array([0.99, rng.uniform(0.84, 0.88)])
    rates = rng.uniform(0.27, 0.36) + np.array([0, rng.uniform(0.02, 0.045)])
    while True:
        due = rng.integers(420, 581, WEEKS)
        texts = rng.binomial(due, 0.5)
        sent = np.column_stack([texts, due - texts])
        delivered = rng.binomial(sent, arrive)
        booked = rng.binomial(delivered, rates / arrive)
        lead = np.diff(booked.sum(axis=0) / sent.sum(axis=0)).item()
        # The coin must look fair, the dashboard unfair, and the video worth a thought.
        if _uneven(sent) < 1.5 and _uneven(delivered) > 4 and 0.02 < lead < 0.055:
            break
    counts = {"sent": sent, "delivered": delivered, "booked": booked}
    return pd.DataFrame(
        {
            "week": np.arange(1, WEEKS + 1).repeat(2),
            "message": ["text", "video"] * WEEKS,
        }
        | {name: table.ravel() for name, table in counts.items()}
    )


def _uneven(counts: np.ndarray) -> float:
    """Say how far a split is from a fair coin's, in standard deviations."""
    text, video = counts.sum(axis=0)
    return abs(text - video) / math.sqrt(text + video)


class Rates:
    """The logistic regression's posterior, on a grid whose columns are values of β.

    The rows are the log odds halfway between the messages, where Bambi puts the
    intercept's prior.
    """

    def __init__(
        self,
        booked: np.ndarray,
        trials: np.ndarray,
        level: exact.Normal = LEVEL,
        effect: exact.Normal = EFFECT,
    ) -> None:
        raw = logit(booked / trials)
        error = math.sqrt((1 / booked + 1 / (trials - booked)).sum())
        middle = raw.mean() + error * np.linspace(-4, 4, 25)[:, None]
        low, high = sorted([effect.mu, raw[1] - raw[0]])
        self.beta = np.linspace(low - 7 * error, high + 7 * error, 400)
        log_odds = middle - self.beta / 2, middle + self.beta / 2
        log_p = sum(
            y * log_expit(x) + (n - y) * log_expit(-x)
            for y, n, x in zip(booked, trials, log_odds, strict=True)
        )
        for x, prior in (middle, level), (self.beta, effect):
            log_p = log_p - ((x - prior.mu) / prior.sigma) ** 2 / 2
        self.weights = softmax(log_p)
        self.text, self.video = expit(log_odds)

    def mean(self, values: np.ndarray) -> Target:
        mean = (self.weights * values).sum()
        return targets.average(mean, (self.weights * (values - mean) ** 2).sum() ** 0.5)

    def above(self, values: np.ndarray, margin: float) -> Target:
        """Target the probability that something which grows with β passes a margin."""
        below = self.weights.cumsum(axis=1) - self.weights / 2
        rows = zip(values, below, strict=True)
        return targets.probability(1 - sum(np.interp(margin, *row) for row in rows))


def solve(data: pd.DataFrame) -> Key:
    totals = data.groupby("message").sum().loc[["text", "video"]]
    booked, sent, delivered = totals[["booked", "sent", "delivered"]].to_numpy().T

    def flat(trials: np.ndarray, *order: str) -> dict[str, Target]:
        post = exact.beta_binomial(booked, trials, totals.index)
        return {"2": targets.expectation(post, lambda a, b: a.theta / b.theta, *order)}

    def loss(gain: np.ndarray, extra: float = EXTRA) -> np.ndarray:
        return A_YEAR * np.maximum(extra - WORTH * gain, 0)

    def answers(post: Rates) -> dict[str, Target]:
        gain = post.video - post.text
        return {
            "3": post.mean(post.video),
            "4": post.mean(100 * gain),
            "5": post.mean(post.video / post.text),
            "7": post.above(gain, EXTRA / WORTH),
            "8": post.mean(loss(gain)),
        }

    post = Rates(booked, sent)
    right, gain = answers(post), post.video - post.text
    chance_of_loss = 1 - right["7"].value
    wrong = {
        "delivered for sent": flat(delivered, "video", "text")
        | answers(Rates(booked, delivered)),
        "default priors": answers(
            Rates(booked, sent, exact.Normal(0, 1.5), exact.Normal(0, 1))
        ),
        "messages swapped": flat(sent, "text", "video")
        | {
            "3": post.mean(post.text),
            "4": post.mean(-100 * gain),
            "5": post.mean(post.text / post.video),
            "7": targets.probability(1 - post.above(gain, -EXTRA / WORTH).value),
            "8": post.mean(loss(-gain)),
        },
        "coefficient for rate": {"3": post.mean(expit(post.beta))},
        "share for points": {"4": post.mean(gain)},
        "odds ratio for risk ratio": {"5": post.mean(np.exp(post.beta))},
        "cost ignored": {"7": post.above(gain, 0), "8": post.mean(loss(gain, 0))},
        "lift for points": {"7": post.above(post.video / post.text - 1, EXTRA / WORTH)},
        "other choice": {"8": post.mean(loss(-gain, -EXTRA))},
        "losing draws only": {"8": Target(*(x / chance_of_loss for x in right["8"]))},
    }
    return Key(flat(sent, "video", "text") | right, wrong)


ASSIGNMENT = Assignment(
    columns={"week": int, "message": str, "sent": int, "delivered": int, "booked": int},
    forms=dict.fromkeys("25", Form("a ratio, which is 1 if the rates agree", 0.5, 5))
    | {
        "3": Form("a rate", 0, 1),
        "4": Form("a difference in percentage points", -100, 100),
        "7": targets.PROBABILITY,
        "8": Form("a loss in pounds", 0, 2_000_000),
    },
    hints={
        "delivered for sent": "This counts only the messages that were delivered, as "
        "the dashboard does. The trials are all the donors whom the coin assigned.",
        "default priors": "Bambi's default priors would give this, as would the two "
        "flat betas. Print the model: the prior on β belongs under 'message'.",
        "messages swapped": "The two messages seem to be swapped. The intercept is the "
        "text's log odds, and 'text_vs_video' is the video minus, or over, the text.",
        "coefficient for rate": "This is expit of β alone, but β is a difference of "
        "log odds. Add the intercept before you convert to a rate.",
        "share for points": "This is the difference between two rates that run from 0 "
        "to 1. Multiply it by 100 for percentage points.",
        "odds ratio for risk ratio": "This is exp(β), the odds ratio, which is close "
        "to the risk ratio only for rare events. Divide one rate by the other.",
        "cost ignored": "This treats the video as free. It has to beat the text by "
        "enough to pay for itself.",
        "lift for points": "This is the probability of a lift above 2%. The video "
        "needs two more bookings from every hundred donors, which is a difference.",
        "other choice": "This is the expected loss of keeping the text. Switching "
        "loses money in the draws where the video fails to pay.",
        "losing draws only": "This averages only the draws in which switching loses "
        "money. The others count too, each as a loss of zero.",
    },
    simulate=simulate,
    solve=solve,
)
