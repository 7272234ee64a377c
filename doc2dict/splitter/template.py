"""Templates: what they hold, and how one is read and checked."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from doc2dict.errors import TemplateError
from doc2dict.model.geometry import overlap
from doc2dict.model.runs import Box
from doc2dict.splitter.settings import Settings, is_number
from doc2dict.system.settings_file import read_settings

TemplateChoice = str | os.PathLike[str] | Mapping[str, Any]

DIRECTIONS = ("vertical", "horizontal")
SMALL_FRAGMENTS = ("discard", "merge_previous", "merge_following", "split_center")
USUAL_GAP = 4.0  # what `fill_gaps = true` means: it spans the gaps of a dashed rule


@dataclass(frozen=True, slots=True)
class ByEdges:
    fill_gaps: float
    minimum_edge_length: float  # percent
    resolution: int


@dataclass(frozen=True, slots=True)
class ByObjects:
    background: tuple[int, int, int]
    tolerance: float  # percent
    minimum_extent: float
    fill_gaps: float
    edge: str
    displace: float


@dataclass(frozen=True, slots=True)
class ByDistance:
    distance: float


@dataclass(frozen=True, slots=True)
class PostProcess:
    minimum_extent: float
    small_fragments: str


@dataclass(frozen=True, slots=True)
class Template:
    """A checked template. The fields are named as the keys are."""

    method: ByEdges | ByObjects | ByDistance
    region: Box | None
    search: Box | None
    direction: str
    skip_initial: int
    skip_final: int
    post_process: PostProcess
    columns: tuple[float, ...] | Template | None


METHODS = {"edges": ByEdges, "objects": ByObjects, "fixed": ByDistance}


def load_template(choice: TemplateChoice) -> Template:
    """Check a template that is given as a dict, or as the path of a TOML or JSON file."""
    if isinstance(choice, Mapping):
        return _splitter(Settings(choice, "template"), outer=None)
    if not isinstance(choice, str | os.PathLike):
        raise TemplateError(f"a template is a path or a dict, not {type(choice).__name__}")
    values = read_settings(Path(choice), TemplateError)
    return _splitter(Settings(values, os.fspath(choice)), outer=None)


def _keys(record: type[Any]) -> list[str]:
    return [field.name for field in fields(record)]


def _splitter(settings: Settings, outer: str | None) -> Template:
    """`outer` is the direction of the splitter that this one is nested in."""
    settings.allow([key for key in _keys(Template) if not (outer and key == "columns")])
    directions = [direction for direction in DIRECTIONS if direction != outer]
    direction = settings.choice("direction", directions, directions[0])
    region, search = settings.box("region"), settings.box("search")
    if region and search and not overlap(region, search):
        raise settings.error("search", "lies outside the region")
    return Template(
        method=_method(settings.table("method")),
        region=region,
        search=search,
        direction=direction,
        skip_initial=settings.count("skip_initial"),
        skip_final=settings.count("skip_final"),
        post_process=_post_process(settings.table("post_process")),
        columns=_columns(settings, region, direction),
    )


def _method(settings: Settings) -> ByEdges | ByObjects | ByDistance:
    kind = settings.choice("kind", list(METHODS))
    settings.allow(["kind", *_keys(METHODS[kind])])
    if kind == "fixed":
        return ByDistance(settings.number("distance", least=1))
    if isinstance(switch := settings.values.get("fill_gaps"), bool):
        fill_gaps = USUAL_GAP if switch else 0.0
    else:
        fill_gaps = settings.number("fill_gaps", 0)
    if kind == "edges":
        return ByEdges(
            fill_gaps=fill_gaps,
            minimum_edge_length=settings.number("minimum_edge_length", 60, most=100),
            resolution=settings.choice("resolution", [72, 144, 288], 144),
        )
    return ByObjects(
        background=_color(settings, "background"),
        tolerance=settings.number("tolerance", 10, most=100),
        minimum_extent=settings.number("minimum_extent", 0),
        fill_gaps=fill_gaps,
        edge=settings.choice("edge", ["start", "end", "both"], "start"),
        displace=settings.number("displace", 0, least=None),
    )


def _color(settings: Settings, key: str) -> tuple[int, int, int]:
    value = settings.values.get(key, "#FFF")
    if not isinstance(value, str) or not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", value):
        raise settings.wrong(key, 'a colour such as "#FFF" or "#F4F4E8"')
    digits = value[1:] if len(value) == 7 else "".join(digit * 2 for digit in value[1:])
    red, green, blue = bytes.fromhex(digits)
    return red, green, blue


def _post_process(settings: Settings) -> PostProcess:
    settings.allow(_keys(PostProcess))
    return PostProcess(
        minimum_extent=settings.number("minimum_extent", 0),
        small_fragments=settings.choice("small_fragments", SMALL_FRAGMENTS, "discard"),
    )


def _columns(
    settings: Settings, region: Box | None, direction: str
) -> tuple[float, ...] | Template | None:
    value = settings.values.get("columns")
    if value is None:
        return None
    if isinstance(value, Mapping):
        return _splitter(settings.table("columns"), outer=direction)
    if not isinstance(value, list | tuple) or not all(map(is_number, value)):
        raise settings.wrong("columns", "a list of positions, or a nested splitter")
    if list(value) != sorted(set(value)):
        raise settings.wrong("columns", "in rising order")
    if region:
        start, end = region[1::2] if direction == "vertical" else region[0::2]
        if not all(start <= position <= end for position in value):
            raise settings.wrong("columns", f"within the region, from {start:g} to {end:g}")
    return tuple(map(float, value))
