"""Write facts as a panel: a row for each number, or a row of standard lines for each period."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

from doc2dict.errors import MissingExtraError
from doc2dict.facts.fact import Fact
from doc2dict.lexicon.languages import read_toml
from doc2dict.writers import nested
from doc2dict.writers.tables import to_csv

# Each column, and its type in Parquet. A path is a list, and in CSV its steps are joined.
COLUMNS = {
    **dict.fromkeys(["source", "company", "cik", "form"], "string"),
    **{"period": "date", "accession": "string", "section": "path", "table": "int32"},
    **{"title": "string", "page": "int32", "row": "int32", "column": "int32"},
    **{"labels": "path", "headers": "path", "text": "string", "value": "float64"},
    **{"unit": "string", "end": "date", "months": "int32", "concept": "string"},
    **{"dimensions": "path", "standardized_label": "string"},
}
STANDARD_LINES = " ".join(read_toml("lines.toml")["standard"].values()).split()
FILING = ("company", "cik", "form", "period", "accession")
STEP = " > "
ROW_GROUP = 4 << 20  # bytes of JSON Lines that are held before they are written as Parquet

Row = dict[str, Any]


def panel_rows(
    source: str, filing: dict[str, Any], section: list[str], title: str, facts: list[Fact]
) -> list[Row]:
    """The rows of one table."""
    shared = {"source": source, **{key: filing.get(key) for key in FILING}, "section": section}
    return [
        {
            **shared,
            "table": fact.table,
            "title": title or None,
            "page": fact.page,
            "row": fact.row,
            "column": fact.column,
            "labels": fact.labels,
            "headers": fact.headers,
            "text": fact.text,
            "value": _value(fact),
            "unit": fact.unit,
            "end": fact.end,
            "months": fact.months,
            "concept": fact.concept,
            "dimensions": [f"{axis}={member}" for axis, member in fact.dimensions],
            "standardized_label": fact.standardized_label,
        }
        for fact in facts
    ]


def _value(fact: Fact) -> float | None:
    return fact.value if abs(fact.value or 0) < 2**63 else float(fact.value or 0)


def period_columns(with_pages: bool) -> dict[str, str]:
    columns = dict.fromkeys(["source", "company", "cik", "form"], "string")
    columns |= {"end": "date", "months": "int32", "currency": "string"}
    columns |= dict.fromkeys(STANDARD_LINES, "float64")
    return columns | {f"{name}_page": "int32" for name in STANDARD_LINES if with_pages}


def period_rows(
    source: str, filing: dict[str, Any], facts: list[Fact], with_pages: bool
) -> list[Row]:
    """One report's rows, the latest first. A balance is in each period that ends on its day."""
    spans = {(fact.end, fact.months) for fact in facts if fact.end}
    spans -= {(end, 0) for end, months in spans if months != 0}
    rows = []
    for end, months in sorted(spans, key=lambda span: (span[0], span[1] or 0), reverse=True):
        own = [fact for fact in facts if fact.end == end and fact.months in (0, months)]
        currencies = {fact.unit.partition("/")[0] for fact in own if fact.unit}
        known = filing | {"source": source, "end": end, "months": months}
        known["currency"] = currencies.pop() if len(currencies) == 1 else None
        for fact in own:
            known |= {fact.standardized_label or "": _value(fact)}
            known |= {f"{fact.standardized_label}_page": fact.page}
        rows.append({name: known.get(name) for name in period_columns(with_pages)})
    return rows


def to_lines(rows: list[Row]) -> str:
    return "".join(map(nested.to_json, rows))


def csv_header(columns: dict[str, str] = COLUMNS) -> str:
    return to_csv([list(columns)])


def csv_rows(rows: list[Row]) -> str:
    return to_csv([[_csv_cell(value) for value in row.values()] for row in rows])


def _csv_cell(value: object) -> str:
    if isinstance(value, list | tuple):
        return STEP.join(value)
    return "" if value is None else str(value)


def check_parquet() -> None:
    try:
        import pyarrow.parquet  # noqa: F401
    except ModuleNotFoundError:
        raise MissingExtraError("Parquet needs pyarrow: pip install pyarrow") from None


@contextmanager
def parquet_writer(
    stream: BinaryIO, columns: dict[str, str] = COLUMNS
) -> Iterator[Callable[[str], None]]:
    """Give a function that takes rows as JSON Lines, and writes them a group at a time."""
    import pyarrow as pa
    from pyarrow import json, parquet

    def schema_with(dates: Any) -> Any:
        special = {"date": dates, "path": pa.list_(pa.string())}
        return pa.schema([(name, special.get(kind, kind)) for name, kind in columns.items()])

    schema = schema_with(pa.date32())
    options = json.ParseOptions(explicit_schema=schema_with(pa.string()))
    held = bytearray()

    def flush() -> None:
        if held:
            reading = json.ReadOptions(use_threads=False, block_size=len(held))
            writer.write_table(json.read_json(io.BytesIO(held), reading, options).cast(schema))
            held.clear()

    def write(lines: str) -> None:
        held.extend(lines.encode())
        if len(held) > ROW_GROUP:
            flush()

    with parquet.ParquetWriter(stream, schema) as writer:
        yield write
        flush()
