"""Decide from their words whether one line of a cell wraps into the next."""

from __future__ import annotations

import cython

from doc2dict.lexicon.sentences import DANGLING, starts_lower

# Weights of evidence. Where a format shows more, such as the spacing, its reader adds to them.
SLIGHT = 1.0
FAIR = 2.0
STRONG = 4.0


def reads_on(ending: str, opening: str, in_capitals: cython.bint = True) -> float:
    """Weigh a line's last word and the next line's first: above zero, they are one text.

    `in_capitals` says that the column's cells mostly start with a capital.
    """
    last: cython.Py_UCS4 = ending[len(ending) - 1]
    if last == ":" or ending.endswith("--"):
        return -STRONG
    weight: float = 0.0
    if opening[0] == "(":
        weight = FAIR + SLIGHT if len(opening) > 3 else 0.0  # a remark, and not "(a)"
    elif starts_lower(opening) and not (len(opening) <= 4 and opening[-1] in ".)"):
        in_capitals &= len(opening) > 1  # or it may be a symbol
        weight = STRONG + SLIGHT if in_capitals else SLIGHT
    elif opening.count(")") > opening.count("("):
        weight = STRONG
    if last in ",-&/" or ending in DANGLING:
        weight += FAIR
    return weight - FAIR if last == "." and len(ending) > 4 else weight
