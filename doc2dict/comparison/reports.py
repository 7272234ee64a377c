"""Write changes as JSON's dicts and as Markdown."""

from __future__ import annotations

import re
from math import floor
from typing import Any

from doc2dict.comparison.changes import Change, Edit
from doc2dict.writers.escaping import one_line, without_controls
from doc2dict.writers.markdown.escapes import markdown_line, markdown_text

CONTEXT = 80  # characters on each side of an edit
LONGEST_LABEL = 140  # characters
# What to say of old words, and of new ones, that the other version has elsewhere.
NOTES = {"moved": ("moved away", "moved here"), "repeated": ("still elsewhere", "repeated here")}
LINE = re.compile(r"\S(?:[^\n]*\S)?")


def percent(share: float) -> str:
    return f"{floor(share * 1000) / 10:g}%"


def tail(text: str) -> str:
    return text if len(text) <= CONTEXT else text[-CONTEXT:].partition(" ")[2]


def head(text: str) -> str:
    return text if len(text) <= CONTEXT else text[:CONTEXT].rpartition(" ")[0]


def edit_dicts(change: Change) -> list[dict[str, Any]]:
    text, end = "".join([edit.new for edit in change.edits]), 0
    edits = []
    for kind, old, new, elsewhere in change.edits:
        start, end = end, end + len(new)
        if kind != "same":
            edits.append(
                {
                    "removed": old.strip(),
                    "added": new.strip(),
                    "moved": kind != "changed",
                    "repeated": kind == "repeated",
                    "elsewhere": elsewhere,
                    "before": tail(text[max(start - CONTEXT - 1, 0) : start]).strip(),
                    "after": head(text[end : end + CONTEXT + 1]).strip(),
                }
            )
    return edits


def change_dict(change: Change) -> dict[str, Any]:
    return {
        "status": change.status,
        "moved": change.moved,
        "title": change.title,
        "standardized_title": change.standardized_title,
        "class": change.section_class,
        "old": change.old and change.old._asdict(),
        "new": change.new and change.new._asdict(),
        "similarity": change.similarity,
        "total_similarity": change.total_similarity,
        "moved_from": change.moved_from,
        "moved_to": change.moved_to,
        "edits": edit_dicts(change),
    }


def label(change: Change) -> str:
    title = " ".join(change.title.split()) or "Opening"
    return title if len(title) <= LONGEST_LABEL else title[:LONGEST_LABEL].rpartition(" ")[0] + " …"


def facts(change: Change) -> str:
    """Return where a section is, how alike its versions are, and where it was."""
    place = change.new or change.old
    parts = [" › ".join(place.path[:-1])] if place else []
    if change.status == "reworded" or (change.status == "moved" and 0 < change.similarity < 1):
        parts.append(f"{percent(change.similarity)} alike")
    if change.moved and change.old and change.new:
        page = f"page {change.old.page}" if change.old.page else "elsewhere"
        parts.append(f"moved from {', '.join([*change.old.path[-2:-1], page])}")
    return " · ".join(filter(None, parts))


def exchanges(change: Change) -> list[tuple[str, int]]:
    """Return the sections that a section's text came from or went to, each with its verb."""
    is_whole = change.status == "moved" and not (change.old and change.new)
    came, went = ("Split from", "Merged into") if is_whole else ("Has text from", "Gave text to")
    return [(came, at) for at in change.moved_from] + [(went, at) for at in change.moved_to]


def to_markdown(title: str, summary: str, sections: list[Change]) -> str:
    parts = [f"# {markdown_text(one_line(title))}", summary]
    for change in [change for change in sections if change.status != "unchanged"]:
        parts.append(f"## {change.status.capitalize()}: {markdown_text(label(change), also='<')}")
        notes = [facts(change), *(f"{how}: {label(sections[at])}" for how, at in exchanges(change))]
        parts += [markdown_line(markdown_text(note)) for note in notes]
        if any(edit.kind != "same" for edit in change.edits):
            marked = "".join([marked_up(change.edits, at) for at in range(len(change.edits))])
            parts += [markdown_line(line) for line in LINE.findall(marked)]
    return without_controls("\n\n".join(filter(None, parts))) + "\n"


def marked_up(edits: list[Edit], at: int) -> str:
    """Return an edit as Markdown, or as much of the unchanged text as shows where edits are."""
    kind, old, new, _ = edits[at]
    if kind == "same":
        first, last = head(new) if at else "", tail(new) if at + 1 < len(edits) else ""
        if len(first) + len(last) < len(new) - CONTEXT:
            new = (f"{first} …\n" if first else "") + (f"… {last}" if last else "")
        return markdown_text(new, also="<[]")
    if kind != "changed":
        words = wrapped(old or new, "~~" if old and kind == "repeated" else "")
        return f"{words.rstrip()} ({NOTES[kind][bool(new)]}){words[len(words.rstrip()) :]}"
    return wrapped(old.rstrip() if new else old, "~~") + wrapped(new, "**")


def wrapped(text: str, mark: str) -> str:
    """Emphasis cannot span lines or end in a space, so each line is marked by itself."""
    marked = LINE.sub(lambda line: mark + markdown_text(line[0], also="<[]*~") + mark, text)
    return marked + " " * (bool(text) and not text[-1].isspace())
