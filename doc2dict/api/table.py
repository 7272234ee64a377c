"""A table of a document, as a view of its block. Its writers are imported on first use."""

from __future__ import annotations

from bisect import bisect_left
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from doc2dict.api import query
from doc2dict.model.blocks import Block, Tree
from doc2dict.model.cells import Grid, Span
from doc2dict.writers import nested

if TYPE_CHECKING:
    import pandas

    from doc2dict.facts.fact import Facts
    from doc2dict.writers.records import Value


class Table:
    """A table. `data` has the text of its cells; `to_records` and `to_pandas` convert numbers."""

    def __init__(self, block: Block, tree: Tree | None = None) -> None:
        assert block.table is not None
        self.tree = tree  # of its document, which says what language and what units it is in
        self.block = block
        self.grid: Grid = block.table

    @property
    def id(self) -> int:
        return self.block.id

    @property
    def page(self) -> int:
        return self.block.page

    @property
    def path(self) -> list[str]:
        """The titles of the sections that contain the table, outermost first."""
        if self.tree is None:
            return []
        blocks = self.tree.blocks
        index = bisect_left(blocks, self.id, key=attrgetter("id"))
        return [blocks[above].text for above in query.enclosing(blocks, index)]

    @property
    def data(self) -> list[list[str]]:
        """The rows, headers included. A merged cell's text is repeated across it."""
        return self.grid.data

    @property
    def header_rows(self) -> int:
        return self.grid.header_rows

    @property
    def spans(self) -> list[Span]:
        """The merged cells, each as (row, column, rowspan, colspan)."""
        return self.grid.spans

    @property
    def title(self) -> str:
        return self.grid.title

    @property
    def preamble(self) -> str:
        """The text that states the table's units, such as "(In thousands)"."""
        return self.grid.preamble

    @property
    def footnotes(self) -> list[tuple[str, str]]:
        return self.grid.footnotes

    @property
    def columns(self) -> list[str]:
        """A unique name for each column, made by joining its header rows."""
        from doc2dict.writers.records import column_names

        return column_names(self.grid)

    def facts(self) -> Facts:
        """Each number in the table, with its value, unit, period, row labels and column headers."""
        from doc2dict.facts.reading import facts_of

        return facts_of(self.tree or Tree("", None, 0), [self.block])

    def to_dict(self) -> dict[str, Any]:
        return nested.table_dict(self.grid)

    def to_records(self, numbers: bool = True) -> list[dict[str, Value]]:
        """A dict for each row under the header. With `numbers`, amounts become int or float."""
        from doc2dict.writers.records import to_records

        return to_records(self.grid, numbers, self.language)

    def to_pandas(self, numbers: bool = True) -> pandas.DataFrame:
        """The same values as `to_records`, as a DataFrame."""
        from doc2dict.writers.records import to_pandas

        return to_pandas(self.grid, numbers, self.language)

    def to_csv(self, numbers: bool = False, delimiter: str = ",") -> str:
        """The text of the cells as CSV or, with `numbers`, the values of `to_records`."""
        from doc2dict.writers.records import to_columns
        from doc2dict.writers.tables import to_csv

        if not numbers:
            return to_csv(self.data, delimiter)
        columns = to_columns(self.grid, True, self.language)
        cells = [["" if one is None else str(one) for one in column] for column in columns.values()]
        return to_csv([list(columns), *zip(*cells, strict=True)], delimiter)

    def to_markdown(self) -> str:
        from doc2dict.writers.markdown import to_markdown

        return to_markdown([self.block])

    @property
    def language(self) -> str:
        """The document's language, which decides whether "1.234" has a decimal point."""
        return "" if self.tree is None else str(self.tree.metadata.get("language", ""))

    def __repr__(self) -> str:
        shape = f"{len(self.data)}x{len(self.data[0]) if self.data else 0}"
        title = f" {self.title!r}" if self.title else ""
        return f"<Table{title} {shape}, page {self.page}>"

    def _repr_html_(self) -> str:
        from doc2dict.writers.notebook import to_html

        return to_html([self.block])
