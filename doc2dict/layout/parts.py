"""Read a page's phrases, rules and panels once, for both tables and text."""

from __future__ import annotations

from typing import NamedTuple

from doc2dict.layout.figures import take_chart_labels
from doc2dict.layout.off_column import find_menu
from doc2dict.layout.panels import find_panels
from doc2dict.layout.phrases import make_phrases
from doc2dict.layout.rows import Phrase
from doc2dict.layout.tables.records import Rulings
from doc2dict.layout.tables.rulings import find_rules
from doc2dict.layout.wrapping import mark_wrapped
from doc2dict.model.geometry import Page
from doc2dict.model.runs import Box


class PageParts(NamedTuple):
    phrases: list[Phrase]  # all but those of the menu and the charts, which are in no table
    level: Rulings
    upright: Rulings
    panels: list[Box]
    menu: list[Phrase]
    charts: list[list[Phrase]]  # the labels of each


def read_parts(page: Page) -> PageParts:
    level, upright = find_rules(page)
    phrases = make_phrases(page.words, upright)
    mark_wrapped(phrases)
    if menu := find_menu(phrases, page.height):
        phrases = [phrase for phrase in phrases if phrase not in menu]
    panels = find_panels(page, phrases, level, upright)
    phrases, charts = take_chart_labels(page, phrases)
    return PageParts(phrases, level, upright, panels, menu, charts)
