# Quarto's options for the decks. Paths start from theme/.
lang: en-GB
theme: [default, light.scss, slides/slides.scss]
highlight-style: light.theme
css: fonts.css
header-includes: <link rel="icon" href="icon.svg">
include-after-body: slides/slides.html
html-math-method:
  method: katex
  url: ../assets/site/katex/
width: 1280
height: 720
margin: 0.1
slide-number: c/t
hash-type: number
auto-stretch: false
display: flex
code-line-numbers: false
code-copy: false
pdf-separate-fragments: true
