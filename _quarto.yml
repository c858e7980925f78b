project:
  type: book
  output-dir: _book
  pre-render: python -m bookbuild before-render
  post-render: python -m bookbuild after-render
  resources:
    - assets/site/**
    - theme/explore.js
    - theme/questions.js

book:
  title: "Better, and by How Much?"
  subtitle: "Bayesian inference for comparing groups, with Bambi and PyMC"
  author: "The bayesbook contributors"
  output-file: better-and-by-how-much
  favicon: theme/icon.svg
  search: true
  downloads: [pdf]
  page-footer:
    center: "*Better, and by How Much?* by the bayesbook contributors. Text and code under the MIT licence."
  chapters:
    - index.qmd
    - part: "Part I. From data to decisions"
      chapters:
        - chapters/01-coin.qmd
        - chapters/02-decisions.qmd
        - chapters/03-gaussian.qmd
        - chapters/04-robust.qmd
    - part: "Part II. Comparing groups"
      chapters:
        - chapters/05-effect-sizes.qmd
        - chapters/06-supplier-model.qmd
        - chapters/07-supplier-decision.qmd
    - part: "Part III. Hierarchical models"
      chapters:
        - chapters/08-shrinkage.qmd
        - chapters/09-many-groups.qmd
    - part: "Part IV. Trusting it and using it"
      chapters:
        - chapters/10-diagnostics.qmd
        - chapters/11-sensitivity.qmd
        - chapters/12-value-of-data.qmd
        - chapters/13-your-data.qmd
    - part: "Part V. Other kinds of outcome"
      chapters:
        - chapters/14-two-rates.qmd
        - chapters/15-counts.qmd
        - chapters/16-ratings.qmd
        - chapters/17-lifetimes.qmd
    - part: "Part VI. Other designs"
      chapters:
        - chapters/18-before-and-after.qmd
        - chapters/19-two-factors.qmd
        - chapters/20-repeats.qmd
        - chapters/21-planning.qmd
    - part: "Assignments"
      chapters:
        - assignments/index.qmd
        - assignments/1-rate/handout.qmd
        - assignments/2-robust/handout.qmd
        - assignments/3-effect-sizes/handout.qmd
        - assignments/4-supplier/handout.qmd
        - assignments/5-pooling/handout.qmd
        - assignments/6-project/handout.qmd
  appendices:
    - chapters/appendices/setup.qmd
    - chapters/appendices/exact-posteriors.qmd
    - chapters/appendices/translations.qmd
    - chapters/solutions/index.qmd
    - chapters/solutions/01-coin.qmd
    - chapters/solutions/02-decisions.qmd
    - chapters/solutions/03-gaussian.qmd
    - chapters/solutions/04-robust.qmd
    - chapters/solutions/05-effect-sizes.qmd
    - chapters/solutions/06-supplier-model.qmd
    - chapters/solutions/07-supplier-decision.qmd
    - chapters/solutions/08-shrinkage.qmd
    - chapters/solutions/09-many-groups.qmd
    - chapters/solutions/10-diagnostics.qmd
    - chapters/solutions/11-sensitivity.qmd
    - chapters/solutions/12-value-of-data.qmd
    - chapters/solutions/13-your-data.qmd
    - chapters/solutions/14-two-rates.qmd
    - chapters/solutions/15-counts.qmd
    - chapters/solutions/16-ratings.qmd
    - chapters/solutions/17-lifetimes.qmd
    - chapters/solutions/18-before-and-after.qmd
    - chapters/solutions/19-two-factors.qmd
    - chapters/solutions/20-repeats.qmd
    - chapters/solutions/21-planning.qmd
    - chapters/appendices/glossary.qmd
    - chapters/appendices/data.qmd
    - chapters/appendices/package.qmd
    - chapters/appendices/references.qmd

lang: en-GB
bibliography: references.bib
link-citations: true
number-depth: 2

# Quarto never runs a cell: `make book` keeps the freeze up to date.
execute:
  freeze: true
  fig-format: svg

filters:
  - at: pre-ast
    path: theme/questions.lua
  - at: pre-ast
    path: theme/minus.lua
  - at: pre-ast
    path: theme/book.lua
  - at: pre-ast
    path: theme/print/index.lua

format:
  html:
    theme:
      light: [default, theme/light.scss, theme/site.scss]
      dark: [default, theme/dark.scss, theme/site.scss]
    respect-user-color-scheme: true
    highlight-style:
      light: theme/light.theme
      dark: theme/dark.theme
    css: theme/fonts.css
    include-after-body: theme/access.html
    html-math-method:
      method: katex
      url: /assets/site/katex/
    toc-depth: 2
    code-summary: "Show the code"
    code-overflow: scroll
    fig-align: center
    grid:
      sidebar-width: 280px
      body-width: 780px
      margin-width: 230px
  typst:
    citeproc: true
    font-paths: assets/print
    highlight-style: theme/light.theme
    callout-icon: false
    template-partials:
      - theme/print/numbering.typ
      - theme/print/page.typ
      - theme/print/typst-show.typ
    filters:
      - at: post-render
        path: theme/print/print.lua
