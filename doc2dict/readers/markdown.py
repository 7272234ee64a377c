"""Read Markdown: markdown-it writes it as HTML, and the HTML reader does the rest."""

from __future__ import annotations

import re
from html import escape
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, reference
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from doc2dict.formulas.runs import checked_tex
from doc2dict.model.lines import UNCUT, Reading
from doc2dict.readers.containers.pieces import append
from doc2dict.readers.html import read_html
from doc2dict.readers.html.typed_tex import FORMULA
from doc2dict.readers.source import HTML_TAG

FRONT_MATTER = re.compile(r"---[ \t]*\r?\n(\w[^\n]*:(?s:.){0,5000}?\n)(?:---|\.\.\.)[ \t]*\r?\n")
SETTING = re.compile(r"^(title|author|date|language):[ \t]*[\"']?(\S.*?)[\"']?\s*$", re.MULTILINE)
INLINE_TAG = re.compile(
    r"<(?:!--|/?(?:su[bp]|kbd|code|del|ins|s|mark|small|abbr|tt|var|details|summary|picture|source)\b)",
    re.IGNORECASE,
)
COLUMNS = re.compile(r"\S(?: {3,}|\t)\S")
MARKUP = re.compile(r"<!--|</\w|\]\(|\*\*\w")
PRODUCT = re.compile(r"(?<=\d)\*(?=\w)|(?<=\w)\*(?=\d)", re.ASCII)
BOXES = {"[ ] ": "☐ ", "[x] ": "☒ ", "[X] ": "☒ "}


def read_markdown(text: str) -> Reading:
    reading = Reading("text", [], 1, UNCUT)
    if front := FRONT_MATTER.match(text):
        reading.metadata = dict(SETTING.findall(front[1]))
        text = f"```\n{front[1]}```\n{text[front.end() :]}"
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.inline.ruler.before("escape", "formula", _formula)
    parser.inline.ruler.before("emphasis", "product", _product)
    # CommonMark has no footnotes, and would take a short one for the address of a link.
    parser.block.ruler.at("reference", _reference)
    settings: dict[str, object] = {}
    tokens = parser.parse(text, settings)
    for token, following in pairwise(tokens):
        _adapt(token, following)
    markup = parser.renderer.render(tokens, parser.options, settings)
    append(reading, read_html(f"<html><body><main>{markup}"), 1)
    return reading


def _reference(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    is_footnote = state.src.startswith("[^", state.bMarks[start] + state.tShift[start])
    return not is_footnote and reference(state, start, end, silent)


def _product(state: StateInline, silent: bool) -> bool:
    """Keep the signs of 2*3*4, which as emphasis would give 234."""
    if is_product := PRODUCT.match(state.src, state.pos, state.posMax) is not None:
        state.pending += "" if silent else "*"
        state.pos += 1
    return is_product


def _formula(state: StateInline, silent: bool) -> bool:
    """Take TeX between dollar signs whole, before its signs are read as emphasis or escapes."""
    match = (
        FORMULA.match(state.src, state.pos, state.posMax) if state.src[state.pos] == "$" else None
    )
    if match is None or not (tex := checked_tex(match[match.lastindex or 0])):
        return False
    if not silent:
        token = state.push("html_inline", "", 0)
        display = "inline" if match.lastgroup else "block"
        token.content, token.markup = (
            f'<math display={display} alttext="{escape(tex)}"></math>',
            "$",
        )
    state.pos = match.end()
    return True


def _adapt(token: Token, inline: Token) -> None:
    if token.type != "paragraph_open" and inline.type != "inline":
        return
    is_typed = len(COLUMNS.findall(inline.content)) > 1 and not MARKUP.search(inline.content)
    if token.type == "paragraph_open" and is_typed and "\n" in inline.content:
        # Columns that were lined up by hand are a table, as they would be in plain text.
        token.hidden, inline.children = True, [Token("html_inline", "", 0)]
        inline.children[0].content = f"<pre>{escape(inline.content)}</pre>"
        return
    for child in inline.children or ():
        is_tag = HTML_TAG.match(child.content) or INLINE_TAG.match(child.content)
        if child.type == "html_inline" and not (is_tag or child.markup):
            child.type = "text"  # such as the end of List<String>, which a browser would hide
    if inline.children and (box := BOXES.get(inline.children[0].content[:4])):
        inline.children[0].content = box + inline.children[0].content[4:]
