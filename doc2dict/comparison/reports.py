"""Write changes as JSON's dicts, as Markdown and as a redline page."""

from __future__ import annotations

import re
from html import escape
from importlib.resources import files
from math import floor
from string import Template
from typing import Any

from doc2dict.comparison.changes import Change, Edit
from doc2dict.writers.escaping import one_line, without_controls
from doc2dict.writers.markdown.escapes import markdown_line, markdown_text

CONTEXT = 80  # characters on each side of an edit
LONGEST_LABEL = 140  # characters
LINE = re.compile(r"\S(?:[^\n]*\S)?")


def percent(share: float) -> str:
    return f"{floor(share * 1000) / 10:g}%"


def tail(text: str) -> str:
    return text if len(text) <= CONTEXT else text[-CONTEXT:].partition(" ")[2]


def head(text: str) -> str:
    return text if len(text) <= CONTEXT else text[:CONTEXT].rpartition(" ")[0]


def change_dict(change: Change) -> dict[str, Any]:
    around = [Edit("same", "", ""), *change.edits, Edit("same", "", "")]
    edits = [
        {
            "removed": edit.old.strip(),
            "added": edit.new.strip(),
            "moved": edit.kind == "moved",
            "before": tail(around[at].new).strip(),
            "after": head(around[at + 2].new).strip(),
        }
        for at, edit in enumerate(change.edits)
        if edit.kind != "same"
    ]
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
        "edits": edits,
    }


def label(change: Change) -> str:
    title = " ".join(change.title.split()) or "Opening"
    return title if len(title) <= LONGEST_LABEL else title[:LONGEST_LABEL].rpartition(" ")[0] + " …"


def facts(change: Change) -> str:
    """Return where a section is, how alike its versions are, and where it was."""
    place = change.new or change.old
    parts = [" › ".join(place.path[:-1])] if place else []
    if change.status == "reworded":
        parts.append(f"{percent(change.similarity)} alike")
    if change.moved and change.old:
        page = f"page {change.old.page}" if change.old.page else "elsewhere"
        parts.append(f"moved from {', '.join([*change.old.path[-2:-1], page])}")
    return " · ".join(filter(None, parts))


def to_markdown(title: str, summary: str, changes: list[Change]) -> str:
    parts = [f"# {markdown_text(one_line(title))}", summary]
    for change in changes:
        parts.append(f"## {change.status.capitalize()}: {markdown_text(label(change), also='<')}")
        parts.append(markdown_line(markdown_text(facts(change))))
        if any(edit.kind != "same" for edit in change.edits):
            marked = "".join([marked_up(change.edits, at) for at in range(len(change.edits))])
            parts += [markdown_line(line) for line in LINE.findall(marked)]
    return without_controls("\n\n".join(filter(None, parts))) + "\n"


def marked_up(edits: list[Edit], at: int) -> str:
    """Return an edit as Markdown, or as much of the unchanged text as shows where edits are."""
    kind, old, new = edits[at]
    if kind == "same":
        first, last = head(new) if at else "", tail(new) if at + 1 < len(edits) else ""
        if len(first) + len(last) < len(new) - CONTEXT:
            new = (f"{first} …\n" if first else "") + (f"… {last}" if last else "")
        return markdown_text(new, also="<[]")
    return wrapped(old.rstrip() if new else old, "~~") + wrapped(new, "**")


def wrapped(text: str, mark: str) -> str:
    """Emphasis cannot span lines or end in a space, so each line is marked by itself."""
    marked = LINE.sub(lambda line: mark + markdown_text(line[0], also="<[]*~") + mark, text)
    return marked + " " * (bool(text) and not text[-1].isspace())


def to_html(title: str, summary: str, sections: list[Change]) -> str:
    links = [
        f'<a href="#s{at}" class="{change.status}">{escape(label(change))}</a>'
        for at, change in enumerate(sections)
        if change.status != "unchanged"
    ]
    folder = files("doc2dict.comparison")
    page = Template(folder.joinpath("redline.html").read_text(encoding="utf-8")).substitute(
        title=escape(one_line(title)),
        summary=escape(summary),
        links="\n".join(links),
        sections="\n".join([section_html(at, change) for at, change in enumerate(sections)]),
    )
    return without_controls(page)


def section_html(at: int, change: Change) -> str:
    text = []
    for kind, old, new in change.edits:
        if kind == "same":
            text.append(escape(new))
        else:
            moved = ' class="shifted" title="moved"' * (kind == "moved")
            sides = [(tag, words.rstrip()) for tag, words in (("del", old), ("ins", new)) if words]
            text.append(
                " ".join([f"<{tag}{moved}>{escape(words)}</{tag}>" for tag, words in sides])
            )
            text.append((new or old)[len(sides[-1][1]) :])
    shown = " open" * any(edit.kind != "same" for edit in change.edits)
    return (
        f'<details id="s{at}" class="{change.status}"{shown}><summary><b>{change.status}</b> '
        f"{escape(label(change))}<small>{escape(facts(change))}</small></summary>"
        f"<p>{''.join(text).rstrip()}</p></details>"
    )
