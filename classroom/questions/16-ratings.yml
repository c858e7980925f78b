- topic: When an average of ratings is safe
  ask: >-
    Two hotels are rated from one to five stars. You want to be sure that the
    Grand has the higher mean score however the five levels are numbered, so
    long as more stars score more. Which finding guarantees it?
  choices:
    - text: Its mean number of stars is ahead by several standard errors.
      why: >-
        A standard error measures the luck of the sample under one numbering.
        The chapter's Steady led by three standard errors, and lost when the
        stars were scored differently.
    - text: Its median rating is a whole star above its rival's.
      why: >-
        The median survives renumbering, but it describes only the middle. If the
        Grand also has a larger share of one-star reviews, a harsh enough score
        for those will sink its mean.
    - text: It leads in the shares with at least 2, 3, 4 and 5 stars.
      right: true
      why: >-
        This is stochastic dominance. The difference in means is the sum of
        those four leads, each times the length of its step, so it is positive
        whatever the steps. Its size still depends on them.
    - text: It has a larger share of five stars and a smaller share of one.
      why: >-
        That settles both ends and leaves the middle open. If its other guests
        give two stars where the rival's give four, the rival can still win.

- topic: What the shift measures
  ask: >-
    A cumulative probit model of six grades of recovery finds that a drug has a
    shift of $\delta = 1$. What has gone up by 1?
  choices:
    - text: The mean of a hidden scale, on which the controls have an SD of 1
      right: true
      why: >-
        The shift is Cohen's $d$ for the latent variable. How many patients it
        carries into each grade depends on where the thresholds lie, so turn it
        into shares before you report it.
    - text: The mean grade, when the six grades are numbered from 1 to 6
      why: >-
        The model never numbers the grades; it uses only their order. If most
        controls were already in the top grade, the same shift would hardly move the
        mean grade.
    - text: The log odds of reaching any given grade or a better one
      why: >-
        That is the meaning of the shift under the logit link, which is Bambi's
        default for this family. The probit link turns shares into a different
        scale.

- topic: The order of the levels
  ask: >-
    A column holds the words "poor", "fair" and "good" as plain text. You fit
    Bambi's cumulative model, which converges with no warning. What should you
    make of the group's coefficient?
  choices:
    - text: It is sound, since a wrong order would have upset the chains.
      why: >-
        Diagnostics say whether the sampler explored the model that it was
        given. A model with its levels jumbled is just as easy to explore.
    - text: It has the right size, though its sign may need reversing.
      why: >-
        That would be so if the order were either right or exactly backwards.
        Nothing makes Bambi keep "fair" between the other two.
    - text: It is sound if "poor" came first in the file and "good" last.
      why: >-
        The order of the rows plays no part. Shuffle them and Bambi will choose
        the same order for the levels.
    - text: It is no use, since "poor" has been ranked above "good".
      right: true
      why: >-
        Text is sorted alphabetically: fair, good, poor. Make the column an
        ordered `Categorical`, and look at `model.response_term.levels` before
        you look at any result.

- topic: Superiority with ties
  ask: >-
    Pick one patient from each group. The treated one has the better grade in
    40% of such pairs, the control in 20%, and the rest tie. By the usual
    convention, what is the treatment's probability of superiority?
  choices:
    - text: "0.20"
      why: >-
        That is wins less losses, which is zero for identical groups. A
        probability of superiority should put identical groups at one half.
    - text: "0.40"
      why: >-
        That counts every tie as a loss. By this rule the controls score 0.20,
        so each group would seem to be worse than the other.
    - text: "0.60"
      right: true
      why: >-
        A tie is half a win, which gives 0.40 + 0.20. The controls get the
        remaining 0.40. Say how you counted ties, since with few levels there
        are many.
    - text: "0.67"
      why: >-
        That is the share of wins once the ties are thrown out. It would be the
        same if nearly every pair tied, so it can make a slight difference look
        large.
  check: >-
    np.isclose(0.4 + (1 - 0.4 - 0.2) / 2, 0.6) and round(0.4 / 0.6, 2) == 0.67

- topic: When one shift is not enough
  ask: >-
    In thousands of reviews, a new menu gets a far larger share of one-star
    ratings than the old, and a far larger share of five-star ratings too. What
    will a cumulative model with a single shift do?
  choices:
    - text: Match both ends, by moving the thresholds closer together.
      why: >-
        The two menus share their thresholds. Moving them inwards fills the end
        levels for both, so it cannot describe a difference between them.
    - text: Give a compromise, which may come with a narrow interval.
      right: true
      why: >-
        A shift that fills one end must drain the other. The model settles on
        one value all the same, and plenty of data make it sure of that value.
        Give each menu its own spread or its own shares, and report both ends.
    - text: Show the conflict, by giving the shift a posterior with two peaks.
      why: >-
        The posterior does not get one peak for each kind of customer. A shift
        that suits the delighted fits the furious very badly, and every value
        has to answer for all the reviews at once.
