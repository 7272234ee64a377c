"""Stand in for `cython` where the typed modules run as plain Python, so that users need no Cython.

`setup.py` points the installed sources here. In a checkout they import Cython's own module.
"""

import builtins
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")

compiled = False
Py_ssize_t = size_t = longlong = uint = int = builtins.int
double = float


def cast(kind: object, value: Any) -> Any:
    """Convert a number as C would. Any other type only matters to the compiler."""
    return builtins.int(value) if kind is int else float(value) if kind is float else value


def unchanged(definition: T) -> T:
    return definition


def directive(*arguments: object, **settings: object) -> Callable[[T], T]:
    return unchanged


declare = cast
cclass = cfunc = ccall = final = inline = no_gc = unchanged
exceptval = wraparound = directive
