"""Turn Markdown with maths into HTML that can do nothing but be read.

HTML that was typed is shown as typed, and so are links. What the converters make is
then cut down to a list of tags, in case one of them can be fooled.
"""

import html
import re
from collections.abc import Sequence
from typing import Any
from xml.etree.ElementTree import tostring

import nh3
from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

MAX_FORMULA = 5000  # characters

_TABLE = "table caption thead tbody tfoot tr th td"
_TEXT = "p br hr em strong s code pre blockquote ul ol li h1 h2 h3 h4 h5 h6 div span"
_MATHS = (
    "math mrow mi mn mo mtext mspace mstyle mfrac msqrt mroot msub msup msubsup "
    "munder mover munderover mtable mtr mtd mpadded menclose"
)
_OF_MATHS = (
    "display displaystyle mathvariant stretchy fence form accent movablelimits "
    "linethickness columnalign width lspace rspace"
)
_SAFE = nh3.Cleaner(
    tags=set(f"{_TABLE} {_TEXT} {_MATHS}".split()),
    attributes={tag: set(_OF_MATHS.split()) for tag in _MATHS.split()}
    | {"ol": {"start"}, "td": {"colspan", "rowspan"}, "th": {"colspan", "rowspan"}},
)
# A few macros that call each other can take for ever to expand.
_MACRO = re.compile(r"\\(?:(?:re)?new(?:command|environment)|def|DeclareMath)")


def render(text: str) -> str:
    """Typeset some paragraphs."""
    return _SAFE.clean(_MARKDOWN.render(text))


def inline(text: str) -> str:
    """Typeset a phrase."""
    return _SAFE.clean(_MARKDOWN.renderInline(text))


def table(markup: str) -> str:
    """Keep the cells and the words of a table that a notebook displayed."""
    return _SAFE.clean(markup)


def _maths(latex: str, options: dict[str, Any] | None = None) -> str:
    """Give MathML, or the formula as typed if it cannot be converted."""
    as_typed = f"<code>{html.escape(latex)}</code>"
    if len(latex) > MAX_FORMULA or _MACRO.search(latex):
        return as_typed
    display = "inline" if options and not options["display_mode"] else "block"
    # The converter knows the one environment, and the handouts use the other.
    latex = latex.replace("{aligned}", "{align*}")
    try:
        formula = convert_to_element(latex, display=display)
    except Exception:  # its errors have no common base
        return as_typed
    for part in formula.iter():
        # Its own serialiser would let the markup in a \text{} through.
        part.text = html.unescape(part.text or "")
        if part.text == "~":  # \sim, which it takes for a letter
            part.tag, part.text = "mo", "∼"
    return tostring(formula, encoding="unicode")


def _picture(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    """Leave out a picture's address and caption, which are often a file's name."""
    source = str(tokens[index].attrs["src"])
    held = source == "picture" or source.startswith("attachment:")
    return f"<em>[A picture{', below' if held else ' that was not handed in'}.]</em>"


_MARKDOWN = (
    MarkdownIt("js-default", {"breaks": True})
    .disable(["link", "autolink", "reference"])
    .use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,  # Pandoc's rules, by which "$5 or $6" is money
        allow_digits=False,
        double_inline=True,
        renderer=_maths,
    )
    .use(amsmath_plugin, renderer=_maths)
)
_MARKDOWN.add_render_rule("image", _picture)
