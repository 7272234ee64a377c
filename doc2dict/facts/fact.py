"""A number and what it means."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from doc2dict.errors import MissingExtraError

if TYPE_CHECKING:
    import pandas


class Place(NamedTuple):
    """Where words are printed: a node, and within a table a cell."""

    node: int  # its id
    row: int | None = None
    column: int | None = None


class Fact(NamedTuple):
    """One number of a table. A field is None if the document does not determine it."""

    text: str  # as printed
    value: int | float | None  # with the printed sign, and scaled
    unit: str | None  # a currency such as "USD", or "USD/share", "shares" or "%"
    end: date | None
    months: int | None  # the period's length; 0 for a point in time
    labels: tuple[str, ...]  # the row's path
    headers: tuple[str, ...]  # the column's
    concept: str | None  # from Inline XBRL, as are the dimensions
    dimensions: tuple[tuple[str, str], ...]  # each an axis and its member
    table: int  # the table's id
    row: int
    column: int
    page: int
    scale_from: tuple[Place, ...]  # the words that gave the scale; none where a tag did
    period_from: tuple[Place, ...]
    standardized_label: str | None = None  # such as "revenue", in a primary statement
    confirmed_by: tuple[Place, ...] = ()  # a sum that it is in, or the same figure elsewhere


class Facts(list[Fact]):
    """A list of facts, in reading order."""

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each fact, and a column for each field. What is unknown is missing."""
        try:
            import pandas
        except ModuleNotFoundError:
            raise MissingExtraError("to_pandas needs pandas: pip install pandas") from None
        frame = pandas.DataFrame(self, columns=Fact._fields)
        frame["end"] = pandas.to_datetime(frame["end"], errors="coerce")
        return frame.astype({"value": "float64", "months": "Int64"})
