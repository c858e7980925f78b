# Quarto's options for the decks. Paths start from theme/.
lang: en-GB
theme: [default, light.scss, slides/slides.scss]
highlight-style: light.theme
css: fonts.css
filters: [minus.lua]
header-includes: <link rel="icon" href="icon.svg">
include-after-body: slides/slides.html
html-math-method:
  method: katex
  url: ../assets/site/katex/
width: 1280
height: 720
margin: 0.1
slide-level: 2
slide-number: c/t
hash-type: number
auto-stretch: false
code-line-numbers: false
# On a phone reveal.js would scroll, and a choice could not be tapped.
scroll-view:
  activationWidth: 0
pdf-separate-fragments: true
