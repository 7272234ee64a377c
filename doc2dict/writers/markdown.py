"""Write blocks as CommonMark, with GitHub's pipe tables."""

from __future__ import annotations

import re
import unicodedata
from urllib.parse import quote

from doc2dict.model.blocks import Block
from doc2dict.model.cells import Grid
from doc2dict.model.lines import Image
from doc2dict.model.runs import Run
from doc2dict.writers import tables
from doc2dict.writers.escaping import without_controls
from doc2dict.writers.markdown_escaping import markdown_line, markdown_text
from doc2dict.writers.text import INTRODUCTION_ID, footnote_lines

DEEPEST_HEADING = 6
# Dashes and asterisks are bullets only where the reader saw a list.
_BULLET = re.compile(r"[•◦▪▫●○■‣⁃·∙]\s*(?=\S)")
_LIST_MARKER = re.compile(r"[•◦▪▫●○■‣⁃·∙]\s*(?=\S)|[-–—*]\s+|([1-9][0-9]{0,8})([.)])\s+")
_CLOSING_HASHES = re.compile(r"(?:^|(?<=\s))(?=#+$)")
_BACKTICKS = re.compile("`+")
_SAFE_LINK = re.compile(r"(?:https?|ftp|mailto|tel):|[^:/]*(?:/|$)", re.IGNORECASE)
_LOCAL_FILE = re.compile(r"[\w.][^:\\]*")


def to_markdown(blocks: list[Block]) -> str:
    """The least depth so far is level one, so a section reads as a document of its own."""
    pieces: list[str] = []
    lists = _Lists()
    top = blocks[0].depth if blocks else 0
    in_introduction = False
    for block in blocks:
        if block.depth <= top:
            top, in_introduction = block.depth, block.id == INTRODUCTION_ID
        if block.id == INTRODUCTION_ID:
            continue
        if block.text and block.kind != "heading" and (item := lists.item(block)):
            pieces.append(item)
        elif text := _block(block, block.depth - top + (0 if in_introduction else 1)):
            lists.close()
            pieces.append("\n\n" + text)
    return without_controls("".join(pieces).lstrip("\n") + "\n") if pieces else ""


def _block(block: Block, level: int) -> str:
    if block.kind == "heading":
        title = markdown_text(" ".join(block.text.split()))
        if title.endswith("#"):
            title = _CLOSING_HASHES.sub("\\\\", title, count=1)
        return "#" * min(level, DEEPEST_HEADING) + " " + title
    if block.table is not None:
        return _table(block.table)
    if block.image is not None:
        return _image(block.image)
    if _is_code(block):
        fence = "`" * max([3] + [len(ticks) + 1 for ticks in _BACKTICKS.findall(block.text)])
        return f"{fence}\n{block.text}\n{fence}"
    return _paragraph(block.text, block.runs)


def _is_code(block: Block) -> bool:
    """Whether the block's line breaks and spacing are part of its meaning."""
    return "\n" in block.text and all(run.style.mono for run in block.runs or [])


def _table(grid: Grid) -> str:
    parts = [_paragraph(grid.preamble, None), tables.to_markdown(grid)]
    parts += [_paragraph(note, None) for note in footnote_lines(grid)]
    return "\n\n".join([part for part in parts if part])


def _image(image: Image) -> str:
    """A picture from elsewhere becomes a link, so that viewing the file fetches nothing."""
    alt = markdown_text(" ".join(image.alt.split()), also="[]")
    if _LOCAL_FILE.fullmatch(image.src):
        return f"![{alt}]({_destination(image.src)})"
    if target := _destination(image.src):
        return f"[{alt or 'image'}]({target})"
    return _paragraph(image.alt, None)


def _destination(link: str) -> str:
    """A link as Markdown takes it, or "" for a script, inline data or a place in the source."""
    if not link or link[0] == "#" or not _SAFE_LINK.match(link):
        return ""
    # Semicolons are quoted, since one could end an entity that spells a scheme's colon.
    return quote(link, safe="/:?#@!$&'+,=%", errors="replace")


