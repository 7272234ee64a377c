"""Share the parts of one document, such as its pages, between this process and helpers."""

from __future__ import annotations

import gc
import pickle
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from doc2dict.errors import WorkerError
from doc2dict.system.helpers import Helper

File = TypeVar("File")
Part = TypeVar("Part")
Result = TypeVar("Result")

_Waiting = deque[tuple[Any, "Future[bytes]"]]
_file: Any = None  # a helper's own, open for as long as it lives


def share_out(
    work: Callable[[File, Part], Result],
    file: File,
    reopen: Callable[[], File],
    parts: Sequence[Part],
    jobs: int,
) -> Iterator[Result]:
    """Yield `work(file, part)` for each part, in order, from `jobs` processes.

    This process is one of them, so nothing waits for a helper to start. Each helper gets a file of
    its own from `reopen`. The functions, the parts and the results must pickle.
    """
    replies: list[Future[bytes]] = [Future() for _ in parts]
    waiting: _Waiting = deque(zip(parts, replies, strict=True))
    helpers = [Helper() for _ in range(min(jobs, len(parts)) - 1)]
    threads = [
        threading.Thread(target=_feed, args=(helper, work, reopen, waiting), daemon=True)
        for helper in helpers
    ]
    done_here: dict[Future[bytes], Result] = {}
    try:
        for thread in threads:
            thread.start()
        for reply in replies:
            while not (reply.done() or reply in done_here) and (taken := _take(waiting)):
                done_here[taken[1]] = work(file, taken[0])
            yield done_here.pop(reply) if reply in done_here else _unpacked(reply.result())
    finally:
        waiting.clear()
        for helper in helpers:
            helper.dismiss()
        for thread in threads:
            if thread.ident:
                thread.join()


def _take(waiting: _Waiting) -> tuple[Any, Future[bytes]] | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None


def _feed(
    helper: Helper, work: Callable[..., object], reopen: Callable[[], object], waiting: _Waiting
) -> None:
    """Hand a helper one part after another. If it cannot start, the others do its share."""
    with suppress(WorkerError, OSError):
        _unpacked(helper.run(partial(_attempt, _open, reopen, work)))
        while taken := _take(waiting):
            part, reply = taken
            try:
                reply.set_result(helper.run(partial(_attempt, _work_on, work, part)))
            except Exception as error:  # raised again where the result is awaited
                reply.set_exception(error)
                return


def _unpacked(reply: bytes) -> Any:
    result, error = pickle.loads(reply)
    if error is not None:
        raise error
    return result


def _attempt(function: Callable[..., object], *arguments: object) -> bytes:
    try:
        return pickle.dumps((function(*arguments), None))
    except Exception as error:  # raised again in the parent
        return pickle.dumps((None, error))


def _open(reopen: Callable[[], object], _work: object) -> None:
    """Get ready. `_work` comes along so that its module is imported before a part waits on it."""
    global _file
    gc.disable()  # our records form no cycles, and the helper ends with the document
    _file = reopen()


def _work_on(work: Callable[..., object], part: object) -> object:
    return work(_file, part)
