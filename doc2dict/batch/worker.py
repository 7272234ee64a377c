"""Run a job in a helper process, so that a file which hangs or crashes costs only itself.

An executor can neither stop a running call nor tell which call killed it. So each of its threads
keeps one helper process, hands it one file at a time, and starts another if that one dies. The
helper is a plain subprocess: Dask's workers may not use `multiprocessing`, and a script that calls
us needs no `__main__` guard.
"""

from __future__ import annotations

import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from doc2dict.errors import Doc2DictError, InputError, OptionError, WorkerError
from doc2dict.readers.source import Source, load_source

_LAUNCH = "import sys; sys.path[:] = sys.argv[1:]; from doc2dict.batch.worker import serve; serve()"
_local = threading.local()


class Task(NamedTuple):
    job: Callable[[Source], object]
    origin: str | bytes  # an absolute path, or the content
    name: str
    timeout: float | None


def run_isolated(task: Task) -> bytes:
    """Return the job's result or its error, pickled: only its last reader need unpickle it."""
    return helper_of_this_thread().run(task)


def helper_of_this_thread() -> Helper:
    helper: Helper | None = getattr(_local, "helper", None)
    if helper is None or helper.owner != os.getpid():  # a fork must not share its parent's
        helper = _local.helper = Helper()
    return helper


class Helper:
    """A process that is started when it is first needed, and ends when its thread does."""

    def __init__(self) -> None:
        self.owner = os.getpid()
        self._process: subprocess.Popen[bytes] | None = None
        self._dismissed = False

    def run(self, task: Task) -> bytes:
        request = pickle.dumps(task)
        process = self._living_process()
        assert process.stdin and process.stdout
        started = time.monotonic()
        try:
            process.stdin.write(request)
            process.stdin.flush()
            reply: bytes = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self._end_process()
            if task.timeout is not None and time.monotonic() - started >= task.timeout:
                cause = f"gave up after {task.timeout:g} seconds"
            else:
                cause = f"its worker died ({_fate(process.returncode)})"
            return pickle.dumps(WorkerError(f"{task.name}: {cause}"))
        return reply

    def dismiss(self) -> None:
        """Stop at once, and take no more work. Any thread may call this."""
        self._dismissed = True
        if self._process is not None:
            self._process.kill()

    def _living_process(self) -> subprocess.Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self._process = subprocess.Popen(
                [sys.executable, "-c", _LAUNCH, *map(os.path.abspath, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                process_group=0,  # Ctrl-C is for the parent, which then stops its helpers
            )
            self._end_process = weakref.finalize(self, _end, self._process, self.owner)
        if self._dismissed:
            self._process.kill()
        return self._process


def _end(process: subprocess.Popen[bytes], owner: int) -> None:
    if os.getpid() == owner:
        process.kill()
        with suppress(OSError), process:  # closes the pipes and waits
            pass


def _fate(status: int) -> str:
    return (signal.strsignal(-status) or "").lower() if status < 0 else f"exit status {status}"


def serve() -> None:
    """The helper's life: answer each task on standard input, until that is closed."""
    replies = os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)  # whatever a library prints must not get among the replies
    with suppress(EOFError, BrokenPipeError), replies:
        while True:
            task: Task = pickle.load(sys.stdin.buffer)
            if task.timeout is not None:
                # This watchdog needs no interpreter lock, so it also ends a hang in C code.
                faulthandler.dump_traceback_later(task.timeout, exit=True, file=nowhere)
            reply = _attempt(task)
            faulthandler.cancel_dump_traceback_later()
            pickle.dump(reply, replies)
            replies.flush()


def _attempt(task: Task) -> bytes:
    try:
        return pickle.dumps(task.job(load_source(task.origin, task.name)))
    except (InputError, OptionError) as error:
        return pickle.dumps(
            type(error)(f"{task.name}: {str(error).removeprefix(task.name + ': ')}")
        )
    except Exception as error:  # the batch boundary: even a fault of ours costs only this file
        return pickle.dumps(failure(task.name, error))


def failure(name: str, error: BaseException) -> Doc2DictError:
    """An error of ours, which names the file, for one that nobody raised on purpose."""
    return WorkerError(f"{name}: {type(error).__name__}: {error}".removesuffix(": "))
