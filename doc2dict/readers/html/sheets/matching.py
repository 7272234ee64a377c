"""Match the sheets' selectors to each element as the walk meets it.

Each step of a selector knows which open elements it has matched. So an element is tried only on
the compounds that name it, and each of their steps looks only at the step before it.
"""

from __future__ import annotations

import re
from functools import lru_cache
from operator import itemgetter
from typing import Any

import cython
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from doc2dict.errors import LimitError
from doc2dict.patterns import lazy
from doc2dict.readers.html.css import read_declaration
from doc2dict.readers.html.sheets.conditions import NO, YES, judge_media, judge_selectors
from doc2dict.readers.html.sheets.rules import Rule, RuleReader
from doc2dict.readers.html.sheets.selectors import Compound, read_selector

MOST_VISITS = 100_000_000  # a few seconds' worth
MATCH_COST = cython.declare(cython.int, 10)  # keeping a match takes as long as so many visits
BYTES_A_VISIT = cython.declare(cython.int, 25)  # of markup, for all that Lexbor is asked of a step
MOST_TRIES = cython.declare(cython.int, 16)
DOCTYPE = lazy(rb"<!doctype[^>]*>", re.IGNORECASE)
_DECIDES = lazy(r"display|visibility|position|font|[A-Z]{4}")  # what shows, and what is a heading
DOCTYPE_WITHIN = 4096  # bytes

Ranked = tuple[tuple[int, ...], int, int, str]  # a layer, a specificity, a place and declarations


@cython.final
@cython.no_gc
@cython.cclass
class Step:
    """A compound of a selector. Selectors that start alike share their first steps."""

    leads_to_sibling: cython.bint
    is_doubtful: cython.bint  # it, or a step before it, was not understood
    rules: list[Ranked]  # of the selectors that end with it
    depths: list[int]  # of the open elements that it matches

    def __init__(self) -> None:
        self.rules, self.depths, self.leads_to_sibling, self.is_doubtful = [], [], False, False


@cython.final
@cython.no_gc
@cython.cclass
class Test:
    """A compound, wherever it stands in a selector."""

    compound: Compound
    steps: dict[Step, Step]  # its own, each under the one before
    tries: cython.int  # questions to Lexbor
    found: set[int] | None  # all that it matches, once Lexbor was asked for that
    is_doubtful: cython.bint

    def __init__(self, compound: Compound) -> None:
        self.compound, self.steps = compound, {}
        self.tries, self.found, self.is_doubtful = 0, None, False


@cython.final
@cython.no_gc
@cython.cclass
class Level:
    """The open element at one depth."""

    steps: list[Step]  # that it matches
    children: cython.int  # so far
    elders: dict[Step, int]  # the last of those that each step matched

    def __init__(self) -> None:
        self.steps, self.children, self.elders = [], 0, {}


