"""Take back the title of a statement, or of the notes, that is printed only in a page's header."""

from __future__ import annotations

import re

from doc2dict.mappings import Mapping, load_mapping
from doc2dict.model.lines import Line
from doc2dict.structure.captions import is_units
from doc2dict.structure.draft import Draft
from doc2dict.structure.mapped.financial import DISCUSSION, NOTES, STATEMENT, kind_of_title
from doc2dict.structure.mapped.hidden_titles import names_any
from doc2dict.structure.mapped.survey import PAGE_TOP
from doc2dict.structure.roles import give_role, with_rule

HEADER_RULES = ("running_head", "declared_furniture", "running_units")
CUE = re.compile("statement|sheet|discussion|review|notes", re.IGNORECASE)
TITLE_REACH = 60  # lines back to the true title, which a running head only repeats


def restore_header_titles(draft: Draft) -> None:
    lines, mapping = draft.reading.lines, draft.mapping
    firsts: dict[str, int] = {}
    for at in with_rule(lines, HEADER_RULES):
        firsts.setdefault(lines[at].text, at)
    cued = [at for text, at in firsts.items() if CUE.search(text)]
    if cued and mapping.pending is not None:  # the form is not known yet, and may be none
        mapping = load_mapping("annual report")
    kinds = {STATEMENT, NOTES, DISCUSSION} if "statement" in mapping.titles else set()
    for at in cued if kinds else []:
        if (kind := kind_of_title(mapping, lines[at].text)) in kinds:
            for line in lost_title(lines, at, kind, mapping):
                give_role(line, "", "")
            kinds -= {kind} - {STATEMENT}  # only those come several times


def lost_title(lines: list[Line], at: int, kind: str, mapping: Mapping) -> list[Line]:
    """Return a header's title and a statement's units, unless the body has such a title too."""
    near = lines[max(at - TITLE_REACH, 0) : at + 2 * PAGE_TOP]
    below = [line for line in lines[at + 1 : at + 1 + PAGE_TOP] if line.page == lines[at].page]
    if kind == STATEMENT:
        near = [line for line in near if line.page == lines[at].page]
    heads_any = any(line.table or (kind != STATEMENT and not line.role) for line in below)
    if not heads_any or names_any(mapping, [line.text for line in near if not line.role], kind):
        return []
    units = [line for line in below if line.rule in HEADER_RULES and is_units(line.text)]
    return [lines[at], *units] if kind == STATEMENT else [lines[at]]
