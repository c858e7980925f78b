- topic: What randomisation promises
  ask: >-
    Classes are assigned to a programme or a control by the toss of a coin. What
    does that guarantee about the two groups before the programme starts?
  choices:
    - text: They have the same mean score on the baseline test.
      why: >-
        Coins can fall unevenly. In the chapter's randomised experiment the
        treated classes began 5.2 points ahead.
    - text: They are alike on what was measured, though not on the rest.
      why: >-
        That is what matching aims for. A coin does not know which things were
        measured, so it treats the recorded and the unrecorded in the same way.
    - text: They are typical of the classes in the country as a whole.
      why: >-
        That would take random sampling, which decides who is in the study.
        Random assignment only divides up the classes that are already in it.
    - text: They differ only by luck, even in things never measured.
      right: true
      why: >-
        The groups are equal on average, over all the ways in which the coins
        might have fallen. In any one experiment there is a gap, whose likely
        size we can calculate.

- topic: Adjusting for a baseline
  ask: >-
    In a randomised experiment, the treated group starts 10 points ahead and
    finishes 12 ahead. Within each group, a point more at baseline goes with 0.7
    more at the end. What is the adjusted estimate of the effect?
  choices:
    - text: 2 points
      why: >-
        That is the change score, which supposes that the whole head start would
        have lasted. The slope says that some of it fades with no treatment.
    - text: 5 points
      right: true
      why: >-
        Of the 10-point head start, 7 would have lasted anyway, which leaves
        12 − 7 for the treatment. Final scores and change scores use the same
        sum, with the slope fixed at 0 and at 1.
    - text: 8.4 points
      why: >-
        That multiplies the final gap by the slope. But the slope says how much
        of a difference at baseline is carried through to the end.
    - text: 12 points
      why: >-
        That is the gap in final scores. It is right on average over all
        assignments, but in this one it counts a known head start as part of the
        effect.
  check: np.isclose(12 - 0.7 * 10, 5) and np.isclose(0.7 * 12, 8.4)

- topic: Regression to the mean
  ask: >-
    A city puts cameras at the 20 junctions that had the most crashes last year.
    This year those junctions have a third fewer. Which comparison would best
    have shown what the cameras did?
  choices:
    - text: With junctions just as bad last year, left without cameras by lot
      right: true
      why: >-
        A very bad year is usually part danger and part bad luck, and the luck
        is not repeated. Controls picked by the same rule regress just as far,
        so what remains is the cameras' doing.
    - text: With the change over the same two years at all the other junctions
      why: >-
        That allows for a city-wide trend. But the others were not picked for a
        bad year, so they have no run of bad luck to recover from.
    - text: With last year's count at each of the same 20 junctions, as pairs
      why: >-
        Pairing removes the lasting differences between junctions. It leaves in
        the bad luck that helped to get each one chosen, so a useless camera
        would still seem to work.

- topic: What to adjust for
  ask: >-
    Places in a reading club are given out at random. You want its total effect
    on a final test. Each of these columns predicts the score well. Which should
    go in the formula, beside the club?
  choices:
    - text: The books that each child read during the year
      why: >-
        The club may work by getting children to read. Holding the books fixed
        removes that part of the effect: they are a mediator.
    - text: The praise in a teacher's report after the test
      why: >-
        Praise can follow both from joining and from scoring well, which makes
        it a collider. Among equally praised children, a useful club can look
        harmful.
    - text: The score on a test taken before the draw
      right: true
      why: >-
        It was settled before the treatment, so it cannot be a consequence of
        it. Adjusting corrects for a chance head start and narrows the interval.
    - text: Whichever of the columns improves LOO the most
      why: >-
        LOO favours whatever predicts the score, and a consequence of the score
        may predict it best of all. It knows nothing of which way the arrows
        run.

- topic: Doubt that is not in the interval
  ask: >-
    In hospital records, after adjusting for the size of the stone, the
    probability that open surgery has the higher success rate is 0.92. Surgeons
    chose the operations. What does the 0.92 leave out?
  choices:
    - text: That only a few hundred patients had each operation
      why: >-
        The luck of a limited sample is just what a posterior does measure. With
        fewer patients its interval would be wider.
    - text: That open surgery was given more of the large stones
      why: >-
        That is what reversed the raw totals, and what the adjustment is for.
        The model compares the operations within each size of stone.
    - text: That the groups may differ in ways nobody recorded
      right: true
      why: >-
        A posterior describes doubt about the model's parameters. Whether one of
        them is a causal effect depends on how the groups were formed, and more
        records would narrow the interval without settling that.
