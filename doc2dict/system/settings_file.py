"""Read a mapping or a template from the TOML or JSON file that a person typed."""

from __future__ import annotations

import tomllib
from pathlib import Path
from typing import Any

import orjson

from doc2dict.errors import OptionError
from doc2dict.system.decoding import decode


def read_settings(path: Path, error: type[OptionError]) -> dict[str, Any]:
    """Return a file's settings, or raise `error` with its name and the cause."""
    try:
        text = decode(path.read_bytes())
    except OSError as fault:
        raise error(f"{path}: cannot be read: {fault.strerror}") from None
    # Text copied from a web page has no-break spaces, which neither format allows between values.
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    is_json = text.lstrip().startswith("{")  # which no TOML file does
    try:
        settings: dict[str, Any] = orjson.loads(text) if is_json else tomllib.loads(text)
    except (ValueError, RecursionError) as fault:
        raise error(f"{path}: not valid {'JSON' if is_json else 'TOML'}: {fault}") from None
    if not settings:
        raise error(f"{path}: has no settings in it")
    return settings
