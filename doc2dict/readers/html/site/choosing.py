"""Weigh the stretches of a page that has a site around it, and set the site's aside."""

from __future__ import annotations

from array import array
from math import exp
from operator import attrgetter

import cython

from doc2dict.model.lines import Line
from doc2dict.model.runs import Run
from doc2dict.readers.html.metadata import Description
from doc2dict.readers.html.site import names
from doc2dict.readers.html.site.features import DESCRIBED, describe
from doc2dict.readers.html.site.page import Page, Stretch
from doc2dict.readers.html.site.parts import Part, Tally, Text, Trail
from doc2dict.weighing import Feature, Scales, Verdict

SCALES = Scales("site", [Feature(name, high, low) for name, high, low, _ in DESCRIBED])
# A stretch stays if its chance is this much of the square of the page's certainty. That lowers
# the bar where the page is unclear, since losing content is worse than keeping a menu.
DOUBT = 0.45
SHORTEST_REPEAT = 40  # characters: a shorter one is a label, which each card or post has
FEWEST_IN_MENUS = 3  # links to other pages, in the elements that are named as a site's
FEWEST_LINKS = 10  # such links that stand alone, where nothing is named
RULES: list[tuple[int, str]] = cython.declare(
    list, [(names.KINDS[kind], f"site_{kind}") for kind in names.FURNITURE_KINDS.split()]
)
MENUS = cython.declare(cython.longlong, names.bits("navigation banner footer sidebar"))
NAMED = cython.declare(cython.longlong, names.FURNITURE | names.TRIMMINGS)
FURNITURE = cython.declare(cython.longlong, names.FURNITURE)
CAPTION = cython.declare(cython.longlong, names.bits("caption"))
INNOCENT = cython.declare(cython.longlong, names.bits("banner sidebar"))  # a document has these too
MOSTLY = cython.declare(cython.double, 0.7)
BANNER = cython.declare(cython.longlong, names.bits("banner"))


def set_site_aside(lines: list[Line], trail: Trail, description: Description) -> bool:
    """Give each line that is the site's its rule and its verdict. Say if there is a site."""
    page = read_page(lines, trail, description)
    if page is None:
        return False
    rows = describe(page)
    choose(page, list(map(SCALES.forest.score, rows)))
    _mark(page, rows)
    _mark_images(page)
    return True


def read_page(lines: list[Line], trail: Trail, description: Description) -> Page | None:
    """Return None for a document that has no site around it."""
    trail.measure(lines)
    page = Page(trail, description) if trail.texts else None
    return page if _has_site(trail.texts, description) else None


@cython.cfunc
def _has_site(texts: list[Text], description: Description) -> cython.bint:
    """A site has menus that lead to its other pages. A mail's footer does not lead within one."""
    if description.is_served and description.has_address:
        return True
    links: set[str] = set()
    in_menus: set[str] = set()
    is_on_web: cython.bint = description.is_served or description.has_address
    run: Run
    for text in texts:
        for run in text.line.runs if 2 * text.linked > text.length else ():
            if (target := run.link.partition("#")[0]) and not target.startswith("mailto:"):
                links.add(target)
                is_within = is_on_web or ":" not in target or text.line.hint == "navigation"
                if is_within and text.part.kinds & MENUS:
                    in_menus.add(target)
    if len(in_menus) >= FEWEST_IN_MENUS:
        return True
    is_for_web = description.is_served and "viewport" in description.stated
    return (is_for_web or description.has_address) and len(links) >= FEWEST_LINKS


def choose(page: Page, scores: list[float]) -> None:
    """Say which stretches stay."""
    stretches: list[Stretch] = page.stretches
    stretch: Stretch
    score: float
    for stretch, score in zip(stretches, scores, strict=True):
        stretch.score = score
        stretch.chance = 1.0 if _is_always_content(stretch, page) else 1 / (1 + exp(-score))
    least: float = DOUBT * _certainty(stretches) ** 2
    for stretch in stretches:
        stretch.stays = stretch.chance >= least
    _keep_within_text(page)
    _keep_prices(stretches)
    _drop_repeats(page)
    _keep_headings(stretches)


@cython.cfunc
def _certainty(stretches: list[Stretch]) -> float:
    """Return the best F1 that the chances promise. Where none is high, the likeliest must stay."""
    content: float = 0.0
    stretch: Stretch
    for stretch in stretches:
        content += stretch.chance * stretch.length
    kept: float = 0.0
    right: float = 0.0
    best: float = 0.0
    for stretch in sorted(stretches, key=attrgetter("chance"), reverse=True):
        kept += stretch.length
        right += stretch.chance * stretch.length
        best = max(best, 2 * right / (kept + content))
    return best


@cython.cfunc
def _is_always_content(stretch: Stretch, page: Page) -> cython.bint:
    line: Line = stretch.text.line
    part = stretch.text.part
    if line.hint == "footnote" or stretch.start <= page.price < stretch.end:
        return True
    if page.plain is not None and page.plain.holds(part) and not part.menu:
        return not part.kinds & FURNITURE & ~INNOCENT
    if part.kinds & FURNITURE & ~BANNER:
        return False
    if stretch.start == page.title:
        return line.declared_level > 0 or not stretch.linked
    return line.hint == "code"


