"""Write a paragraph's text, with its emphasis, links and raised type."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from itertools import groupby
from urllib.parse import quote

from doc2dict.model.runs import Run
from doc2dict.writers.markdown.dollars import escape_dollars, formula, has_formula
from doc2dict.writers.markdown.escapes import markdown_line, markdown_text

_SAFE_LINK = re.compile(r"(?:https?|ftp|mailto|tel):|[^:/]*(?:/|$)", re.IGNORECASE)
_WORDING = re.compile("[A-Za-z0-9]")
# These end a span, or would be live markup if a bare address took in its opening backtick.
_UNFIT_FOR_CODE = re.compile(r"[`<]|\][:(]")
_NEEDS_NO_TAG = re.compile(r"st|nd|rd|th|[(\[].*[)\]],?")  # it reads the same on the line

Stretch = tuple[str, str, str]  # text, emphasis marker, link destination
CODE = "code"
READY = "ready"  # in place of a marker: the text is Markdown already


def paragraph(text: str, runs: list[Run] | None = None, marks: Mapping[Run, str] = {}) -> str:
    """`marks` has the Markdown for the runs that refer to notes."""
    if runs and has_formula(runs):
        return markdown_line(with_formulas(runs, marks))
    if "\n" in text or "\r" in text:
        lines = [line.strip() for line in text.splitlines()]
        return "\\\n".join([markdown_line(markdown_text(line)) for line in lines if line])
    for run in runs or ():
        style = run.style
        if style.bold or style.italic or style.mono or run.link or style.script > 0:
            return markdown_line(_styled(_stretches(runs or [], marks)).strip())
    return markdown_line(markdown_text(text.strip()))


def with_formulas(runs: list[Run], marks: Mapping[Run, str] | None) -> str:
    """Write runs of which some are formulas. Without `marks`, the others have no emphasis."""
    pieces: list[str] = []
    for style, group in groupby(runs, lambda run: run.style if run.style.latex else None):
        same = [Run(re.sub(r"\s+", " ", run.text), run.style, run.link) for run in group]
        text = "".join([run.text for run in same])
        if style is not None:
            piece = formula(style, len(runs) == 1) + " " * text.endswith(" ")
        else:
            piece = markdown_text(text, "<") if marks is None else _styled(_stretches(same, marks))
            piece = escape_dollars(piece, every=True)
        # A formula must not touch another, nor a digit that would make a price of its last "$".
        touches = pieces and pieces[-1].endswith("$") and (style or piece[:1].isdigit())
        pieces.append(" " + piece if touches else piece)
    return "".join(pieces).strip()


def destination(link: str) -> str:
    """A link as Markdown takes it, or "" for a script, inline data or a place in the source."""
    if not link or link[0] == "#" or not _SAFE_LINK.match(link):
        return ""
    # Semicolons are quoted, since one could end an entity that spells a scheme's colon.
    return quote(link, safe="/:?#@!$&'+,=%", errors="replace")


def _stretches(runs: list[Run], marks: Mapping[Run, str]) -> list[Stretch]:
    """Join runs that Markdown shows alike."""
    groups: list[tuple[list[str], str, str]] = []
    # Fixed-width type is code only beside other type, and not in a typewritten document.
    has_code = any(not run.style.mono and _WORDING.search(run.text) for run in runs)
    for run in runs:
        text, style = run.text, run.style
        marker = "*" * (2 * style.bold + style.italic)
        if style.mono and has_code:
            marker = CODE
        link = destination(run.link) if run.link else ""
        if style.script > 0 and (ready := marks.get(run) or (not link and _raised(text.strip()))):
            groups.append(([text.replace(text.strip(), ready)], READY, ""))
        elif groups and (text.isspace() or groups[-1][1:] == (marker, link)):
            groups[-1][0].append(text)
        elif text:
            groups.append(([text], marker, link))
    return [("".join(texts), marker, link) for texts, marker, link in groups]


def _raised(text: str) -> str:
    """Raised type that Unicode has no characters for gets a tag."""
    if not _WORDING.search(text) or _NEEDS_NO_TAG.fullmatch(text):
        return ""
    return f"<sup>{markdown_text(text, also='<')}</sup>"


def _styled(stretches: list[Stretch]) -> str:
    written: list[str] = []
    plain: list[str] = []  # text that waits to be escaped in one piece
    for index, (text, marker, link) in enumerate(stretches):
        core = text.strip()
        start = len(text) - len(text.lstrip())
        lead, trail = text[:start], text[start + len(core) :]
        if marker == CODE and _UNFIT_FOR_CODE.search(core):
            marker = ""
        if marker.startswith("*") and not link:
            before = lead or (plain[-1] if plain else "") or (written[-1] if written else " ")
            after = trail or (stretches[index + 1][0] if index + 1 < len(stretches) else " ")
            if not (_is_boundary(before[-1]) and _is_boundary(after[0])):
                marker = ""  # it would cut a word in two, or not be read as emphasis at all
        if not core or not (marker or link):
            plain.append(text)
            continue
        waiting = markdown_text("".join(plain) + lead, also="<")
        if marker == READY:
            waiting = markdown_text(("".join(plain) + lead).rstrip(" "), also="<")
        if waiting.endswith("!") and (link or core[0] == "["):  # it would make a picture
            waiting = waiting[:-1] + "\\!"
        if marker == CODE:
            core = f"[`{core}`]({link})" if link else f"`{core}`"
        elif link:
            core = f"[{marker}{markdown_text(core, also='[]<')}{marker}]({link})"
        elif marker == READY:
            if core[-1] == "]" and not trail and _opens_link(stretches[index + 1 : index + 2]):
                trail = " "
        else:
            core = marker + markdown_text(core, also="<") + marker
        written += [waiting, core]
        plain = [trail]
    return "".join(written) + markdown_text("".join(plain))


def _is_boundary(character: str) -> bool:
    """Whether emphasis can start or end beside this character."""
    return character == " " or (character != "*" and unicodedata.category(character)[0] == "P")


def _opens_link(following: list[Stretch]) -> bool:
    """Whether this text would make a link, or a definition, of a note's mark before it."""
    return any(text.startswith(("(", "[", ":")) for text, _, _ in following)
