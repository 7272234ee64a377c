"""Run calls in a helper process, so that one which hangs or crashes costs only itself.

A helper is a plain subprocess: the workers of a pool or of Dask may not use `multiprocessing`, and
a script that calls us needs no `__main__` guard. It ends as soon as its parent does.
"""

from __future__ import annotations

import faulthandler
import gc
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
from queue import SimpleQueue
from typing import BinaryIO

from doc2dict.errors import WorkerError

Call = Callable[[], bytes]  # it must pickle, and raise nothing

_LAUNCH = "import sys; sys.path[:] = sys.argv[1:]; import doc2dict.system.helpers as h; h.serve()"
_watch: tuple[float, int] | None = None  # in a helper: its call's seconds, and where to report


class Helper:
    """A process that is started when it is first needed, and again if it has died."""

    def __init__(self) -> None:
        self.owner = os.getpid()
        self._process: subprocess.Popen[bytes] | None = None
        self._dismissed = False

    def run(self, call: Call, timeout: float | None = None) -> bytes:
        """Return what the call returns in the helper, or raise WorkerError."""
        request = pickle.dumps(call), timeout
        process = self._living_process()
        assert process.stdin and process.stdout
        started = time.monotonic()
        try:
            pickle.dump(request, process.stdin)
            process.stdin.flush()
            reply: bytes = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self._end_process()
            if timeout is not None and time.monotonic() - started >= timeout:
                raise WorkerError(f"timed out after {timeout:g} seconds") from None
            raise WorkerError(f"its worker died ({_fate(process.returncode)})") from None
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


def restart_timeout() -> None:
    """In a helper, give the call its whole time again: slow work that advances is no hang."""
    if _watch is not None:
        # This watchdog needs no interpreter lock, so it also ends a hang in C code.
        faulthandler.dump_traceback_later(_watch[0], exit=True, file=_watch[1])


def serve() -> None:
    """The helper's life: answer each call that comes on standard input."""
    global _watch
    replies = os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)  # whatever a library prints must not get among the replies
    requests: SimpleQueue[tuple[bytes, float | None]] = SimpleQueue()
    # On Windows, importing numpy would wait until a pending read of standard input has ended.
    pipe = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=_listen, args=(pipe, requests), daemon=True).start()
    with suppress(BrokenPipeError), replies:
        while True:
            call, timeout = requests.get()
            _watch = None if timeout is None else (timeout, nowhere)
            restart_timeout()
            gc.disable()  # our records form no cycles
            reply = pickle.loads(call)()
            gc.enable()
            faulthandler.cancel_dump_traceback_later()
            pickle.dump(reply, replies)
            replies.flush()


def _listen(pipe: BinaryIO, requests: SimpleQueue[tuple[bytes, float | None]]) -> None:
    """The pipe closes when the parent ends, however it ends. Then so do we, even in mid-call."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            requests.put(pickle.load(pipe))
    os._exit(0)
