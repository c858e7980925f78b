- topic: What τ measures
  ask: >-
    Each amino acid's errors have a mean $\mu_j$, its bias, and the biases are
    drawn from Normal($\mu_0$, $\tau$). The fit puts $\tau$ near 0.47 ppm. What
    does that number describe?
  choices:
    - text: How far one row tends to lie from its amino acid's bias
      why: >-
        That is $\sigma_j$, the scatter within a group, which here is several
        times larger. $\tau$ belongs to the storey above.
    - text: How far the true biases tend to lie from their average
      right: true
      why: >-
        It is the standard deviation of the population of biases. More data would
        pin it down, but would not drive it to zero.
    - text: How far our estimate of $\mu_0$ may lie from the truth
      why: >-
        That is the posterior standard deviation of $\mu_0$, which measures our
        doubt and falls as groups are added. $\tau$ is a fact about amino acids.
    - text: How far the raw group means tend to lie from their average
      why: >-
        Raw means differ partly through sampling noise. They would be scattered
        even if $\tau$ were zero.

- topic: Who is shrunk most
  ask: >-
    Four groups belong to one normal population, with known $\mu_0$ and $\tau$.
    Partial pooling moves each raw mean some share of the way to $\mu_0$. For
    which is that *share* the largest?
  choices:
    - text: 16 rows with $\sigma = 1$, and a mean 1 ppm from $\mu_0$
      why: >-
        This is the smallest group, but size is not everything. Its rows agree so
        well that its mean is not the noisiest.
    - text: 36 rows with $\sigma = 1$, and a mean 2 ppm from $\mu_0$
      why: >-
        This is the furthest out, but distance does not enter the weight. An
        extreme mean that is precisely measured keeps most of its distance.
    - text: 144 rows with $\sigma = 4$, and a mean 1 ppm from $\mu_0$
      why: >-
        These rows are the most scattered, but there are many of them. What
        counts is the noise in their mean.
    - text: 25 rows with $\sigma = 3$, and a mean 1 ppm from $\mu_0$
      right: true
      why: >-
        The share grows with the standard error, $\sigma/\sqrt{n}$. This group's
        is 0.6, and none of the others' is above a third.
  check: >-
    3 / np.sqrt(25) == 0.6 and max(1 / np.sqrt(16), 1 / np.sqrt(36), 4 / np.sqrt(144)) <= 1 / 3

- topic: A group never measured
  ask: >-
    Across nineteen amino acids, the average bias $\mu_0$ is $0.07 \pm 0.12$ ppm
    (posterior mean and sd), and $\tau$ is about 0.47 ppm. Cysteine was not
    measured, but is exchangeable with them. What is a fair 94% interval for its
    bias?
  choices:
    - text: About −0.9 to 1.0 ppm
      right: true
      why: >-
        Cysteine is one more draw from the population. Its interval combines the
        spread between amino acids with our doubt about that population, and
        the spread dominates.
    - text: About −0.2 to 0.3 ppm
      why: >-
        That is the interval for $\mu_0$. Knowing the average well does not tell
        you how far from it one more amino acid will lie.
    - text: About −0.4 to 0.5 ppm
      why: >-
        That reaches one $\tau$ either side of the centre. Only about two thirds
        of a normal population lies so close.
    - text: About −19 to 19 ppm
      why: >-
        That is what the unpooled model's Normal(0, 10) prior would say. The
        hierarchical model has learned from the other nineteen how large a bias
        tends to be.
  check: >-
    np.allclose(stats.norm(0.07, np.hypot(0.47, 0.12)).interval(0.94), [-0.9, 1.0], atol=0.07)
    and np.round(stats.norm(0.07, 0.12).interval(0.94), 1).tolist() == [-0.2, 0.3]
    and np.round([0.07 - 0.47, 0.07 + 0.47], 1).tolist() == [-0.4, 0.5]

- topic: A grouping left out
  ask: >-
    Your 1,776 rows came from 14 proteins. When you add a group-specific term
    for the protein, the posterior sd of the overall bias $\mu_0$ doubles. What
    should you make of that?
  choices:
    - text: The new model is worse, since a better one would be surer.
      why: >-
        A narrow interval is a virtue only if the assumptions behind it hold. A
        model can be precise because it has overlooked a source of error.
    - text: The new model overfits, having 14 more effects to estimate.
      why: >-
        Those effects are pooled. If proteins did not differ, the model would
        shrink them nearly to zero and the interval would hardly change.
    - text: The old model was too sure, treating related rows as independent.
      right: true
      why: >-
        A protein's rows are thrown off together. As evidence about the overall
        level you have something like 14 proteins, and another 14 might average
        something else.
    - text: The new model needs more draws, to bring the sd back down.
      why: >-
        More draws reduce Monte Carlo error, so they measure the posterior's width
        more accurately. They do not make it narrower.

- topic: Pooling and false alarms
  ask: >-
    Eighteen groups have the same true mean, and one lies far from them. You give
    all nineteen a normal population, and flag each pair whose difference has a
    94% HDI that excludes zero. What does the odd group do to false alarms among
    the eighteen?
  choices:
    - text: Nothing, since it belongs to none of those pairs.
      why: >-
        That would be so without pooling. Here every group helps to set $\tau$,
        and $\tau$ decides how hard all the others are shrunk.
    - text: It makes them commoner, by raising $\tau$.
      right: true
      why: >-
        A normal population can make room for it only by widening. That relaxes
        the shrinkage on the rest, so more of their chance differences get
        through.
    - text: It makes them rarer, by widening every interval.
      why: >-
        The intervals do widen. But with all groups alike the estimates were
        shrunk nearly to a point, and hardly a pair was flagged. Ask what now
        happens to the gaps between them.
    - text: Nothing, since pooling corrects for many comparisons.
      why: >-
        Pooling is not a guarantee. It protects you only as far as it shrinks,
        and it learns how far to shrink from all the groups.
