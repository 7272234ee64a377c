"""Split declarations with a full tokenizer. Plain ones need none, so this is seldom loaded."""

from __future__ import annotations

from typing import Any

import tinycss2


def split_declarations(css: str) -> list[str]:
    """Return each well-formed declaration as "name:value", without comments."""
    return [
        f"{node.lower_name}:{_serialize(node.value)}{'!important' * node.important}"
        for node in tinycss2.parse_blocks_contents(css, skip_comments=True, skip_whitespace=True)
        if node.type == "declaration"
    ]


def _serialize(tokens: list[Any]) -> str:
    try:
        return str(tinycss2.serialize([token for token in tokens if token.type != "comment"]))
    except RecursionError:  # brackets that were never closed
        return ""
