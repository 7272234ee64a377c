"""What a user can say about a page's tables: where they are, their columns and the method."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from doc2dict.errors import OptionError

Method = Literal["auto", "lattice", "stream"]
Numbers = str | Sequence[float]  # as a list, or as Tabula writes them: "10,20" or "%10,20"


class Lengths(NamedTuple):
    values: tuple[float, ...]
    percent: bool  # of the page's height or width, and not points

    def points(self, *sizes: float) -> list[float]:
        """Return the values in points. `sizes` are what they are shares of, in turn."""
        if not self.percent:
            return list(self.values)
        return [value * sizes[index % len(sizes)] / 100 for index, value in enumerate(self.values)]


class TableRequest(NamedTuple):
    areas: tuple[Lengths, ...] = ()
    columns: Lengths | None = None
    method: Method = "auto"
    guess: bool = True  # look for tables, and do not take all the text for one
    by_line: bool = False  # without rules between rows, each printed line is a row


def make_request(
    area: Numbers | Sequence[Numbers] | None, columns: Numbers | None, method: Method
) -> TableRequest:
    """Check the options. `area` is one area or several."""
    if method not in get_args(Method):
        raise OptionError(f"the method must be auto, lattice or stream, not {method!r}")
    several = isinstance(area, list | tuple) and all(
        isinstance(a, str | list | tuple) for a in area
    )
    areas = area if isinstance(area, list | tuple) and several else [] if area is None else [area]
    return TableRequest(
        tuple(_area(one) for one in areas),
        None if columns is None else _columns(columns),
        method,
        guess=not areas,
    )


def _area(given: object) -> Lengths:
    area = _lengths(given)
    if area is None or len(area.values) != 4:
        raise OptionError(f"an area must be four numbers, top,left,bottom,right, not {given!r}")
    top, left, bottom, right = area.values
    if top >= bottom or left >= right:
        raise OptionError(f"the area {given!r} is empty: its order is top,left,bottom,right")
    return area


def _columns(given: object) -> Lengths:
    columns = _lengths(given)
    if columns is None or not columns.values:
        raise OptionError(f"columns must be numbers such as 110,380,440, not {given!r}")
    return Lengths(tuple(sorted(set(columns.values))), columns.percent)


def _lengths(given: object) -> Lengths | None:
    percent = isinstance(given, str) and given.strip().startswith("%")
    parts = given.strip().removeprefix("%").split(",") if isinstance(given, str) else given
    if not isinstance(parts, Sequence):
        return None
    try:
        values = tuple(float(part) for part in parts)
    except (TypeError, ValueError):
        return None
    return Lengths(values, percent) if all(map(math.isfinite, values)) else None
