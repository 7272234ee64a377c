"""Write the Python and the command that read a view's document as the view itself did."""

from __future__ import annotations

import os
import shlex
from typing import NamedTuple

import orjson

from doc2dict.mappings import MappingChoice, load_mapping
from doc2dict.model.lines import ReadOptions

PASSED_ON = ("pages", "ocr", "language")


class ViewRequest(NamedTuple):
    """What a view was asked to show. `path` is as the user gave it, and empty for bytes."""

    path: str = ""
    mapping: MappingChoice = "auto"
    options: ReadOptions = ReadOptions()
    is_saved: bool = False


def parse_call(request: ViewRequest) -> str:
    """Return the lines that make `doc`. A password is asked for, and never written into a page."""
    if not request.path:
        return ""
    imports, arguments = ["import doc2dict"], [_string(request.path)]
    if (mapping := _mapping_argument(request.mapping)) != '"auto"':
        arguments.append(f"mapping={mapping}")
    arguments += [f"{name}={_string(value)}" for name, value in _changed(request.options)]
    if request.options.password is not None:
        imports.append("from getpass import getpass")
        arguments.append("password=getpass()")
    function = "load" if request.is_saved else "parse"
    return "\n".join([*imports, f"doc = doc2dict.{function}({', '.join(arguments)})\n"])


def tables_command(request: ViewRequest) -> str:
    """Return the command, but for its page and its area."""
    path = f"./{request.path}" if request.path.startswith("-") else request.path
    words = ["doc2dict", "tables", path or "FILE.pdf"]
    for name, value in _changed(request.options):
        words += [f"--{name}", value] if name != "pages" else []
    return shlex.join(words)


def _changed(options: ReadOptions) -> list[tuple[str, str]]:
    values = {name: getattr(options, name) for name in PASSED_ON}
    return [(name, value) for name, value in values.items() if value not in (None, "auto")]


def _mapping_argument(choice: MappingChoice) -> str:
    if isinstance(choice, str | os.PathLike):
        return _string(str(choice))
    written = load_mapping(choice).written
    is_named = list(written) == ["extends"] and isinstance(written["extends"], str)
    return _string(written["extends"]) if is_named else repr(written or None)


def _string(text: str) -> str:
    return orjson.dumps(text).decode() if text.isprintable() else repr(text)
