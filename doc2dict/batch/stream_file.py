"""Write a batch to one JSON Lines file, in a way that can be resumed."""

from __future__ import annotations

import gzip
import json
import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from doc2dict.errors import OutputError
from doc2dict.system.whole_files import (
    atomic_file,
    compressing,
    copy_mode,
    is_gzip_name,
    named_errors,
)

OPENING = b'{"source":'
LONGEST_SOURCE = 32_768  # bytes, escaped


class StreamFile:
    """Lines gather in NAME.partial.jsonl, which takes the output's place when the run has ended."""

    def __init__(self, output: str, resume: bool) -> None:
        self.target = Path(os.path.realpath(output))
        at = output.lower().rindex(".jsonl")
        self.partial = self.target.with_name(Path(f"{output[:at]}.partial{output[at:]}").name)
        self.sources: set[str] = set()  # the absolute paths of those that an earlier run wrote
        with atomic_file(self.partial) as stream:
            for source, line in self._earlier_lines() if resume else ():
                self.sources.add(os.path.abspath(source))  # noqa: PTH100
                stream.write(line)
        with named_errors(self.target):
            copy_mode(self.target, self.partial)

    def write(self, text: str) -> None:
        """Add one document's lines. Compressed, they are a gzip member of their own."""
        with named_errors(self.target), self.partial.open("ab") as file:
            if is_gzip_name(self.partial):
                with compressing(file) as member:
                    member.write(text.encode())
            else:
                file.write(text.encode())

    def finish(self) -> None:
        with named_errors(self.target):
            self.partial.replace(self.target)

    def discard(self) -> None:
        self.partial.unlink(missing_ok=True)

    def _earlier_lines(self) -> Iterator[tuple[str, bytes]]:
        """Yield what is whole. A run that was killed may have left its last document in part."""
        unfinished = self.partial.exists()
        path = self.partial if unfinished else self.target
        if not path.exists():
            return
        last: list[tuple[str, bytes]] = []  # the lines of one document
        opener = gzip.open if is_gzip_name(self.partial) else open
        with opener(path, "rb") as file, suppress(EOFError, zlib.error, gzip.BadGzipFile):
            for line in file:
                if line.endswith(b"\n"):
                    source = _source_of(line, path)
                    if last and last[0][0] != source:
                        yield from last
                        last = []
                    last.append((source, line))
            if not unfinished:
                yield from last


def _source_of(line: bytes, path: Path) -> str:
    if line.startswith(OPENING):
        with suppress(ValueError):
            rest = line[len(OPENING) : LONGEST_SOURCE].decode(errors="ignore")
            return str(json.JSONDecoder().raw_decode(rest)[0])
    raise OutputError(f"{path}: was not written by a batch, so it cannot be resumed")
