"""Record what each output of a batch was made from, so that a resumed run can trust it."""

from __future__ import annotations

import hashlib
import json
import os
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from doc2dict.api.conversion import Conversion
from doc2dict.mappings import load_mapping


class Entry(NamedTuple):
    input: str  # its real path from the journal's folder, so that the two can move together
    version: str  # the input's size and time of modification
    settings: str  # a digest of the command's options


class Journal:
    """A hidden file beside the output, with a line for each document. A later line counts."""

    def __init__(self, output: str, conversion: Conversion) -> None:
        real = Path(os.path.realpath(output))
        self.path = real.parent / f".{real.name}.doc2dict-journal"
        mapping = load_mapping(conversion.mapping)
        options = conversion.options._replace(password=None, jobs=1)
        images = conversion.images and self._relative(conversion.images)
        own = conversion._replace(mapping=None, options=options, output=None, images=images)
        # Only what was chosen counts, so an option that a later version adds changes nothing.
        chosen = {k: v for k, v in own._asdict().items() if v != Conversion._field_defaults[k]}
        self.settings = digest(repr((chosen, mapping.written, mapping.options)).encode())
        self.entries: dict[str, Entry] = {}
        with suppress(OSError), self.path.open("rb") as file:
            for line in file:
                with suppress(ValueError, TypeError):  # a run was killed within this line
                    key, *fields = json.loads(line)
                    self.entries[key] = Entry(*fields)

    def entry_of(self, input: str) -> Entry:
        """Describe an input as it is now. Do so before it is read, as it may change meanwhile."""
        version = ""
        with suppress(OSError, ValueError):
            status = os.stat(input)  # noqa: PTH116
            version = f"{status.st_size} {status.st_mtime_ns}"
        return Entry(self._relative(input), version, self.settings)

    def add(self, key: str, entry: Entry) -> None:
        if self.entries.get(key) != entry:
            self.entries[key] = entry
            # It names the inputs of an output that may be private. A run can do without it.
            with (
                suppress(OSError),
                open(self.path, "a", opener=partial(os.open, mode=0o600)) as file,
            ):
                file.write("\n" + json.dumps([key, *entry]))

    def _relative(self, path: str) -> str:
        with suppress(ValueError):  # on Windows, no path leads from one drive to another
            return os.path.relpath(os.path.realpath(path), self.path.parent)
        return os.path.abspath(path)  # noqa: PTH100


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]
