- topic: What the neighbours tell you
  ask: >-
    Three districts each have 3 good water samples in 30, and you fit a
    hierarchical model. Then you learn that A's count was really 18, and refit.
    What happens to the estimate of B's rate?
  choices:
    - text: It stays the same, since B's own data have not changed.
      why: >-
        That would be so with no pooling. Here B's prior is the population of
        districts, and A's samples are evidence about that population.
    - text: It rises to the share of good samples in the whole city.
      why: >-
        That is complete pooling, which gives every district the same rate. In a
        hierarchical model B keeps a rate of its own, and its thirty samples
        still count.
    - text: It rises a little, since the city now looks better.
      right: true
      why: >-
        A's samples raise the population's mean, and B is drawn towards it. The
        move is small, because districts that disagree also lower $\kappa$.
    - text: It falls a little, since B now looks worse beside A.
      why: >-
        The model does not share out a fixed amount of good water. It treats the
        districts as somewhat alike, so news about one points the same way for
        the others.

- topic: How far an estimate shrinks
  ask: >-
    Districts' rates come from a beta population with a known mean $\mu = 0.6$
    and concentration $\kappa = 10$. One district has 1 good sample in 10, and
    another has 9 in 90. What are their posterior means, in that order?
  choices:
    - text: 0.35 and 0.15
      right: true
      why: >-
        Each is handed ten extra samples, six of them good, which makes 7 in 20
        and 15 in 100. The same raw share is shrunk further when it rests on
        fewer samples.
    - text: 0.35 and 0.35
      why: >-
        The raw shares are equal, but the evidence for them is not. The weight on
        the population is $\kappa/(\kappa + n)$, which depends on $n$.
    - text: 0.35 and 0.55
      why: >-
        This gives the larger district's weights the wrong way round. More
        samples give a district more of a say in its own estimate.
    - text: 0.10 and 0.10
      why: >-
        Those are the raw shares. You would get them only with $\kappa$ near
        zero, when the population says next to nothing about any one district.
  check: >-
    np.allclose([stats.beta(6 + y, 4 + n - y).mean() for y, n in [(1, 10), (9, 90)]], [0.35, 0.15])

- topic: Learning how groups vary
  ask: >-
    After 30 samples from each of three districts, $\kappa$ is still very
    uncertain. You can afford 900 more samples. Which plan will teach you the
    most about how much districts vary?
  choices:
    - text: Take 300 more in each of the same three districts.
      why: >-
        You would learn those three rates very well. But even three rates known
        exactly are a sample of three from the population.
    - text: Take all 900 in the district that looks most unusual.
      why: >-
        That would settle whether one district is unusual. It would say little
        about how common such districts are.
    - text: Any plan will do, as the total is the same.
      why: >-
        A hierarchical model has a sample size at each level. Taps tell you about
        their district, and it takes something else to tell you about the
        population.
    - text: Take 30 in each of thirty other districts.
      right: true
      why: >-
        For $\kappa$, the sample size that matters most is the number of
        districts. With only three, the hyperprior keeps a large say.

- topic: What shrinkage promises
  ask: >-
    You predict 18 batters' averages for the rest of a season from their first
    45 turns. With a sensible hyperprior, what should you expect of partial
    pooling, compared with the raw averages?
  choices:
    - text: It will be closer for every one of the players.
      why: >-
        Shrinkage bets that an extreme start was partly luck. A player who really
        is exceptional gets marked down with the rest.
    - text: It will be closer overall, though worse for some.
      right: true
      why: >-
        For the batters of 1970 it cut the typical error by 44%, and was closer
        for 14 of the 18. The bet pays on average.
    - text: It will be further off overall, because it is biased.
      why: >-
        It does pull a truly good player's estimate down. But error comes from
        noise as well as bias, and an average of 45 turns is very noisy.

- topic: Exchangeable groups
  ask: >-
    You plan to pool the rates of good water in twelve districts. Which of these
    facts would mean that they are not exchangeable?
  choices:
    - text: Their true rates are certainly not all equal.
      why: >-
        Exchangeable does not mean equal. The population exists to describe how
        the rates differ.
    - text: By chance, some were sampled more than others.
      why: >-
        The model allows for that, by shrinking the small samples more. It gives
        you no reason to expect better water in one district than in another.
    - text: You know which four had their lead pipes replaced.
      right: true
      why: >-
        You would expect more of those four before seeing a sample. Put the
        pipes into the formula, then pool the differences that remain.
    - text: One of them turns out to have far fewer good samples.
      why: >-
        Exchangeability concerns what you knew before the data. Some district has
        to come last, and what matters is whether you could have said which.
