"""`doc2dict parse` on many files: to a folder that mirrors them, or to one JSON Lines stream."""

import os
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

import typer

from doc2dict.api.conversion import SUFFIXES, Conversion, Converted
from doc2dict.batch import run_batch
from doc2dict.batch.journal import Journal
from doc2dict.batch.paths import (
    common_folder,
    find_documents,
    is_mere_picture,
    is_output_in,
    output_path,
)
from doc2dict.batch.stream_file import StreamFile
from doc2dict.cli import common
from doc2dict.cli.progress import progress_bar
from doc2dict.errors import Doc2DictError, InputError, MissingExtraError, OptionError, OutputError
from doc2dict.system.whole_files import is_replaceable, plain_suffix, write_file

SOME_FAILED = 1
CONNECT_SECONDS = 10
# What the summary counts, in its order.
WRITTEN, FAILED, SKIPPED, IGNORED = "written", "failed", "already there", "ignored (not documents)"

Opener = Callable[[str | None], common.Output]


class Batch(NamedTuple):
    inputs: list[str]
    output: str | None  # a folder, unless the conversion is to lines
    conversion: Conversion
    timeout: float  # 0 for none
    skip_existing: bool
    scheduler: str | None
    quiet: bool


def parse_batch(batch: Batch, open_output: Opener = common.open_output) -> None:
    """`open_output` opens a stream that cannot be resumed."""
    started = time.monotonic()
    counts = Counter({WRITTEN: 0, FAILED: 0, SKIPPED: 0, IGNORED: 0})
    paths = _list_inputs(batch, counts)
    with common.stopping_cleanly():
        if not batch.conversion.as_lines:
            _to_folder(batch, paths, counts)
        elif (
            (name := batch.output) and plain_suffix(name) == ".jsonl" and is_replaceable(Path(name))
        ):
            _to_stream_file(batch, name, paths, counts)
        else:
            common.protect_inputs(batch.output, paths)
            with open_output(batch.output) as write, _if_interrupted(counts, resumable=False):
                _convert_all(batch, paths, lambda path, text: write(text), counts)
                if not counts[WRITTEN]:
                    _finish(batch, counts, started)  # it raises, and so an earlier file stays
    _finish(batch, counts, started)


def _to_folder(batch: Batch, paths: list[str], counts: Counter[str]) -> None:
    mirror = _Mirror(batch, paths)
    output = partial(output_path, root=mirror.root, folder=mirror.folder, suffix=mirror.suffix)
    batch = batch._replace(conversion=batch.conversion._replace(output=output))
    if batch.skip_existing:
        missing = [path for path in paths if not mirror.has(path)]
        paths, counts[SKIPPED] = missing, len(paths) - len(missing)
    with _if_interrupted(counts, resumable=True):
        _convert_all(batch, paths, mirror.write, counts)


def _to_stream_file(batch: Batch, output: str, paths: list[str], counts: Counter[str]) -> None:
    common.protect_inputs(output, paths)
    stream = StreamFile(output, batch.conversion, paths, batch.skip_existing)
    counts[SKIPPED] = len(paths) - len(stream.missing)
    try:
        with _if_interrupted(counts, resumable=True):
            _convert_all(batch, list(stream.missing), stream.write, counts)
        if not stream.is_empty:
            stream.finish()
    finally:
        if stream.is_empty:
            stream.discard()  # an earlier stream is not replaced by an empty one


@contextmanager
def _if_interrupted(counts: Counter[str], resumable: bool) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        common.say(f"interrupted: {_summary(counts)}" + "; resume with --skip-existing" * resumable)
        raise


def _finish(batch: Batch, counts: Counter[str], started: float) -> None:
    if counts[FAILED] or not batch.quiet:
        common.say(f"{_summary(counts)} in {time.monotonic() - started:.1f} s")
    if counts[FAILED]:
        raise typer.Exit(SOME_FAILED)


