- topic: When data have value
  ask: >-
    You must sign with maker A or maker B, and B has the higher expected payoff.
    A test would narrow your interval for B's advantage, but every result that
    it could give would leave B ahead. What is it worth to this decision?
  choices:
    - text: Something, since it makes your estimate more precise.
      why: >-
        The firm is paid for what the parts do. Ask what it would do
        differently once it had the narrower interval.
    - text: Something, since it lowers the chance of a wrong signing.
      why: >-
        You would sign with the same maker whatever it showed. So you would be
        wrong in exactly the cases in which you are wrong without it.
    - text: Nothing, since you will sign with B whatever it shows.
      right: true
      why: >-
        You get the same parts at the same price either way. Data are worth
        something to a decision only if they might change it.

- topic: The price of a clairvoyant
  ask: >-
    With probability 0.9, signing with B earns \$50,000 more than signing with
    A. Otherwise it earns \$20,000 less. You want the highest expected payoff.
    What is the most that you should pay to learn the truth before signing?
  choices:
    - text: \$2,000
      right: true
      why: >-
        Today you would sign with maker B. One time in ten the truth makes you switch,
        which saves \$20,000. No real test can be worth more than this expected
        value of perfect information.
    - text: \$20,000
      why: >-
        That is what you save if the news turns out to favour A. You must pay
        before you hear it, and usually it will not.
    - text: \$43,000
      why: >-
        That is B's expected advantage today. You can have it for nothing, by
        signing with B now.
    - text: \$45,000
      why: >-
        That is what knowing the truth gains over always signing with A. But
        you would not have signed with A: measure the gain from today's best
        choice.
  check: >-
    np.allclose([0.9 * 50000, 0.9 * 50000 - 0.1 * 20000,
    np.dot([0.9, 0.1], np.maximum([-50000, 20000], 0))], [45000, 43000, 2000])

- topic: What you expect to believe
  ask: >-
    Today B's expected advantage is \$600,000. You simulate a test thousands of
    times from the posterior predictive distribution, and update after each.
    What should the updated expected advantages average?
  choices:
    - text: More than \$600,000, since most tests will confirm B.
      why: >-
        Most will leave B ahead, but many of those will leave it less far
        ahead. If you expected a test to raise your estimate, you should have
        raised it already.
    - text: Less than \$600,000, since early leads tend to shrink.
      why: >-
        Raw leads do tend to shrink, but the posterior has allowed for that
        through the prior. The simulated tests come from that same posterior.
    - text: It depends on how many parts the test uses.
      why: >-
        The size of the test decides how far a single update is likely to move
        you. It cannot give the moves a direction.
    - text: About \$600,000, since the rises and falls balance.
      right: true
      why: >-
        Information spreads the forecast without moving its centre, which makes
        a good check on a rehearsal. The test's value comes from the part that
        spreads past zero.

- topic: How large a test
  ask: >-
    A small test has an expected value of sample information (EVSI) of \$6,000
    and costs \$2,000. A medium one has an EVSI of \$11,000 and costs \$5,000.
    A large one has an EVSI of \$14,000 and costs \$11,000. You can afford any
    of them, and will run just one. Which is best?
  choices:
    - text: The small one, which returns the most for each dollar.
      why: >-
        A ratio would matter if you had to ration dollars between projects.
        Here it hides the fact that a further \$3,000 would buy \$5,000 of
        value.
    - text: The medium one, which leaves the most after its cost.
      right: true
      why: >-
        The net values are \$4,000, \$6,000 and \$3,000. Enlarge a test for as
        long as the extra parts bring in more than they cost.
    - text: The large one, which tells you most and still pays its way.
      why: >-
        It beats running no test, but that is not its only rival. The last
        \$6,000 of its cost buys only \$3,000 of value.
  check: >-
    np.subtract([6000, 11000, 14000], [2000, 5000, 11000]).tolist()
    == [4000, 6000, 3000]

- topic: Judging a test afterwards
  ask: >-
    A test had an expected value of sample information (EVSI) of \$9,000 and
    cost \$3,400. It confirmed B, and the firm signed with B as it would have
    anyway. An auditor says that ordering it was a mistake. Is he right?
  choices:
    - text: Yes, because the test made no difference to the choice.
      why: >-
        He is using the result, which nobody had when the test was ordered. By
        that standard, insurance is a mistake whenever the house fails to burn
        down.
    - text: No, because it might have prevented a far larger loss.
      right: true
      why: >-
        The EVSI averages over all the results, including those that change
        nothing. On what was known at the time, the chance of a rescue was worth
        well over the cost.
    - text: No, because the firm has ended up \$5,600 better off.
      why: >-
        That was the expected net gain, an average over results. With this
        result the firm has the same contract, and has paid for a test.
    - text: Yes, because the result shows that the EVSI was too high.
      why: >-
        The EVSI had already allowed for this result, which may well have been
        the likeliest. It never promised a gain from every test.
  check: 9000 - 3400 == 5600
