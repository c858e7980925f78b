- topic: Words in a column of numbers
  ask: >-
    In a trial of a drug meant to raise IQ, some cells of the score column hold
    words. Which kind of row can you drop with the least risk of distorting the
    comparison?
  choices:
    - text: '"Too ill to sit the test"'
      why: >-
        The drug may be what made them ill. Dropping them would compare only
        the people who could bear it, and might hide the trial's main result.
    - text: '"Over 145, off the scale"'
      why: >-
        This score is not missing: you know that it is very high. Dropping such
        rows pulls down whichever group has more of them.
    - text: '"Moved abroad before the first pill"'
      right: true
      why: >-
        The reason can have nothing to do with the drug, and has no evident
        link with the score. Even so, count the row and say that you dropped
        it.
    - text: '"Gave up, as the pills did nothing"'
      why: >-
        People who leave for this reason are likely to be those doing least
        well. The ones who remain would flatter their treatment.

- topic: Choosing between models
  ask: >-
    You want to compare the typical score in two groups, and have fitted both a
    normal and a Student-t model. Both have converged. What is the best ground
    for choosing between them?
  choices:
    - text: Which one gives the narrower interval for the gap.
      why: >-
        A model can be precise and wrong. A narrow interval deserves belief
        only if the assumptions behind it do.
    - text: Which one simulates scores more like the real ones.
      right: true
      why: >-
        That is the posterior predictive check. Make it before you look at
        either verdict, when it is much easier to be fair.
    - text: Which one is surer that the groups differ.
      why: >-
        That picks the model by its answer. An analyst who always does so will
        report more effects than there are.
    - text: Which one has the larger effective sample size.
      why: >-
        The ESS says how easily the sampler explored a posterior. A model that
        fits badly can be very easy to sample.

- topic: Real, but large enough?
  ask: >-
    Before a randomised trial, the sponsor said that only a gain of at least 2
    IQ points would be worth pursuing. The gain is estimated at 1.0, with a 94%
    HDI from 0.2 to 1.9, and is positive with probability 0.99. What do you
    tell her?
  choices:
    - text: Pursue it, since the drug almost certainly has an effect.
      why: >-
        The 0.99 is the probability of any gain at all, however small. She
        asked about a different line from zero.
    - text: Drop it, since the trial shows that the drug does nothing.
      why: >-
        The trial suggests that it does something: nearly all the posterior is
        above zero. "Too small to matter" is a different finding from "none".
    - text: Pursue it, since a bar of half a point would be cleared.
      why: >-
        The bar comes from her costs and benefits, which the result has not
        changed. A threshold moved to suit the data can be cleared by almost
        any trial.
    - text: Drop it, since the gain is very probably below her bar.
      right: true
      why: >-
        The gain is probably real and probably too small. Only a threshold,
        fixed beforehand, lets you say both.

- topic: Was higher, or was raised?
  ask: >-
    Volunteers chose for themselves whether to take a supplement. Those who did
    scored 5 points higher (94% HDI 4 to 6), and the model passes all its
    checks. Which sentence has the study earned?
  choices:
    - text: People who took it scored about 5 points higher.
      right: true
      why: >-
        This describes the groups without saying why they differ. To estimate
        what the supplement does, let a coin decide who takes it.
    - text: Taking it raised scores by about 5 points.
      why: >-
        The people who chose it might have scored higher anyway. The checks
        compare the model with the data, and cannot see how the groups were
        formed.
    - text: Taking it raised scores by at least 4 points.
      why: >-
        The interval allows for the luck of the sample. It makes no allowance
        for who chose the supplement, which could explain the whole gap.
    - text: The gap comes from who chose it, and not from taking it.
      why: >-
        That is possible, but it is a claim about causes too. These data cannot
        separate the two explanations.

- topic: When pairing does not help
  ask: >-
    Plants were grown in pairs, one of each kind, with partners sharing a pot.
    The paired analysis gives a slightly wider interval for the difference in
    height than an analysis that ignores the pairs. Which should you report?
  choices:
    - text: The unpaired one, since it gets more out of the same data.
      why: >-
        Its extra precision comes from assuming that partners are unrelated.
        Choosing whichever interval is narrower makes you too sure in the long
        run.
    - text: The paired one, since it matches how the plants were grown.
      right: true
      why: >-
        The design chooses the analysis. Pairing narrows the interval when
        partners rise and fall together, and can widen it when they do not, as
        with Darwin's maize.
    - text: Neither yet, since a wider paired interval must be a bug.
      why: >-
        Subtracting removes only the noise that partners share. If they share
        none, or compete, there is no reason for the interval to shrink.
