- topic: A flag from power-scaling
  ask: >-
    Power-scaling flags one of your parameters for "potential prior-data
    conflict". What should you do next?
  choices:
    - text: Move the prior towards the data until the flag clears.
      why: >-
        A prior tuned to agree with the data uses them twice. Nor does the flag
        say which side is wrong, or even that they disagree.
    - text: See how far the answer moves, in its own units.
      right: true
      why: >-
        The flag says only that the posterior responds to both the prior and
        the likelihood. In the supplier problem the gap between the makers
        moved by less than half a day, with six days to spare.
    - text: Take more draws, so that the data can outweigh the prior.
      why: >-
        Draws are not data. More of them describe the same posterior more
        precisely, with the prior counting for just as much.
    - text: Drop the observations that disagree most with the prior.
      why: >-
        Those may be the observations with most to teach you. If only agreeable
        data are kept, a mistaken prior can never be corrected.

- topic: Reporting a sensitivity analysis
  ask: >-
    Under the prior that you chose beforehand, the probability that B is the
    better buy is 0.94. Under nine reasonable priors it runs from 0.76 to 0.98.
    You will buy whichever is more likely to be better. Which report is fair?
  choices:
    - text: No advice can be given, since the answer depends on the prior.
      why: >-
        Nearly every probability depends somewhat on the prior. Ask whether any
        of these nine would lead you to act differently.
    - text: Buy B; the probability is 0.98 under the best of our priors.
      why: >-
        That prior is best only in giving the answer that you like. Picking it
        after seeing the results overstates the evidence.
    - text: Buy B; our 94% credible interval runs from 0.76 to 0.98.
      why: >-
        That range comes from changing an assumption. It is no interval of any
        posterior, and has no probability attached to it.
    - text: Buy B; we make it 0.94, and other priors give 0.76 to 0.98.
      right: true
      why: >-
        The choice is firm although the probability is not. Give the prior that
        came first with the range beside it, and if you can, say what someone
        must believe in order to choose A.

- topic: Reading a histogram of ranks
  ask: >-
    In simulation-based calibration, you rank the true value among the
    posterior draws for each of 1,000 simulated data sets. The histogram of
    ranks is U-shaped, with a pile at each end. Which fault would do that?
  choices:
    - text: The posteriors are too narrow.
      right: true
      why: >-
        The truth keeps falling outside the bulk of the draws, on one side or
        the other. Intervals from this analysis hold it less often than they
        claim.
    - text: The posteriors are too wide.
      why: >-
        The histogram shows where the truth falls among the draws, and is no
        picture of the draws themselves. Draws spread too widely would surround
        the truth, and pile its ranks in the middle.
    - text: The posteriors all sit too high.
      why: >-
        Then too few draws would lie below the truth. The ranks would pile up
        at the low end alone.
    - text: Each data set has too few rows.
      why: >-
        With few rows a correct posterior is wide, by just the right amount.
        Its ranks are uniform however small the data set.

- topic: What passing calibration shows
  ask: >-
    Your analysis of the makers passes simulation-based calibration, with
    flat histograms of ranks for the gap between them. What is that evidence
    of?
  choices:
    - text: The prior is a realistic description of the actual makers.
      why: >-
        The simulated makers were drawn from that very prior. An absurd prior
        would pass too, if the computation were right.
    - text: Real lifetimes follow the likelihood that you chose.
      why: >-
        No real lifetime entered the test. To judge the likelihood, you need a
        posterior predictive check against the data.
    - text: Its coverage is right for makers drawn from the prior.
      right: true
      why: >-
        Averaged over such makers, an 80% interval holds the true gap about 80%
        of the time. Whether real makers are like them is a separate question,
        for sensitivity analysis.
    - text: Its coverage is right whatever the true gap may be.
      why: >-
        The ranks are uniform over all the simulated truths taken together. For
        one fixed truth far out in the prior's tail, a correct analysis can
        miss most of the time.

- topic: A contest on home ground
  ask: >-
    You simulate 5,000 purchases, drawing the makers from your own prior. The
    rule that minimises posterior expected loss loses a third as much as a
    *t* test does. A sceptic is unmoved. Which further trial would best show
    whether the rule can be trusted with real makers?
  choices:
    - text: Run 50,000 purchases from the same prior.
      why: >-
        That would shrink the Monte Carlo error of a result that was never in
        doubt. On makers from its own prior, no rule has a lower expected loss
        than this one.
    - text: Draw makers from other priors, and leave the rule as it is.
      right: true
      why: >-
        Real makers will not come from your prior, so find out what being wrong
        costs. In the chapter the rule still won when everything varied more,
        and lost badly when makers were nearly alike.
    - text: Draw makers from other priors, and give the rule each in turn.
      why: >-
        The rule would again know how the makers were generated, so every match
        would be fixed in its favour. With real makers, nobody hands you the
        right prior.
