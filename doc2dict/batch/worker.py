"""Run each file of a batch in a helper process, so that a hang or a crash costs only that file.

An executor can neither stop a running call nor tell which call killed it. So each of its threads
keeps one helper, and hands it one file at a time.
"""

from __future__ import annotations

import os
import pickle
import threading
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from doc2dict.errors import (
    OUT_OF_MEMORY,
    Doc2DictError,
    InputError,
    LimitError,
    OptionError,
    WorkerError,
)
from doc2dict.readers.source import Source, load_source
from doc2dict.system.helpers import Helper

_local = threading.local()


class Task(NamedTuple):
    job: Callable[[Source], object]
    origin: str | bytes  # an absolute path, or the content
    name: str
    timeout: float | None


def run_isolated(task: Task) -> bytes:
    """Return the job's result or its error, pickled: only its last reader need unpickle it."""
    try:
        return helper_of_this_thread().run(partial(_attempt, task), task.timeout)
    except WorkerError as error:
        return pickle.dumps(WorkerError(f"{task.name}: {error}"))


def helper_of_this_thread() -> Helper:
    helper: Helper | None = getattr(_local, "helper", None)
    if helper is None or helper.owner != os.getpid():  # a fork must not share its parent's
        helper = _local.helper = Helper()
    return helper


def _attempt(task: Task) -> bytes:
    try:
        return pickle.dumps(task.job(load_source(task.origin, task.name)))
    except (InputError, OptionError) as error:
        cause = str(error).removeprefix(f"{task.name}: ")
        return pickle.dumps(type(error)(f"{task.name}: {cause}"))
    except MemoryError:
        return pickle.dumps(LimitError(f"{task.name}: {OUT_OF_MEMORY}"))
    except Exception as error:  # the batch boundary: even a fault of ours costs only this file
        return pickle.dumps(failure(task.name, error))


def failure(name: str, error: BaseException) -> Doc2DictError:
    """An error of ours, which names the file, for one that nobody raised on purpose."""
    return WorkerError(f"{name}: {type(error).__name__}: {error}".removesuffix(": "))
