"""Write a batch to one JSON Lines file, in a way that can be resumed."""

from __future__ import annotations

import gzip
import json
import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from doc2dict.api.conversion import Conversion, source_name
from doc2dict.batch.journal import Entry, Journal, digest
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

    def __init__(
        self, output: str, conversion: Conversion, inputs: list[str], resume: bool
    ) -> None:
        self.target = Path(os.path.realpath(output))
        at = output.lower().rindex(".jsonl")
        self.partial = self.target.with_name(Path(f"{output[:at]}.partial{output[at:]}").name)
        self.journal = Journal(output, conversion)
        self.missing = {path: self.journal.entry_of(path) for path in inputs}
        self.is_empty = True
        with atomic_file(self.partial) as stream:
            for lines in self._still_valid() if resume else ():
                stream.write(lines)
                self.is_empty = False
        with named_errors(self.target):
            copy_mode(self.target, self.partial)

    def write(self, input: str, text: str) -> None:
        """Add one document's lines. Compressed, they are a gzip member of their own."""
        # The journal knows lines by their content, so it is right wherever a run is cut off.
        self.journal.add(digest(text.encode()), self.missing[input])
        self.is_empty = False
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

    def _still_valid(self) -> Iterator[bytes]:
        """Yield each earlier document that need not be parsed again, and take it off `missing`."""
        path = self.partial if self.partial.exists() else self.target
        now = {entry.input: entry for entry in self.missing.values()}
        names = set(map(source_name, self.missing))
        kept: set[Entry] = set()
        for source, lines, is_last in self._documents(path) if path.exists() else ():
            entry = self.journal.entries.get(digest(lines))
            if entry is None:  # edited, from an older version, or cut off when a run was killed
                if source not in names and not (is_last and path is self.partial):
                    raise _refusal(path, f"its journal has no record of {source}")
            elif entry.settings != self.journal.settings:
                raise _refusal(path, "it was written by another command or with other options")
            elif now.get(entry.input, entry) == entry:
                kept.add(entry)
                yield lines
        self.missing = {path: entry for path, entry in self.missing.items() if entry not in kept}

    def _documents(self, path: Path) -> Iterator[tuple[str, bytes, bool]]:
        """Yield the source and the lines of each document, and whether it is the last."""
        source = ""
        lines: list[bytes] = []
        try:
            with (gzip.open if is_gzip_name(self.partial) else open)(path, "rb") as file:
                for line in file:
                    if not line.endswith(b"\n") and path is self.partial:
                        break
                    if (own := _source_of(line, path)) != source and lines:
                        yield source, b"".join(lines), False
                        lines = []
                    source = own
                    lines.append(line)
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            if not (isinstance(error, EOFError) and path is self.partial):
                raise _refusal(path, "it is damaged, or is not a gzip file") from None
        if lines:
            yield source, b"".join(lines), True


def _refusal(path: Path, reason: str) -> OutputError:
    advice = "write to another file, or leave out --skip-existing to replace it"
    return OutputError(f"{path}: cannot be resumed, since {reason}; {advice}")


def _source_of(line: bytes, path: Path) -> str:
    if line.startswith(OPENING):
        with suppress(ValueError):
            rest = line[len(OPENING) : LONGEST_SOURCE].decode(errors="ignore")
            return str(json.JSONDecoder().raw_decode(rest)[0])
    raise _refusal(path, "it was not written by a batch")
