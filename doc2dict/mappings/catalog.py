"""The built-in mappings: data files beside this one, listed in index.toml."""

from __future__ import annotations

import re
import tomllib
from functools import cache
from pathlib import Path

from doc2dict.errors import MappingError
from doc2dict.mappings.rules import Settings

FOLDER = Path(__file__).parent / "builtin"


@cache
def index() -> Settings:
    return tomllib.loads((FOLDER / "index.toml").read_text(encoding="utf-8"))


def builtin_names() -> list[str]:
    """Return the name of every built-in mapping. Each form also answers with "/A" added."""
    return [name for names in index()["names"].values() for name in names]


def spelling(name: str) -> str:
    """Return what is left of a name when case, spaces, dashes and amendment marks are ignored."""
    return re.sub(r"/a\b.*|(?<=ex-13)\W.*|[\W_]", "", name.lower())  # "EX-13.2" is an EX-13


@cache
def files_by_spelling() -> dict[str, tuple[str, str]]:
    listed = index()["names"].items()
    return {spelling(name): (name, file) for file, names in listed for name in names}


def official_name(name: str) -> str | None:
    """Return a built-in mapping's name as it is listed, with "/A" kept, or None."""
    listed = files_by_spelling().get(spelling(name))
    if listed is None:
        return None
    return listed[0] + "/A" * ("/a" in name.lower())


def builtin_source(name: str) -> str:
    """Return the TOML of a built-in mapping, or of a part that several of them extend."""
    listed = files_by_spelling().get(spelling(name))
    if listed is None and name not in index()["shared"]:
        raise MappingError(
            f"no built-in mapping is called {name!r}; `doc2dict mappings` lists them"
        )
    return (FOLDER / f"{listed[1] if listed else name}.toml").read_text(encoding="utf-8")
