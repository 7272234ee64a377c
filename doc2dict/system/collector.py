"""Keep Python's cycle collector away while a document is built."""

import gc
from _thread import _count as other_threads
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def pauses_collector(function: Callable[P, T]) -> Callable[P, T]:
    """Our records form no cycles, yet the collector would scan them over and over.

    It is one for all threads, so it is paused only if there is no other. A `with` would allocate
    outside the pause, and so start a scan even of the document that `parse(x).to_dict()` drops.
    """

    @wraps(function)
    def paused(*arguments: P.args, **options: P.kwargs) -> T:
        if other_threads() or not gc.isenabled():
            return function(*arguments, **options)
        gc.disable()
        try:
            return function(*arguments, **options)
        finally:
            gc.enable()

    return paused
