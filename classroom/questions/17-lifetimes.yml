- topic: Reading a Kaplan–Meier curve
  ask: >-
    Five pumps go on test. One fails in month 2. One is taken away for another
    job in month 3, still working. One fails in month 4, and two are still
    running at month 6. What is the Kaplan–Meier estimate of the share that
    lasts beyond month 5?
  choices:
    - text: 2/5, or 40%
      why: >-
        This counts the pump that was taken away as a failure. Nobody saw it
        fail, and a censored time causes no fall in the curve.
    - text: 2/4, or 50%
      why: >-
        This drops the pump that was taken away. But it was at risk in month 2
        and came through, which is evidence worth keeping.
    - text: 4/5 × 2/3, or 53%
      right: true
      why: >-
        Four of five get through month 2, and two of the three still at risk get
        through month 4. The censored pump counts for just as long as it was
        watched.
    - text: 4/5 × 3/4, or 60%
      why: >-
        This keeps the pump that was taken away among the survivors of month 4.
        Nobody was watching it by then, so we cannot say that it survived.
  check: >-
    np.isclose(stats.ecdf(stats.CensoredData([2, 4], right=[3, 6, 6])).sf.evaluate(5), 4 / 5 * 2 / 3)
    and round(100 * 4 / 5 * 2 / 3) == 53

- topic: A censored time in the likelihood
  ask: >-
    A patient is still in remission when last seen, at week 32. The model has
    density $f$ and survival function $S$. What does she contribute to the
    likelihood?
  choices:
    - text: $f(32)$, the density at the time recorded for her
      why: >-
        That says that she relapsed at week 32, the earliest moment that the
        data allow. Do it for every such patient and remissions look too short.
    - text: $S(32)$, the probability of lasting beyond that week
      right: true
      why: >-
        A likelihood is the probability of what was observed, and we observed
        "longer than 32". It counts heavily against any curve that falls
        quickly.
    - text: $1 - S(32)$, the probability accumulated up to that week
      why: >-
        That is the probability of a relapse at some time before week 32, which
        is the one thing that we know did not happen.
    - text: Nothing, since the length of her remission is missing
      why: >-
        We do not know the length, but we know a good deal about it. Leaving
        her out judges the treatment only by the patients whom it failed.

- topic: Why the watch ended
  ask: >-
    In a study of how long pumps last, some lifetimes are censored. Which reason
    for that would bias a model that uses `censored(time, status)`?
  choices:
    - text: The study closed on a set date, with most pumps still running.
      why: >-
        Heavy censoring widens the intervals, and leaves the tail unseen. But
        the calendar knows nothing about which pump is about to fail.
    - text: Identical pumps that were installed late had only a short watch.
      why: >-
        Censored times need not be long or equal. A pump watched for a week
        tells the model very little, and the likelihood gives it very little
        weight.
    - text: Half of the pumps, chosen by lot, were moved to another site.
      why: >-
        That loses information, but the pumps that left had the same prospects
        as those that stayed. The ones that stayed can fairly speak for them.
    - text: Pumps that began to rattle were removed before they broke.
      right: true
      why: >-
        The model gives a censored pump the same prospects as the others still
        running, and these had worse. Lifetimes will look too long, and the two
        columns of data cannot reveal it.

- topic: Beyond the time watched
  ask: >-
    Nobody in a trial was watched beyond 35 weeks. Weibull and lognormal models
    fit equally well, yet put survival at two years at 2% and at 9%. What would
    do most to show which is nearer the truth?
  choices:
    - text: Following the same patients for much longer
      right: true
      why: >-
        The models agree where there are data and part where there are none.
        Only a longer watch can check the tail. Until then, report what lies
        within the time watched, or show both answers.
    - text: Doubling the patients, again for 35 weeks
      why: >-
        That would sharpen the first 35 weeks. Even a curve that fitted them
        perfectly could go wrong afterwards, for instance if some patients are
        cured.
    - text: Taking whichever model LOO ranks first
      why: >-
        LOO scores predictions of observations like those in hand, all of which
        end by week 35. It has no way to mark a claim about week 104.
    - text: Taking the model with the narrower interval
      why: >-
        Each interval expresses doubt about the parameters, supposing that its
        family is right. A family with the wrong tail can be very sure of
        itself.

- topic: A group with no failures
  ask: >-
    After five weeks, none of 21 patients on a drug has relapsed. A Weibull model
    converges and puts their median remission at about 45 weeks. What do the
    data themselves support?
  choices:
    - text: A median near 45 weeks, give or take the posterior's interval
      why: >-
        A median of 450 weeks would explain these data at least as well. When
        the chapter widened its prior, the same data gave about 120 weeks and
        then 700.
    - text: A median of more than five weeks, with no upper limit
      right: true
      why: >-
        If the median were five weeks or less, 21 survivors would have a chance
        under one in a million. Nothing in the data pushes back against long
        medians, so the estimate is the prior's work. Report a bound.
    - text: Nothing about the median, until somebody has relapsed
      why: >-
        Surviving is an observation too. Think how surprising these five weeks
        would be if half of all remissions ended within two.
  check: 0.5 ** 21 < 1e-6
