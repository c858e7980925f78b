- topic: Power and assurance
  ask: >-
    A trial has 80% power at the effect that you think most likely. But the true
    effect could easily be half that size or, just as easily, half as large
    again.
    What is your own chance that the trial will claim a benefit?
  choices:
    - text: Below 80%, as a smaller effect loses more than a larger one gains
      right: true
      why: >-
        Power can rise by at most 20 points, but at half the effect it falls to
        about 30%. Its average over your beliefs is the assurance. In the
        chapter, a power of about 80% went with an assurance of 58%.
    - text: About 80%, as the smaller and larger effects cancel each other
      why: >-
        They would cancel if power rose in a straight line with the effect. From
        80%, think how much room it has to go up, and how much to go down.
    - text: Above 80%, as a larger effect would make a claim all but certain
      why: >-
        So it would, but that is only the hopeful side of your beliefs. The
        average must also take in the trials whose effect is smaller than you
        planned for.
  check: >-
    round(stats.norm.cdf(0.5 * stats.norm.ppf([0.97, 0.8]).sum() - stats.norm.ppf(0.97)), 1) == 0.3
    and stats.norm.cdf(np.array([0.5, 1, 1.5]) * stats.norm.ppf([0.97, 0.8]).sum() - stats.norm.ppf(0.97)).mean() < 0.75

- topic: The winner's curse
  ask: >-
    A drug has a modest real benefit. Many trials test it, each far too small and
    each analysed with a flat prior. Only those whose interval excludes "no
    effect" are published. What will the published estimates look like?
  choices:
    - text: Centred on the truth, though widely scattered
      why: >-
        That describes all the trials together. The published ones were picked
        by their results, so they are no fair sample of the rest.
    - text: Close to the truth, having passed a hard test
      why: >-
        The test rewards distance from "no effect", which is not accuracy. A
        trial this small that hit the truth exactly would fail it.
    - text: Too small, as small trials tend to miss effects
      why: >-
        Missing an effect means giving an interval that covers "no effect".
        Those trials are the ones that stayed in the drawer.
    - text: Too large, and now and then of the wrong sign
      right: true
      why: >-
        A noisy trial is clear only when its estimate is extreme, in either
        direction. These are errors of magnitude and of sign, and a reason not
        to plan a study around a published estimate.

- topic: What peeking changes
  ask: >-
    A team analyses its trial after every 100 patients, up to 1,200, and stops
    once the probability of benefit passes 0.97. Compared with one analysis at
    the end, what changes?
  choices:
    - text: Nothing, so long as the analysis is a Bayesian one
      why: >-
        The probability of benefit wanders as the data arrive, whatever the
        drug. Think of a trial that passes the bar at the third look, and would
        have sunk back by the last.
    - text: The posterior that a given set of data should lead to
      why: >-
        The rule sees only the data, so it treats alike all the truths that
        could have produced them. Two teams with the same data and model have
        the same posterior, whyever they stopped.
    - text: How often a useless drug is claimed to be beneficial
      right: true
      why: >-
        Each look is another chance to pass the bar by luck. The posterior needs
        no correction, but the plan's error rate does change. Simulate the whole
        plan, and raise the bar if that rate is too high.
    - text: Both the posterior for given data and the rate of false claims
      why: >-
        That is how a $p$-value behaves, since it depends on what else might
        have happened. A posterior depends on the prior and on the likelihood of
        the data in hand.

- topic: When a posterior is calibrated
  ask: >-
    A firm runs hundreds of tests, stopping each when its probability of benefit
    reaches about 0.98. The likelihood is right. What would ensure that about 98%
    of these winners really are beneficial?
  choices:
    - text: A flat prior, so that the data are left to speak for themselves
      why: >-
        A flat prior expects huge effects, and so takes a lucky streak at face
        value. In the chapter, such trials said that 2% of their claims were
        wrong when 15% were.
    - text: A prior that matches how the true effects are distributed
      right: true
      why: >-
        A posterior is calibrated on average over truths drawn from its prior,
        under any rule that stops on the analysed data. Under too wide a
        prior, peeking makes the overconfidence worse.
    - text: An end to early stopping, with sizes fixed in advance
      why: >-
        That limits the harm without removing it. In the chapter, under too wide
        a prior, trials of fixed size said that 1.2% of their claims were wrong
        when 4.6% were.

- topic: Bayes factors and vague priors
  ask: >-
    A trial has a clear result, and your prior on the log odds ratio is already
    wide, with a standard deviation of 10. To assume less, you raise that to 100.
    What happens to the estimate, and to the Bayes factor in favour of an effect?
  choices:
    - text: Both stay much as they were.
      why: >-
        A wide prior does stop mattering to an estimate. But a Bayes factor
        scores each model's predictions, and you have just spread one model's
        bets far more thinly.
    - text: The estimate stays, and the factor rises about tenfold.
      why: >-
        Allowing larger effects does not make a model predict this effect
        better. Most of the new prior lies on effects that the data rule out.
    - text: The estimate stays, and the factor falls about tenfold.
      right: true
      why: >-
        The prior has a tenth of its former density near the estimate, so the
        model predicted the data a tenth as well. Widen it enough and "no
        effect" wins, which is Lindley's paradox.
    - text: The estimate grows, and the factor grows along with it.
      why: >-
        A standard deviation of 10 was hardly shrinking the estimate, so there
        is nothing left to release. Nor does a Bayes factor measure the size of
        an effect.
  check: >-
    round(stats.norm.pdf(-0.7, 0, np.hypot(0.25, 10)) / stats.norm.pdf(-0.7, 0, np.hypot(0.25, 100))) == 10
