- topic: The coins that are kept
  ask: >-
    A warehouse holds coins whose chances of heads, $\theta$, are spread evenly
    from 0 to 1. You flip each four times and keep those that give heads, tails,
    tails, tails. What does a histogram of $\theta$ for the kept coins look like?
  choices:
    - text: A single spike at a quarter, the share of heads in the flips
      why: >-
        A coin need not have $\theta = 0.25$ to give one head in four. Fair coins
        often do it, and so do coins that land heads one time in ten.
    - text: Level, since throwing coins away does not alter any coin
      why: >-
        No coin is altered, but the mix is. A coin with $\theta = 0.9$ hardly ever
        gives three tails, so few of its kind are left.
    - text: A broad hump, which is highest near a quarter
      right: true
      why: >-
        Each kind of coin survives in proportion to how often it gives our flips,
        which is its likelihood. The kept coins are draws from the posterior.

- topic: What convergence shows
  ask: >-
    You meant to give the coin a Beta(1, 1) prior, but typed Beta(100, 1). The
    data are one head and three tails. What are the sampler's diagnostics most
    likely to show?
  choices:
    - text: A high R-hat, because the prior and the data disagree
      why: >-
        R-hat asks whether the chains agree with each other. They all explore the
        same posterior, however much prior and data disagreed in making it.
    - text: Nothing amiss, because this posterior is easy to explore
      right: true
      why: >-
        The posterior is Beta(101, 4), one smooth hump, and the sampler will
        describe it faithfully. Diagnostics judge the draws, and cannot know
        which model you meant.
    - text: A low ESS, because four flips are worth little beside that prior
      why: >-
        The sample in "effective sample size" is the sampler's draws, not your
        flips. Even a model with no data can have an ESS in the thousands.

- topic: What an interval claims
  ask: >-
    After four flips, the 94% HDI for the coin's chance of heads, $\theta$, runs
    from 0.03 to 0.66. Given the model and the flips, what does that tell you?
  choices:
    - text: There is a 94% probability that $\theta$ lies in that range
      right: true
      why: >-
        The range holds 94% of the posterior. The coin's $\theta$ is fixed, like
        the colour of a card lying face down, and the probability describes what
        you know about it.
    - text: In 94% of sets of four flips, the share of heads will lie in that range
      why: >-
        That is a claim about future data, which vary by luck as well. Four tails
        give a share of 0, outside the range, and should turn up far more than 6%
        of the time.
    - text: Every $\theta$ in that range is about as believable as any other
      why: >-
        The posterior is a hump, and the interval only marks where we cut it.
        Values near a quarter are several times as believable as those at the ends.
    - text: Any $\theta$ outside that range has been ruled out by the flips
      why: >-
        Some of the posterior lies outside, and the choice of 94% is only a
        convention. A coin with $\theta = 0.7$ can give these flips.
  check: >-
    stats.betabinom(4, 2, 4).pmf(0) > 0.25
    and stats.beta(2, 4).pdf(0.25) > 3 * stats.beta(2, 4).pdf([0.03, 0.66]).max()

- topic: More draws or more data
  ask: >-
    The posterior of the coin's chance of heads has a standard deviation of 0.18,
    and its mean has a Monte Carlo standard error (MCSE) of 0.004. You run the
    sampler for four times as many draws. What happens?
  choices:
    - text: Both the standard deviation and the MCSE fall by about half
      why: >-
        Draws are not data. The sampler has seen the same four flips, so it cannot
        have learnt anything new about the coin.
    - text: The standard deviation stays, and the MCSE falls to about a quarter
      why: >-
        The error of an average falls more slowly than that, with the square root
        of the number of draws. Quartering it would take sixteen times as many.
    - text: The standard deviation halves, and the MCSE stays as it was
      why: >-
        This swaps the two. The standard deviation is our uncertainty about the
        coin, and the MCSE is the imprecision of our arithmetic.
    - text: The standard deviation stays, and the MCSE falls by about half
      right: true
      why: >-
        More draws give a sharper picture of the same posterior. To narrow the
        posterior itself, flip the coin again.

- topic: Prior and data together
  ask: >-
    Someone who has handled many coins starts from a Beta(10, 10) prior, whose mean
    is a half. She sees one head and three tails. What is her posterior mean for the
    chance of heads?
  choices:
    - text: 0.25, the share of heads that she saw
      why: >-
        That is where the likelihood peaks. The posterior is the likelihood times
        the prior, and her prior makes such a bent coin hard to believe.
    - text: 0.375, midway between her prior and the data
      why: >-
        The posterior is a compromise, but seldom an even one. Ask how many flips
        her prior is worth, and compare that with four.
    - text: 0.46, a little below her prior mean
      right: true
      why: >-
        Add the heads to the first number and the tails to the second to get
        Beta(11, 13), whose mean is 11/24. Her prior weighs as much as about twenty
        flips, so four barely move it.
    - text: 0.50, since four flips are not significant
      why: >-
        Bayes' rule has no threshold that evidence must pass. Every flip moves the
        posterior, even if only a little.
  check: round(stats.beta(11, 13).mean(), 2) == 0.46
