"""Write the two views to a file, from an output dict or from instructions."""

from __future__ import annotations

import webbrowser
from pathlib import Path
from typing import Any

from doc2dict.api.saved import read_output
from doc2dict.compat.flat import blocks_of
from doc2dict.compat.instructions import Instructions, to_reading
from doc2dict.mappings import MappingChoice
from doc2dict.model.blocks import Tree
from doc2dict.system.whole_files import write_file
from doc2dict.visualize import lines_page, tree_page
from doc2dict.visualize.commands import ViewRequest


def visualize_dict(
    data_dict: dict[str, Any],
    filename: str | Path = "document_visualization.html",
    open_browser: bool = True,
) -> str:
    """Write the tree view of an output dict or a section, and return the page's absolute path."""
    if "schema" in data_dict.get("metadata", ()):
        tree, _, _ = read_output(data_dict)
    else:
        blocks = blocks_of(data_dict)
        tree = Tree("dict", None, max((block.last_page for block in blocks), default=0))
        tree.blocks = blocks
    return _write(tree_page(tree, ViewRequest()), filename, open_browser)


def visualize_instructions(
    instructions_list: Instructions,
    filename: str | Path = "instructions_visualization.html",
    open_browser: bool = True,
    mapping_dict: MappingChoice = "auto",
) -> str:
    """Write the lines view of instructions, and return the page's absolute path."""
    reading = to_reading(instructions_list)
    return _write(lines_page(reading, ViewRequest(mapping=mapping_dict)), filename, open_browser)


def _write(page: str, filename: str | Path, open_browser: bool) -> str:
    path = Path(filename).absolute()
    write_file(path, page)
    if open_browser:
        webbrowser.open(path.as_uri())
    return str(path)
