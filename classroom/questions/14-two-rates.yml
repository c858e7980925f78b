- topic: Reading an odds ratio
  ask: >-
    Without treatment, 20% of patients recover. A trial reports an odds ratio
    of 4 for recovery, treated against untreated. What share of treated
    patients recover?
  choices:
    - text: 24%
      why: >-
        That adds four percentage points, as if 4 were a risk difference. A
        ratio multiplies something, and the question is what.
    - text: 50%
      right: true
      why: >-
        A rate of 20% is odds of one to four, and four times that is evens. The
        risk ratio is only 2.5, so "four times as likely" would be false.
    - text: 80%
      why: >-
        That multiplies the rate by 4, as a risk ratio would. The two ratios
        are close only while both rates are low.
  check: >-
    np.isclose((0.5 / 0.5) / (0.2 / 0.8), 4) and np.isclose(0.5 / 0.2, 2.5)

- topic: A wide prior on the log odds
  ask: >-
    To keep an open mind about a rate, a colleague puts a Normal(0, 10) prior
    on its log odds. What does that prior say about the rate itself?
  choices:
    - text: Every rate from 0 to 100% is about equally likely.
      why: >-
        Nearly flat on one scale is not flat on another. All the rates from 1%
        to 99% fit between log odds of about −4.6 and 4.6.
    - text: The rate is probably somewhere near 50%.
      why: >-
        The prior is centred on log odds of 0, which is 50%. But a typical draw
        is several units from 0, and log odds of 3 already mean 95%.
    - text: The rate is probably small, below about 20%.
      why: >-
        The 0 and the 10 are log odds, and not percentages. Log odds of 0 mean
        a rate of one half, so this prior treats high and low rates alike.
    - text: The rate is probably below 1% or above 99%.
      right: true
      why: >-
        Nearly two thirds of its weight lies at those extremes. Draw from a
        prior and convert to rates before you use it; Normal(0, 1.5) is roughly
        flat.
  check: >-
    0.63 < 2 * stats.norm.sf(np.log(99), scale=10) < 2 / 3
    and round(np.log(99), 1) == 4.6 and round(stats.logistic.cdf(3), 2) == 0.95

- topic: A split that does not match the design
  ask: >-
    An A/B test assigns each visitor to a page by a fair coin. The dashboard
    counts 52,000 visitors for A and 48,000 for B, and gives B the higher
    conversion rate with probability 0.99. What should you do?
  choices:
    - text: Find out why the counts differ before trusting the rates.
      right: true
      why: >-
        A fair coin would usually put each count within about 300 of 50,000. Something
        else has decided who was counted, and if it lost B's non-buyers, it
        could explain the whole lead.
    - text: Switch to B, since rates allow for unequal groups.
      why: >-
        Unequal groups do no harm in themselves. But ask how often a fair coin
        would split 100,000 visitors as unevenly as this.
    - text: Drop 4,000 of A's visitors at random, then compare again.
      why: >-
        That makes the counts match, and leaves both rates much as they were.
        Whatever chose the visitors in B's count has still chosen them.
    - text: Run the test for longer, so that the split evens out.
      why: >-
        Luck evens out, but this is over twelve standard deviations from an
        even split. More data from a faulty count would only make you surer of
        its answer.
  check: >-
    2000 / stats.binom.std(100000, 0.5) > 12
    and round(2 * stats.binom.std(100000, 0.5), -2) == 300

- topic: No events at all
  ask: >-
    A disease strikes about 1 in 2,000 children in a huge placebo group. Among
    200 vaccinated children there are no cases. With a flat prior on each rate,
    the probability that the vaccine *raises* the risk is 0.9. What explains
    this?
  choices:
    - text: The data hold real evidence that the vaccine is harmful.
      why: >-
        No cases is the best record that a vaccine could have. Whatever points
        towards harm, it cannot be these children.
    - text: A beta posterior is invalid when a count is zero.
      why: >-
        Beta(1, 201) is a proper distribution, and is the exact posterior. The
        arithmetic has followed the assumptions faithfully.
    - text: The flat prior expects a far higher rate than is realistic.
      right: true
      why: >-
        It acts like one imaginary case, in a group where you would expect a
        tenth of one. Give the overall rate a realistic prior, and centre the
        comparison on no difference.
    - text: Groups must be of similar size for their rates to be compared.
      why: >-
        Each posterior allows for the size of its own group. Shrinking the
        placebo group to match would hide the trouble by throwing away what you
        know.
  check: round(stats.beta(1, 201).sf(1 / 2000), 1) == 0.9

- topic: Trials that come in batches
  ask: >-
    Four shops use sales script A and four use B, each with 2,000 customers.
    Shops with the same script differ far more than a binomial allows. You can
    afford 16,000 more customers. Which plan will tell you most about the
    scripts?
  choices:
    - text: Ask 2,000 more in each shop, keeping its script.
      why: >-
        You already know each shop's rate well. The doubt is whether one script
        was dealt the keener shops, and their customers cannot settle that.
    - text: Ask 8,000 in each of two new shops, one for each script.
      why: >-
        However many customers it has, a shop is one draw from the population
        of shops. This takes you only from four to five on each side.
    - text: Ask 400 in each of 40 new shops, 20 for each script.
      right: true
      why: >-
        Differences between shops average out only over more shops. Trying both
        scripts in every shop would be another good remedy.
    - text: Any of these, since each adds the same number of customers.
      why: >-
        That would hold if every customer with a given script had the same
        chance. The scatter between shops shows that they do not.
  check: 8 * 2000 == 2 * 8000 == 40 * 400 == 16000
