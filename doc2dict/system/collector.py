"""Keep Python's cycle collector away while a document is built.

Our records form no cycles, yet the collector would scan them over and over. It is one for all
threads, so in a caller's process it is paused only if there is no other.
"""

import gc
from _thread import _count as other_threads
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


@contextmanager
def collector_paused(own_process: bool = False) -> Iterator[None]:
    pauses = gc.isenabled() and (own_process or not other_threads())
    if pauses:
        gc.disable()
    try:
        yield
    finally:
        if pauses:
            gc.enable()


def pauses_collector(function: Callable[P, T]) -> Callable[P, T]:
    """Unlike `with`, this allocates nothing outside the pause, which would start a collection.

    So the document in `parse(data).to_dict()` is freed without ever being scanned.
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
