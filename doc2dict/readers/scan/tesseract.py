"""Have Tesseract read pictures that each hold one row of text.

With tesserocr, its engine stays loaded in this process. Where that has no wheel, as on Windows,
the program is run for each batch of rows. Either way the program says where the languages are.
"""

from __future__ import annotations

import os
import subprocess
import threading
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from typing import Any, NamedTuple

import cv2

from doc2dict.errors import MissingExtraError, WorkerError
from doc2dict.readers.scan.ink import Pixels

# Each picture is a row as it stands, in dark on light: Tesseract need not look for either.
RAW_LINE = 13
SETTINGS = {"user_defined_dpi": "300", "tessedit_do_invert": "0"}
UNCOMPRESSED = (cv2.IMWRITE_TIFF_COMPRESSION, 1)
WORD_LEVEL = "5"
NOT_LANGUAGES = ("osd", "equ")


class Guess(NamedTuple):
    text: str
    confidence: float  # from 0 to 1


_thread = threading.local()  # an engine serves one thread


@cache
def _listing() -> list[str]:
    """Return a line that quotes the folder of languages, and then their names."""
    return _run(["--list-langs"]).splitlines()


def installed_languages() -> tuple[str, ...]:
    languages = tuple(name for name in _listing()[1:] if name and name not in NOT_LANGUAGES)
    if not languages:
        raise MissingExtraError("Tesseract has no language installed; add tesseract-ocr-eng")
    return languages


def recognise(rows: Sequence[Pixels], language: str) -> list[list[Guess]]:
    """Return the words of each picture."""
    found: list[list[Guess]] = [[] for _ in rows]
    if not rows:
        return found
    # Tesseract 4 does not name its folder.
    is_resident = find_spec("tesserocr") and '"' in _listing()[0]
    for record in (_resident_table if is_resident else _table)(rows, language).split("\n"):
        fields = record.split("\t")
        if fields[0] == WORD_LEVEL and (text := "".join(fields[11].split())):
            found[int(fields[1]) - 1].append(Guess(text, float(fields[10]) / 100))
    return found


def _resident_table(rows: Sequence[Pixels], language: str) -> str:
    engine = _engine(language)
    records = []
    for index, row in enumerate(rows):
        height, width = row.shape
        engine.SetImageBytes(row.tobytes(), width, height, 1, width)
        records.append(engine.GetTSVText(index))
    return "".join(records)


def _engine(language: str) -> Any:
    from tesserocr import PyTessBaseAPI  # type: ignore[import-untyped]

    engines = vars(_thread)
    if language not in engines:
        folder = _listing()[0].split('"')[1]
        try:
            engines[language] = PyTessBaseAPI(folder, language, psm=RAW_LINE, variables=SETTINGS)
        except RuntimeError:
            raise WorkerError(f"Tesseract cannot load {language!r} from {folder}") from None
    return engines[language]


def _table(rows: Sequence[Pixels], language: str) -> str:
    _, tiff = cv2.imencodemulti(".tiff", rows, UNCOMPRESSED)
    settings = [f"{name}={value}" for name, value in SETTINGS.items()] + ["tessedit_create_tsv=1"]
    options = [word for setting in settings for word in ("-c", setting)]
    options += ["-l", language, "--psm", str(RAW_LINE)]
    return _run(["stdin", "stdout", *options], tiff.tobytes())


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
