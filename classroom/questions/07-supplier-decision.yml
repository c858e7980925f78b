- topic: Back from logarithms
  ask: >-
    A maker's log lifetimes are normal, with mean $\mu$ and standard deviation
    $\sigma$. What does $e^\mu$ tell you about that maker?
  choices:
    - text: Its mean lifetime
      why: >-
        Means do not survive the journey back from logarithms. The exponential
        stretches long lives more than short ones, which lifts the mean to
        $\exp(\mu + \sigma^2/2)$.
    - text: Its median lifetime
      right: true
      why: >-
        Half of the log lifetimes lie below $\mu$, and taking exponentials keeps
        them in order. So half of the parts fail before $e^\mu$.
    - text: Its most likely lifetime
      why: >-
        The density of the *logarithms* peaks at $\mu$. In days the distribution
        is lopsided, and its peak lies below $e^\mu$.

- topic: The posterior of a gap
  ask: >-
    You have posterior draws of $\mu_A$ and $\mu_B$, two makers' mean log
    lifetimes. How do you get a 94% HDI for the gap between their median
    lifetimes, in days?
  choices:
    - text: Find each median's HDI, then subtract their opposite ends.
      why: >-
        That pairs one maker's worst case with the other's best, and the two
        seldom happen together. The result generally holds far more than 94%.
    - text: Find $e^{\mu_B - \mu_A}$ in each draw, then take its HDI.
      why: >-
        The exponential of a difference of logarithms is a ratio. This says how
        many *times* longer B's typical part lasts, and has no units.
    - text: Find the HDI of $\mu_B - \mu_A$, then multiply by A's median.
      why: >-
        That is a rough guide when the gap is tiny, but it treats A's median as
        known and a curve as a straight line. With draws to hand, you need
        neither approximation.
    - text: Find $e^{\mu_B} - e^{\mu_A}$ in each draw, then take its HDI.
      right: true
      why: >-
        Whatever you compute from each draw is a draw of that thing, with all
        the uncertainty carried along. Convert first, subtract next and
        summarise last.

- topic: Makers or parts
  ask: >-
    The posterior probability that B's median lifetime beats A's by over three
    days is 0.94. Which of these follows?
  choices:
    - text: There is a 6% chance that B's median does not have that lead.
      right: true
      why: >-
        The 0.94 is about the makers, and only our ignorance keeps it from being
        1 or 0. Whether one part will beat another is a question for the
        posterior predictive distribution.
    - text: In 94% of pairs of parts, B's will outlast A's by over three days.
      why: >-
        Nobody installs a median. Single parts scatter widely about their
        makers' medians, and the 0.94 takes no account of a lucky or unlucky
        pair.
    - text: About 94% of B's parts will beat A's median by over three days.
      why: >-
        This still reads the number as a share of parts. If B's median were
        known to lead by just over three days, the probability would be 1, yet
        only about half of B's parts would clear that bar.
    - text: If we tested thirteen more parts, B would win again 94% of the time.
      why: >-
        That is a prediction about a new sample, which has luck of its own on
        top of our doubt about the makers. It needs a separate calculation.

- topic: Raising the bar
  ask: >-
    B's median lifetime leads A's by about 10 days (94% HDI 2 to 18). Which is
    the more likely to exceed *15* days: the gap between the medians, or the gap
    between one new part from each maker?
  choices:
    - text: The gap between the medians, since we know it better
      why: >-
        Knowing it better keeps it close to 10 days. That helps when the bar is
        at three days, but this bar is on the other side of 10.
    - text: Neither, since the two gaps have much the same centre
      why: >-
        They do share a centre, so they are about equally likely to exceed 10
        days. Away from the centre, the width matters too.
    - text: The gap between the parts, since it varies more
      right: true
      why: >-
        A wider distribution has more in both tails. The medians probably do not
        differ by 15 days, but a lucky pair of parts easily could.

- topic: An average that does not exist
  ask: >-
    In the lognormal model of the parts, a maker's mean lifetime,
    $\exp(\mu + \sigma^2/2)$, has an infinite posterior expectation. Yet its
    draws average about 52 days, and the diagnostics are healthy. What can you
    safely report about it?
  choices:
    - text: The average of the draws, since the chains have converged
      why: >-
        The infinity comes from values of $\sigma$ so improbable that the chains
        never visit them. Diagnostics cannot warn of a region that was not seen.
    - text: Its posterior median, with an interval from the draws
      right: true
      why: >-
        Medians, intervals and probabilities depend on how much probability lies
        in the tail, and not on how far out it lies. An average of a capped
        lifetime would be safe too.
    - text: The average of the draws, once you have taken many more
      why: >-
        More draws bring an average closer to the expectation. When that is
        infinite, there is no number for the average to settle on.
    - text: Nothing at all, since the posterior must be improper
      why: >-
        A distribution can be perfectly proper and have no finite mean. Its
        probabilities still add up to 1, and can still be used.
