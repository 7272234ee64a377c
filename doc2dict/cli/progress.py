"""A progress bar on standard error that appears only once the work has proved long."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from doc2dict.model.lines import ReadOptions
from doc2dict.system import usable_cores

if TYPE_CHECKING:
    from rich.progress import Progress

QUIET_SECONDS = 0.5  # shorter work is over before anyone could read a bar
SECONDS_PER_FRAME = 0.1


@contextmanager
def progress_bar(unit: str) -> Iterator[Callable[[int, int], None] | None]:
    """Give a `progress(done, total)` function that draws long work, or None off a terminal."""
    next_frame = time.monotonic() + QUIET_SECONDS
    bar: Progress | None = None

    def update(done: int, total: int) -> None:
        nonlocal next_frame, bar
        if time.monotonic() >= next_frame:
            bar = bar or shown.enter_context(_make_bar(unit))
            bar.update(bar.task_ids[0], completed=done, total=total, refresh=True)
            next_frame = time.monotonic() + SECONDS_PER_FRAME

    with ExitStack() as shown:
        yield update if sys.stderr.isatty() else None


@contextmanager
def watched(options: ReadOptions) -> Iterator[ReadOptions]:
    """Give the options for reading a lone input: with a bar, and by default on all cores."""
    with progress_bar("pages") as progress:
        yield options._replace(jobs=options.jobs or usable_cores(), progress=progress)


def _make_bar(unit: str) -> Progress:
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        unit,
        progress.TimeRemainingColumn(),
        console=Console(stderr=True, soft_wrap=True),
        auto_refresh=False,  # its thread would make it unsafe to fork a worker
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task("", total=None)
    return bar
