"""Right answers pass, and known mistakes and a friend's answers do not.

The right answers are worked out here from posterior draws, as a student would, with
the priors as the handouts state them. That checks the keys' quadrature too.
"""

import itertools
from functools import cache

import numpy as np
import pytest
from scipy import stats
from scipy.special import logit, ndtr

from bayesbook import exact
from bayesbook.course import assignment, marking, targets
from bayesbook.course.scheme import Key, Target
from bayesbook.exact import Exponential, HalfNormal, LogNormal, Normal
from bayesbook.exact.linear import LinearModel

NAMES = [name for name in assignment.NAMES if assignment.load(name).forms]
STUDENTS, REPEATS = 20, 20
SHAPE = (REPEATS, targets.ESS)


@cache
def issued(name):
    return [assignment.load(name).draw("fairness", str(n)) for n in range(STUDENTS)]


def draws(post, rng):
    """Give each parameter's draws in the shape (groups, repeats, ESS)."""
    sample = post.sample(REPEATS * targets.ESS, rng)
    return {name: v.T.reshape(v.shape[1:] + SHAPE) for name, v in sample.items()}


def rate(data, rng):
    def theta(seeds):
        return rng.beta(12 + seeds.sum(), 4 + (1 - seeds).sum(), SHAPE)

    first, both = theta(data.sprouted[data.test == "first"]), theta(data.sprouted)
    return {
        "2": first,
        "3": first > 0.7,
        "4": both,
        "5": (both > 0.7) & (both < 0.8),
        "7": np.quantile(both, 0.2, axis=1, keepdims=True),
        "8": rng.binomial(100, both) < 65,
    }


def robust(data, rng):
    priors = {"mu": Normal(1.45, 0.1), "sigma": HalfNormal(0.1)}
    normal = draws(exact.normal_groups(data.weight, **priors), rng)
    nu = Exponential(mean=29, shift=1)
    t = draws(exact.student_groups(data.weight, **priors, nu=nu), rng)
    return {
        **{"1": normal["mu"], "2": normal["sigma"]},
        **{"4": t["mu"], "5": t["sigma"], "6": t["nu"], "7": t["mu"] > 1.42},
        "8": t["mu"] + t["sigma"] * rng.standard_t(t["nu"]) < 1.3,
    }


def effect_sizes(data, rng):
    priors = {"mu": Normal(100, 25), "sigma": HalfNormal(15)}
    fit = draws(exact.normal_groups(data.height, data.flour, **priors), rng)
    (_, house, spelt, stone), (_, house_sd, spelt_sd, stone_sd) = (
        fit["mu"],
        fit["sigma"],
    )
    return {
        "1": stone_sd,
        "2": house - stone,
        "3": house - stone > 5,
        "4": (house - stone) / np.sqrt((house_sd**2 + stone_sd**2) / 2),
        "6": rng.normal(house, house_sd) > rng.normal(spelt, spelt_sd),
        "7": rng.normal(house, house_sd) - rng.normal(stone, stone_sd) > 5,
    }


def supplier(data, rng):
    priors = {"mu": Normal(np.log(200), 0.15), "sigma": LogNormal(np.log(0.15), 0.4)}
    fit = draws(exact.normal_groups(np.log(data.metres), data.maker, **priors), rng)
    median, disc = np.exp(fit["mu"]), rng.lognormal(fit["mu"], fit["sigma"])
    return {
        "2": fit["sigma"][1],
        "3": np.median(median[1], axis=1, keepdims=True),
        "4": median[1] - median[0] > 20,
        "5": disc[1] > disc[0],
        "6": disc[1] - disc[0] > 20,
        "7": disc[1] < 210,
    }


def pooling(data, rng):
    post = exact.hierarchical_normal(
        data.weight,
        data.wood,
        mu0=Normal(18, 3),
        tau=HalfNormal(2),
        sigma=HalfNormal(2),
        shared_sigma=True,
    )
    fit = draws(post, rng)
    hagg, long = (fit["mu"][post.groups.index(w)] for w in ("Hagg Copse", "Long Wood"))
    # Unpooled: given σ a wood's mean is normal, and σ's posterior is on a line.
    woods = data.groupby("wood").weight
    n, means = woods.size(), woods.mean()
    sigma = np.linspace(0.5, 3, 2001)[:, None]
    variance = 9 + sigma**2 / n.values
    log_p = (-np.log(variance) - (means.values - 18) ** 2 / variance).sum(axis=1) / 2
    sigma, within = sigma.ravel(), ((n - 1) * woods.var()).sum()
    log_p -= (n - 1).sum() * np.log(sigma) + within / sigma**2 / 2 + sigma**2 / 8
    p = np.exp(log_p - log_p.max())
    own = n["Hagg Copse"] / rng.choice(sigma, SHAPE, p=p / p.sum()) ** 2
    centre = (own * means["Hagg Copse"] + 18 / 9) / (own + 1 / 9)
    return {
        "1": rng.normal(centre, (own + 1 / 9) ** -0.5),
        **{"2": fit["mu0"], "3": fit["tau"], "4": hagg, "5": hagg > long},
        "7": rng.normal(fit["mu0"], fit["tau"]) > 18.5,
    }


def thinned(weights, rng):
    """Pick draws by rejection, with chances in proportion to their weights."""
    kept = np.flatnonzero(rng.random(len(weights)) * weights.max() < weights)
    return kept[: REPEATS * targets.ESS].reshape(SHAPE)