class _Lists:
    """The lists that are open, each with its items' width and the marker due next."""

    def __init__(self) -> None:
        self.open: list[tuple[int, str]] = []

    def close(self) -> None:
        self.open.clear()

    def item(self, block: Block) -> str:
        """The block as a list item with the line ends before it, or "" if it is no item."""
        match = (_LIST_MARKER if block.list_level else _BULLET).match(block.text)
        if not (match or block.list_level) or "\n" in block.text:
            return ""
        level = min(max(block.list_level, 1) - 1, len(self.open))
        due = self.open[level][1] if level < len(self.open) else ""
        marker, following, skip = "- ", "- ", match.end() if match else 0
        if match and match.lastindex:
            numbered = f"{match[1]}{match[2]} "
            if due in ("", "- ", numbered):
                marker, following = numbered, f"{int(match[1]) + 1}{match[2]} "
            else:
                skip = 0  # Markdown would renumber it, so its number stays text
        # A list that starts past 1 cannot interrupt the paragraph above it.
        tight = self.open and (marker == due or (not due and marker in ("- ", "1. ", "1) ")))
        del self.open[level:]
        indent = " " * sum([width for width, _ in self.open])
        self.open.append((len(marker), following))
        text = _paragraph(block.text[skip:], _without_start(block.runs, skip))
        if text.startswith(("[ ]", "[x]", "[X]")):  # GitHub would draw a check box
            text = "\\" + text
        return ("\n" if tight else "\n\n") + indent + marker + text


def _without_start(runs: list[Run] | None, count: int) -> list[Run]:
    kept = []
    for run in runs or []:
        if count < len(run.text):
            kept.append(Run(run.text[count:], run.style, run.link) if count > 0 else run)
        count -= len(run.text)
    return kept


def _paragraph(text: str, runs: list[Run] | None) -> str:
    if "\n" in text or "\r" in text:
        lines = [line.strip() for line in text.splitlines()]
        return "\\\n".join([markdown_line(markdown_text(line)) for line in lines if line])
    for run in runs or []:
        if run.style.bold or run.style.italic or run.link:
            return markdown_line(_styled(_stretches(runs or [])).strip())
    return markdown_line(markdown_text(text.strip()))


def _stretches(runs: list[Run]) -> list[tuple[str, str, str]]:
    """Join runs that Markdown shows alike, as (text, emphasis marker, link destination)."""
    groups: list[tuple[list[str], str, str]] = []
    for run in runs:
        marker = "*" * (2 * run.style.bold + run.style.italic)
        link = _destination(run.link) if run.link else ""
        if groups and (run.text.isspace() or groups[-1][1:] == (marker, link)):
            groups[-1][0].append(run.text)
        elif run.text:
            groups.append(([run.text], marker, link))
    return [("".join(texts), marker, link) for texts, marker, link in groups]


def _styled(stretches: list[tuple[str, str, str]]) -> str:
    written: list[str] = []
    plain: list[str] = []  # text that waits to be escaped in one piece
    for index, (text, marker, link) in enumerate(stretches):
        core = text.strip()
        start = len(text) - len(text.lstrip())
        lead, trail = text[:start], text[start + len(core) :]
        if marker and not link:
            before = lead or (plain[-1] if plain else "") or (written[-1] if written else " ")
            after = trail or (stretches[index + 1][0] if index + 1 < len(stretches) else " ")
            if not (_is_boundary(before[-1]) and _is_boundary(after[0])):
                marker = ""  # it would cut a word in two, or not be read as emphasis at all
        if not core or not (marker or link):
            plain.append(text)
            continue
        waiting = markdown_text("".join(plain) + lead, also="<")
        if link:
            if waiting.endswith("!"):  # it would make a picture of the link
                waiting = waiting[:-1] + "\\!"
            core = f"[{marker}{markdown_text(core, also='[]<')}{marker}]({link})"
        else:
            core = marker + markdown_text(core, also="<") + marker
        written += [waiting, core]
        plain = [trail]
    return "".join(written) + markdown_text("".join(plain))


def _is_boundary(character: str) -> bool:
    """Whether emphasis can start or end beside this character."""
    return character == " " or (character != "*" and unicodedata.category(character)[0] == "P")
