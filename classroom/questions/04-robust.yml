- topic: What deleting costs
  ask: >-
    Of 48 chemical shifts, 46 form a heap near 53 ppm and two lie above 60.
    Nothing is known against those two, but you delete them and fit a normal
    model to the rest. What is the main harm?
  choices:
    - text: The estimate of $\mu$ ends up well away from the heap.
      why: >-
        It is leaving the two in that drags a normal model's $\mu$ off the
        heap. Without them the centre is much the same as a robust model's, so
        look for the harm elsewhere.
    - text: The model says that shifts above 60 practically never occur.
      right: true
      why: >-
        The chemist has seen two in 48, and the model now tells her to expect
        none. A Student-t finds much the same centre and still predicts the
        occasional far-out value.
    - text: The interval for $\mu$ widens, because there are fewer data.
      why: >-
        The interval narrows. Losing two values of 48 matters far less than the
        drop in $\sigma$, so deleting makes you look surer than before.
    - text: There is none, since values so far out must be mistakes.
      why: >-
        They are far out only by the normal model's standards. When a value and
        a model disagree, either may be at fault.

- topic: A scale is not a standard deviation
  ask: >-
    Measurements follow a Student-t distribution with $\sigma = 2$ and
    $\nu = 4$. What is true of their standard deviation?
  choices:
    - text: It is exactly 2, since that is what $\sigma$ means.
      why: >-
        That holds for a normal distribution. In a Student-t, $\sigma$ is a
        scale: it sets the width of the central heap, and the heap is not the
        whole distribution.
    - text: It is below 2, since far-out values are discounted.
      why: >-
        Far-out values have little pull on the *estimate of the centre*. They
        still occur, and a standard deviation counts them in full.
    - text: It is above 2, since the tails add to the heap's width.
      right: true
      why: >-
        It is $\sigma\sqrt{\nu/(\nu - 2)}$, here about 2.8. So a Student-t's
        $\sigma$ cannot be compared with a normal's as though they measured
        the same thing.
    - text: It is infinite, since the tails are heavier than a normal's.
      why: >-
        Tails can be heavier than a normal's and still leave the variance
        finite. It takes $\nu \le 2$ to lose the standard deviation.
  check: >-
    round(stats.t(4, scale=2).std(), 1) == 2.8

- topic: The pull of an outlier
  ask: >-
    You fit a Student-t with $\nu = 4$ to a heap of 46 shifts near 53 ppm and
    one more at 69. You then move that one to 90 and refit. What happens to the
    estimate of $\mu$?
  choices:
    - text: It moves a little back towards the heap.
      right: true
      why: >-
        A value's pull peaks near the edge of the heap and then fades. The
        wilder it is, the more readily the model puts it down to the tail.
    - text: It moves a little further towards the outlier.
      why: >-
        That would be a weaker version of what a normal model does. Heavy tails
        change the shape of the pull as well as its strength: out here, one
        more ppm of distance costs less and less.
    - text: It rises by as much as the sample's average does.
      why: >-
        A normal model's $\mu$ follows the average, in which every value has
        the same weight. A Student-t does not weigh them equally.
    - text: It stays put, as the value was already being ignored.
      why: >-
        A Student-t has no cut-off beyond which values are dropped. It discounts
        them by degrees, and the value at 69 still has some pull.

- topic: Reading a LOO comparison
  ask: >-
    By LOO, a Student-t model's elpd is 9.3 higher than a normal model's. The
    standard error of the difference is 5.1. What may you conclude?
  choices:
    - text: The Student-t fits well, so it needs no predictive check.
      why: >-
        LOO only ranks the models that it is given. The better of two can still
        be a poor description of the data.
    - text: Nothing, since the model with more parameters always wins.
      why: >-
        That is the danger of scoring a model on the values that it was fitted
        to. LOO scores each value with that value left out, so an extra
        parameter has to earn its place.
    - text: The normal predicts better, since its score is the lower.
      why: >-
        An elpd is not an error. It adds up the log densities that a model
        gives to values that it has not seen, and we want those to be high.
    - text: The Student-t seems to predict better, but it is not settled.
      right: true
      why: >-
        A lead of a little under two standard errors is suggestive and no more.
        For the chemical shifts, about half of it comes from a single value.
  check: >-
    1.5 < 9.3 / 5.1 < 2

- topic: Ties and heavy tails
  ask: >-
    Of 62 tips, 13 are exactly \$2. You fit a Student-t with a half-normal prior
    on $\sigma$ and an exponential prior on $\nu$ that reaches down to zero. The
    chains mix well. Is the posterior proper?
  choices:
    - text: Yes, since an improper one would have spoiled the chains.
      why: >-
        Chains can only report on where they have been. If they never wander
        down to tiny values of $\sigma$, they look healthy whatever lies there.
    - text: No, but keeping $\nu$ above 1 would make it so.
      right: true
      why: >-
        With a tiny $\nu$, the likelihood climbs without limit as $\sigma$
        shrinks onto the tied tips. Here the trouble lies at $\nu \le 11/49$,
        which a floor of 1 rules out.
    - text: Yes, since fewer than half of the tips are tied.
      why: >-
        That rule of thumb holds only for some priors on $\nu$. With this one,
        three equal values are enough to cause trouble.
    - text: No, but running longer chains would make it so.
      why: >-
        Whether a posterior is proper is settled by the model and the data. No
        amount of sampling changes the distribution that is being sampled.
  check: >-
    (13 - 2) / (62 - 13) == 11 / 49 < 1
