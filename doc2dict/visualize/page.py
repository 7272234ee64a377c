"""Put a view's files and its data together as one page that needs nothing else."""

from __future__ import annotations

import base64
import hashlib
import html
from collections.abc import Iterable
from importlib.resources import files
from string import Template
from typing import Any

import orjson

from doc2dict.model.blocks import Tree
from doc2dict.structure.explanations import EXPLANATIONS

SCRIPTS = {
    "tree": ["common.js", "search.js", "frame.js", "outline.js", "tree.js"],
    "lines": ["common.js", "search.js", "frame.js", "overlay.js", "lines.js"],
}


def make_page(view: str, name: str, tree: Tree, rules: Iterable[str], data: dict[str, Any]) -> str:
    """Return the page of a view, with an explanation for each of `rules`.

    The document travels as JSON, which the scripts turn into text nodes. As a second guard, the
    page's policy lets the browser run only our script and style, and fetch nothing.
    """
    name = name.encode(errors="replace").decode()  # a file's name need not be valid UTF-8
    data = {
        "name": name,
        "format": tree.format,
        "pages": tree.pages,
        "mapping": tree.mapping,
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


def without_blanks(values: dict[str, Any]) -> dict[str, Any]:
    """Leave out what is zero or empty, which on a long document is most of the data."""
    return {key: value for key, value in values.items() if value}


def _file(name: str) -> str:
    return files("doc2dict.visualize").joinpath(name).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
