- topic: Reference coding
  ask: >-
    You fit `tip ~ day` to tips from Thursday to Sunday. The summary has an
    `Intercept` of 2.77, no row for Thursday, and 0.48 for `day[Sun]`. What is
    the 0.48?
  choices:
    - text: The mean of Sunday's tips, in dollars
      why: >-
        It would be under `tip ~ 0 + day`, which gives each day a coefficient of
        its own. This formula has an intercept, which is part of every day's
        mean.
    - text: Sunday's mean minus the average of all four days
      why: >-
        The intercept is not an overall average here. Ask where the day without
        a row has gone.
    - text: Sunday's mean minus Thursday's
      right: true
      why: >-
        Thursday is the reference, so its mean is the intercept and the other
        coefficients are differences from it. Sunday's mean is their sum,
        \$3.25.
    - text: Sunday's mean minus Saturday's
      why: >-
        The coefficients are not steps from one day to the next. Bambi treats
        the days as labels, and measures them all from the same place.
  check: >-
    round(2.77 + 0.48, 2) == 3.25

- topic: A prior behind a link
  ask: >-
    In Bambi's built-in normal family you add the formula `sigma ~ 0 + day`,
    and give that term a Normal(2, 0.1) prior. What have you said about each
    day's $\sigma$?
  choices:
    - text: It is close to 2.
      why: >-
        That is how the prior reads, and Bambi gives no warning. But once
        $\sigma$ has a formula, a link function stands between the term and
        $\sigma$ itself.
    - text: It is close to $\log 2$, or about 0.7.
      why: >-
        There is a logarithm, but you have applied it in the wrong direction.
        The term already *is* a logarithm, so you need to undo one.
    - text: It is close to $\sqrt{2}$, or about 1.4.
      why: >-
        That would follow if the term were a variance. Bambi works with the
        standard deviation, and has another way to keep it positive.
    - text: It is close to $e^2$, or about 7.4.
      right: true
      why: >-
        The formula describes $\log\sigma$, so that is where the prior goes. To
        say that $\sigma$ is near 2, centre the prior on `np.log(2)`.
  check: >-
    np.round([np.exp(2), np.log(2), np.sqrt(2)], 1).tolist() == [7.4, 0.7, 1.4]

- topic: Averages and single pairs
  ask: >-
    Sunday's mean tip beats Thursday's with probability 0.99, and the
    probability of superiority is about 0.6. You collect a hundred times as many
    tips, which show the same means and spreads. What happens to the two
    numbers?
  choices:
    - text: The first approaches 1, and the second stays near 0.6.
      right: true
      why: >-
        The first measures our doubt about the averages, which data remove. The
        second describes how much the days' tips overlap, and they will overlap
        however many we record.
    - text: Both approach 1, as the uncertainty is removed.
      why: >-
        More data remove uncertainty about the parameters. They do not make one
        table's tip any more like the next table's.
    - text: Both stay as they are, since the gap is unchanged.
      why: >-
        The estimate of the gap is unchanged, but its posterior is now about a
        tenth as wide. One of the two numbers depends on that width.
    - text: The first approaches 1, and the second falls to 0.5.
      why: >-
        A superiority of 0.5 would mean that neither day has the edge. The gap
        and the spreads are what they were, so the edge has not gone.

- topic: An interval around zero
  ask: >-
    Friday's mean tip minus Thursday's is estimated at −3 cents, with a 94% HDI
    from −57 to 54 cents. A waiter would care about a difference of 25 cents.
    What should you tell him?
  choices:
    - text: The days are alike, because the interval includes zero.
      why: >-
        The interval includes zero, and a good deal besides. To show that the
        days are alike, it would have to exclude the differences that he cares
        about.
    - text: Either day could be better by enough to matter.
      right: true
      why: >-
        The interval leaves room for half a dollar either way, twice his
        threshold. With only 19 tips from Fridays, we do not yet know.
    - text: Thursday is better, but by too little to matter.
      why: >-
        That reads the estimate and forgets its uncertainty. Three cents is only
        the middle of a range more than a dollar wide.

- topic: What to hold fixed
  ask: >-
    Sunday's tables tip \$0.48 more than Thursday's on average, but only \$0.08
    more at the same bill, since Sunday's bills are larger. A waiter may swap
    his Thursday tables for Sunday ones. What gain per table should he expect?
  choices:
    - text: \$0.08, since the bill is a confounder and must be held fixed
      why: >-
        That compares the days as if their bills were equal. When he changes
        shifts his bills change too, so for him the bill is a step on the way
        from cause to effect.
    - text: \$0.40, since only the part due to the bills is real
      why: >-
        That is the part of the gap that goes with larger bills. But he keeps
        the whole tip, whatever explains it.
    - text: \$0.48, since the larger bills come with the shift
      right: true
      why: >-
        For him the bill is a mediator, and holding it fixed would hide most of
        his gain. The owner, asking whether the same diners would tip more on a
        Sunday, needs a different comparison.
    - text: \$0.56, since the day and the bills each add their share
      why: >-
        This counts part of the gap twice. The plain comparison of the days
        already includes whatever difference remains at the same bill.
  check: >-
    round(0.48 - 0.08, 2) == 0.40 and round(0.48 + 0.08, 2) == 0.56
