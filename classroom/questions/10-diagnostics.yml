- topic: A few divergences
  ask: >-
    A hierarchical model gives 12 divergences in 4,000 draws. They gather near
    the lowest values of the spread $\tau$ that the chains reached. Which
    conclusion is sound?
  choices:
    - text: The sampler has missed only about 0.3% of the whole posterior.
      why: >-
        That is the share of draws that diverged. It counts the times that the
        sampler struck a border, and says little about how much lies beyond.
    - text: Deleting those 12 draws will leave a fair sample.
      why: >-
        The fault lies in the draws that were never made. Deleting some of
        those that were made cannot supply them.
    - text: The draws probably understate the chance of a small $\tau$.
      right: true
      why: >-
        The chains are being turned back at the neck of a funnel. For the
        eight schools, 16 divergences were the sign that 13% of the posterior
        had gone unvisited.
    - text: The data have ruled out any smaller value of $\tau$.
      why: >-
        A divergence is a failure of the sampler's arithmetic, where the
        posterior curves too sharply for its step. It is no evidence that the
        values there are improbable.
  check: 12 / 4000 == 0.003

- topic: Trying seeds until one passes
  ask: >-
    A centred hierarchical model diverges at small $\tau$ with each of 19
    seeds. With the twentieth it has no divergences, and R-hat and the ESS
    just pass. What should you make of that run?
  choices:
    - text: It has probably missed the same region, but quietly.
      right: true
      why: >-
        A seed changes the path of the chains and leaves the funnel as it was.
        The 19 failures are evidence about the posterior's shape, and it is the
        shape that must change.
    - text: It can be trusted, since each run is judged by its own checks.
      why: >-
        The checks can miss a fault, and you have searched for a run on which
        they do. Chains that keep well away from the neck have nothing to
        diverge on.
    - text: It can be trusted, provided that you report the seed.
      why: >-
        Reporting the seed lets someone repeat the run. It does nothing to make
        the draws resemble the posterior.

- topic: What the non-centred form changes
  ask: >-
    You replace $\mu_j \sim \operatorname{Normal}(\mu_0, \tau)$ with
    $z_j \sim \operatorname{Normal}(0, 1)$ and $\mu_j = \mu_0 + \tau z_j$. The
    divergences vanish, and the estimate of $\tau$ falls. Why has it fallen?
  choices:
    - text: The new form puts a tighter prior on each group's effect.
      why: >-
        The standard deviation of 1 belongs to $z_j$. Multiply by $\tau$ and
        add $\mu_0$, and $\mu_j$ has exactly the prior that it had before.
    - text: The new form is an approximation, which gives up some accuracy.
      why: >-
        Nothing has been approximated. Every normal number is its mean plus a
        standard normal number of standard deviations.
    - text: The new form pools the groups more strongly, by design.
      why: >-
        How much to pool is settled by the priors and the data, and you have
        changed neither.
    - text: The new draws reach values of $\tau$ that the old missed.
      right: true
      why: >-
        The two forms have the same posterior for $\mu_j$, $\mu_0$ and $\tau$.
        The centred fit left out the small values of $\tau$, so its average was
        too high.

- topic: Which form to use
  ask: >-
    Twenty machines differ clearly, and each has been measured so often that it
    is hardly shrunk at all. Bambi's default, the non-centred form, gives no
    divergences but a low ESS. Which change goes to the cause?
  choices:
    - text: Raise `target_accept` from 0.8 to 0.99.
      why: >-
        That shortens the steps, which is a remedy for a few divergences. Here
        there are none, and the posterior would keep its awkward shape.
    - text: Fit the same model in the centred form.
      right: true
      why: >-
        When the data pin $\mu_0 + \tau z_j$, every $z_j$ must move whenever
        $\mu_0$ or $\tau$ does, which makes a thin ridge. The centred form has
        no such ridge, and data this good rule out its neck.
    - text: Take more measurements from each machine.
      why: >-
        The ESS counts what the draws are worth, and is no measure of the data.
        Pinning each machine down still more tightly would make this form
        slower.

- topic: What clean diagnostics show
  ask: >-
    Four chains give an R-hat of 1.00, an ESS of 3,000 and no divergences.
    Which of these do you now have good grounds to say?
  choices:
    - text: The posterior has no second peak.
      why: >-
        If all four chains had settled on the same peak, they would agree
        perfectly. No diagnostic can report on a place that no chain has been.
    - text: The model describes the data well.
      why: >-
        A sampler can explore a bad model's posterior flawlessly. To judge the
        model, set its predictions beside the data.
    - text: The chains agree with one another.
      right: true
      why: >-
        They also say a good deal, and met no ground that they could not cross.
        At best, diagnostics report that no fault was found in the computation.
    - text: The answer owes little to the prior.
      why: >-
        The diagnostics never compare one prior with another. A sound fit put
        the average effect of coaching at 4.4 points, and a flatter prior
        raised it to 7.8.
