"""Put a view's files and its data together as one page that needs nothing else."""

from __future__ import annotations

import base64
import hashlib
import html
from collections.abc import Iterable
from importlib.resources import files
from pathlib import PurePath
from string import Template
from typing import Any

import orjson

from doc2dict.grids.values import LEAST_CONFIDENCE
from doc2dict.mappings import load_mapping
from doc2dict.model.blocks import Tree
from doc2dict.model.cells import Grid
from doc2dict.model.runs import Box, Run
from doc2dict.structure.explanations import EXPLANATIONS
from doc2dict.visualize.commands import ViewRequest
from doc2dict.visualize.suggestions import mapping_so_far
from doc2dict.weighing import Verdict
from doc2dict.writers.nested import evidence_dict

SHARED = ["common.js", "reasons.js", "search.js", "place.js", "frame.js"]
SCRIPTS = {
    "tree": [*SHARED, "outline.js", "facts.js", "inspector.js", "tree.js"],
    "lines": [*SHARED, "overlay.js", "legend.js", "lines.js"],
}


def make_page(
    view: str, request: ViewRequest, tree: Tree, rules: Iterable[str], data: dict[str, Any]
) -> str:
    """Return the page of a view, with an explanation for each of `rules`.

    The document travels as JSON, which the scripts turn into text nodes. As a second guard, the
    page's policy lets the browser run only our script and style, and fetch nothing.
    """
    # A file's name need not be valid UTF-8.
    name = PurePath(request.path).name.encode(errors="replace").decode()
    data = {
        "name": name,
        "format": tree.format,
        "pages": tree.pages,
        "mapping": tree.mapping,
        "is_saved": request.is_saved,
        "mapping_so_far": mapping_so_far(load_mapping(request.mapping)),
        "warnings": [warning._asdict() for warning in tree.warnings],
        "explanations": {rule: EXPLANATIONS[rule] for rule in sorted(EXPLANATIONS.keys() & rules)},
        **data,
    }
    style = _file("common.css") + _file(f"{view}.css")
    script = '"use strict";\n' + "\n".join(map(_file, SCRIPTS[view]))
    return Template(_file("page.html")).substitute(
        policy=f"default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'; "
        f"style-src {_digest(style)}; script-src {_digest(script)}",
        title=html.escape(f"{name} · {view}" if name else view),
        style=style,
        body=_file(f"{view}.html"),
        # Without "<", no text can close the element that holds it.
        data=orjson.dumps(data).decode().replace("<", "\\u003c"),
        script=script,
    )


def evidence_of(verdict: Verdict) -> dict[str, Any]:
    """Return a score and its reasons, with the name of the question that they answer."""
    return evidence_dict(verdict) | {"question": verdict.scales and verdict.scales.name}


def doubtful_cells(grid: Grid | None) -> list[tuple[int, int]]:
    """Return the row and column of each cell that OCR was unsure of."""
    rows = enumerate(grid.rows if grid else [])
    return [(at, cell.first) for at, row in rows for cell in row if is_doubtful(cell.confidence)]


def is_doubtful(confidence: float) -> bool:
    return confidence < LEAST_CONFIDENCE


def rounded(box: Box) -> list[float]:
    return [round(float(side), 1) for side in box]


def shown_text(run: Run) -> str:
    """A formula is shown as its LaTeX. Setting it would need a script from elsewhere."""
    return f"${run.style.latex}$" + " " * run.text.endswith(" ") if run.style.latex else run.text


def without_blanks(values: dict[str, Any]) -> dict[str, Any]:
    """Leave out what is zero or empty, which on a long document is most of the data."""
    return {key: value for key, value in values.items() if value}


def _file(name: str) -> str:
    return files("doc2dict.visualize").joinpath(name).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
