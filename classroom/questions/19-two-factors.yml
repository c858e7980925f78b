- topic: What a main effect averages
  ask: >-
    A new page raises the mean order by £6 on phones and lowers it by £2 on
    laptops. The test had equal numbers of each, but three quarters of the
    shop's orders come from laptops. What change in its mean order should the
    shop expect, if that mix stays the same?
  choices:
    - text: A fall of £2
      why: >-
        That is the simple effect on laptops. They are the majority, but the
        other quarter of the orders still counts.
    - text: No change
      right: true
      why: >-
        A quarter of the orders gain £6 and three quarters lose £2, which
        cancels. An average effect depends on what you average over. The shop
        would do better to show the new page on phones alone.
    - text: A rise of £2
      why: >-
        That is the main effect with both devices weighted equally. It describes
        the mix that the experimenter chose, which is not the shop's.
    - text: A rise of £4
      why: >-
        That adds the two simple effects, as though each order got both. An
        order comes from one kind of device.
  check: 0.25 * 6 - 0.75 * 2 == 0 and (6 - 2) / 2 == 2

- topic: What an additive model assumes
  ask: >-
    You fit `length ~ supplement + dose`, with dose as a factor. The chains
    converge, and the juice's lead comes out the same at all three doses, with a
    narrow interval. What do those leads say about an interaction?
  choices:
    - text: It is small, since the three leads agree so closely.
      why: >-
        Ask what data would have made them disagree. In the chapter this model
        found a clear lead at a dose where the two groups averaged the same.
    - text: It is small, or the chains would not have converged.
      why: >-
        Convergence says that the sampler explored the model's posterior. It can
        do that perfectly for a model that misses the data.
    - text: It is no larger than the width of the lead's interval.
      why: >-
        That interval measures doubt about one shared lead. More animals would
        shrink it towards nothing, however far apart the true leads were.
    - text: It could be any size, since the formula forces the leads to agree.
      right: true
      why: >-
        Leaving the interaction out amounts to a prior that it is exactly zero.
        To learn about it, give each cell a mean, or set the fitted means beside
        the cell averages.

- topic: Clear here, unclear there
  ask: >-
    A treatment's effect is 4 points in women (94% HDI 1 to 7) and 2 points in
    men (−1 to 5). The two estimates are independent, and roughly normal. What
    can you conclude?
  choices:
    - text: It is unclear whether it helps one sex more than the other.
      right: true
      why: >-
        The difference of differences is 2, with an interval from about −2 to 6,
        since it inherits the errors of both estimates. To compare two effects,
        give their difference an interval of its own.
    - text: It helps women, and has little or no effect on men.
      why: >-
        The men's interval covers zero, but it also covers 4, the estimate for
        women. An unclear effect has not been shown to be a small one.
    - text: It clearly helps women more, as only their interval excludes zero.
      why: >-
        That compares each effect with zero, and neither with the other. In the
        chapter's simulation, two equal effects gave one clear and one unclear
        result about half the time.
    - text: It helps both about equally, since the two intervals overlap.
      why: >-
        Overlap does not show that two effects are alike. These data would also
        be unsurprising if women gained 5 points and men nothing.
  check: >-
    round(2 - np.hypot(3, 3)) == -2 and round(2 + np.hypot(3, 3)) == 6

- topic: A coefficient beside an interaction
  ask: >-
    You fit `length ~ supplement * dose` with wide priors, where dose is a factor
    with 0.5 mg as its reference. The juice leads by 5, 7 and 0 units at 0.5, 1
    and 2 mg. Roughly what is the coefficient named `supplement`?
  choices:
    - text: 4, the lead averaged over the three doses
      why: >-
        That is the main effect, which the additive formula would give in a
        balanced design. Adding the interaction changes what this coefficient
        means, though not its name.
    - text: 0, the part of the lead shared by all doses
      why: >-
        The interaction terms are not leftovers on top of the smallest lead.
        They can be negative, and here one of them is.
    - text: 5, the lead at the lowest of the three doses
      right: true
      why: >-
        It is the simple effect at the reference level, and the interaction
        coefficients, 2 and −5, are departures from it. Make 2 mg the reference
        and it becomes 0, with no change in the data.
  check: np.mean([5, 7, 0]) == 4 and [7 - 5, 0 - 5] == [2, -5]

- topic: Interactions and scales
  ask: >-
    A treatment raises survival from 2 hours to 4 against one poison, and from 5
    hours to 10 against another. Taking these figures as exact, is there an
    interaction?
  choices:
    - text: Yes, both in hours and in log hours
      why: >-
        The gains in hours do differ. But a gap between logarithms is a ratio,
        so compare 4 ÷ 2 with 10 ÷ 5.
    - text: Yes in hours, but not in log hours
      right: true
      why: >-
        The gains are 2 hours and 5, yet both are doublings. Whether lines are
        parallel depends on the scale, so name the scale when you report an
        interaction.
    - text: Yes in log hours, but not in hours
      why: >-
        A constant ratio does not make lines parallel on an ordinary axis. Work
        out the hours gained against each poison.
    - text: No on either scale, as the lines do not cross
      why: >-
        A crossover is only the strongest kind of interaction. An effect that
        keeps its sign and changes its size is one too.
  check: >-
    (10 - 5) - (4 - 2) == 3 and np.isclose(np.log(10 / 5), np.log(4 / 2))
