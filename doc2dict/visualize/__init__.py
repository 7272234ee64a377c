"""Two self-contained web pages that show what the parser saw, and why it decided as it did.

`tree` and `lines` each gather a view's data, and `page` joins it to the scripts in this folder.
`page_pictures` draws a PDF's pages. `commands`, `node_calls` and `suggestions` write what a user
can paste: the call that parses the document, the one that reaches a node, and a mapping's lines.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from doc2dict.api.document import Document
from doc2dict.api.parsing import is_saved, parse
from doc2dict.errors import OptionError
from doc2dict.mappings import MappingChoice, load_mapping
from doc2dict.model.lines import Ocr, ReadOptions
from doc2dict.readers import read
from doc2dict.readers.source import Input, load_source
from doc2dict.visualize.commands import ViewRequest
from doc2dict.visualize.lines import lines_page
from doc2dict.visualize.tree import tree_page

if TYPE_CHECKING:
    from doc2dict.splitter.template import TemplateChoice

__all__ = ["lines_page", "lines_view", "tree_page", "tree_view"]


def tree_view(
    source: Input | Document,
    mapping: MappingChoice = "auto",
    *,
    pages: str | None = None,
    password: str | None = None,
    detail: bool = False,
    jobs: int | None = None,
    progress: Callable[[int, int], None] | None = None,
    ocr: Ocr = "auto",
    language: str | None = None,
) -> str:
    """Return an HTML page that shows the parsed tree of an input, a `Document` or saved JSON."""
    rules = load_mapping(mapping)
    if isinstance(source, Document):
        request = ViewRequest(mapping=mapping, is_saved=not any(b.rule for b in source.blocks))
        return tree_page(source.tree, request, detail or source.detail)
    loaded = load_source(source)
    options = ReadOptions(pages, password, jobs, progress, ocr, language)
    document = parse(loaded, rules, detail=detail, **options._asdict())
    request = ViewRequest(_path_of(source), mapping, options, is_saved(loaded))
    return tree_page(document.tree, request, document.detail)


def lines_view(
    source: Input,
    mapping: MappingChoice = "auto",
    *,
    pages: str | None = None,
    password: str | None = None,
    template: TemplateChoice | None = None,
    jobs: int | None = None,
    progress: Callable[[int, int], None] | None = None,
    ocr: Ocr = "auto",
    language: str | None = None,
) -> str:
    """Return an HTML page that shows each line as it was read, and its position on the page."""
    load_mapping(mapping)  # a faulty one should not wait for a long read
    loaded = load_source(source)
    if is_saved(loaded):
        raise OptionError(f"{loaded.name}: a saved result has no lines; give the document itself")
    options = ReadOptions(pages, password, jobs, progress, ocr, language)
    reading = read(loaded, options)
    pictures = None
    if (loaded.format in ("pdf", "image") and not reading.parts) or template is not None:
        from doc2dict.visualize.page_pictures import draw_pages

        pictures = draw_pages(loaded, reading, options, template)
    return lines_page(reading, ViewRequest(_path_of(source), mapping, options), pictures)


def _path_of(source: Input) -> str:
    return os.fspath(source) if isinstance(source, str | os.PathLike) else ""