@cython.cfunc
def _keep_within_text(page: Page) -> None:
    """What is unnamed stays between content, in that content's element or one that is mostly it."""
    before: list[float] = [0.0] * (len(page.texts) + 1)  # each text and the end, what stays
    at: cython.int
    stretch: Stretch
    for stretch in page.stretches:
        for at in range(stretch.start, stretch.end):
            before[at + 1] = before[stretch.start] + stretch.length * stretch.stays
    for stretch in page.stretches:
        part = stretch.text.part
        if stretch.stays or part.kinds & FURNITURE or (stretch.text.opening | stretch.section):
            continue
        while before[part.first] == before[part.last + 1] and part.holder is not None:
            part = part.holder
        first, end = before[part.first], before[part.last + 1]
        if (
            first < before[stretch.start] < end
            and not stretch.text.part.kinds & ~part.kinds & NAMED
        ):
            stretch.stays = part is stretch.holder or end - first >= MOSTLY * part.length


@cython.cfunc
def _keep_prices(stretches: list[Stretch]) -> None:
    """A price stays with the name above it, as on the card of a product or a plan."""
    at: cython.Py_ssize_t
    for at in range(1, len(stretches)):
        above, stretch = stretches[at - 1], stretches[at]
        if stretch.text.is_price and above.stays:
            stretch.stays |= not stretch.text.part.kinds & ~above.text.part.kinds & FURNITURE


@cython.cfunc
def _drop_repeats(page: Page) -> None:
    """A page may have its text twice, for two sizes of screen, and a linked sheet hides one."""
    said: set[Tally | None] = set()
    stretch: Stretch
    text: Text
    for stretch in page.stretches:
        stretch.is_repeat = False
        if stretch.stays:
            new: float = 0.0
            for text in page.texts[stretch.start : stretch.end]:
                new += 0.0 if text.same in said else text.length
                said.add(text.same)
            if not new and stretch.length >= SHORTEST_REPEAT and stretch.chance < 1:
                stretch.stays, stretch.is_repeat = False, True


@cython.cfunc
def _keep_headings(stretches: list[Stretch]) -> None:
    """A heading stays if the text under it does, unless it is in furniture which that is not in."""
    below: Stretch | None = None  # the next that stays, unless a heading that goes comes first
    stretch: Stretch
    for stretch in reversed(stretches):
        level: cython.int = stretch.text.line.declared_level
        if level and below is not None and not stretch.stays:
            under: cython.int = below.text.line.declared_level
            apart: cython.longlong = stretch.text.part.kinds & ~below.text.part.kinds & ~BANNER
            is_over: cython.bint = below.start == stretch.end or stretch.holder.holds(below.holder)
            stretch.stays = is_over and not 0 < under <= level and not apart & FURNITURE
        if stretch.stays:
            below = stretch
        elif level:
            below = None


@cython.cfunc
def _mark(page: Page, rows: list[array[float]]) -> None:
    stretch: Stretch
    text: Text
    for stretch, row in zip(page.stretches, rows, strict=True):
        rule = "site_navigation" if 2 * stretch.linked > stretch.length else "site_furniture"
        rule = _rule_of(stretch.section | stretch.text.opening, rule)
        verdict = None if stretch.stays else Verdict(stretch.score, None, SCALES, row)
        for text in page.texts[stretch.start : stretch.end]:
            line = text.line
            if line.hint == "furniture":  # by its role, which is the site's too
                line.hint, line.set_aside = "", line.set_aside or "site_footer"
            elif verdict is not None and not line.set_aside:
                line.set_aside, line.verdict = _rule_of(text.part.kinds, rule), verdict
                if stretch.is_repeat:
                    line.set_aside, line.verdict = "site_repeat", None


@cython.cfunc
def _rule_of(kinds: cython.longlong, otherwise: str) -> str:
    kind: cython.longlong
    for kind, rule in RULES:
        if kinds & kind:
            return rule
    return otherwise


@cython.cfunc
def _mark_images(page: Page) -> None:
    """A picture goes if it is named as furniture, or if the text around it goes.

    The others are illustrations. Their `alt` is not shown, and is often written for search engines.
    """
    texts: list[Text] = page.texts
    line: Line
    part: Part
    at: cython.int
    for line, part, at in page.images:
        line.hint = line.hint if line.hint == "furniture" else "illustration"
        kinds: cython.longlong = 0
        while not part.lines and part.parent is not None:
            kinds, part = kinds | part.named, part.parent
        near = texts[max(at - 1, part.first) : min(at, part.last) + 1] or [texts[part.first]]
        before, after = near[0].line.set_aside, near[-1].line.set_aside
        if kinds & FURNITURE and not page.story.holds(part):
            line.set_aside = _rule_of(kinds, "site_furniture")
        elif before.startswith("site_") and after.startswith("site_"):
            is_captioned = part.kinds & CAPTION and page.story.holds(part)
            line.set_aside = "" if is_captioned else after
