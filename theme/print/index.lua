-- Mark where the book uses each entry of the PDF's index; index.typ picks the pages.
-- The entries are the glossary's headwords, those of index.txt and the libraries' calls.

local LIBRARIES = { az = true, bmb = true, pm = true, pz = true }
local NOT_INDEXED = { "^solutions%-", "^sec%-solutions$", "^sec%-glossary$", "^references$" }

-- Words as they are compared. Punctuation stays, so that no phrase runs across it.
local function words(text)
  text = pandoc.text.lower(text):gsub("’", "'"):gsub("'s%f[%W]", ""):gsub("'", "")
  text = text:gsub("–", " "):gsub("“", ""):gsub("”", ""):gsub("[.,;:?!()]", " , ")
  local found = pandoc.List()
  for word in text:gmatch("[,%w\128-\255]+") do
    found:insert(#word > 3 and word:gsub("s$", "") or word)
  end
  return found
end

-- The entries

local synonyms = {} -- synonym -> entry
local spellings = {} -- entry -> the ways to write it

-- "effective sample size (ESS)" is found by either name, and listed under both.
local function add_entry(entry, given)
  local long, short = entry:match("^(.*) %((%u+)%)$")
  if short then synonyms[short] = entry end
  spellings[entry] = given or (short and { long, short } or { entry })
end

local function read_list()
  for line in io.lines(quarto.utils.resolve_path("index.txt")) do
    local entry, sign, rest = line:match("^([^#].-) ([=>]) (.*)$")
    if sign == ">" then
      synonyms[entry] = rest
    elseif sign == "=" then
      local given = pandoc.List()
      for spelling in rest:gmatch(" *([^;]+)") do given:insert(spelling) end
      add_entry(entry, given)
    elseif line:match("^[^#]") then
      add_entry(line)
    end
  end
end

local phrases = {} -- first word -> the spellings that start with it

local function file_phrases()
  for entry, list in pairs(spellings) do
    for _, spelling in ipairs(list) do
      if not spelling:match("^`") then
        local phrase = { entry = entry, words = words(spelling), italic = spelling:match("^%*") }
        phrases[phrase.words[1]] = phrases[phrase.words[1]] or pandoc.List()
        phrases[phrase.words[1]]:insert(phrase)
      end
    end
  end
end

-- Finding them

local function mark(entry, kind)
  return ('#index-mark("%s", "%s");'):format(entry, kind)
end

local function marks_in_code(code)
  local marks = ""
  for dotted in code:gmatch("[%a_][%w_.]*") do
    local library, name = dotted:match("^(%a+)%.([%w_]+)")
    local last = "`" .. dotted:match("[%w_]*$") .. "`"
    if LIBRARIES[library] then
      marks = marks .. mark(("`%s.%s`"):format(library, name), "use")
    elseif spellings[last] then
      marks = marks .. mark(last, "use")
    end
  end
  return marks
end

local function printed_words(inline)
  if inline.t == "Space" or inline.t == "SoftBreak" then return {} end
  -- An equation's label is still text at this stage, but is never printed.
  if inline.t == "Str" then return inline.text:match("^{#") and {} or words(inline.text) end
  -- The d of Cohen's d may be set as mathematics.
  if inline.t == "Math" and inline.text:match("^%a$") then return words(inline.text) end
  if inline.t == "Emph" or inline.t == "Strong" or inline.t == "Quoted" then
    return words(pandoc.utils.stringify(inline.content))
  end
  local found = pandoc.List({ "," })
  for _, citation in ipairs(inline.citations or {}) do
    found:extend({ citation.id:match("^(%a+)%d%d%d%d") or ",", "," })
  end
  return found
end

-- Italics define a term if they hold it alone, or with a word such as "distribution".
local GENERIC = words("analysis check distribution form interval model plot term test")

local function defines(inline, phrase)
  if inline.t ~= "Emph" then return false end
  local italic = printed_words(inline)
  if #italic == #phrase.words + 1 and GENERIC:includes(italic[#italic]) then italic:remove() end
  return table.concat(italic, " ") == table.concat(phrase.words, " ")
end

-- Give the marks that belong to each of the inlines, by its position.
local function find(inlines, kind)
  local text, owners, marks = pandoc.List(), {}, {}
  for position, inline in ipairs(inlines) do
    marks[position] = inline.t == "Code" and marks_in_code(inline.text) or ""
    for _, word in ipairs(printed_words(inline)) do
      text:insert(word)
      owners[#text] = position
    end
  end
  for start, word in ipairs(text) do
    for _, phrase in ipairs(phrases[word] or {}) do
      local here = table.concat(text, " ", start, math.min(start + #phrase.words - 1, #text))
      if here == table.concat(phrase.words, " ") then
        local position = owners[start]
        local defined = defines(inlines[position], phrase)
        if defined or not phrase.italic then
          marks[position] = marks[position] .. mark(phrase.entry, defined and "definition" or kind)
        end
      end
    end
  end
  return marks
end

local function mark_prose(block)
  local marked = pandoc.Inlines({})
  for position, marks in ipairs(find(block.content, "use")) do
    marked:insert(block.content[position])
    -- After a paragraph's last word a mark would slip out of it, perhaps to the next page.
    local place = position == #block.content and position > 1 and #marked or #marked + 1
    if marks ~= "" then marked:insert(place, pandoc.RawInline("typst", marks)) end
  end
  block.content = marked
  return block, false
end

-- A heading is printed again in the contents, so its marks go in the text that follows.
local waiting = ""

local marker = { traverse = "topdown", Plain = mark_prose }

function marker.Header(heading)
  waiting = waiting .. table.concat(find(heading.content, "heading"))
  return nil, false
end

function marker.Para(paragraph)
  paragraph = mark_prose(paragraph)
  if waiting ~= "" and paragraph.content[1].t == "Str" then
    paragraph.content:insert(2, pandoc.RawInline("typst", waiting))
    waiting = ""
  end
  return paragraph, false
end

-- A long cell may run over a page, so each of its lines has its own marks.
function marker.CodeBlock(code)
  if not code.classes:includes("cell-code") then return nil end
  local lines = pandoc.List()
  for line in (code.text .. "\n"):gmatch("(.-)\n") do lines:insert("[" .. marks_in_code(line) .. "],") end
  local start = ("#[#let Skylighting = Skylighting.with(marks: (%s))"):format(table.concat(lines))
  return { pandoc.RawBlock("typst", start), code, pandoc.RawBlock("typst", "]") }, false
end

-- Captions, computed results and quick questions are left alone.
function marker.Figure() return nil, false end

function marker.Div(div)
  if div.classes:includes("cell-output") or div.classes:includes("quick") then return nil, false end
end

function marker.Table(tbl)
  local caption = tbl.caption
  tbl = tbl:walk({ Plain = function(cell) return (mark_prose(cell)) end })
  tbl.caption = caption
  return tbl, false
end

-- Give each top-level block with the label of its chapter.
local function by_chapter(blocks, visit)
  local chapter = ""
  for _, block in ipairs(blocks) do
    if block.t == "Header" and block.level == 1 then chapter = block.identifier end
    visit(block, chapter)
  end
end

function Pandoc(doc)
  if not quarto.doc.is_format("typst") then return nil end
  by_chapter(doc.blocks, function(block, chapter)
    if chapter == "sec-glossary" and block.t == "DefinitionList" then
      for _, item in ipairs(block.content) do
        add_entry((pandoc.utils.stringify(item[1]):gsub("’", "'")))
      end
    end
  end)
  read_list()
  file_phrases()

  local blocks = pandoc.Blocks({})
  by_chapter(doc.blocks, function(block, chapter)
    local skip = pandoc.List(NOT_INDEXED):find_if(function(label) return chapter:match(label) end)
    if block.t == "Header" and block.level == 1 then waiting = "" end
    blocks:extend(skip and { block } or pandoc.Blocks({ block }):walk(marker))
  end)
  local see = pandoc.List()
  for synonym, entry in pairs(synonyms) do see:insert(('"%s": "%s",'):format(synonym, entry)) end
  blocks:insert(pandoc.RawBlock("typst", ("#index((%s))"):format(table.concat(see))))
  doc.blocks = blocks
  return doc
end
