"""Mappings: the vocabulary of a kind of document. This loads them and resolves `extends`."""

from __future__ import annotations

import os
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from doc2dict.errors import MappingError
from doc2dict.mappings.catalog import builtin_names, builtin_source, official_name
from doc2dict.mappings.checking import check_mapping, compile_mapping, normalize
from doc2dict.mappings.rules import Mapping, Options, Settings
from doc2dict.system.settings_file import read_settings

__all__ = [
    "STANDARD_CONFIG",
    "Mapping",
    "MappingChoice",
    "builtin_names",
    "builtin_source",
    "load_mapping",
    "settle",
]

MappingChoice = str | os.PathLike[str] | dict[Any, Any] | Mapping | None

STANDARD_CONFIG: Settings = {"options": Options()._asdict()}
AUTO = Mapping(None, pending={}, written={"extends": "auto"})
MERGED = ("captions", "options", "titles", "statements", "phrases", "holds")  # key by key


def load_mapping(choice: MappingChoice) -> Mapping:
    """Check and compile "auto", a built-in name, a dict, a JSON or TOML file, or None."""
    if choice is None:
        return Mapping(None)
    if isinstance(choice, Mapping):
        return choice
    if isinstance(choice, dict):
        return from_written(choice, "mapping")
    if not isinstance(choice, str | os.PathLike):
        raise MappingError(f"a mapping is a name, a path or a dict, not {type(choice).__name__}")
    if choice == "auto":
        return AUTO
    if isinstance(choice, str) and (name := official_name(choice)):
        return builtin(name)
    name = os.fspath(choice)
    if not os.path.exists(name):  # noqa: PTH110  # Path.exists raises on a name that is too long
        raise MappingError(
            f"{name}: no such mapping file or built-in mapping; `doc2dict mappings` lists them"
        )
    return from_written(read_settings(Path(name), MappingError), name)


def settle(mapping: Mapping, form: str | None) -> Mapping:
    """Finish a mapping that waited for the document's form."""
    if form is None or mapping.pending is None:
        return mapping
    if not mapping.pending:
        return builtin(form)
    return compile_mapping(extend(builtin_settings(form), mapping.pending))


def from_written(written: dict[Any, Any], origin: str) -> Mapping:
    try:
        own = normalize(written)
        check_mapping(own)
        settings = resolve(own)
        return compile_mapping(settings)._replace(
            pending=settings if "auto" in bases(own) else None, written=own
        )
    except MappingError as error:
        raise MappingError(f"{origin}: {error}") from None


@cache
def builtin(name: str) -> Mapping:
    return compile_mapping(builtin_settings(name))._replace(written={"extends": name})


@cache
def builtin_settings(name: str) -> Settings:
    settings = resolve(normalize(tomllib.loads(builtin_source(name))))
    if name.endswith("/A"):  # an amendment restates only what it changes
        settings["expected"] = []
    return {**settings, "name": name}


def bases(settings: Settings) -> list[Any]:
    extends = settings.get("extends", [])
    return [extends] if isinstance(extends, str) else list(extends)


def resolve(settings: Settings) -> Settings:
    """Fold in the built-in mappings that these settings extend."""
    for base in reversed(bases(settings)):
        if base != "auto":
            try:
                inherited = builtin_settings(official_name(str(base)) or str(base))
            except MappingError as error:
                raise MappingError(f"extends: {error}") from None
            settings = extend(inherited, settings)
    return settings


def extend(base: Settings, own: Settings) -> Settings:
    """Lay settings over a base. A rule goes before the base's, and replaces one of its name."""
    replaced = {rule["name"] for rules in own["levels"].values() for rule in rules}
    levels = {level: list(rules) for level, rules in own["levels"].items()}
    for level, rules in base["levels"].items():
        levels.setdefault(level, []).extend(rule for rule in rules if rule["name"] not in replaced)
    return {
        **base,
        **own,
        "levels": levels,
        "furniture": own.get("furniture", []) + base.get("furniture", []),
        **{key: base.get(key, {}) | own.get(key, {}) for key in MERGED},
    }
