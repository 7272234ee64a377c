"""What datamule prints its tables with."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest


def _format_table(rows: Sequence[Sequence[object]]) -> list[str]:
    """Return the lines of a padded pipe table, with an empty one at each end."""
    texts = [[" ".join(str(cell).split()).replace("|", "\\|") for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip_longest(*texts, fillvalue="")]
    if not widths:
        return []
    texts.insert(1, ["-" * width for width in widths])
    padded = [map(str.ljust, row + [""] * len(widths), widths) for row in texts]
    return ["", *[f"| {' | '.join(cells)} |" for cells in padded], ""]
