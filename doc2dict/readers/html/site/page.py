"""Find a page's title and its densest prose, and cut its lines into stretches that fare alike."""

from __future__ import annotations

from array import array

import cython

from doc2dict.model.lines import Line
from doc2dict.model.runs import Run
from doc2dict.readers.html.metadata import Description
from doc2dict.readers.html.site import names
from doc2dict.readers.html.site.parts import Part, Text, Trail

FURNITURE = cython.declare(cython.longlong, names.FURNITURE)
BANNER = cython.declare(cython.longlong, names.bits("banner"))
COMMENTS = cython.declare(cython.longlong, names.bits("comments"))
REVIEW = cython.declare(cython.longlong, names.bits("review"))
POST = cython.declare(cython.longlong, names.bits("post"))
LANDMARK = cython.declare(cython.longlong, names.bits("landmark"))
# A main landmark, or a page with no address, that has none of these is as plain as a manual.
LURES = cython.declare(
    cython.longlong,
    names.bits("advertisement teaser sharing comments review slider product card post"),
)
PRODUCT = cython.declare(cython.longlong, names.bits("product"))
LURED = cython.declare(cython.longlong, names.bits("advertisement teaser navigation footer"))
SHORT = cython.declare(cython.int, 80)  # characters
LONGEST_TITLE = cython.declare(cython.int, 200)  # characters
SHORTEST_ARTICLE = 1500  # comments under less prose than this are a thread
ARTICLES = {"Article", "NewsArticle", "BlogPosting"}
PRODUCTS = {"Product", "ProductGroup"}
NEAR_TITLE = cython.declare(cython.int, 12)  # lines
HALF_WEIGHT = cython.declare(cython.double, 50)  # prose so many lines from the title counts half
THREADS = {"DiscussionForumPosting", "QAPage"}


@cython.no_gc
@cython.cclass
class Stretch:
    """Lines that follow each other in one element and are alike, such as the items of a menu."""

    def __init__(self, text: Text, start: cython.int, section: cython.longlong) -> None:
        self.text = text  # the first
        self.holder = _holder_of(text)
        self.start = self.end = start
        self.section = section  # the kinds that the heading over it names
        self.length = self.linked = 0.0
        self.sentences = 0
        self.heading = -1  # the last one at or before it
        self.is_repeat = False
        self.score = self.chance = 0.0  # that it is content, as the log of the odds and from 0 to 1
        self.stays = True

    def takes(self, text: Text, section: cython.longlong) -> bool:
        first = self.text
        if first.part.menu:
            return text.part.menu == first.part.menu
        return (
            _holder_of(text) is self.holder
            and not text.part.menu
            and text.part.kinds == first.part.kinds
            and text.opening == first.opening
            and text.is_price == first.is_price
            and section == self.section
            and _shape(text) == _shape(first)
            and not first.line.declared_level
        )

    def add(self, text: Text) -> None:
        self.end += 1
        self.length += text.length
        self.linked += text.linked
        self.sentences += len(text.text) > 0 and text.text[-1] in '.!?:。”"'


class Page:
    """A page's texts, and the landmarks that their places are measured from."""

    def __init__(self, trail: Trail, description: Description) -> None:
        texts: list[Text] = trail.texts
        parts: list[Part] = trail.parts
        kind = description.stated.get("og:type", "").lower()
        self.is_article = kind == "article" or bool(ARTICLES & description.types)
        self.is_product = "product" in kind or bool(PRODUCTS & description.types)
        if self.is_product:  # whose reviews are its readers' comments
            for part in parts:
                part.named |= COMMENTS if part.named & REVIEW else 0
        else:
            _find_thread(texts, parts, bool(THREADS & description.types))
        trail.hand_down(None)
        self.title = _title(texts, description)
        title = texts[self.title]
        if description.has_address and title.line.declared_level == 1:  # not a manual
            trail.hand_down(title.part)
        trail.relate()
        self.texts, self.images = texts, trail.images
        self.root = parts[0]
        self.core = _core(texts, parts, self.title)  # the element that holds the densest prose
        self.story = title.part  # the least element that holds both
        while not self.story.holds(self.core) and self.story.holder is not None:
            self.story = self.story.holder
        mains = [part for part in parts if part.named & LANDMARK]
        self.main: Part | None = mains[0] if mains else None
        self.plain = _plain(self, description)  # within it, only what is named can be the site's
        self.price = _price(texts, self.title, description.price())
        self.free_before = array("d", bytes(8 * (len(texts) + 1)))  # each text, and the end
        at: cython.Py_ssize_t
        for at in range(len(texts)):
            text = texts[at]
            own: float = 0.0 if text.part.kinds & FURNITURE else text.length - text.linked
            self.free_before[at + 1] = self.free_before[at] + own
        self.stretches = _stretches(texts, self.title)


@cython.cfunc
def _holder_of(text: Text) -> Part:
    part = text.part
    return part if part.lines > 1 or part.holder is None else part.holder


