"""Write a file whole or not at all."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, cast

from doc2dict.errors import OutputError
from doc2dict.patterns import lazy

OPEN_DESCRIPTOR = lazy(r"/dev/(?:stdout|stderr|fd/\d+)|/proc/\w+/fd/\d+")
GZIP_LEVEL = 6  # gzip's own default; Python's, 9, takes far longer for about 1% less


@contextmanager
def atomic_file(path: Path) -> Iterator[BinaryIO]:
    """Give a file that takes the place of `path` once the block has ended without an error.

    What is written to a name that ends in .gz is compressed.
    """
    with named_errors(path), ExitStack() as stack:
        if is_replaceable(path):
            stream = stack.enter_context(_replacement(Path(os.path.realpath(path))))
        else:  # a folder or a read-only file fails here
            stream = stack.enter_context(path.open("ab"))
        yield stack.enter_context(compressing(stream)) if is_gzip_name(path) else stream


def is_stream(path: str | Path) -> bool:
    """Tell a device, a pipe or a name such as /dev/stdout, all of which are only added to."""
    special = os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
    return special or OPEN_DESCRIPTOR.fullmatch(os.path.abspath(path)) is not None


def is_replaceable(path: Path) -> bool:
    writable = not os.path.exists(path) or (os.path.isfile(path) and os.access(path, os.W_OK))
    return writable and not is_stream(path)


def is_gzip_name(path: str | Path) -> bool:
    return os.fspath(path).lower().endswith(".gz")


def plain_suffix(path: str | None) -> str:
    """Return the suffix that says what a file holds, looking through a last ".gz"."""
    return Path((path or "").lower().removesuffix(".gz")).suffix


def compressing(stream: BinaryIO) -> BinaryIO:
    import gzip

    # Without a name or a time in its header, the same input gives the same bytes.
    return cast(BinaryIO, gzip.GzipFile("", "wb", GZIP_LEVEL, stream, mtime=0))


@contextmanager
def named_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(f"{path}: cannot write: {error.strerror or error}") from error


@contextmanager
def _replacement(target: Path) -> Iterator[BinaryIO]:
    draft = target.with_name(f".doc2dict-{os.urandom(8).hex()}.tmp")
    if not target.parent.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with draft.open("xb") as stream:
            copy_mode(target, draft)
            yield stream
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def copy_mode(old: Path, new: Path) -> None:
    """A private file stays private when it is replaced."""
    with suppress(FileNotFoundError):
        new.chmod(stat.S_IMODE(old.stat().st_mode))


def write_file(path: Path, content: str | bytes) -> None:
    with atomic_file(path) as stream:
        stream.write(content.encode() if isinstance(content, str) else content)
