- topic: Counts and exposure
  ask: >-
    An old factory had 30 accidents among 100 workers in two years. A new one
    had 45 among 600 workers in one year. What is the observed rate ratio, new
    over old, allowing for each factory's exposure?
  choices:
    - text: "0.25"
      why: >-
        That compares accidents per worker. The old factory's workers were
        watched for twice as long, so each had twice the opportunity.
    - text: "0.5"
      right: true
      why: >-
        The old had 30 in 200 worker-years and the new had 45 in 600: rates of
        0.15 and 0.075. In a model, the logarithm of the exposure goes in as an
        offset.
    - text: "1.5"
      why: >-
        That is the ratio of the counts. A count means little until you know
        how much opportunity there was for it.
    - text: "3"
      why: >-
        That compares accidents per year. It overlooks that the new factory has
        six times as many people to have them.
  check: >-
    np.allclose([(45 / 600) / (30 / 100), (45 / 600) / (30 / 200), 45 / 30,
    45 / (30 / 2)], [0.25, 0.5, 1.5, 3])

- topic: The spread of a Poisson
  ask: >-
    Daily counts of calls average 100, with a standard deviation of 40. You fit
    a Poisson model with a single rate to several years of them. In what range
    will it put about 95% of its predicted counts?
  choices:
    - text: 20 to 180
      why: >-
        That is two of the data's standard deviations each way. A normal model
        could learn that spread, but a Poisson has no parameter to learn it
        with.
    - text: 99 to 101
      why: >-
        That is roughly how sure the model is of the mean. Single days vary
        around the mean, however well it is known.
    - text: 80 to 120
      right: true
      why: >-
        A Poisson's variance equals its mean, so its standard deviation here is
        10, whatever the data say. These counts are overdispersed, and the
        model will be too sure of their rate.
    - text: 0 to 300
      why: >-
        It is the variance of a Poisson that equals its mean. This range treats
        the standard deviation as 100.
  check: >-
    np.allclose(stats.poisson(100).interval(0.95), [80, 120], atol=1)

- topic: Why the interval widens
  ask: >-
    For the roaches caught in 262 apartments, a Poisson model gives a rate
    ratio of 0.56 (0.53 to 0.58). A negative binomial gives 0.58 (0.31 to
    0.88). Why is the second interval so much wider?
  choices:
    - text: It lets apartments in the same group differ in their rates.
      right: true
      why: >-
        The Poisson takes every roach for fresh evidence about the group's
        rate. But hundreds from one kitchen mostly tell you about that kitchen,
        so the narrow interval was never earned.
    - text: It fits the counts less well, and is less sure as a result.
      why: >-
        The width of an interval is no measure of fit. It was the Poisson that
        expected no empty traps, where there were 94.
    - text: It sets the empty traps aside, which leaves it fewer data.
      why: >-
        It uses every apartment. Zeros are ordinary values for a negative
        binomial, which expects a great many of them here.
    - text: Its extra parameter is poorly known, and adds to the doubt.
      why: >-
        The interval would be about as wide if $\alpha$ were known exactly.
        What matters is that $\alpha$ is small, and what that says about the
        apartments.

- topic: Which average for a budget
  ask: >-
    Under a health plan, 80% of people spend something in a year. Among those
    spenders the median bill is \$50 and the mean is \$200. What total should
    you expect for 1,000 people on the plan?
  choices:
    - text: \$40,000
      why: >-
        That gives each of 800 spenders the median bill. The median takes no
        account of how large the largest bills are, and they must be paid too.
    - text: \$50,000
      why: >-
        That gives everyone the typical spender's bill. Some people spend
        nothing, and a few spend far more than is typical.
    - text: \$160,000
      right: true
      why: >-
        The mean for everyone is the chance of clearing the hurdle times the
        mean bill, or \$160. A total needs the mean, however untypical of
        anybody it may be.
    - text: \$200,000
      why: >-
        That is the total for 1,000 spenders. The second part of a hurdle model
        leaves out the people who spend nothing.
  check: np.isclose(1000 * 0.8 * 200, 160000) and 800 * 50 == 40000

- topic: A narrow interval for a mean
  ask: >-
    For the mean of some very skewed bills, a gamma model and the Bayesian
    bootstrap agree on the estimate, but the gamma's interval is half as wide.
    The gamma expects 2 bills over \$2,000, and the data have 20. What should
    you conclude?
  choices:
    - text: The gamma's interval is better, since it uses the data more fully.
      why: >-
        Both methods use every bill. The gamma's extra precision comes from the
        shape that it assumes, and is only as good as that shape.
    - text: The gamma's interval is safe, since its mean matches the data's.
      why: >-
        A gamma's fitted mean follows the average of the data whatever their
        shape. The agreement is therefore no test of the model.
    - text: The bootstrap's interval is too wide, since it keeps the outliers.
      why: >-
        Those large bills are real, and make up much of the mean. The
        bootstrap's own fault runs the other way: it allows no bill larger than
        those it has seen.
    - text: The gamma's interval is too narrow, since its tail is too thin.
      right: true
      why: >-
        A model that underrates how much the data vary will be too sure of
        their mean. It is the Poisson's fault over again, in dollars.
