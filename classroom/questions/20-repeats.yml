- topic: Finding the experimental unit
  ask: >-
    Four cages, picked at random from eight, have a drug put in their shared
    drinking water. Each cage holds five mice, and each mouse is weighed three
    times. How many experimental units got the drug?
  choices:
    - text: "1"
      why: >-
        There is one treated group, but its members were not assigned all in one
        piece. Ask what the random draw picked out.
    - text: "4"
      right: true
      why: >-
        The unit is the smallest thing that could have had a different treatment
        from its neighbours, which is the cage. More mice and more weighings
        make each cage's value more precise, without adding a cage.
    - text: "20"
      why: >-
        The mice are separate animals, but two that share a bottle could not
        have had different treatments. They also share whatever else is peculiar
        to their home.
    - text: "60"
      why: >-
        That is the number of rows in the spreadsheet. Weighing a mouse again
        tells you more about that mouse, and is no fresh trial of the drug.
  check: 4 * 5 == 20 and 4 * 5 * 3 == 60

- topic: More readings of the same animals
  ask: >-
    A treatment does nothing. There are two rats in each group, and rats differ.
    Your model treats every reading as independent. As you take more readings of
    each rat, what happens to the chance that the 94% interval excludes zero?
  choices:
    - text: It falls towards zero, as the noise averages out.
      why: >-
        The noise of the readings averages out. The differences between these
        four rats do not, however often you measure them.
    - text: It stays near 6%, as it should for a 94% interval.
      why: >-
        That promise depends on the model being right. This one takes each
        repeat for a fresh case, and narrows its interval accordingly.
    - text: It climbs, until a false alarm is nearly certain.
      right: true
      why: >-
        The interval closes in on the difference between these particular rats,
        which is not zero. In the chapter's simulation it excluded zero 37% of
        the time with six readings, and 82% with a hundred.

- topic: Two rats with one name
  ask: >-
    You fit `y ~ 0 + treatment + (1|rat)` to repeated readings of six rats, two
    on each of three treatments. Within every treatment the rats are labelled 1
    and 2. What does Bambi take the data to be?
  choices:
    - text: Two rats, each of which had all three treatments
      right: true
      why: >-
        Bambi knows a rat only by its label. The rats' effects then cancel from
        every comparison, and the interval is usually far too narrow. Give each
        rat a name of its own, and count the effects after fitting.
    - text: Six rats, since the treatment tells them apart
      why: >-
        You know that a rat had only one treatment, but the formula does not say
        so. The term `(1|rat)` looks at one column alone.
    - text: A mistake, since labels may not be reused
      why: >-
        The same label in several groups is just what a crossed design looks
        like, so Bambi has no reason to object. The model fits and converges.

- topic: More animals or more readings
  ask: >-
    Half of the variance of a reading lies between animals, and half is noise in
    the reading. Which plan gives the smallest standard error for a group's
    mean?
  choices:
    - text: 2 animals, with 100 readings of each
      why: >-
        This has by far the most rows, but readings shrink only the noise. Half
        of the variance is still divided by just two.
    - text: 3 animals, with 10 readings of each
      why: >-
        Ten readings remove most of the noise. But the variance between animals
        is divided by only three, which sets a floor that another plan gets
        under.
    - text: 4 animals, with 3 readings of each
      why: >-
        This is close, and might be the best buy if animals were dear. But its
        twelve readings are correlated, and worth only six independent ones.
    - text: 8 animals, with 1 reading of each
      right: true
      why: >-
        In units of one reading's variance, $\tau^2/n + \sigma^2/(nm)$ is 0.125
        here, against about 0.25, 0.18 and 0.17 for 2, 3 and 4 animals. The
        plan with the fewest rows wins, because animals shrink both terms.
  check: >-
    np.allclose([0.5 / n + 0.5 / (n * m) for n, m in [(2, 100), (3, 10), (4, 3), (8, 1)]], [0.25, 0.18, 0.17, 0.125], atol=0.005)
    and 12 / (1 + 2 * 0.5) == 6

- topic: The average worker and the next one
  ask: >-
    Six workers try two machines, and their gains from the change differ widely.
    You find an interval for the average gain, and another for a new worker's
    gain. What would testing a thousand more workers do to them?
  choices:
    - text: Both would shrink almost to a point.
      why: >-
        Data remove our doubt about the population. They do not make its members
        alike, and the new worker is someone whom we have not tested.
    - text: Only the average's would shrink almost to a point.
      right: true
      why: >-
        The new worker's interval is mostly made of real differences between
        people, which we would measure better but not remove. A machine can be surely
        better on average, and still worse for some.
    - text: Only the new worker's would shrink almost to a point.
      why: >-
        Her gain is the average gain plus something of her own. It cannot be
        better known than the average is.
    - text: Neither would shrink much, since workers really differ.
      why: >-
        Differences between workers set a floor when you add runs by the same
        six. Adding workers is another matter, since each is a new unit.
