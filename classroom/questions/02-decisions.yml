- topic: The probability of one exact value
  ask: >-
    You give a coin's chance of heads, $\theta$, a flat prior, and then see 5,000
    heads in 10,000 flips. What is the posterior probability that $\theta$ is
    exactly 0.5?
  choices:
    - text: Nearly 1, after so many flips with so even a result
      why: >-
        The posterior is now piled up very near 0.5, but near is not exactly.
        These flips could as well have come from a coin with $\theta = 0.501$.
    - text: Zero, just as it was before the coin was ever flipped
      right: true
      why: >-
        Probability is area under the curve, and a point has no width. The useful
        question is whether $\theta$ lies in a range that is as good as fair.
    - text: A half, since the posterior is symmetric about 0.5
      why: >-
        A half is the probability that $\theta$ is above 0.5, and also that it is
        below. Add those two, and see what is left over.
    - text: The height of the posterior's curve at 0.5
      why: >-
        The height is a density, which here is about 80. To get a probability you
        must multiply it by a width.
  check: round(stats.beta(5001, 5001).pdf(0.5)) == 80

- topic: Giving the verdict
  ask: >-
    A club counts a coin as fair enough if its chance of heads lies in the ROPE
    from 0.45 to 0.55. For one coin the 94% HDI runs from 0.46 to 0.49. What is the
    verdict?
  choices:
    - text: Different, because the HDI leaves out the reference value of 0.5
      why: >-
        That answers whether the coin is perfectly fair, which no real coin is.
        The club asked whether any believable bias is large enough to matter.
    - text: Undecided, because the HDI covers only a part of the ROPE
      why: >-
        The HDI need not fill the ROPE. We are undecided when some believable
        values matter and others do not.
    - text: Equivalent, because the HDI lies wholly inside the ROPE
      right: true
      why: >-
        No believable value matters to the club. A coin can be almost certainly
        biased and still be fair enough.

- topic: A small probability for the ROPE
  ask: >-
    After a flat prior and five heads in ten flips, the probability that a coin's
    chance of heads lies in the ROPE from 0.45 to 0.55 is only 0.27. What have the
    flips shown?
  choices:
    - text: A little in the coin's favour, though too little for a verdict
      right: true
      why: >-
        The flat prior gave the ROPE 0.1, so the flips have raised its
        probability. It is still small because the posterior is wide.
    - text: Evidence of bias, since 73% of the posterior lies outside the ROPE
      why: >-
        A posterior can miss the ROPE by being somewhere else, or by being
        everywhere. Ask how much lay outside before the first flip.
    - text: That the coin is fair enough, since the ROPE is inside the HDI
      why: >-
        That is the wrong way round for equivalence. A fair coin is believable,
        but so are many unfair ones.
    - text: That the ROPE is too narrow, and should be widened to suit the data
      why: >-
        The ROPE says what matters to the people who use the coin. The flips
        cannot tell you that, and a ROPE drawn afterwards can give any verdict you
        like.
  check: round(stats.beta(6, 6).cdf(0.55) - stats.beta(6, 6).cdf(0.45), 2) == 0.27

- topic: When one mistake costs more
  ask: >-
    You must order prizes before you know how many will be needed. Each one left
    over wastes £4, and each one short costs an extra £1. Which point of the
    posterior for the number needed is the best order?
  choices:
    - text: The mean, since that is the number that you expect to need
      why: >-
        The mean is best under quadratic loss, which charges alike for errors in
        the two directions. These prices do not.
    - text: The 0.8 quantile, since the two costs are as four to one
      why: >-
        That order would leave prizes over four times in five. Look again at which
        mistake is the dear one.
    - text: The mode, since it is the number most likely to be exactly right
      why: >-
        The mode is best when all misses are alike, as in a raffle. Here a large
        miss costs more than a small one, and its direction matters too.
    - text: The 0.2 quantile, since having too many is the worse mistake
      right: true
      why: >-
        One more prize saves £1 if it is needed and wastes £4 if not. It is worth
        adding only while the chance of needing it is above four in five.
  check: >-
    np.argmin([np.maximum(4 * (g - np.arange(1001)), np.arange(1001) - g).mean()
    for g in range(1001)]) == 200

- topic: Acting while undecided
  ask: >-
    The verdict on the club's coin is undecided, and the probability that it lies
    outside the ROPE is 0.3. A certified fair coin costs £5, and a season with an
    unfair one would cost £50. With no time for more flips, what should the club do?
  choices:
    - text: Keep it, because it is more likely to be fair enough than not
      why: >-
        Acting on the likelier case is best only if the two mistakes cost the
        same. Weigh each loss by its probability.
    - text: Replace it, because keeping it has the greater expected loss
      right: true
      why: >-
        Keeping it loses £15 on average, against £5 for a new one. At these prices
        a coin is worth keeping only if its chance of being unfair is below 0.1.
    - text: Keep it, because the flips have not shown that it is biased
      why: >-
        Keeping the coin is an action too, with a price. "Undecided" says that the
        data are few, and gives no advice on what to do.
    - text: Replace it, because £50 is a greater loss than £5 would be
      why: >-
        Comparing worst cases ignores the posterior. By that reasoning the club
        would throw out every coin, even one that is almost surely fair.
  check: round(0.3 * 50) == 15 and 5 / 50 == 0.1
