// The printed book. Quarto's book filter calls `part` and `appendices`.
#import "/theme/print/index.typ": index, index-mark
#let index = index.with(letters: (font: sans, fill: accent))
#set document(title: [$title$], author: "$for(by-author)$$it.name.literal$$endfor$")
#set text(font: ("Source Serif 4", "New Computer Modern Math"), size: 10pt, fill: ink, lang: "en", region: "GB")
#set par(justify: true, leading: 0.68em, spacing: 1.05em)
#set strong(delta: 200)
#set list(indent: 0.6em)
#set enum(indent: 0.6em)
#show link: set text(fill: link-colour)
#show quote.where(block: true): it => block(
  stroke: (left: 2pt + accent), inset: (left: 1em, y: 0.3em), breakable: false, it.body,
)

// Headings
#set heading(numbering: (..n) => if n.pos().len() <= 2 { numbering("1.1", ..n) })
#show heading: set text(font: sans, weight: 600, hyphenate: false)
#show heading: set par(justify: false)
#let part-title = state("part-title", none)
#let part(title) = {
  pagebreak(weak: true)
  part-title.update(title)
}
#let appendices(title, hide-parent: true, body) = {
  pagebreak(weak: true)
  [#metadata(none)<appendices-start>]
  part-title.update(title)
  counter(heading).update(0)
  set heading(numbering: (..n) => if n.pos().len() <= 2 { numbering("A.1", ..n) })
  body
}
#let heading-number(it) = if it.numbering != none {
  let number = counter(heading).display(it.numbering)
  if number != none { text(fill: accent, number) + h(0.6em) }
}
#show heading.where(level: 1): it => {
  if not runs-on(it) { pagebreak(weak: true) }
  for kind in ("quarto-float-fig", "quarto-float-tbl", "task") { counter(figure.where(kind: kind)).update(0) }
  counter(math.equation).update(0)
  if runs-on(it) {
    return block(
      above: 2.2em, below: 1em, sticky: true, width: 100%, inset: (top: 0.7em),
      stroke: (top: 1pt + accent), text(size: 18pt, it.body),
    )
  }
  block(inset: (top: 1.2cm), below: 1.1cm, {
    if part-title.get() != none {
      block(below: 0.9cm, text(size: 11pt, fill: muted, tracking: 0.06em, upper(part-title.get())))
    }
    text(size: 24pt, heading-number(it) + it.body)
  })
  part-title.update(none)
}
#show heading.where(level: 2): it => block(
  above: 1.7em, below: 0.85em, sticky: true, text(size: 13.5pt, heading-number(it) + it.body),
)
#show heading.where(level: 3): it => block(above: 1.4em, below: 0.75em, sticky: true, text(size: 11pt, it.body))

// Code
#show raw: set text(font: ("Source Code Pro", "DejaVu Sans Mono"), size: 1.08em)
#show raw.where(block: true): set text(size: 7.9pt)
#show raw.where(block: true): set par(justify: false, leading: 0.55em)
#show raw.where(block: true): set block(fill: none, inset: (x: 8pt, y: 3pt))
#let code-lines(lines) = {
  set par(justify: false, leading: 0.55em)
  set text(size: 9.3pt)
  lines.join(linebreak())
}
#let Skylighting(lines, marks: (), ..ignored) = block(
  fill: panel, width: 100%, inset: 8pt, radius: 2pt, breakable: lines.len() > 14,
  code-lines(lines.enumerate().map(((i, line)) => line + marks.at(i, default: none))),
)
// What a cell prints, told apart from the code that printed it.
#let Printed(lines, ..ignored) = block(
  stroke: (left: 0.6pt + muted), width: 100%, inset: (x: 8pt, y: 2pt), breakable: lines.len() > 9,
  code-lines(lines),
)
#show terms.item: it => {
  block(above: 1.1em, below: 0.6em, sticky: true, par(justify: false, text(weight: 600, it.term)))
  show raw: set text(size: 0.93em)
  block(inset: (left: 1.2em), above: 0.6em, it.description)
}

// Figures and tables
#set figure(numbering: in-chapter, gap: 0.7em)
#set image(width: 100%)
#show figure: set block(above: 1.3em, below: 1.5em)
#show figure.caption: it => align(left, block(width: 100%, {
  set text(font: sans, size: 9pt, fill: muted)
  set par(justify: false, leading: 0.55em)
  text(fill: ink, weight: 600)[#it.supplement #context it.counter.display(it.numbering)#h(0.6em)]
  it.body
}))
#set table(
  inset: (x: 6pt, y: 3.6pt),
  stroke: (x, y) => if y == 0 { (top: 0.8pt + muted, bottom: 0.4pt + muted) },
)
#set table.hline(stroke: 0.4pt + muted)
#show table: set text(font: sans, size: 9pt, number-width: "tabular")
#show table: set par(justify: false, leading: 0.5em)
#show table.cell.where(y: 0): set text(weight: 600)
#show table: it => block(width: 100%, below: 1.5em, align(center, layout(page => block(
  stroke: (bottom: 0.8pt + muted), breakable: measure(it, width: page.width).height > 9cm, it,
))))

