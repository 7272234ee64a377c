"""Parse many files at once, on this machine's cores or on any executor."""

from __future__ import annotations

import os
import pickle
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple, TypeVar

from doc2dict.api.conversion import DEFAULT_TIMEOUT
from doc2dict.api.document import Document
from doc2dict.api.parsing import parse
from doc2dict.batch.paths import find_documents, is_mere_picture
from doc2dict.batch.worker import Task, failure, helper_of_this_thread, run_isolated
from doc2dict.errors import Doc2DictError, OptionError
from doc2dict.mappings import MappingChoice, load_mapping
from doc2dict.model.lines import Ocr, ReadOptions
from doc2dict.readers.source import Source, name_of
from doc2dict.system import usable_cores
from doc2dict.system.collector import pauses_collector
from doc2dict.system.helpers import Helper

T = TypeVar("T")
Origin = str | os.PathLike[str] | bytes

IN_FLIGHT_PER_WORKER = 8  # enough that one long file seldom leaves the other workers idle
RESUBMISSIONS = 2
LONGEST_TIMEOUT = 1_000_000  # seconds; the watchdog's clock cannot count much further


class Result(NamedTuple):
    """The outcome for one input. Either `document` or `error` is set."""

    source: Origin
    document: Document | None
    error: Doc2DictError | None


def parse_many(
    sources: Iterable[Origin] | str | os.PathLike[str],
    executor: Executor | None = None,
    *,
    mapping: MappingChoice = "auto",
    pages: str | None = None,
    password: str | None = None,
    detail: bool = False,
    ocr: Ocr = "auto",
    language: str | None = None,
    keep_furniture: bool = False,
    links: bool = True,
    jobs: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    max_in_flight: int | None = None,
    ordered: bool = True,
) -> Iterator[Result]:
    """Parse many inputs in parallel, and yield a `Result` for each, lazily.

    A file that is invalid, times out or crashes its worker gives a result with an error.

    Args:
        sources: Paths or bytes, or the path of one folder.
        executor: Where to run. It is left open. By default, `jobs` processes on this machine.
        mapping, pages, password, detail, ocr, language, keep_furniture, links: As for `parse`.
        jobs: How many files are parsed at once. By default, one for each core.
        timeout: The time limit for one file in seconds, or None for no limit. The timer starts
            again with each scanned page.
        max_in_flight: How many inputs may be started but not yet yielded. By default, 8 per job.
        ordered: Yield in the order of `sources`. With False, yield each result when it is ready.
    """
    is_folder = isinstance(sources, str | os.PathLike) and Path(sources).is_dir()
    if isinstance(sources, str | os.PathLike):
        sources = find_documents(os.fspath(sources))
    for name, value in {"jobs": jobs, "timeout": timeout, "max_in_flight": max_in_flight}.items():
        if value is not None and not value > 0:
            raise OptionError(f"{name} must be above 0, not {value}")
    options = ReadOptions(pages, password, jobs=1, ocr=ocr, language=language)
    job = partial(parse, mapping=load_mapping(mapping), detail=detail, **options._asdict())
    job = partial(job, keep_furniture=keep_furniture, links=links)
    outcomes = run_batch(job, sources, executor, jobs, timeout, max_in_flight, ordered)
    return (
        Result(origin, None, outcome)
        if isinstance(outcome, Doc2DictError)
        else Result(origin, outcome, None)
        for origin, outcome in outcomes
        if not (is_folder and is_mere_picture(origin, outcome))
    )


def run_batch(
    job: Callable[[Source], T],
    origins: Iterable[Origin],
    executor: Executor | None = None,
    jobs: int | None = None,
    timeout: float | None = None,
    max_in_flight: int | None = None,
    ordered: bool = True,
) -> Generator[tuple[Origin, T | Doc2DictError], None, None]:
    """Yield each input with what the job made of it. Closing the generator stops the work."""
    jobs = jobs or usable_cores()
    window = max_in_flight or jobs * IN_FLIGHT_PER_WORKER
    timeout = timeout and min(timeout, LONGEST_TIMEOUT)
    pending: dict[Future[bytes], tuple[Origin, Task]] = {}
    finished: SimpleQueue[Future[bytes]] = SimpleQueue()

    def collect() -> tuple[Origin, T | Doc2DictError]:
        future = next(iter(pending)) if ordered else finished.get()
        origin, task = pending[future]
        try:
            reply = _await_reply(future, task, pool)
        except Exception as error:  # the executor's own, of any type
            reply = pickle.dumps(failure(task.name, error))
        del pending[future]
        return origin, pauses_collector(pickle.loads)(reply)

    with closing(_Pool(executor, jobs)) as pool:
        try:
            for origin in origins:
                # A helper outlives the call, and may not share its working folder.
                where = origin if isinstance(origin, bytes) else os.path.abspath(origin)  # noqa: PTH100
                task = Task(job, where, name_of(origin), timeout)
                future = pool.submit(task)
                pending[future] = origin, task
                if not ordered:
                    future.add_done_callback(finished.put)
                if len(pending) >= window:
                    yield collect()
            while pending:
                yield collect()
        finally:
            for future in pending:
                future.cancel()


def _await_reply(future: Future[bytes], task: Task, pool: _Pool) -> bytes:
    """Submit a task again if the executor drops it, as Dask's can when a worker dies.

    A file's own fault comes back as a reply, so an exception is never the file's doing.
    """
    for _ in range(RESUBMISSIONS):
        if future.exception() is None:
            break
        future = pool.submit(task)
    return future.result()


class _Pool:
    """The caller's executor, until it breaks. Without one, helper processes on this machine."""

    def __init__(self, executor: Executor | None, jobs: int) -> None:
        self.helpers: list[Helper] = []
        # These threads only wait, each for the helper that does its work. None starts unless used.
        self.local = ThreadPoolExecutor(
            jobs, initializer=lambda: self.helpers.append(helper_of_this_thread())
        )
        self.executor = executor or self.local

    def submit(self, task: Task) -> Future[bytes]:
        try:
            return self.executor.submit(run_isolated, task)
        except BrokenExecutor:  # a process pool that has lost one worker takes no more work
            self.executor = self.local
            return self.local.submit(run_isolated, task)

    def close(self) -> None:
        self.local.shutdown(wait=False, cancel_futures=True)
        for helper in self.helpers:
            helper.dismiss()
        self.local.shutdown()
        self.helpers.clear()
