"""Which files a batch reads, and where each one's output goes.

Paths are plain strings here: a list of a million of them must stay small and quick.
"""

from __future__ import annotations

import gzip
import os
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from doc2dict.api.conversion import SUFFIXES
from doc2dict.errors import InputError, ScannedDocumentError
from doc2dict.readers.source import HEAD, is_companion, is_xbrl

# A picture may be a scan, unless it belongs to a page.
PICTURES = (".jpeg", ".jpg", ".png")
PAGES = (".htm", ".html", ".xhtml", ".md")
LONGEST_PAGE = 50_000_000  # bytes that are searched for the names of pictures
_PICTURE_ENDING = re.compile(rb"\.(?i:png|jpe?g)\b")
_WRITTEN_PICTURE = re.compile(r"[0-9a-f]{16}\.\w+")  # as --images names them


def find_documents(path: str, ignore: Callable[[str], None] = lambda path: None) -> Iterator[str]:
    """Yield a file's own path, or the documents at any depth in a folder, in order of name.

    `ignore` is told of each file that is no document.
    """
    if not os.path.isdir(path):
        yield path
        return
    unreadable: list[OSError] = []
    visited = {os.path.realpath(path)}
    assets = _Assets()
    for folder, subfolders, names in os.walk(path, onerror=unreadable.append, followlinks=True):
        subfolders[:] = _unvisited(folder, subfolders, visited)
        assets.enter(folder, names)
        present = set(names)
        for name in sorted(names):
            plain = name.lower().removesuffix(".gz")
            is_asset = plain.endswith(PICTURES) and not assets.may_be_scan(folder, name)
            if is_asset or _is_companion(folder, name) or _is_output(name, present):
                ignore(os.path.join(folder, name))
            elif not name.startswith("."):
                yield os.path.join(folder, name)
    yield from (error.filename for error in unreadable)  # reading these fails, with the reason


def _is_companion(folder: str, name: str) -> bool:
    """Any other file is tried, so that a document we cannot read is named and not passed over."""
    path = os.path.join(folder, name)
    if not name.lower().endswith((".xml", ".xml.gz")) or not os.path.isfile(path):
        return is_companion(name)
    opener = gzip.open if name.lower().endswith(".gz") else open
    with suppress(OSError, EOFError, zlib.error), opener(path, "rb") as file:
        return is_xbrl(file.read(HEAD).decode(errors="ignore"))
    return False


def is_mere_picture(path: object, outcome: object) -> bool:
    """Whether a file of a folder is a picture in which no text was read, which is no failure."""
    is_picture = str(path).lower().endswith((*PICTURES, ".tif", ".tiff"))
    return is_picture and isinstance(outcome, ScannedDocumentError)


class _Assets:
    """Tells the pictures of the saved pages in a folder and in those above it."""

    def __init__(self) -> None:
        self.pages: dict[str, list[str]] = {}  # of each of those folders
        self.named: dict[str, set[str]] = {}  # their pictures; read only when a picture is met

    def enter(self, folder: str, names: list[str]) -> None:
        for other in list(self.pages):
            if not folder.startswith(os.path.join(other, "")):
                del self.pages[other]
                self.named.pop(other, None)
        self.pages[folder] = [name for name in names if name.lower().endswith(PAGES)]

    def may_be_scan(self, folder: str, name: str) -> bool:
        path = os.path.join(folder, name)
        for above in self.pages.keys() - self.named.keys():
            self.named[above] = {own for page in self.pages[above] for own in _uses(above, page)}
        # A browser saves the pictures of report.html in report_files, or report-Dateien.
        homes = {re.sub(r"[-_.][^-_.]+$", ".", part) for part in folder.split(os.sep)}
        if any(not named.isdisjoint({name, *homes}) for named in self.named.values()):
            return False
        is_picture = _start(path, 4).startswith((b"\x89PNG", b"\xff\xd8"))
        return is_picture and not _WRITTEN_PICTURE.fullmatch(name)


def _uses(folder: str, page: str) -> Iterator[str]:
    """Yield a page's own name up to its ending, and the names of the pictures that it mentions."""
    from urllib.parse import unquote

    yield page[: page.rindex(".") + 1]
    data = _start(os.path.join(folder, page), LONGEST_PAGE)
    for ending in _PICTURE_ENDING.finditer(data):
        before = data[max(ending.start() - 200, 0) : ending.end()]
        yield unquote(re.split(rb"[/\\\"'=(]", before)[-1])


def _start(path: str, size: int) -> bytes:
    if not os.path.isfile(path):  # a named pipe would block
        return b""
    with suppress(OSError), open(path, "rb") as file:
        return file.read(min(size, os.path.getsize(path)))
    return b""


def _unvisited(folder: str, names: list[str], visited: set[str]) -> list[str]:
    """Links to folders are followed, but each folder is entered once, so a loop ends."""
    kept = []
    for name in sorted(names):
        real = os.path.realpath(os.path.join(folder, name))
        if not name.startswith(".") and real not in visited:
            visited.add(real)
            kept.append(name)
    return kept


def _is_output(name: str, present: set[str]) -> bool:
    """Whether an earlier run wrote this beside its input, as report.pdf.txt."""
    stem, suffix = os.path.splitext(name)
    return suffix in SUFFIXES.values() and "." in stem and stem in present


def is_output_in(folder: str, path: str, root: str) -> bool:
    """Whether an earlier run wrote this to the output folder, which may hold documents too."""
    stem, suffix = os.path.splitext(os.path.basename(path))
    if suffix not in SUFFIXES.values():
        return False
    within = os.path.realpath(os.path.dirname(path)) + os.sep
    if not within.startswith(os.path.join(folder, "")):
        return False
    return os.path.isfile(os.path.join(root, within[len(folder) :].lstrip(os.sep), stem))


def common_folder(arguments: Iterable[str]) -> str:
    """The deepest folder that holds all of these files and folders. Outputs mirror it."""
    paths = map(os.path.abspath, arguments)
    try:
        return os.path.commonpath([p if os.path.isdir(p) else os.path.dirname(p) for p in paths])
    except ValueError:
        raise InputError("the inputs are on different drives; run one batch for each") from None


def output_path(path: str, root: str, folder: str, suffix: str) -> str:
    """The suffix is added to the whole name, so report.htm and report.pdf never share an output."""
    return os.path.join(folder, os.path.abspath(path)[len(root) :].lstrip(os.sep) + suffix)
