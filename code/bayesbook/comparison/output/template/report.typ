// Everything shown comes from this JSON as strings, which Typst never reads as markup.
#let report = json(bytes(sys.inputs.report))
#let grey = rgb("#50555c")
#let px = 0.75pt

#set document(title: report.title)
#set page(paper: "a4", margin: (x: 2cm, y: 2cm), numbering: "1 of 1")
#set text(size: 11pt, lang: "en", region: "GB", fill: rgb("#22252a"))
#show title: set text(size: 17pt)
#show heading: set text(size: 13pt)
#show heading: set block(above: 1.6em, below: 0.8em)
#show raw: set text(size: 8pt)

#let strip-marks(strip) = layout(size => {
  let head = "<svg xmlns='http://www.w3.org/2000/svg' width='" + str(size.width / px)
  let svg = head + "' height='" + str(strip.height) + "'>" + strip.marks + "</svg>"
  pdf.artifact(image(bytes(svg), format: "svg", width: size.width))
})

#let strip-labels(strip) = if strip.labels.len() > 1 {
  grid(rows: strip.height * px / strip.labels.len(), ..strip.labels.enumerate().map(((k, label)) => {
    align(if k == 0 { top } else if k == strip.labels.len() - 1 { bottom } else { horizon }, label)
  }))
} else { pad(y: 2.5pt, strip.labels.join()) }

#let axis(chart) = block(width: 100%, height: 14pt, stroke: (top: 0.6pt + grey), {
  for tick in chart.ticks {
    place(top + left, dx: tick.at * 1%, line(angle: 90deg, length: 3pt, stroke: 0.6pt + grey))
    context place(top + left, dx: tick.at * 1% - tick.shift * measure(tick.text).width, dy: 5pt, tick.text)
  }
})

#let chart(chart) = layout(size => {
  set text(size: 9pt)
  set par(leading: 0.4em, spacing: 0.6em)
  let widths = chart.strips.map(strip => strip.labels).flatten().map(label => measure(label).width)
  let whole(body) = grid.cell(colspan: 2, align: left, pad(top: 3pt, bottom: 6pt, body))
  let key = chart.legend.map(((colour, label)) => [#box(square(size: 7pt, fill: rgb(colour)))~#label])
  grid(
    columns: (calc.min(calc.max(0pt, ..widths) + 1pt, size.width / 3), 1fr),
    column-gutter: 4pt,
    align: (right + horizon, center + horizon),
    ..if chart.title != "" { (whole(text(size: 10pt, strong(chart.title))),) },
    ..if key != () { (whole(key.join([ #h(0.6em)])),) },
    ..chart.strips.map(strip => (
      ..if strip.title != "" { (whole(strong(strip.title)),) },
      strip-labels(strip),
      strip-marks(strip),
    )).flatten(),
    [], axis(chart),
    [], chart.xlabel,
  )
})

#let picture(content) = block(above: 1.4em, below: 1.4em, {
  // Panels go two to a row, and a page may break between rows.
  let rows = content.charts.chunks(2)
  for (k, row) in rows.enumerate() {
    let columns = if content.charts.len() > 1 { (1fr, 1fr) } else { (75%,) }
    let drawn = grid(columns: columns, column-gutter: 0.8cm, ..row.map(chart))
    context {
      let tall = measure(drawn, width: 17cm).height > 20cm
      block(breakable: tall, sticky: not tall and k == rows.len() - 1, below: 1em, drawn)
    }
  }
  text(size: 9.5pt, fill: grey, content.caption)
})

#let numbers(content) = block(above: 1.4em, breakable: content.rows.len() > 12, {
  block(sticky: true, below: 0.5em, strong(content.caption))
  set text(size: 9pt)
  set par(leading: 0.4em)
  table(
    columns: content.header.len(),
    inset: (left: 0pt, right: 8pt, y: 3.5pt),
    stroke: (_, y) => (bottom: if y == 0 { 0.6pt + grey } else { 0.4pt + luma(220) }),
    table.header(..content.header.map(strong)),
    ..content.rows.flatten(),
  )
})

#[
// A long word may break anywhere, so that it cannot run over its neighbour.
#show regex("[^\\s\\u{200b}]{16,}"): word => word.text.clusters().join("\u{200b}")

#title(report.title)
#text(size: 9.5pt, fill: grey, report.source)

#block(width: 100%, inset: 9pt, fill: rgb("#eef5fa"), stroke: (left: 3pt + rgb("#0072b2")),
  text(size: 13pt, strong("Verdict: " + report.verdict)))

#grid(columns: (2.6cm, 1fr), gutter: 0.9em, ..report.memo.map(((name, said)) => (strong(name), said)).flatten())

#picture(report.leading)

#if report.notes != () [
  = Notes on the data
  #list(..report.notes)
]

= The numbers
#if report.estimates != none { picture(report.estimates) }
#report.tables.map(numbers).join()
#text(size: 9.5pt, fill: grey, list(..report.terms))

= Does the model fit?
#strong(report.fit.at(0)) #report.fit.at(1)
#picture(report.check)

= Model and priors
#report.model.join(" ")
#numbers(report.priors)
]

= The same model in Bambi
#report.script
#raw(report.code, lang: "python", block: true)
