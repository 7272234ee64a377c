"""Which files a batch reads, and where each one's output goes.

Paths are plain strings here: a list of a million of them must stay small and quick.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator

from doc2dict.api.conversion import SUFFIXES
from doc2dict.errors import InputError

# What lies beside documents without being one: a page's assets, a filing's data, our own output.
# Any other file is tried, so that a document we cannot read is named and not passed over.
COMPANIONS = (
    *(".css", ".js", ".gif", ".ico", ".jpeg", ".jpg", ".png", ".svg", ".webp", ".woff", ".woff2"),
    *(".xml", ".xsd", ".json", ".jsonl"),
)


def find_documents(path: str, ignore: Callable[[str], None] = lambda path: None) -> Iterator[str]:
    """Yield a file's own path, or the documents at any depth in a folder, in order of name.

    `ignore` is told of each file that is no document.
    """
    if not os.path.isdir(path):
        yield path
        return
    unreadable: list[OSError] = []
    visited = {os.path.realpath(path)}
    for folder, subfolders, names in os.walk(path, onerror=unreadable.append, followlinks=True):
        subfolders[:] = _unvisited(folder, subfolders, visited)
        present = set(names)
        for name in sorted(names):
            if name.lower().removesuffix(".gz").endswith(COMPANIONS) or _is_output(name, present):
                ignore(os.path.join(folder, name))
            elif not name.startswith("."):
                yield os.path.join(folder, name)
    yield from (error.filename for error in unreadable)  # reading these fails, with the reason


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
