"""Name the company of a report that is no filing, if the report leaves no doubt of it."""

from __future__ import annotations

import re
from collections import Counter

from doc2dict.facts.reading import reader_of
from doc2dict.lexicon.languages import read_toml
from doc2dict.model.blocks import Tree

FORMS = read_toml("accounts.toml")["legal_forms"]
_WORD = r"(?:(?!\d{4})[^\W_a-zà-ÿ][\w&'’.-]*|&|and|of|del?|la|y|und|et)"
NAME = re.compile(
    rf"(?:{_WORD},? ){{1,7}}(?:{'|'.join(FORMS)})(?=$|,| [(|–-]| (?:and|y|und|et|AND|Y) )"
    r"|株式会社\w{2,20}$|\w{2,20}(?:株式会社|有限公司)"
)
COVER = 15  # blocks


def company_of(tree: Tree) -> str | None:
    """The name has to head two statements, or one and the cover. No other may head any.

    A running head needs the cover's word, as it may run the report's title into the name.
    """
    primaries = reader_of(tree).primaries
    cover = _names([block.text for block in tree.blocks[:COVER] if block.page == 1])
    above = [_names([words for _, words in one.above]) for one in primaries]
    heads = [_names([words for _, words in one.margins]) for one in primaries]
    counts = Counter(key for names in above for key in names)
    keys = {*counts, *[key for names in heads for key in names if key in cover]}
    key = min(keys, default="")
    if len(keys) != 1 or not (counts[key] > 1 or key in cover):
        return None
    return next(names[key] for names in [cover, *above] if key in names)


def _names(lines: list[str]) -> dict[str, str]:
    """Return the legal names that open these lines, each under its letters in lower case."""
    names = [found[0] for line in lines if (found := NAME.match(line))]
    return {re.sub(r"\W", "", name.lower()): name for name in names}
