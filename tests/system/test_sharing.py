"""One document's parts, shared between processes."""

import os
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from doc2dict.errors import LimitError, WorkerError
from doc2dict.system.sharing import share_out


def in_helper(act, marker, place, part):
    """The parent waits until a helper has taken a part, so that one surely does."""
    if place == "helper":
        marker.touch()
        act()
    while not marker.exists():
        time.sleep(0.01)
    return part, place


def shared(act, folder):
    work = partial(in_helper, act, folder / "taken")
    return list(share_out(work, "parent", partial(str, "helper"), range(6), 2))


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def refuse():
    raise LimitError("too much")


def test_results_come_in_order_from_both_processes(tmp_path):
    results = shared(int, tmp_path)
    assert [part for part, _ in results] == list(range(6))
    assert {place for _, place in results} == {"parent", "helper"}


def test_a_killed_helper_is_one_line(tmp_path):
    with pytest.raises(WorkerError, match=r"^its worker died \(killed\)$"):
        shared(die, tmp_path)


def test_an_error_in_a_helper_is_raised_here(tmp_path):
    with pytest.raises(LimitError, match="too much"):
        shared(refuse, tmp_path)


SCRIPT = """
import multiprocessing, sys, time
from functools import partial
from pathlib import Path
sys.path[:] = {path}
from test_sharing import shared
folder = Path(__file__).parent
"""


def script(folder, body):
    path = [os.path.dirname(__file__), *sys.path]  # noqa: PTH120
    (folder / "script.py").write_text(SCRIPT.format(path=path) + body)
    return [sys.executable, str(folder / "script.py")]


@pytest.mark.parametrize(
    "body",
    [
        "multiprocessing.set_start_method('forkserver'); print(len(shared(int, folder)))",
        "print(len(multiprocessing.get_context('fork').Pool(1).apply(shared, (int, folder))))",
    ],
)
def test_it_needs_no_main_guard_and_works_in_a_pool(tmp_path, body):
    assert subprocess.check_output(script(tmp_path, body), text=True) == "6\n"


def test_a_busy_helper_ends_with_its_parent(tmp_path):
    with subprocess.Popen(script(tmp_path, "shared(partial(time.sleep, 600), folder)")) as parent:
        while not (tmp_path / "taken").exists():
            assert parent.poll() is None
            time.sleep(0.01)
        (helper,) = psutil.Process(parent.pid).children()
        parent.terminate()
    with pytest.raises(psutil.NoSuchProcess):
        for _ in range(3000):
            if helper.status() == psutil.STATUS_ZOMBIE:
                raise psutil.NoSuchProcess(helper.pid)
            time.sleep(0.01)
