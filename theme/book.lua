-- The book's own markup, for both formats: exercises linked to their solutions,
-- explorable figures, and links to notebooks and slides.

local html = quarto.doc.is_format("html")
local source = pandoc.path.make_relative(quarto.doc.input_file, quarto.project.directory)
local stem = pandoc.path.split_extension(pandoc.path.filename(source))
local to_root = quarto.project.offset .. "/"

local function tag(text, class)
  if html then return pandoc.Span(text, { class = class }) end
  return pandoc.Span({
    pandoc.RawInline("typst", "#aside["), pandoc.Span(text), pandoc.RawInline("typst", "];"),
  })
end

-- ::: {#exr-name .easy} gains its difficulty and a link to {#solution-name}.
local function exercise(div)
  local target = "#solution-" .. div.identifier:sub(5)
  local line = pandoc.Inlines(div.classes[1]:gsub("^%l", string.upper) .. " · ")
  if html then
    line:insert(pandoc.Link("Solution", "solutions/" .. stem .. ".qmd" .. target))
  else
    line:insert(pandoc.RawInline("typst", "#page-link(<" .. target:sub(2) .. ">)[Solution];"))
  end
  div.content:insert(pandoc.Para(tag(line, "aside-line")))
  return div
end

-- The still figure stays in place until the script has built the live one.
local function explorable(div)
  if not html then return div.content end
  for _, script in ipairs({ "theme/explore", "explorables/" .. div.attributes.name }) do
    div.content:insert(pandoc.RawBlock("html",
      ('<script defer src="%s%s.js"></script>'):format(to_root, script)))
  end
  div.attributes = { ["data-name"] = div.attributes.name }
  return div
end

-- On the site each page is rendered alone, with its first heading already gone.
local chapter, solved = html and source:match("solutions[/\\]0?(%d+)"), 0
local unnumbered = false
local function header(heading)
  -- Typst would number the sections of an unnumbered chapter after the last one.
  if unnumbered and heading.level > 1 then heading.classes:insert("unnumbered") end
  if heading.level == 1 and not html then
    unnumbered = heading.classes:includes("unnumbered")
    chapter, solved = heading.identifier:match("^solutions%-(%d+)$"), 0
  elseif chapter and heading.identifier:match("^solution%-") then
    solved = solved + 1
    heading.content:insert(1, pandoc.Str(("%d.%d\u{2002}"):format(chapter, solved)))
    heading.classes:insert("unnumbered")
    local label = "exr-" .. heading.identifier:sub(10)
    local back = pandoc.Inlines("Back to ")
    back:insert(pandoc.Cite({ pandoc.Str("@" .. label) }, { pandoc.Citation(label, "AuthorInText") }))
    if not html then back:insert(pandoc.RawInline("typst", ", page #page-of(<" .. label .. ">);")) end
    back = pandoc.Para(tag(back, "aside-line"))
    if html then return { heading, back } end
    return { heading, pandoc.RawBlock("typst", "#block(sticky: true)["), back, pandoc.RawBlock("typst", "]") }
  end
  return heading
end

-- On an unnumbered page of the site, Quarto would call a chapter by its whole title.
local chapter_files = {}
if html and not source:match("^chapters[/\\]%d") then
  local folder = pandoc.path.join({ quarto.project.directory, "chapters" })
  local found, names = pcall(pandoc.system.list_directory, folder)
  for _, name in ipairs(found and names or {}) do
    if name:match("^%d%d.*%.qmd$") then
      local file = io.open(pandoc.path.join({ folder, name }))
      chapter_files[file:read():match("{#([%w-]+)")] = name
      file:close()
    end
  end
end

local function chapter_by_number(cite)
  local name = chapter_files[cite.citations[1].id]
  if not name then return nil end
  local prefix = cite.citations[1].mode == "SuppressAuthor" and "" or "Chapter\u{a0}"
  return pandoc.Link(prefix .. tonumber(name:sub(1, 2)), to_root .. "chapters/" .. name)
end

local function offer_downloads(doc)
  local name = source:match("^chapters[/\\](%d%d.*)%.qmd$")
  local assignment = source:match("^assignments[/\\](.*)[/\\]handout%.qmd$")
  name = name or assignment and "assignment-" .. assignment
  if not (html and name) then return nil end
  local links = ('<a href="%snotebooks/%s.ipynb" download data-noresolveinput>Download this %s as a notebook</a>')
    :format(to_root, name, assignment and "assignment" or "chapter")
  local deck = io.open(pandoc.path.join({ quarto.project.directory, "classroom", "slides", name .. ".qmd" }))
  if deck then
    deck:close()
    links = links .. (' · <a href="%sslides/%s.html" data-noresolveinput>Open its slides</a>'):format(to_root, name)
  end
  doc.blocks:insert(1, pandoc.RawBlock("html", '<p class="aside-line notebook">' .. links .. "</p>"))
  return doc
end

-- Have Typst set what a cell prints in another style than its code.
local function printed(code)
  if html then return nil end
  local start = pandoc.RawBlock("typst", "#[#let Skylighting = Printed")
  return { start, code, pandoc.RawBlock("typst", "]") }
end

-- Markdown gives a long table's columns the widths of its dashes. Computed tables,
-- and the manual's, are better sized by what they hold.
local function fitted(tbl)
  for _, column in ipairs(tbl.colspecs) do column[2] = nil end
  return tbl
end

return {
  {
    -- Folded code only draws, so the PDF has the figure without it.
    CodeBlock = function(code)
      if not html and code.attributes["code-fold"] == "true" then return {} end
    end,
    Div = function(div)
      if not div.classes:includes("cell-output") then return nil end
      return div:walk({ CodeBlock = printed, Table = fitted })
    end,
  },
  {
    Cite = chapter_by_number,
    Header = header,
    Div = function(div)
      if div.identifier:match("^exr%-") then return exercise(div) end
      -- The space for a written answer belongs to the handout's notebook alone.
      if div.classes:includes("answer") then return {} end
      -- The teaching manual is included under a heading of the page's own.
      if div.classes:includes("manual") then
        div.content:remove(1)
        return div.content:walk({ Table = fitted })
      end
      if div.classes:includes("explorable") then return explorable(div) end
    end,
    Pandoc = offer_downloads,
  },
}