def ab_test(data, rng):
    totals = data.groupby("message").sum().loc[["text", "video"]]
    yes, no = totals.booked.to_numpy(), (totals.sent - totals.booked).to_numpy()
    flat = rng.beta(1 + yes, 1 + no, (*SHAPE, 2))
    # These betas have flat priors on the log odds, so thin them to the handout's.
    rates = rng.beta(yes, no, (15 * REPEATS * targets.ESS, 2)).T
    a, b = logit(rates)
    prior = np.exp(-(((a + b) / 2 + 1) ** 2 + ((b - a) / 0.1) ** 2) / 2)
    text, video = rates[:, thinned(prior, rng)]
    saving = 100_000 * (15 * video - 15 * text - 0.3)
    return {
        "2": flat[..., 1] / flat[..., 0],
        **{"3": video, "4": 100 * (video - text), "5": video / text},
        **{"7": saving > 0, "8": np.where(saving < 0, -saving, 0)},
    }


def repeats(data, rng):
    def fit(sds, **units):
        x = np.column_stack([data.mix == "clay", data.mix == "usual"]).astype(float)
        priors = dict.fromkeys(sds, HalfNormal(3))
        model = LinearModel(x, data.strength.to_numpy(), priors, **units)
        # Its priors on the means are flat, so thin its draws to the handout's.
        drawn = model.sample(2 * REPEATS * targets.ESS, rng)
        kept = thinned(stats.norm(45, 10).pdf(drawn["beta"]).prod(axis=1), rng)
        clay, usual = drawn["beta"].T[:, kept]
        return clay, usual - clay, *(drawn[name][kept] for name in sds)

    _, naive, _ = fit(["sigma"])
    loads = data.groupby(["mix", "load"]).ngroup().to_numpy()
    clay, shortfall, tau, sigma = fit(["tau", "sigma"], units=loads)
    three = rng.normal(rng.normal(clay, tau), sigma, (3, *SHAPE))
    return {
        "1": naive.std(axis=1, keepdims=True),
        **{"3": tau, "4": tau**2 / (tau**2 + sigma**2)},
        "5": shortfall.std(axis=1, keepdims=True),
        **{"6": shortfall < 4, "7": three.mean(axis=0) < 40},
    }


def lost(name, key, numbers):
    problem = assignment.load(name)
    marks = marking.mark(problem.questions, problem.hints, key, numbers)
    return sum(mark.earned < mark.question.marks for mark in marks)


def values(found):
    return {number: target.value for number, target in found.items()}


def test_under_one_right_answer_in_a_thousand_fails():
    rng = np.random.default_rng(1)
    failed, total, errors = 0, 0, {}
    routes = (rate, robust, effect_sizes, supplier, pooling, ab_test, repeats)
    for name, route in zip(NAMES, routes, strict=True):
        for data, key in issued(name):
            answers = {n: each.mean(axis=1) for n, each in route(data, rng).items()}
            for repeat in range(REPEATS):
                failed += lost(name, key, {n: a[repeat] for n, a in answers.items()})
                total += len(answers)
            for number, (value, tolerance) in key.right.items():
                scaled = 4.5 * (answers[number] - value) / tolerance
                errors.setdefault((name, number), []).extend(scaled)
    assert total >= 10_000
    assert failed / total < 0.001
    # Nor are the tolerances slack: in their units the errors have a spread near 1.
    assert all(0.7 < np.std(scaled) < 1.2 for scaled in errors.values())


@pytest.mark.parametrize("name", NAMES)
def test_every_named_mistake_is_two_tolerances_out_somewhere(name):
    for _, key in issued(name):
        assert key.wrong.keys() == assignment.load(name).hints.keys()
        for wrong in key.wrong.values():
            distances = [
                abs(target.value - key.right[n].value) / key.right[n].tolerance
                for n, target in wrong.items()
            ]
            assert max(distances) >= 2
            assert lost(name, key, values(key.right | wrong))


def test_freely_drawn_data_would_not_do():
    problem, rng = assignment.load(1), np.random.default_rng(1)
    keys = [problem.solve(problem.simulate(rng)) for _ in range(20)]
    assert not all(map(assignment.separates, keys))


@pytest.mark.parametrize("name", NAMES)
def test_a_friends_answers_lose_marks(name):
    pairs = itertools.permutations([key for _, key in issued(name)], 2)
    caught = [lost(name, own, values(friend.right)) > 0 for own, friend in pairs]
    assert np.mean(caught) >= 0.95


@pytest.mark.parametrize("name", NAMES)
def test_right_answers_have_the_form_asked_for(name):
    for _, key in issued(name):
        for number, form in assignment.load(name).forms.items():
            assert form.low <= key.right[number].value <= form.high
            if form == targets.PROBABILITY:
                assert key.right[number].tolerance >= 0.005


def test_a_probability_near_certainty_keeps_the_floor():
    assert targets.probability(ndtr(6)).tolerance == 0.005
    assert targets.probability(0.5).tolerance == pytest.approx(4.5 * 0.5 / 4000**0.5)


def test_a_mistake_is_not_blamed_for_one_answer_if_it_would_have_spoilt_two():
    right = {n: Target(0.5, 0.01) for n in "23"}
    wrong = {
        "wide": {n: Target(0.7, 0.01) for n in "23"},
        "narrow": {"2": Target(0.71, 0.01)},
    }
    hints, questions = {name: name for name in wrong}, assignment.load(1).questions[1:3]
    marks = marking.mark(questions, hints, Key(right, wrong), {"2": 0.702, "3": 0.5})
    assert [mark.mistake for mark in marks] == ["narrow", ""]