@cython.cfunc
def _shape(text: Text) -> cython.int:
    line: Line = text.line
    if line.declared_level or line.table is not None:
        return 4 + line.declared_level
    return 2 * (2 * text.linked > text.length) + (text.length >= SHORT or line.list_level > 0)


@cython.cfunc
def _find_thread(texts: list[Text], parts: list[Part], is_declared: cython.bint) -> None:
    """Some forums call their posts comments."""
    comments: list[Part] = [part for part in parts if part.named & COMMENTS]
    starts = [part.first for part in comments if part.prose and part.first]
    if is_declared or (starts and sum([x.prose for x in texts[: starts[0]]]) < SHORTEST_ARTICLE):
        for part in comments:
            part.named = part.named & ~COMMENTS | POST


@cython.cfunc
def _core(texts: list[Text], parts: list[Part], title: cython.int) -> Part:
    """Prose counts for the element that holds it, and less for each of the next two."""
    for text in texts:
        weight: float = text.prose / 20 if text.part.kinds & FURNITURE else text.prose
        weight /= 1 + abs(text.part.first - title) / HALF_WEIGHT
        holder: Part | None = _holder_of(text)
        for _ in range(3):
            if holder is not None:
                holder.weight += weight
                holder, weight = holder.holder, weight * 0.55
    core = parts[0]
    for part in parts:
        if part.weight > core.weight:
            core = part
    return core


@cython.cfunc
def _title(texts: list[Text], description: Description) -> cython.int:
    """Return the line that is most like the page's name: an <h1>, with the words of its <title>."""
    stated = description.stated
    name: str = (stated.get("og:title", "") + " " + stated.get("<title>", ""))[:1000].lower()
    words = set(name.split())
    best: cython.int = 0
    most: float = 0.0
    at: cython.int
    # A main heading is tried first, since few other lines can then be worth a comparison.
    mains = [at for at in range(len(texts)) if texts[at].line.declared_level == 1]
    for at in [*mains, *range(len(texts))]:
        text = texts[at]
        level: cython.int = text.line.declared_level
        likeness: float = (level == 1) + 0.3 * (level > 0) - 0.3 * (text.linked > 0)
        likeness -= 0.5 * (text.part.kinds & FURNITURE & ~BANNER != 0)
        if likeness + 1 > most and text.length <= LONGEST_TITLE:
            own = text.text.lower().split()
            shared: cython.int = len(words.intersection(own))
            likeness += shared / max(len(own), 1) * min(shared, 4) / 4
            if likeness > most:
                best, most = at, likeness
    return best


@cython.cfunc
def _price(texts: list[Text], title: cython.int, stated: str) -> cython.int:
    """Return the line with the page's own price: the one that it states, or one under its title."""
    near: cython.int = -1
    at: cython.int
    for at in range(title + 1, len(texts) if stated else min(title + NEAR_TITLE, len(texts))):
        text = texts[at]
        may_be: cython.bint = text.length < SHORT and (
            text.is_price or text.part.kinds & PRODUCT != 0
        )
        if stated and may_be and stated in text.text.replace(",", "").replace(".", ""):
            return at
        if text.is_price and near < 0 and at < title + NEAR_TITLE and not text.part.kinds & LURED:
            near = at
    return near


@cython.cfunc
def _plain(page: Page, description: Description) -> Part | None:
    if not (description.is_served or description.has_address):
        return page.root
    plain: Part | None = page.main or (None if description.has_address else page.root)
    text: Text
    for text in page.texts[plain.first : plain.last + 1] if plain is not None else ():
        if text.part.kinds & LURES:
            return None
    return plain


@cython.cfunc
def _stretches(texts: list[Text], title: cython.int) -> list[Stretch]:
    stretches: list[Stretch] = []
    stretch: Stretch | None = None
    section: cython.longlong = 0  # what an open heading such as "Related posts" says
    level: cython.int = 0  # that heading's, and the last text that it is over
    last: cython.int = -1
    heading: cython.int = -1
    at: cython.int
    for at in range(len(texts)):
        text = texts[at]
        own_level: cython.int = text.line.declared_level
        if at > last or 0 < own_level <= level:
            section = 0
        if text.opening and at != title and _is_label(text):
            section, level, last = text.opening, own_level or 6, _end_of_section(text, at)
        if stretch is None or title <= at <= title + 1 or not stretch.takes(text, section):
            heading = at if own_level else heading
            stretch = Stretch(text, at, section)
            stretch.heading = heading
            stretches.append(stretch)
        stretch.add(text)
    return stretches


@cython.cfunc
def _is_label(text: Text) -> cython.bint:
    if text.line.declared_level:
        return text.length < 60
    run: Run | None = text.line.runs[0] if text.line.runs else None
    return text.length < 30 and run is not None and run.style.bold


@cython.cfunc
def _end_of_section(heading: Text, at: cython.int) -> cython.int:
    """A heading is over the rest of the nearest element that goes on for a few lines after it."""
    part = _holder_of(heading)
    while part.last - at < 3 and part.holder is not None:
        part = part.holder
    return part.last
