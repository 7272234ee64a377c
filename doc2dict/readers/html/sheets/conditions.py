"""Judge the conditions of @media and @supports, as a desktop browser with scripts off would.

An answer is NO, MAYBE or YES. Taking the least of two for "and" and the greatest for "or" gives the
logic of https://www.w3.org/TR/mediaqueries-4/#evaluating.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from operator import eq, ge, gt, le, lt

from doc2dict.readers.html.css import read_declaration

NO, MAYBE, YES = 0, 1, 2
LONGEST = 1000  # characters

WIDTH, HEIGHT = 1280, 800  # pixels
MEASURES = {"width": WIDTH, "height": HEIGHT, "aspect-ratio": WIDTH / HEIGHT}
MEASURES |= {"resolution": 1, "pixel-ratio": 1, "color": 8, "monochrome": 0, "grid": 0}
UNITS = {"": 1, "px": 1, "em": 16, "rem": 16, "pt": 4 / 3, "in": 96, "cm": 96 / 2.54}
UNITS |= {"mm": 96 / 25.4, "dppx": 1, "x": 1, "dpi": 1 / 96}
STATES = {
    "orientation": "landscape",
    "hover": "hover",
    "any-hover": "hover",
    "pointer": "fine",
    "any-pointer": "fine",
    "scripting": "none",
    "forced-colors": "none",
    "display-mode": "browser",
    "prefers-color-scheme": "light",
    "prefers-contrast": "no-preference",
    "prefers-reduced-motion": "no-preference",
}
COMPARISONS = {"<": lt, "<=": le, ">": gt, ">=": ge, "=": eq}
# A condition's words once its brackets are judged. Any other is a type of media that we are not.
WORDS = {"screen": YES, "all": YES, "0": NO, "1": MAYBE, "2": YES, "?": MAYBE}
OTHER_BROWSERS = ("-ms-", "-moz-", "-o-", "-webkit-touch-callout")

_INNERMOST = re.compile(r"\(([^()]*)\)")
_CALL = re.compile(r"(?<![-\w])(?!(?:and|or|not)\()[-\w]++\([^()]*\)")
_ANSWERS = re.compile(r"(?:not )?[012?](?: (?:and|or) [012?])*")
_NUMBER = re.compile(r"(\d*\.?\d+)([a-z]*)(?: ?/ ?([1-9]\d*))?", re.ASCII)


@lru_cache(maxsize=1024)
def judge_media(queries: str) -> int:
    """Does one of these media queries hold?"""
    return max(_judge(query, _media_feature) for query in queries.split(","))


@lru_cache(maxsize=1024)
def judge_at_rule(prelude: str) -> int:
    """Do the rules in the block of this at-rule apply?"""
    keyword, condition = re.split(r"(?![-\w])", prelude.lower(), maxsplit=1)
    if keyword == "media":
        return judge_media(condition)
    if keyword == "supports":
        return _judge(condition, _declaration)
    return {"layer": YES, "container": MAYBE, "scope": MAYBE}.get(keyword, NO)


def _judge(condition: str, judge_test: Callable[[str], int]) -> int:
    """Put each bracket's answer in its place, from the inside out."""

    def answer(bracket: re.Match[str]) -> str:
        inside = " ".join(bracket[1].split())
        return f" {_combine(inside) if _ANSWERS.fullmatch(inside) else judge_test(inside)} "

    if len(condition) > LONGEST:
        return MAYBE
    condition, found = condition.lower(), 1
    while found:
        condition, found = _CALL.subn(" ? ", condition)  # such as calc() or selector()
        if not found:
            condition, found = _INNERMOST.subn(answer, condition)
    return _combine(condition)


def _combine(condition: str) -> int:
    words = condition.split()
    answers = [WORDS.get(word, NO) for word in words if word not in ("only", "not", "and", "or")]
    answer = (max if "or" in words else min)(answers, default=YES)
    return YES - answer if words[:1] == ["not"] else answer


def _media_feature(test: str) -> int:
    if any(prefix in test for prefix in OTHER_BROWSERS):
        return NO
    test = test.replace("-webkit-", "").replace("device-", "")
    name, _, value = (part.strip() for part in test.partition(":"))
    if name in STATES:
        holds = STATES[name] == value if value else not STATES[name].startswith("no")
        return YES if holds else NO
    if name in MEASURES and not value:
        return YES if MEASURES[name] else NO
    if value:
        sign = {"min-": ">=", "max-": "<="}.get(name[:4])
        test = f"{name[4:]}{sign}{value}" if sign else f"{name}={value}"
    parts = re.split("([<>]=?|=)", test)
    numbers = [number for part in parts[::2] if (number := _number(part.strip())) is not None]
    if len(numbers) < 2 or len(numbers) < len(parts[::2]):
        return MAYBE
    pairs = zip(parts[1::2], pairwise(numbers), strict=True)
    return YES if all(COMPARISONS[sign](*pair) for sign, pair in pairs) else NO


def _number(text: str) -> float | None:
    match = _NUMBER.fullmatch(text)
    if match and match[2] in UNITS:
        return float(match[1]) * UNITS[match[2]] / float(match[3] or 1)
    return MEASURES.get(text)


def _declaration(test: str) -> int:
    if any(prefix in test for prefix in OTHER_BROWSERS):
        return NO
    return YES if read_declaration(test) else MAYBE
