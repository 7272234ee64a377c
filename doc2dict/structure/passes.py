"""The passes that give each line of a document its role, in the order in which they run."""

from __future__ import annotations

from collections.abc import Callable

from doc2dict.mappings import settle
from doc2dict.structure.blocks import body_of
from doc2dict.structure.captions import attach_captions
from doc2dict.structure.contents import mark_contents
from doc2dict.structure.corrections import restore_content
from doc2dict.structure.draft import Draft
from doc2dict.structure.headings.stages import choose_styled, give_levels
from doc2dict.structure.headings.titles import read_titles
from doc2dict.structure.headings.wrapping import join_titles
from doc2dict.structure.listed.extents import check_contents, follow_contents
from doc2dict.structure.listed.locating import Locator, locate_lists
from doc2dict.structure.mapped.forms import recognise
from doc2dict.structure.mapped.header_titles import restore_header_titles
from doc2dict.structure.mapped.hidden_titles import free_headings
from doc2dict.structure.mapped.known_sections import place_known_sections
from doc2dict.structure.mapped.matching import match_titles
from doc2dict.structure.mapped.named import settle_named
from doc2dict.structure.mapped.parts import without_notes_letters
from doc2dict.structure.mapped.selection import choose
from doc2dict.structure.paging.cut_paragraphs import join_paragraphs
from doc2dict.structure.paging.cut_tables import join_past_letterheads, join_tables
from doc2dict.structure.paging.furniture import mark_declared, mark_furniture
from doc2dict.structure.paging.stranded_rows import adopt_stranded_rows
from doc2dict.structure.struck import set_struck_aside


def set_declared_aside(draft: Draft) -> None:
    if not draft.reading.traits.unstruck:
        set_struck_aside(draft.reading.lines)
    mark_declared(draft.reading.lines, draft.mapping)


def set_furniture_aside(draft: Draft) -> None:
    mark_furniture(draft.reading.lines, draft.typography)


def read_contents(draft: Draft) -> None:
    draft.contents = mark_contents(body_of(draft.reading.lines), draft.typography)


def rejoin_paragraphs(draft: Draft) -> None:
    join_paragraphs(draft.reading.lines, draft.reading.traits.typeset)


def rejoin_tables(draft: Draft) -> None:
    if draft.typography.typeset:
        adopt_stranded_rows(body_of(draft.reading.lines))
    join_tables(draft.reading.lines)
    if draft.typography.typeset and draft.mapping.options.find_furniture:
        join_past_letterheads(body_of(draft.reading.lines))


def caption_tables(draft: Draft) -> None:
    attach_captions(body_of(draft.reading.lines))


def list_titles(draft: Draft) -> None:
    draft.body = body_of(draft.reading.lines)
    draft.titles = read_titles(draft.body, draft.typography)


def recognise_form(draft: Draft) -> None:
    if draft.mapping.pending is not None:
        draft.mapping = settle(draft.mapping, recognise(draft.reading, draft.titles))


def free_hidden_titles(draft: Draft) -> None:
    if free_headings(draft.reading.lines, draft.titles, draft.mapping, draft.typography.body):
        list_titles(draft)


def join_wrapped_titles(draft: Draft) -> None:
    draft.titles, draft.body = join_titles(draft.titles, draft.body, draft.mapping)


def locate_entries(draft: Draft) -> None:
    # Where markup declares the headings, a list of them adds nothing.
    may_tell = draft.typography.typeset or draft.mapping.rules
    if draft.contents.entries and (may_tell or sum([t.declared > 0 for t in draft.titles]) < 3):
        locator = Locator(draft.reading.lines, draft.body, draft.titles)
        draft.lists = locate_lists(locator, draft.body, draft.contents)


def choose_mapped(draft: Draft) -> None:
    listed = {row.start.line for rows in draft.lists for row in rows if row.start}
    matches = match_titles(
        draft.titles, draft.mapping, listed, draft.contents.targets, draft.typography
    )
    draft.headings = without_notes_letters(choose(matches, draft.body), draft.mapping)


# Each pass, and the option of a mapping that can switch it off.
PASSES: list[tuple[Callable[[Draft], None], str | None]] = [
    (set_declared_aside, None),
    (set_furniture_aside, "find_furniture"),
    (restore_header_titles, None),
    (read_contents, None),
    (rejoin_paragraphs, "join_paragraphs"),
    (rejoin_tables, "join_tables"),
    (caption_tables, "attach_captions"),
    (list_titles, None),
    (recognise_form, None),
    (free_hidden_titles, None),
    (join_wrapped_titles, None),
    (locate_entries, None),
    (choose_mapped, None),
    (choose_styled, "styled_headings"),
    (follow_contents, "styled_headings"),
    (settle_named, "styled_headings"),
    (give_levels, None),
    (place_known_sections, "styled_headings"),
    (check_contents, "styled_headings"),
    (restore_content, None),
]
# These undo what page breaks did.
PAGING = (set_furniture_aside, restore_header_titles, rejoin_paragraphs, rejoin_tables)


def run_passes(draft: Draft) -> None:
    for run, option in PASSES:
        if draft.reading.traits.uncut and run in PAGING:
            continue
        if option is None or getattr(draft.mapping.options, option):
            run(draft)
