- topic: Judging a prior
  ask: >-
    Before fitting a model of chemical shifts, you simulate data sets from its
    priors. A chemist expects shifts of a few tens of ppm. Which result should send
    you back to the priors?
  choices:
    - text: Most simulated data sets have shifts in the tens of thousands
      right: true
      why: >-
        That is nonsense by what was known beforehand, so a prior has been
        mistyped or misunderstood. Catching this is what the check is for.
    - text: Few simulated data sets look much like the one that was measured
      why: >-
        A prior should allow many data sets besides yours. Tuning it until it
        reproduces the measurements would use them twice.
    - text: Some simulated data sets spread more widely than she would expect
      why: >-
        A prior should cover all that she would believe and a margin besides, so
        that the data are free to surprise her.
    - text: Some simulated shifts lie outside the range of the prior for $\mu$
      why: >-
        That prior binds only the mean. Single shifts scatter round the mean by
        $\sigma$, and so can fall beyond its limits.

- topic: Three standard deviations
  ask: >-
    A normal model of 48 shifts puts $\sigma$ at about 3.5 ppm, and the posterior
    of $\mu$ has a standard deviation of about 0.5 ppm. What would you expect from
    a hundred times as many shifts of the same kind?
  choices:
    - text: $\sigma$ near 0.35, and a standard deviation for $\mu$ near 0.05
      why: >-
        The parameter $\sigma$ says how much shifts differ from one another.
        Measuring more of them does not make molecules more alike.
    - text: $\sigma$ near 3.5, and a standard deviation for $\mu$ near 0.5
      why: >-
        The second number is our own doubt about the mean, and is no property of
        the molecules. More data do reduce it.
    - text: $\sigma$ near 3.5, and a standard deviation for $\mu$ near 0.05
      right: true
      why: >-
        We learn the mean ten times as precisely. The next shift is hardly easier
        to predict, since nearly all of that doubt comes from $\sigma$.
    - text: $\sigma$ near 35, and a standard deviation for $\mu$ near 0.5
      why: >-
        A larger sample has more extreme values, so its range grows. Its standard
        deviation is a typical distance from the mean, which settles down.
  check: round(3.5 / np.sqrt(48), 1) == 0.5 and round(3.5 / np.sqrt(4800), 2) == 0.05

- topic: A good fit of a bad model
  ask: >-
    You fit a normal model. R-hat is 1.00, nothing diverged, and the posteriors of
    $\mu$ and $\sigma$ are narrow. What does this tell you about whether the data
    are normal?
  choices:
    - text: They are close to normal, or the chains would not have agreed
      why: >-
        The chains agree when they have explored the same posterior. The posterior
        of an unsuitable model can be perfectly easy to explore.
    - text: Next to nothing, since the model considered only normal shapes
      right: true
      why: >-
        A posterior ranks the possibilities that the model allows, even if all are
        bad. To test the model, simulate replicates and compare them with the data.
    - text: They are close to normal, or the posteriors would have been wide
      why: >-
        A narrow posterior says that we know which bell suits the data best. With
        enough data we would know that even if they came in two separate heaps.

- topic: Choosing a test statistic
  ask: >-
    You check a normal model with four test statistics. For each, you find the
    share of replicates that reach the real data's value. Which result is the best
    evidence that the model's shape suits the data?
  choices:
    - text: A share of 0.50 for the mean
      why: >-
        The model has a parameter for matching the mean, so it passes this check on
        almost any data, however odd.
    - text: A share of 0.99 for the interquartile range
      why: >-
        A higher share is not a better one. This says that nearly every replicate
        has a wider middle than the real data, which is a misfit.
    - text: A share of 0.52 for the standard deviation
      why: >-
        The fit has stretched $\sigma$ until this statistic matches, whatever the
        shape. A check that can hardly fail tells you little by passing.
    - text: A share of 0.35 for the skewness
      right: true
      why: >-
        The model was free to get the skewness wrong, and the real value is an
        ordinary one among the replicates. It could still fail in some other respect.

- topic: Mending a misfit
  ask: >-
    The real shifts have a narrower middle and a much longer right tail than the
    replicates from a normal model. The priors are wide. What is the best next step?
  choices:
    - text: Widen the prior on $\sigma$, to make room for the long tail
      why: >-
        The prior is not what holds $\sigma$ back. Besides, a larger $\sigma$ widens
        the whole bell, whose middle is too wide already.
    - text: Collect more shifts, until the central limit theorem applies
      why: >-
        The theorem is about sums and averages. More shifts show the shape of their
        distribution more clearly, and do not change it.
    - text: Change the likelihood to one that allows for distant values
      right: true
      why: >-
        Every normal distribution has the same shape, so no prior can mend this.
        The likelihood is often a much stronger assumption than the prior.
    - text: Delete the largest shifts, since the model says they are too rare
      why: >-
        The model is what is on trial. Without some other reason to call those
        values mistakes, you would only hide that such shifts occur.
