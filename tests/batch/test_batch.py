"""Many files at once: whatever goes wrong with one costs only that one."""

import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count, islice
from multiprocessing import get_context
from operator import itemgetter

import psutil
import pytest

import doc2dict
from doc2dict.batch import run_batch

# Reading a named pipe that nobody writes to is a real hang.
needs_pipes = pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")


def page(name):
    return f"<h1>Report</h1><p>This is {name}.</p>".encode()


def make(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(page(name))
    return [folder / name for name in names]


def listing(folder):
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


def heed_signals():
    """A background job inherits an ignored SIGINT, and one under nohup an ignored SIGHUP."""
    for number in signal.SIGINT, signal.SIGHUP:
        signal.signal(number, signal.SIG_DFL)


@contextmanager
def started(folder, environment, *arguments, name="parse"):
    command = [sys.executable, "-m", "doc2dict", name, *arguments]
    with subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=heed_signals,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def test_outputs_mirror_the_inputs_and_never_collide(cli, tmp_path):
    make(tmp_path / "in", "a.htm", "a.html", "2025/a.htm", "logo.png", ".hidden")
    result = cli("parse", "in", "-o", "out", "-f", "text")
    assert listing(tmp_path / "out") == ["2025/a.htm.txt", "a.htm.txt", "a.html.txt"]
    assert (tmp_path / "out/2025/a.htm.txt").read_text() == "Report\n\nThis is 2025/a.htm.\n"
    assert result.returncode == 0 and "3 written, 1 ignored" in result.stderr


def test_files_of_one_name_keep_their_folders(cli, tmp_path):
    make(tmp_path, "x/a.htm", "y/a.htm")
    assert "2 written" in cli("parse", "x/a.htm", "y", "./x/a.htm", "-o", "out").stderr
    assert listing(tmp_path / "out") == ["x/a.htm.json", "y/a.htm.json"]


@pytest.mark.parametrize("output", ["in", "in/out"])
def test_a_second_run_does_not_read_the_outputs_of_the_first(cli, tmp_path, output):
    make(tmp_path / "in", "a.htm")
    for _ in range(2):
        assert "1 written" in cli("parse", "in", "-o", output, "-f", "text").stderr


def test_a_batch_never_overwrites_an_input(cli, tmp_path):
    _, other = make(tmp_path, "a.htm", "a.htm.txt")
    result = cli("parse", "a.htm", "a.htm.txt", "-o", ".", "-f", "text")
    assert result.returncode == 1 and other.read_bytes() == page("a.htm.txt")


def test_a_stream_has_a_line_for_each_good_file_in_order(cli, tmp_path):
    names = [f"{number:02}.htm" for number in range(30)]
    make(tmp_path / "in", *names)
    (tmp_path / "in/bad.pdf").touch()
    result = cli("parse", "in", "-o", "all.jsonl")
    lines = (tmp_path / "all.jsonl").read_bytes().splitlines()
    assert [json.loads(line)["source"][3:] for line in lines] == names
    assert "This is 07.htm." in doc2dict.load(lines[7]).text
    assert result.returncode == 1
    assert "bad.pdf: the file is empty" in result.stderr and "30 written, 1 failed" in result.stderr


@needs_pipes
def test_a_file_that_hangs_is_given_up(cli, tmp_path):
    make(tmp_path / "in", "a.htm", "c.htm")
    os.mkfifo(tmp_path / "in/b.htm")
    result = cli("parse", "in", "-o", "out", "--jobs", 1, "--timeout", 2)
    assert result.returncode == 1 and "in/b.htm: timed out after 2 seconds" in result.stderr
    assert listing(tmp_path / "out") == ["a.htm.json", "c.htm.json"]


@needs_pipes
def test_a_file_that_kills_its_worker_costs_only_itself(tmp_path, environment):
    make(tmp_path / "in", "a.htm", "c.htm")
    os.mkfifo(tmp_path / "in/b.htm")
    with started(tmp_path, environment, "in", "-o", "out", "-j", "1") as process:
        with (tmp_path / "in/b.htm").open("wb"):  # opens once the worker is reading it
            (worker,) = psutil.Process(process.pid).children()
            worker.kill()
        assert "in/b.htm: its worker died (killed" in process.communicate(timeout=60)[1]
    assert process.returncode == 1
    assert listing(tmp_path / "out") == ["a.htm.json", "c.htm.json"]


@needs_pipes
def test_ctrl_c_stops_the_workers_and_the_run_can_be_resumed(cli, tmp_path, environment):
    make(tmp_path / "in", "a.htm", "c.htm")
    os.mkfifo(tmp_path / "in/b.htm")
    with started(tmp_path, environment, "in", "-o", "out", "-j", "1") as process:
        wait_for((tmp_path / "out/a.htm.json").exists)
        workers = psutil.Process(process.pid).children()
        process.send_signal(signal.SIGINT)
        errors = process.communicate(timeout=30)[1]
    assert process.returncode == 130 and "--skip-existing" in errors and "Traceback" not in errors
    assert workers and not any(worker.is_running() for worker in workers)
    assert listing(tmp_path / "out") == ["a.htm.json"]

    (tmp_path / "in/b.htm").unlink()
    make(tmp_path / "in", "b.htm")
    result = cli("parse", "in", "-o", "out", "--skip-existing")
    assert result.returncode == 0 and "2 written, 1 already there" in result.stderr


def test_a_fault_of_ours_is_reported_with_the_file(tmp_path):
    ((_, outcome),) = run_batch(itemgetter(9), make(tmp_path, "a.htm"))
    assert isinstance(outcome, doc2dict.WorkerError) and "a.htm: IndexError" in str(outcome)


def test_parse_many_takes_only_as_many_inputs_as_it_may_hold():
    numbers = count()
    results = doc2dict.parse_many(map(page, numbers), jobs=1, max_in_flight=3)
    texts = [result.document.text for result in islice(results, 2)]
    assert texts == ["Report\n\nThis is 0.\n", "Report\n\nThis is 1.\n"]
    assert next(numbers) == 4


def test_parse_many_checks_its_options_at_once():
    with pytest.raises(doc2dict.MappingError):
        doc2dict.parse_many([], mapping="10-Z")
    with pytest.raises(doc2dict.OptionError, match="jobs"):
        doc2dict.parse_many([], jobs=0)


@pytest.mark.parametrize(
    "pool", [lambda: ThreadPoolExecutor(2), lambda: ProcessPoolExecutor(1, get_context("spawn"))]
)
def test_parse_many_on_an_executor(tmp_path, pool):
    first, last = make(tmp_path, "a.htm", "c.htm")
    with pool() as executor:
        good, bad, _ = doc2dict.parse_many([first, tmp_path / "b.htm", last], executor)
        assert len(list(doc2dict.parse_many(tmp_path, executor, ordered=False))) == 2
    assert (good.source, good.error) == (first, None)
    assert good.document.to_json() == doc2dict.parse(first).to_json()
    assert bad.document is None and isinstance(bad.error, doc2dict.InputError)


class Dropping(ThreadPoolExecutor):
    """Loses the first few calls that it is given."""

    def __init__(self, losses):
        super().__init__(1)
        self.calls, self.losses = count(), losses

    def submit(self, *call):
        return super().submit(*(call if next(self.calls) >= self.losses else (int, "lost")))


@pytest.mark.parametrize("ordered", [True, False])
def test_a_file_that_the_executor_drops_is_submitted_again(ordered):
    with Dropping(3) as executor:
        results = doc2dict.parse_many([page(0), page(1)], executor, ordered=ordered)
        texts = [result.document.text for result in results]
    assert sorted(texts) == ["Report\n\nThis is 0.\n", "Report\n\nThis is 1.\n"]


def test_an_executor_that_drops_every_call_gives_an_error_for_the_file(tmp_path):
    with Dropping(100) as executor:
        (result,) = doc2dict.parse_many(make(tmp_path, "a.htm"), executor)
    assert isinstance(result.error, doc2dict.WorkerError) and "a.htm" in str(result.error)


@pytest.fixture(scope="module")
def client():
    distributed = pytest.importorskip("distributed")
    # Left to itself, Dask looks for this machine's address by probing an outside one.
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            protocol="tcp://",
            scheduler_port=0,
            dashboard_address=None,
            worker_dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


def test_the_command_runs_on_a_dask_scheduler(cli, tmp_path, client):
    make(tmp_path / "in", "a.htm", "b.htm")
    result = cli("parse", "in", "-o", "out", "--scheduler", client.scheduler.address)
    assert result.returncode == 0, result.stderr
    assert listing(tmp_path / "out") == ["a.htm.json", "b.htm.json"]


def test_no_document_is_lost_when_a_dask_worker_is_killed(tmp_path, client):
    names = [f"{number}.htm" for number in range(60)]
    victim = next(iter(client.run(os.getpid).values()))
    results = doc2dict.parse_many(make(tmp_path, *names), client.get_executor(pure=False))
    done = list(islice(results, 5))
    psutil.Process(victim).kill()
    done += results
    assert [result.document.text for result in done] == [
        f"Report\n\nThis is {name}.\n" for name in names
    ]


def test_a_batch_keeps_furniture_and_drops_links_as_parse_does():
    html = b'<nav><a href="/a">Home</a></nav><main><p>See <a href="/b">the mill</a>.</main>'
    options = {"keep_furniture": True, "links": False}
    [result] = doc2dict.parse_many([html], jobs=1, **options)
    assert result.document.to_markdown() == "Home\n\nSee the mill.\n"
