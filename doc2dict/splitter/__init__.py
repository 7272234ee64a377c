"""Cut a region of each page of a PDF into snippets, as a template says.

`template` reads one, with `settings` to check each value. `snippets` applies it to a page: `cuts`
finds where to cut, and `pieces` says which stretches between the cuts are kept.
"""

from __future__ import annotations

import warnings
from functools import partial
from typing import Any

from doc2dict.errors import TemplateError, UnsupportedFormatError, naming
from doc2dict.model.lines import Notice, ReadOptions
from doc2dict.readers.page_ranges import select_pages
from doc2dict.readers.pdf.pdfium import PdfFile
from doc2dict.readers.pdf.reader import drawn_pages
from doc2dict.readers.source import Input, Source, load_source
from doc2dict.splitter.snippets import Snippet, split_page
from doc2dict.splitter.template import Template, TemplateChoice, load_template

Snippets = list[dict[str, Any]]


def split(
    source: Input,
    template: TemplateChoice,
    *,
    pages: str | None = None,
    password: str | None = None,
) -> Snippets:
    """Return a PDF's snippets, each as {"page", "box", "text"}, with "cells" if there are columns.

    `template` is a dict, or the path of a TOML or JSON file. A page that cannot be read is
    reported through the `warnings` module.
    """
    checked = load_template(template)
    snippets, notices = split_source(load_source(source), checked, ReadOptions(pages, password))
    for notice in notices:
        warnings.warn(notice.message, stacklevel=2)
    return snippets


def split_source(
    source: Source, template: Template, options: ReadOptions
) -> tuple[Snippets, list[Notice]]:
    """Return the snippets, and a notice for each page that cannot be read."""
    require_pdf(source)
    snippets: Snippets = []
    notices: list[Notice] = []
    misses = []  # the size of each page that the region lies off
    with naming(source.name), PdfFile(source.data, options.password) as pdf:
        numbers = select_pages(options.pages, pdf.page_count)
        for page in drawn_pages(pdf, numbers, options, notices):
            if result := split_page(template, page, partial(pdf.render, page.number)):
                snippets += [_snippet_dict(snippet, page.number) for snippet in result.snippets]
            else:
                misses.append(f"{page.height:g} points high and {page.width:g} wide")
        if len(misses) == len(numbers):
            raise TemplateError(f"the template's 'region' is off the page, which is {misses[0]}")
    return snippets, notices


def require_pdf(source: Source) -> None:
    if source.format != "pdf":
        raise UnsupportedFormatError(f"{source.name}: not a PDF; a template needs a PDF")


def _snippet_dict(snippet: Snippet, page: int) -> dict[str, Any]:
    result = {"page": page, "box": [round(side, 2) for side in snippet.box], "text": snippet.text}
    return result if snippet.cells is None else {**result, "cells": snippet.cells}
