"""Run the Tesseract program on pictures that each hold one row of text."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import cv2

from doc2dict.errors import MissingExtraError, WorkerError
from doc2dict.readers.scan.ink import Pixels

# Each picture is a row as it stands, in dark on light: Tesseract need not look for either.
SETTINGS = ("--psm", "13", "--dpi", "300", "-c", "tessedit_do_invert=0")
AS_TABLE = ("-c", "tessedit_create_tsv=1")
UNCOMPRESSED = (cv2.IMWRITE_TIFF_COMPRESSION, 1)
WORD_LEVEL = "5"
NOT_LANGUAGES = ("osd", "equ")


class Guess(NamedTuple):
    text: str
    confidence: float  # from 0 to 1


@cache
def installed_languages() -> tuple[str, ...]:
    names = _run(["--list-langs"]).splitlines()[1:]
    languages = tuple(name for name in names if name and name not in NOT_LANGUAGES)
    if not languages:
        raise MissingExtraError("Tesseract has no language installed; add tesseract-ocr-eng")
    return languages


def recognise(rows: Sequence[Pixels], language: str) -> list[list[Guess]]:
    """Return the words of each picture."""
    found: list[list[Guess]] = [[] for _ in rows]
    if not rows:
        return found
    _, tiff = cv2.imencodemulti(".tiff", rows, UNCOMPRESSED)
    table = _run(["stdin", "stdout", "-l", language, *SETTINGS, *AS_TABLE], tiff.tobytes())
    for record in table.split("\n"):
        fields = record.split("\t")
        if fields[0] == WORD_LEVEL and (text := "".join(fields[11].split())):
            found[int(fields[1]) - 1].append(Guess(text, float(fields[10]) / 100))
    return found


def _run(arguments: list[str], data: bytes = b"") -> str:
    # Its own threads cost several times what they save. Pages are read side by side instead.
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    done = subprocess.run(
        ["tesseract", *arguments], input=data, capture_output=True, env=environment, check=False
    )
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise WorkerError(f"Tesseract failed with status {done.returncode}: {cause}")
    return done.stdout.decode(errors="replace")
