"""Regular expressions that are compiled on first use.

Compiling all of them would be a third of a cold start, and a document needs fewer than half.
"""

from __future__ import annotations

import re
from typing import Any, AnyStr, cast

METHODS = ("match", "fullmatch", "search", "findall", "finditer", "sub", "subn", "split")


class _Compiled:
    """It holds a pattern's own methods, so that later calls cost nothing more."""


class _Pending:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern, self.flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        if name not in METHODS:
            raise AttributeError(name)
        compiled = re.compile(self.pattern, self.flags)
        for method in METHODS:
            setattr(self, method, getattr(compiled, method))
        setattr(self, "__class__", _Compiled)  # noqa: B010
        return getattr(compiled, name)


def lazy(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Call the result's methods. Unlike a real pattern, it cannot be passed to `re`'s functions."""
    return cast("re.Pattern[AnyStr]", _Pending(pattern, flags))
