"""The documents within some folders. Each is parsed in a helper process, and kept for a while."""

from __future__ import annotations

import io
import os
import pickle
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from doc2dict.api.document import Document
from doc2dict.api.parsing import parse
from doc2dict.batch.paths import find_documents
from doc2dict.batch.worker import Task, run_isolated
from doc2dict.errors import Doc2DictError, InputError, OptionError
from doc2dict.model.lines import Ocr
from doc2dict.readers.source import Source

CACHE_BYTES = 100_000_000  # of pickled documents, which take several times that in memory
MOST_CACHED = 200
PICTURE_SIDE = 1200  # pixels


class Library:
    def __init__(
        self, folders: list[str], ocr: Ocr, language: str | None, timeout: float | None
    ) -> None:
        self.folders = [Path(folder).resolve() for folder in folders]
        for given, folder in zip(folders, self.folders, strict=True):
            if not folder.is_dir():
                raise InputError(f"{given}: no such folder")
        self.parse = partial(parse, ocr=ocr, language=language)
        self.timeout = timeout
        self.lock = threading.Lock()
        self.parsing: dict[Path, threading.Lock] = {}
        # By path, the least recently used first: the file's state, the result and its size.
        self.cache: dict[Path, tuple[object, Document | Doc2DictError, int]] = {}

    def names(self) -> list[str]:
        """With one folder, names start within it. With several, they are whole paths."""
        paths = [Path(path) for own in self.folders for path in find_documents(str(own))]
        start = self.folders[0] if len(self.folders) == 1 else None
        names = (path.relative_to(start) if start else path for path in paths if self.holds(path))
        return [name.as_posix().encode(errors="replace").decode() for name in names]

    def holds(self, path: Path) -> bool:
        """Links are resolved first, so that none leads out."""
        try:
            real = path.resolve()
            return any(map(real.is_relative_to, self.folders)) and real.is_file()
        except (OSError, RuntimeError, ValueError):  # a loop of links, or a name that is none
            return False

    def locate(self, name: str) -> Path:
        # Looking at a path on another machine, as Windows allows, would itself be a request.
        paths = [Path(os.path.normpath(folder / name)) for folder in self.folders]
        for path in paths:
            is_near = any(path.anchor == folder.anchor for folder in self.folders)
            if is_near and self.holds(path):
                return path.resolve()
        raise InputError(f"{name}: no such document in the served folders; see list_documents")

    def document(self, name: str) -> Document:
        """A failure is kept too, so that a slow file is waited for only once."""
        path = self.locate(name)
        with self.parsing.setdefault(path, threading.Lock()):
            status = path.stat()
            state = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
            entry = self.cache.get(path)
            if entry is None or entry[0] != state:
                reply = run_isolated(Task(self.parse, str(path), name, self.timeout))
                entry = state, pickle.loads(reply), len(reply)
            self._keep(path, entry)
        if isinstance(entry[1], Doc2DictError):
            raise entry[1].with_traceback(None)
        return entry[1]

    def _keep(self, path: Path, entry: tuple[object, Document | Doc2DictError, int]) -> None:
        with self.lock:
            self.cache.pop(path, None)
            self.cache[path] = entry
            while len(self.cache) > MOST_CACHED or (
                len(self.cache) > 1 and sum(own[2] for own in self.cache.values()) > CACHE_BYTES
            ):
                del self.cache[next(iter(self.cache))]

    def picture(self, name: str, page: int) -> bytes:
        job: Callable[[Source], Any] = partial(_draw, page)
        result = pickle.loads(run_isolated(Task(job, str(self.locate(name)), name, self.timeout)))
        if isinstance(result, Doc2DictError):
            raise result
        return bytes(result)


def _draw(number: int, source: Source) -> bytes:
    from doc2dict.readers.pdf.pdfium import PdfFile

    if source.format != "pdf":
        raise OptionError("page images are available only for a PDF")
    with PdfFile(source.data, None) as pdf:
        if not 1 <= number <= pdf.page_count:
            raise OptionError(f"there is no page {number}: the last page is {pdf.page_count}")
        page, file = pdf.drawing(number), io.BytesIO()
        pdf.render(number, 72 * PICTURE_SIDE / max(page.width, page.height, 1)).save(file, "JPEG")
        return file.getvalue()
