"""Match the sheets' selectors to each element as the walk meets it."""

from __future__ import annotations

import re
from functools import lru_cache
from operator import attrgetter
from typing import Any

import cython
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from doc2dict.errors import LimitError
from doc2dict.readers.html.sheets.conditions import NO, judge_media
from doc2dict.readers.html.sheets.rules import Rule, RuleReader, split_selectors
from doc2dict.readers.html.sheets.selectors import Selector, Step, first_missing

MOST_VISITS = 100_000_000  # a few seconds' worth
MATCH_COST = cython.declare(cython.int, 10)  # keeping a match takes as long as so many visits
# A selector is tried on so many elements, one by one, before the whole page is searched for it.
MOST_TRIES = cython.declare(cython.int, 12)
DOCTYPE = re.compile(rb"<!doctype[^>]*>", re.IGNORECASE)
DOCTYPE_WITHIN = 4096  # bytes
BY_RANK = attrgetter("rank")


@cython.final
@cython.no_gc
@cython.cclass
class Lineage:
    """Elements that have the same keys, as do their ancestors. Plain selectors treat them alike."""

    parent: Lineage | None
    keys: set[str]
    language: str
    selectors: list[Selector]  # those whose keys fit, in the order in which they apply
    declarations: str | None  # of them all, if all are plain
    age: cython.int  # the `age` of the sheets when these were found


