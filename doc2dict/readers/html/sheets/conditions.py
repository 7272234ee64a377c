"""Judge whether a rule applies in a desktop browser with scripts off: its at-rules, and its syntax.

An answer is NO, MAYBE or YES. Taking the least of two for "and" and the greatest for "or" gives the
logic of https://www.w3.org/TR/mediaqueries-4/#evaluating.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from operator import eq, ge, gt, le, lt

from doc2dict.patterns import lazy
from doc2dict.readers.html.css import read_declaration

NO, MAYBE, YES = 0, 1, 2
LONGEST = 1000  # characters
MOST_BRACKETS = 6  # within each other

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
WORDS = {"screen": YES, "all": YES, "#0": NO, "#1": MAYBE, "#2": YES}
OTHER_BROWSERS = ("-ms-", "-moz-", "-o-", "-webkit-touch-callout")

_INNERMOST = lazy(r"\(([^()]*)\)")
_CALL = lazy(r"(?<![-\w])[-\w]+\([^()]*\)")
_ANSWERS = lazy(r"not #\d|#\d(?:(?: and #\d)*|(?: or #\d)*)")
_MEDIA_TYPE = lazy(r"(?:only |not )?(?!not\b|only\b)[-a-z]+(?: and not #\d|(?: and #\d)*)")
_NUMBER = lazy(r"(\d*\.?\d+)([a-z]*)(?: ?/ ?([1-9]\d*))?", re.ASCII)

# The grammar of https://www.w3.org/TR/selectors-4/#grammar. A name is "n", a known pseudo-class is
# ":", and a pseudo-element is "e", which only ends a selector.
_TOKEN = lazy(
    r"""::?[-\w]*|(?:--|-?(?:[a-z_]|[^\0-\x7f]|\\.))(?:[-\w]|[^\0-\x7f]|\\.)*|"[^"\n]*"|'[^'\n]*'"""
)
_PLAIN = lazy(r"(?:[.#]?[a-zA-Z][-\w]*(?:\s*[,>+~]\s*(?=.)|\s+|(?=[.#])|$))+")  # most are
_HEX_ESCAPE = lazy(r"\\[0-9a-f]{1,6}\s?")
_SIMPLE = r"""(?:[.#]n|:|\[ ?n ?(?:[~|^$*]?= ?[n"] ?(?:n ?)?)?])"""
_COMPLEX = rf"(?:(?:[n*]|{_SIMPLE}){_SIMPLE}*(?: ?[>+~] ?| ))*(?=[^ ,])[n*]?{_SIMPLE}*e?"
_SELECTORS = lazy(rf" ?{_COMPLEX}(?: ?, ?{_COMPLEX})* ?")
_ARGUMENT = lazy(r"(:[-a-z]+|e)\(([^()]*)\)")
_NTH = lazy(r"(:nth[-a-z]+)\( ?(?:odd|even|[-+]?\d*n(?: ?[-+] ?\d+)?|[-+]?\d+) ?\)")
_COMBINATOR_FIRST = lazy(r"(?:^|(?<=,))(?= ?[>+~])")
_PSEUDO = {
    ":": """:root :empty :first-child :last-child :only-child :first-of-type :last-of-type :host
        :only-of-type :link :any-link :visited :target :hover :active :focus :focus-within :defined
        :focus-visible :checked :indeterminate :enabled :disabled :required :optional :valid :open
        :invalid :read-only :read-write :placeholder-shown :popover-open :modal :fullscreen""",
    "e": """:before :after :first-line :first-letter ::before ::after ::first-line ::first-letter
        ::marker ::placeholder ::selection ::backdrop ::file-selector-button""",
}
PSEUDO = {name: sign for sign, names in _PSEUDO.items() for name in names.split()}
PSEUDO |= {name: name for name in (":is", ":where", ":not", ":has", ":lang", ":dir")}


@lru_cache(maxsize=4096)
def judge_selectors(text: str, is_nested: bool) -> int:
    """Is this list of selectors valid? A browser drops the whole rule for one fault in it."""
    if _PLAIN.fullmatch(text):
        return YES
    answer = YES

    def sign_of(token: re.Match[str]) -> str:
        nonlocal answer
        word = token[0]
        if word[0] != ":":
            return '"' if word[0] in "\"'" else "n"
        if word not in PSEUDO and not word.startswith("::-webkit-"):  # perhaps newer than we are
            answer = min(answer, NO if word.lstrip(":").startswith(OTHER_BROWSERS) else MAYBE)
        has_argument = token.string.startswith("(", token.end())
        return PSEUDO.get(word) or ("e" if "::" in word else ":x" if has_argument else ":")

    text = " ".join(_HEX_ESCAPE.sub("x", text.lower()).split())
    text = _TOKEN.sub(sign_of, _NTH.sub(":root", text))
    if is_nested:
        text = _COMBINATOR_FIRST.sub("*", text).replace("&", ":")
    for _ in range(min(text.count("("), MOST_BRACKETS)):
        text = _ARGUMENT.sub(_without_argument, text)
    return answer if _SELECTORS.fullmatch(text) else NO


def _without_argument(call: re.Match[str]) -> str:
    """:is() and :where() forgive a fault within them, but :not() and :has() do not."""
    name, inside = call.groups()
    if name == ":has":
        inside = _COMBINATOR_FIRST.sub("*", inside)
    if name in (":not", ":has") and ("e" in inside or not _SELECTORS.fullmatch(inside)):
        return "?"
    return name[0]


@lru_cache(maxsize=1024)
def judge_media(queries: str) -> int:
    """Does one of these media queries hold?"""
    return max(_judge(query, _media_feature) for query in (queries.strip() or "all").split(","))


@lru_cache(maxsize=1024)
def judge_at_rule(prelude: str) -> int:
    """Do the rules in the block of this at-rule apply?"""
    keyword, condition = re.split(r"(?![-\w])", prelude.lower(), maxsplit=1)
    if keyword == "media":
        return judge_media(condition)
    if keyword == "supports":
        return _judge(condition, _declaration) if "(" in condition else NO
    return {"layer": YES, "container": MAYBE, "scope": MAYBE}.get(keyword, NO)


def _judge(condition: str, judge_test: Callable[[str], int]) -> int:
    """Put each bracket's answer in its place, from the inside out."""

    def answer(bracket: re.Match[str]) -> str:
        inside = " ".join(bracket[1].split())
        return f" #{_combine(inside) if _ANSWERS.fullmatch(inside) else judge_test(inside)} "

    if len(condition) > LONGEST:
        return MAYBE
    condition, found = condition.lower(), 1
    while found:
        condition, found = _CALL.subn(" #1 ", condition)  # such as calc() or selector()
        if not found:
            condition, found = _INNERMOST.subn(answer, condition)
    return _combine(condition)


def _combine(condition: str) -> int:
    words = condition.split()
    if not (_ANSWERS.fullmatch(" ".join(words)) or _MEDIA_TYPE.fullmatch(" ".join(words))):
        return NO
    if words[-2:-1] == ["not"] and len(words) > 2:  # "screen and not (color)"
        words[-1] = f"#{YES - WORDS[words[-1]]}"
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
    is_unitless = re.search(r"(?:width|height)[<>=]+ ?0*[1-9][\d.]*x?$", test)
    if is_unitless or len(numbers) < max(len(parts[::2]), 2):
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
