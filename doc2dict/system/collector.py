"""Keep Python's cycle collector away while a document is built."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused(own_process: bool = False) -> Iterator[None]:
    """Our records form no cycles, yet the collector would scan them over and over.

    It is one for all threads, so in a caller's process it is paused only if there is no other.
    """
    pauses = gc.isenabled() and (own_process or _is_only_thread())
    if pauses:
        gc.disable()
    try:
        yield
    finally:
        if pauses:
            gc.enable()


def _is_only_thread() -> bool:
    threading = sys.modules.get("threading")  # importing it would slow a cold start
    return threading is None or threading.active_count() == 1