// Exercises and asides
#let exercise(title: "", body) = figure(kind: "task", supplement: [Exercise], outlined: false, {
  set align(left)
  block(width: 100%, below: 0.7em, text(font: sans, weight: 600, context [
    #text(fill: accent)[Exercise #counter(figure.where(kind: "task")).display(in-chapter)]#h(0.6em)#eval(title, mode: "markup")
  ]))
  set par(spacing: 0.75em)
  body
})
#let quick(number, head, ..choices) = block(breakable: false, above: 1.2em, {
  let mark(body) = text(font: sans, weight: 600, fill: accent, body)
  set enum(indent: 0pt, number-align: start + top)
  enum(start: number, numbering: n => mark[#n.], {
    block(below: 0.8em, head)
    enum(numbering: n => mark(numbering("A", n)), spacing: 0.75em, body-indent: 0.7em, ..choices)
  })
})
#let callout(body: [], title: none, ..ignored) = block(
  width: 100%, fill: panel, stroke: (left: 2pt + accent), inset: 10pt, breakable: false,
  text(font: sans, weight: 600, title) + parbreak() + body,
)

// References to places. An unknown one is marked as it is on the site, for the tests.
#show ref: it => {
  let target = it.element
  if target == none { return strong("?@" + str(it.target)) }
  // print.lua leaves such a mark for an appendix that is not printed.
  if target.func() == metadata {
    return [#it.supplement~#numbering("A", counter(heading).at(target.location()).first()) (on the book's website)]
  }
  if target.func() == heading and target.numbering != none {
    let number = numbering(target.numbering, ..counter(heading).at(target.location()))
    return link(it.target)[#it.supplement~#number]
  }
  set text(fill: link-colour)
  it
}

// In the references only closing quotes are left to Typst, which turns one after ")".
#show <refs>: set smartquote(quotes: (single: ("’", "’"), double: auto))

// Title page and contents
#page(header: none, footer: none, {
  set text(font: sans)
  set par(justify: false)
  v(4.5cm)
  title(text(size: 44pt, weight: 600, {
    set par(leading: 0.4em)
    show ", ": ",\n"
    [$title$]
  }))
  v(0.5cm)
  text(size: 16pt, fill: muted)[$subtitle$]
  v(1fr)
  let bell(centre, spread, height, colour) = place(bottom, curve(
    fill: colour.transparentize(80%), stroke: 1.5pt + colour,
    curve.move((0cm, 6cm)),
    ..range(151).map(i => curve.line((
      i * 0.1cm, 6cm - height * calc.exp(-calc.pow((i / 10 - centre) / spread, 2) / 2),
    ))),
  ))
  pdf.artifact(block(height: 6cm, width: 100%, {
    bell(6, 1.7, 3.3cm, rgb("#0072b2"))
    bell(9.8, 1, 5.6cm, rgb("#d55e00"))
  }))
  v(1.5cm)
  text(size: 14pt)[$for(by-author)$$it.name.literal$$endfor$]
  v(1cm)
})
#page(header: none, footer: none, align(bottom, aside[
  Text and code are free to copy and adapt under the MIT licence. The data sets keep
  the terms of their sources. Made with Quarto and Typst, and set in Source Serif,
  Source Sans and Source Code.
]))
#{
  show link: set text(fill: ink)
  show outline.entry: set text(font: sans)
  show outline.entry.where(level: 1): it => {
    let title = part-title.at(it.element.location())
    if runs-on(it.element) { return pad(left: 1.4em, it) }
    set text(weight: 600)
    let above = if title != none { text(fill: accent, size: 9pt, tracking: 0.06em, upper(title)) }
    if title != none { block(above: 1.8em, sticky: true, pdf.artifact(above)) }
    block(above: 1em, sticky: it.element.numbering != none, it)
  }
  show outline.entry.where(level: 2): it => if it.element.numbering != none { it }
  set outline.entry(fill: none)
  outline(
    title: [Contents],
    target: heading.where(level: 1).or(heading.where(level: 2).before(<appendices-start>)),
    indent: 1.4em,
  )
}