def _list_inputs(batch: Batch, counts: Counter[str]) -> list[str]:
    """Every document once, however often it was named."""
    if common.STANDARD_STREAM in batch.inputs:
        raise OptionError("standard input cannot be part of a batch; give it alone, with -o FILE")
    found = (
        path
        for argument in batch.inputs
        for path in find_documents(argument, lambda _: counts.update([IGNORED]))
    )
    if batch.output and os.path.isdir(batch.output):
        root, folder = common_folder(batch.inputs), os.path.realpath(batch.output)
        named = set(batch.inputs)
        found = (path for path in found if path in named or not is_output_in(folder, path, root))
    if len(batch.inputs) > 1:
        found = (path for path in {os.path.abspath(p): p for p in found}.values())
    if paths := list(found):
        return paths
    hint = "; JSON and XBRL files are tried only if you name them" if counts[IGNORED] else ""
    raise InputError(f"{', '.join(batch.inputs)}: no documents found{hint}")


def _convert_all(
    batch: Batch, paths: list[str], deliver: Callable[[str, str], object], counts: Counter[str]
) -> None:
    with _cluster(batch.scheduler) as (executor, threads), progress_bar("files") as progress:
        options = batch.conversion.options
        outcomes = run_batch(
            batch.conversion._replace(options=options._replace(jobs=1)).convert,  # one each
            paths,
            executor,
            options.jobs or threads,
            batch.timeout or None,
            ordered=batch.conversion.as_lines,  # the same inputs must give the same stream
        )
        with closing(outcomes):
            for done, (path, outcome) in enumerate(outcomes, 1):
                counts[_settle(batch, str(path), outcome, deliver)] += 1
                if progress:
                    progress(done, len(paths))


def _settle(
    batch: Batch,
    path: str,
    outcome: Converted | Doc2DictError,
    deliver: Callable[[str, str], object],
) -> str:
    if is_mere_picture(path, outcome) and path not in batch.inputs:
        if not batch.quiet:
            common.say(f"ignored {outcome}")
        return IGNORED
    if isinstance(outcome, Doc2DictError):
        common.say(str(outcome))
        return FAILED
    try:
        deliver(path, outcome.text)
    except OutputError as error:
        if batch.conversion.as_lines:
            raise
        common.say(f"{path}: {error}")
        return FAILED
    if not batch.quiet:
        common.report_warnings(outcome.warnings, path)
    return WRITTEN


class _Mirror:
    """The output folder."""

    def __init__(self, batch: Batch, paths: list[str]) -> None:
        assert batch.output is not None
        self.folder = batch.output
        self.root = common_folder(batch.inputs)
        self.suffix = SUFFIXES[batch.conversion.format]
        self.inputs: set[tuple[int, int] | None] = set()
        try:
            if os.path.isdir(self.folder):  # a new folder can hold no input
                self.inputs = set(map(common.file_identity, paths)) - {None}
            Path(self.folder).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise OutputError(f"{self.folder}: cannot make this folder: {error.strerror}") from None
        self.journal = Journal(self.folder, batch.conversion)
        self.entries = {path: self.journal.entry_of(path) for path in paths}

    def has(self, path: str) -> bool:
        """Tell whether its output is there, made from the input as it is and with these options."""
        entry = self.journal.entries.get(self._key(path))
        if entry is None:
            return common.is_up_to_date(self.target(path), path)
        return entry == self.entries[path] and os.path.isfile(self.target(path))

    def _key(self, path: str) -> str:
        return output_path(path, self.root, "", self.suffix)

    def target(self, path: str) -> Path:
        return Path(output_path(path, self.root, self.folder, self.suffix))

    def write(self, path: str, text: str) -> None:
        target = self.target(path)
        if self.inputs and common.file_identity(target) in self.inputs:
            raise OutputError(f"{target}: is also an input, so it will not be overwritten")
        write_file(target, text)
        self.journal.add(self._key(path), self.entries[path])


@contextmanager
def _cluster(address: str | None) -> Iterator[tuple[Executor | None, int | None]]:
    """A Dask scheduler's executor and how many files it runs at once, if there is an address."""
    if address is None:
        yield None, None
        return
    try:
        from distributed import Client
    except ModuleNotFoundError:
        raise MissingExtraError('--scheduler needs Dask: pip install "dask[distributed]"') from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise OptionError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        yield client.get_executor(pure=False), sum(client.nthreads().values()) or None


def _summary(counts: Counter[str]) -> str:
    return ", ".join(f"{n:,} {what}" for what, n in counts.items() if n or what == WRITTEN)
