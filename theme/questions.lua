-- Put each chapter's quick questions, from classroom/questions/, before its exercises.
-- The site explains a choice when it is chosen, and the PDF in the chapter's solutions.

local html = quarto.doc.is_format("html")
local root = quarto.project.directory

local function contents(...)
  local file = io.open(pandoc.path.join({ root, ... }))
  if not file then return nil end
  local text = file:read("a")
  file:close()
  return text
end

-- Pandoc reads YAML only as front matter, and then takes its strings for Markdown.
local function read_questions(name)
  local text = contents("classroom", "questions", name .. ".yml")
  return text and pandoc.read("---\nquestions:\n" .. text .. "\n---\n").meta.questions
end

local function words(text)
  return pandoc.utils.type(text) == "Blocks" and pandoc.utils.blocks_to_inlines(text) or text
end

-- One block of markup and text. Strings are markup, and the rest is the author's text.
local function line(...)
  local inlines = pandoc.Inlines({})
  for _, part in ipairs({ ... }) do
    inlines:extend(type(part) == "string" and { pandoc.RawInline(html and "html" or "typst", part) } or words(part))
  end
  return pandoc.Plain(inlines)
end

local function letter(place) return string.char(64 + place) end

local function section(title, identifier, blocks)
  return {
    pandoc.Header(2, title, pandoc.Attr(identifier, { "unnumbered" })),
    pandoc.Div(blocks, { class = "quick" }),
  }
end

-- An explanation waits in a template, where the site's search does not look.
local function on_site(questions)
  local blocks = pandoc.Blocks({ line('<p class="aside-line">Choose an answer to see why it is right or wrong.</p>') })
  for number, question in ipairs(questions) do
    local id = "quick-" .. number
    blocks:insert(line(
      ('<div class="quick-question" role="group" aria-labelledby="%s"><p id="%s">'):format(id, id),
      ('<span class="quick-label">%d.</span> '):format(number), question.ask, "</p>"))
    for place, choice in ipairs(question.choices) do
      blocks:insert(line(
        ('<div class="quick-choice %s">'):format(choice.right and "is-right" or "is-wrong"),
        '<button type="button" aria-expanded="false">',
        ('<span class="quick-label">%s</span> <span>'):format(letter(place)), choice.text, "</span></button>",
        ("<template><p><strong>%s.</strong> "):format(choice.right and "Right" or "Wrong"), choice.why,
        '</p></template><div aria-live="polite"></div></div>'))
    end
    blocks:insert(line("</div>"))
  end
  blocks:insert(line(('<script defer src="%s/theme/questions.js"></script>'):format(quarto.project.offset)))
  return section("Quick questions", "quick-questions", blocks)
end

-- A question as typst-show.typ's `quick` sets it, with `field` of each choice.
local function printed(number, head, choices, field)
  local blocks = pandoc.Blocks({ line(("#quick(%d, ["):format(number), head, "],") })
  for _, choice in ipairs(choices) do
    local verdict = field == "why" and (choice.right and "#strong[Right.] " or "Wrong. ") or ""
    blocks:insert(line("[" .. verdict, choice[field], "],"))
  end
  blocks:insert(line(")"))
  return blocks
end

local function in_print(questions, chapter)
  local link = ("#block(sticky: true, aside(page-link(<quick-answers-%d>)[Answers]))"):format(chapter)
  local blocks = pandoc.Blocks({ line(link) })
  for number, question in ipairs(questions) do
    blocks:extend(printed(number, question.ask, question.choices, "text"))
  end
  return section("Quick questions", "quick-questions-" .. chapter, blocks)
end

local function answers(questions, chapter)
  local link = ("#block(sticky: true, aside(page-link(<quick-questions-%d>)[Questions]))"):format(chapter)
  local blocks = pandoc.Blocks({ line(link) })
  for number, question in ipairs(questions) do
    local _, place = question.choices:find_if(function(choice) return choice.right end)
    local head = words(question.topic) .. pandoc.Inlines({ ":", pandoc.Space(), pandoc.Strong(letter(place)) })
    blocks:extend(printed(number, head, question.choices, "why"))
  end
  return section("Answers to the quick questions", "quick-answers-" .. chapter, blocks)
end

-- The PDF is one document, in which chapters and solutions are known by their labels.
local function names_by_label()
  local names = {}
  local found, files = pcall(pandoc.system.list_directory, pandoc.path.join({ root, "chapters" }))
  for _, file in ipairs(found and files or {}) do
    local name = file:match("^(%d%d.*)%.qmd$")
    if name then
      names[contents("chapters", file):match("{#([%w-]+)")] = name
      names["solutions-" .. tonumber(name:sub(1, 2))] = name
    end
  end
  return names
end

function Pandoc(doc)
  local source = pandoc.path.make_relative(quarto.doc.input_file, root)
  local name = html and source:match("^chapters[/\\](%d%d.*)%.qmd$")
  if html and not name then return nil end
  local names, blocks = html and {} or names_by_label(), pandoc.Blocks({})
  for _, block in ipairs(doc.blocks) do
    if block.t == "Header" and block.level == 1 and not html then name = names[block.identifier] end
    if block.t == "Header" and block.level == 2 and name then
      local make = block.identifier:match("^solution%-") and answers
        or pandoc.utils.stringify(block) == "Exercises" and (html and on_site or in_print)
      local questions = make and read_questions(name)
      if questions then
        blocks:extend(make(questions, tonumber(name:sub(1, 2))))
        name = nil
      end
    end
    blocks:insert(block)
  end
  doc.blocks = blocks
  return doc
end