@cython.final
@cython.cclass
class Sheets:
    """The style sheets of one document, for the walk of `root`."""

    document: Any
    ignores_case: cython.bint
    has_counters: cython.bint  # without them, ::before and ::marker show nothing that we read
    seen: set[str]  # the keys of the elements so far
    waiting: dict[str, list[tuple[str, Rule]]]  # selectors, each under a key that is not yet seen
    ready: dict[str, list[Selector]]  # the others, each under a key of the element that it is for
    age: cython.int  # how many of those look at siblings, and so may fit a known lineage
    keys: dict[tuple[Any, ...], set[str]]
    lineages: dict[tuple[Any, ...], Lineage]
    open: list[Lineage | None]  # at each depth
    visits: cython.longlong  # that are left
    size: cython.Py_ssize_t  # about how many elements there are, once that is needed

    def __init__(self, styles: list[LexborNode], root: LexborNode) -> None:
        self.document = root.parser
        self.ignores_case = _is_in_quirks_mode(self.document.raw_html[:DOCTYPE_WITHIN])
        self.seen, self.waiting, self.ready, self.keys, self.lineages = set(), {}, {}, {}, {}
        self.age, self.size, self.visits = 0, 0, MOST_VISITS
        self.has_counters = False
        rules: list[Rule] = []
        reader = RuleReader(rules)
        for style in styles:
            attributes = style.attributes
            applies = judge_media(attributes.get("media") or "")
            if applies != NO and (attributes.get("type") or "").lower() in ("", "text/css"):
                css: str = style.text()
                self.has_counters = self.has_counters or "counter(" in css or "counters(" in css
                reader.read(css, applies)
        for rule in rules:
            for text in split_selectors(rule.selectors):
                self._file(text, rule)
        self.open = [None]
        self._start_within(root)

    @cython.cfunc
    def _start_within(self, root: Any) -> None:
        """Take note of the ancestors of the walk's first element, and of their children."""
        ancestors = []
        while (root := root.parent) is not None and root.is_element_node:
            ancestors.append(root)
        for node in reversed(ancestors):
            self.open[0] = self._lineage(self.open[0], node.tag.lower(), node.attributes)
            for child in node.iter():
                self._lineage(None, (child.tag or "").lower(), child.attributes)

    def match(self, node: Any, tag: str, attributes: dict[str, Any], depth: int) -> str:
        """Return an element's declarations in the cascade's order. The root's depth is 1."""
        lineage = self._lineage(self.open[depth - 1], tag, attributes)
        if depth == len(self.open):
            self.open.append(lineage)
        else:
            self.open[depth] = lineage
        if lineage.age != self.age:
            self._select(lineage)
        if lineage.declarations is not None:
            return lineage.declarations
        self._spend(MATCH_COST * len(lineage.selectors))
        selector: Selector
        matched = []
        for selector in lineage.selectors:
            if selector.is_plain or self._confirm(selector, node, attributes):
                matched.append(selector)
        return _declarations(matched)

    @cython.cfunc
    def _lineage(self, parent: Lineage | None, tag: str, attributes: dict[str, Any]) -> Lineage:
        classes, identifier = attributes.get("class"), attributes.get("id")
        language = attributes.get("lang")
        key = (parent, tag, classes, identifier, language)
        lineage: Lineage | None = self.lineages.get(key)
        if lineage is None:
            lineage = self.lineages[key] = Lineage.__new__(Lineage)
            lineage.parent, lineage.age = parent, -1
            lineage.keys = self._keys(tag, classes or "", identifier or "")
            if language is not None:
                lineage.language = language.lower() + "-"
            else:
                lineage.language = "" if parent is None else parent.language
        return lineage

    @cython.cfunc
    def _keys(self, tag: str, classes: str, identifier: str) -> set[str]:
        """Return an element's keys, and ready the selectors that were waiting for them."""
        keys: set[str] | None = self.keys.get((tag, classes, identifier))
        if keys is None:
            keys = self.keys[tag, classes, identifier] = {"*", tag}
            if self.ignores_case:
                classes, identifier = classes.lower(), identifier.lower()
            for name in classes.split():
                keys.add("." + name)
            if identifier:
                keys.add("#" + identifier)
            self.seen |= keys
            for key in keys:
                if key in self.waiting:
                    for text, rule in self.waiting.pop(key):
                        self._file(text, rule)
        return keys

    @cython.cfunc
    def _file(self, text: str, rule: Rule) -> None:
        self._spend(len(text))
        key = first_missing(text, self.seen, self.ignores_case)
        if key:
            self.waiting.setdefault(key, []).append((text, rule))
            return
        selector = Selector(text, rule, self.ignores_case)
        if selector.declarations and (self.has_counters or not selector.is_marker):
            step: Step = selector.steps[0]
            self.ready.setdefault(step.keys[-1] if step.keys else "*", []).append(selector)
            self.age += selector.has_siblings

    @cython.cfunc
    def _select(self, lineage: Lineage) -> None:
        selectors: list[Selector] = []
        are_plain: cython.bint = True
        for key in lineage.keys:
            candidates: list[Selector] | None = self.ready.get(key)
            if candidates is None:
                continue
            for selector in candidates:
                if self._fits(selector.steps, lineage):
                    selectors.append(selector)
                    are_plain = are_plain and selector.is_plain
        if len(selectors) > 1:
            selectors.sort(key=BY_RANK)
        self._spend(MATCH_COST * len(selectors))
        lineage.selectors, lineage.age = selectors, self.age
        lineage.declarations = _declarations(selectors) if are_plain else None

    @cython.cfunc
    def _fits(self, steps: list[Step], lineage: Lineage | None) -> cython.bint:
        """Fit each chain of children to the nearest ancestors that take it: none fits better."""
        chain: cython.Py_ssize_t = 0  # its first step
        chain_start = lineage
        at: cython.Py_ssize_t = 0
        while lineage is not None:
            self.visits -= 1
            step: Step = steps[at]
            if _has(lineage, step):
                at += 1
                if at == len(steps):
                    return True
                lineage = lineage.parent
                if not step.is_child:
                    chain, chain_start = at, lineage
            elif chain == 0 or chain_start is None:
                return False
            else:
                at = chain
                lineage = chain_start = chain_start.parent
        return False

    @cython.cfunc
    def _confirm(self, selector: Selector, node: Any, attributes: dict[str, Any]) -> cython.bint:
        """Ask Lexbor about a selector whose keys fit."""
        if selector.attribute and selector.attribute not in attributes:
            return False
        if selector.tries < 0:
            return True
        try:
            if selector.tries < MOST_TRIES:
                selector.tries += 1
                first = node.css_first(selector.text)
                if first is not None and first.mem_id == node.mem_id:
                    return True
                self._spend(self._size() // MOST_TRIES)  # it went on to what the element holds
                return False
            if selector.found is None:
                selector.found = {found.mem_id for found in self.document.css(selector.text)}
                self._spend(self._size() + MATCH_COST * len(selector.found))
        except SelectolaxError:
            selector.doubt()
            selector.tries = -1
            return True
        return node.mem_id in selector.found

    @cython.cfunc
    def _size(self) -> cython.Py_ssize_t:
        self.size = self.size or self.document.raw_html.count(b"</") + 1
        return self.size

    @cython.cfunc
    def _spend(self, visits: cython.longlong) -> None:
        self.visits -= visits
        if self.visits < 0:
            raise LimitError("the style sheets have too many rules that apply to the whole page")


@cython.cfunc
def _has(lineage: Lineage, step: Step) -> cython.bint:
    for key in step.keys:
        if key not in lineage.keys:
            return False
    return not step.language or lineage.language.startswith(step.language)


@cython.cfunc
def _declarations(selectors: list[Selector]) -> str:
    """Join them. Important declarations of earlier layers win, so those are given again."""
    if not selectors:
        return ""
    first: Selector = selectors[0]
    last: Selector = selectors[-1]
    pieces = [selector.declarations for selector in selectors]
    if first.rank[0] != last.rank[0]:
        for selector in sorted(selectors, key=_layer_of, reverse=True):
            if "!" in selector.declarations:
                pieces += [
                    piece + ";" for piece in selector.declarations.split(";") if "!" in piece
                ]
    return "".join(pieces)


def _layer_of(selector: Selector) -> tuple[int, ...]:
    return selector.rank[0]


def _is_in_quirks_mode(head: bytes) -> bool:
    """There, as in the pages that Word and Excel write, a class's case does not matter."""
    doctype = DOCTYPE.search(head)
    return doctype is None or _starts_quirks_mode(doctype[0])


@lru_cache(maxsize=64)
def _starts_quirks_mode(doctype: bytes) -> bool:
    return bool(LexborHTMLParser(doctype + b"<p class=a>").css(".A"))
