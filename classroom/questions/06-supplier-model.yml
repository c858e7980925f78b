- topic: A test that finds nothing
  ask: >-
    B's parts are worth their price if they last three days longer than A's. B's
    four parts average ten days more than A's nine, but a two-sided *t* test
    gives *p* = 0.065. What has the test shown?
  choices:
    - text: The makers' parts last equally long, so buy the cheaper.
      why: >-
        This turns "we cannot be sure that they differ" into "they are the
        same". With four parts in one group, a test can miss a large difference.
    - text: B's true lead, if it has one, is under three days.
      why: >-
        The test was never told about the three days. It compared the data with
        a gap of zero, and a result that is not significant need not be small.
    - text: There is a 6.5% chance that the makers are the same.
      why: >-
        A *p*-value assumes that there is no gap, and asks how often data this
        extreme would then arise. It is not the probability of that assumption.
    - text: It cannot rule out a gap of zero at the 5% level.
      right: true
      why: >-
        That is all that it shows. It cannot rule out a gap of ten days either,
        so it gives no reason to treat the makers as equal.

- topic: Makers first, parts second
  ask: >-
    A prior gives each maker a level and a spread. To see how alike it expects
    *one* maker's parts to be, what should you simulate?
  choices:
    - text: A new level and spread for every part, then that one part
      why: >-
        Then every part comes from a different maker. Their scatter mixes the
        differences between makers with the differences within one.
    - text: One level and spread, then many parts; and repeat
      right: true
      why: >-
        Parts from one maker share its level and spread. Each repeat is another
        imaginary maker, so you also see how much consistency may vary.
    - text: Many levels, then see how widely they are scattered
      why: >-
        A level describes a maker's typical part. The scatter of the levels says
        how much makers differ, and no part has yet been made.

- topic: What a prior check must look at
  ask: >-
    You must decide whether one maker's typical part outlasts another's by three
    days. Your prior predicts that a single part lasts about 35 to 56 days,
    which the engineer finds reasonable. What should you check next?
  choices:
    - text: Nothing, since the prior's predictions have passed
      why: >-
        One prediction has passed. A prior can get single parts right and still
        all but settle your decision before it sees any data.
    - text: The same range, with many more simulated parts
      why: >-
        That would make the ends more precise. But a range for all parts lumped
        together cannot tell variation between makers from variation within one.
    - text: The gap that it predicts between two makers
      right: true
      why: >-
        The gap decides the question. Two priors can agree about single parts
        while one allows a gap of twelve days and the other all but rules out
        three.
    - text: That the range is centred on your sample's average
      why: >-
        A prior need not match the sample, and adjusting it until it does would
        use the data twice. Nor does its centre say how much makers may differ.

- topic: Where a prior should come from
  ask: >-
    Before fitting thirteen lifetimes, you find that your prior expects a
    maker's parts to be nearly identical, which is absurd for things that wear
    out. How should you mend it?
  choices:
    - text: Ask an engineer how much such parts vary, and encode that.
      right: true
      why: >-
        That knowledge owes nothing to the sample, so the thirteen lifetimes
        count once. Then simulate again, and show the engineer the result in
        days.
    - text: Tune it until its simulations match the thirteen lifetimes.
      why: >-
        The lifetimes would then count twice, once in the prior and once in the
        likelihood. The posterior would be surer than it has a right to be.
    - text: Make it as wide as you can, so that it assumes nothing.
      why: >-
        A very wide prior assumes a great deal, such as that parts may well last
        for seconds or for centuries. It would fail the same check in the other
        direction.
    - text: Leave it, since the data will soon overrule any prior.
      why: >-
        Plenty of data may. Thirteen lifetimes, split between two makers, say
        too little about spread to overrule a tight prior.

- topic: Equal priors, unequal odds
  ask: >-
    Makers A and B get identical, independent priors. B is worth its price if
    its median lifetime beats A's by over three days. Before any data, how
    probable is that?
  choices:
    - text: One half, since the priors favour neither maker
      why: >-
        One half is the probability that B is ahead at all. To be worth its
        price, B has to do more than that.
    - text: Zero, since the priors say that the makers are the same
      why: >-
        Identical priors say that we know the same about each maker. Each still
        has a median of its own, and the two may be far apart.
    - text: Below one half, and lower if the priors are narrower
      right: true
      why: >-
        The gap is symmetric about zero, and a narrow prior keeps more of it
        short of three days. So a prior can treat the makers alike and still
        lean towards one decision.
    - text: Below one half, and lower if the priors are wider
      why: >-
        Wider priors let the two medians lie further apart. That makes a margin
        of three days easier to clear, in either direction.