@cython.final
@cython.cclass
class Sheets:
    """The style sheets of one document, for the walk of `root`."""

    document: Any
    ignores_case: cython.bint
    rules: list[Rule]
    tests: dict[str, Test]
    # Each test is filed under its id, or else a class, or else an attribute, its tag or "".
    by_id: dict[str, list[Test]]
    by_class: dict[str, list[Test]]
    by_tag: dict[str, list[Test]]
    by_attribute: dict[str, dict[str | None, list[Test]]]  # and the value, if only one will do
    by_classes: dict[str, list[Test]]  # for each `class` attribute that was met
    open: list[Step]  # that match an open element; first, the one that every selector starts from
    joined: dict[tuple[Step, ...], str]
    levels: list[Level]
    depth: cython.Py_ssize_t  # of the last element
    outside: cython.Py_ssize_t  # how many ancestors the root has
    visits: cython.longlong  # that are left

    def __init__(self, styles: list[tuple[LexborNode, bytes]], root: LexborNode) -> None:
        """`styles` has each <style> with its content."""
        self.document = root.parser
        doctype = DOCTYPE.search(self.document.raw_html, 0, DOCTYPE_WITHIN)
        self.ignores_case = doctype is None or _starts_quirks_mode(doctype[0])
        self.tests, self.by_id, self.by_class, self.by_tag = {}, {}, {}, {"": []}
        self.by_attribute, self.by_classes, self.joined, self.open = {}, {}, {}, [Step()]
        self.open[0].depths.append(0)
        self.levels, self.depth, self.outside, self.visits = [Level()], 0, 0, MOST_VISITS
        rules = self.rules = []
        reader = RuleReader(self.document.raw_html, rules)
        for style, css in styles:
            attributes = style.attributes
            applies = judge_media(attributes.get("media") or "")
            if applies != NO and (attributes.get("type") or "").lower() in ("", "text/css"):
                reader.read(css, applies)
        has_counters = any(["counter" in rule[1] for rule in rules])  # noqa: C419 (when compiled)
        for place, rule in enumerate(rules):
            self._add(rule, place, has_counters)
        self._start_within(root)

    @cython.cfunc
    def _add(self, rule: Rule, place: int, has_counters: cython.bint) -> None:
        texts, body, layer, is_certain, _ = rule
        for text in texts:
            selector = read_selector(text, self.ignores_case)
            if selector is None or (selector[2] and not has_counters):
                continue
            compounds, specificity, is_marker = selector
            declarations: str = body if is_certain else _showing(body)
            if is_marker:  # its properties are read as the element's own
                declarations = "before-" + declarations.replace(";", ";before-")
            step: Step = self.open[0]
            for compound in compounds:
                step = self._step(step, compound)
            step.rules.append((layer, specificity, place, declarations))

    @cython.cfunc
    def _step(self, before: Step, compound: Compound) -> Step:
        test: Test | None = self.tests.get(compound.text)
        if test is None:
            test = self.tests[compound.text] = Test(compound)
            self._shelf_of(compound).append(test)
        step: Step | None = test.steps.get(before)
        if step is None:
            step = test.steps[before] = Step()
            before.leads_to_sibling |= compound.combinator in "+~"
        return step

    @cython.cfunc
    def _shelf_of(self, compound: Compound) -> list[Test]:
        if compound.id:
            return self.by_id.setdefault(compound.id, [])
        if compound.classes:
            return self.by_class.setdefault(compound.classes[-1], [])
        for sign, name, value in compound.conditions:
            if name:
                only = value.lower() if sign == "=" else None
                return self.by_attribute.setdefault(name, {}).setdefault(only, [])
        return self.by_tag.setdefault(compound.tag, [])

    @cython.cfunc
    def _start_within(self, root: Any) -> None:
        """Meet the root's ancestors, and the siblings before it and them."""
        lineage = [root]
        while (parent := lineage[0].parent) is not None and parent.is_element_node:
            lineage.insert(0, parent)
        for depth, ancestor in enumerate(lineage[:-1], 1):
            self.match(ancestor, ancestor.tag.lower(), ancestor.attributes, depth)
            for node in ancestor.iter():
                if node.mem_id == lineage[depth].mem_id:
                    break
                if node.is_element_node:
                    self.match(node, node.tag.lower(), node.attributes, depth + 1)
        self.outside = len(lineage) - 1

    def match(
        self, node: Any, tag: str, attributes: dict[str, Any], depth: cython.Py_ssize_t
    ) -> str:
        """Return an element's declarations in the cascade's order. The root's depth is 1."""
        level = self._open(depth + self.outside)
        self._try(self.by_tag[""], node, tag, attributes)
        self._try(self.by_tag.get(tag), node, tag, attributes)
        if classes := attributes.get("class"):
            self._try(self._tests_of(classes), node, tag, attributes)
        if self.by_id and (name := attributes.get("id")):
            name = name.lower() if self.ignores_case else name
            self._try(self.by_id.get(name), node, tag, attributes)
        if self.by_attribute:
            for name, value in attributes.items():
                if by_value := self.by_attribute.get(name):
                    self._try(by_value.get(None), node, tag, attributes)
                    self._try(by_value.get((value or "").lower()), node, tag, attributes)
        if self.visits < 0:
            raise LimitError("the style sheets have too many rules that apply to the whole page")
        if not level.steps:
            return ""
        parent: Level = self.levels[self.depth - 1]
        for step in level.steps:
            if not step.depths:
                self.open.append(step)
            step.depths.append(self.depth)
            if step.leads_to_sibling:
                parent.elders[step] = parent.children
        key = tuple(level.steps)
        declarations = self.joined.get(key)
        if declarations is None:
            declarations = self.joined[key] = self._join(level.steps)
        return declarations

    @cython.cfunc
    def _open(self, depth: cython.Py_ssize_t) -> Level:
        """Close the elements that were as deep or deeper."""
        level: Level
        while self.depth >= depth:
            level = self.levels[self.depth]
            while level.steps:
                step: Step = level.steps.pop()
                step.depths.pop()
                if not step.depths:
                    self.open.pop()
            if level.elders:
                level.elders.clear()
            level.children = 0
            self.depth -= 1
        level = self.levels[self.depth]
        level.children += 1
        self.depth += 1
        if self.depth == len(self.levels):
            self.levels.append(Level())
        return self.levels[self.depth]

    @cython.cfunc
    def _tests_of(self, classes: str) -> list[Test]:
        tests: list[Test] | None = self.by_classes.get(classes)
        if tests is None:
            tests = self.by_classes[classes] = []
            names: list[str] = (classes.lower() if self.ignores_case else classes).split()
            test: Test
            for name in names:
                for test in self.by_class.get(name, ()):
                    self.visits -= MATCH_COST + len(tests)
                    needed = test.compound.classes
                    if (len(needed) == 1 or set(needed) <= set(names)) and test not in tests:
                        tests.append(test)
            self.visits -= len(names) * len(tests)
        return tests

    @cython.cfunc
    def _try(
        self, tests: list[Test] | None, node: Any, tag: str, attributes: dict[str, Any]
    ) -> None:
        if not tests:
            return
        parent: Level = self.levels[self.depth - 1]
        level: Level = self.levels[self.depth]
        self.visits -= len(tests)
        before: Step
        step: Step
        for test in tests:
            compound = test.compound
            if compound.tag and compound.tag != tag:
                continue
            steps = test.steps
            if len(steps) > len(self.open) and compound.combinator in " >":
                steps = {before: steps[before] for before in self.open if before in steps}
                self.visits -= len(self.open)
            self.visits -= len(steps)
            is_met: cython.bint = False
            for before, step in steps.items():
                if self._follows(before, compound.combinator, parent):
                    is_met = is_met or self._meets(test, node, tag, attributes)
                    if not is_met:
                        break
                    step.is_doubtful |= test.is_doubtful or before.is_doubtful
                    level.steps.append(step)
                    self.visits -= MATCH_COST

    @cython.cfunc
    def _follows(self, before: Step, combinator: cython.Py_UCS4, parent: Level) -> cython.bint:
        if combinator == "+":
            return parent.elders.get(before) == parent.children - 1
        if combinator == "~":
            return before in parent.elders
        if not before.depths:
            return False
        return combinator == " " or before.depths[-1] == self.depth - 1

    @cython.cfunc
    def _meets(self, test: Test, node: Any, tag: str, attributes: dict[str, Any]) -> cython.bint:
        """Ask Lexbor about the first few elements one by one, and then about the whole page."""
        compound = test.compound
        if compound.id and not compound.admits(node, tag, attributes):  # it may have classes too
            return False
        if compound.conditions:
            self.visits -= len(compound.text) // 4
            if not compound.meets(node, tag, attributes):
                return False
        if compound.is_plain or test.is_doubtful:
            return True
        if test.found is None:
            test.tries += 1
            self.visits -= len(self.document.raw_html) // BYTES_A_VISIT // MOST_TRIES
            try:
                if test.tries <= MOST_TRIES:
                    first = node.css_first(compound.query())
                    return first is not None and first.mem_id == node.mem_id
                nodes = self.document.css(compound.query()) if self.visits > 0 else []
            except SelectolaxError:
                test.is_doubtful = True
                return True
            test.found = {found.mem_id for found in nodes}
            self.visits -= MATCH_COST * len(nodes)
        return node.mem_id in test.found

    @cython.cfunc
    def _join(self, steps: list[Step]) -> str:
        ranked: list[Ranked] = []
        for step in steps:
            for rule in step.rules:
                valid = YES  # judged only now, since few rules match anything
                lists = self.rules[rule[2]][4] if _DECIDES.search(rule[3]) else ()
                for depth, selectors in enumerate(lists):
                    valid = min(valid, judge_selectors(selectors, depth > 0))
                if valid == YES and not step.is_doubtful:
                    ranked.append(rule)
                elif valid != NO:
                    ranked.append((*rule[:3], _showing(rule[3])))
        if not ranked:
            return ""
        ranked.sort()
        pieces = [rule[3] for rule in ranked]
        if ranked[0][0] != ranked[-1][0]:  # important declarations of earlier layers win
            for rule in sorted(ranked, key=itemgetter(0), reverse=True):
                pieces += [piece for piece in rule[3].split(";") if "!" in piece]
        declarations = ";".join(pieces) + ";"
        self.visits -= len(declarations)
        return declarations


def _showing(declarations: str) -> str:
    """Keep only what shows text."""
    return ";".join(filter(_shows, declarations.split(";")))


def _shows(declaration: str) -> bool:
    values = read_declaration(declaration)
    return values.get("display", "none") != "none" or values.get("visible") is True


@lru_cache(maxsize=64)
def _starts_quirks_mode(doctype: bytes) -> bool:
    """There, as in the pages that Word and Excel write, a class's case does not matter."""
    return bool(LexborHTMLParser(doctype + b"<p class=a>").css(".A"))
