"""From a file to a `Document`."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path

from doc2dict.api.document import Document
from doc2dict.errors import OptionError
from doc2dict.mappings import Mapping, MappingChoice, load_mapping
from doc2dict.model.lines import Ocr, ReadOptions
from doc2dict.patterns import lazy
from doc2dict.readers import read
from doc2dict.readers.source import Input, Source, load_source
from doc2dict.structure import build_tree
from doc2dict.system.collector import pauses_collector

_SAVED = lazy(rb'(?:\xef\xbb\xbf)?\s*\{\s*"(?:metadata"\s*:\s*\{|document"\s*:\s*\{|source")')


@pauses_collector
def parse(
    source: Input | Source,
    mapping: MappingChoice = "auto",
    *,
    pages: str | None = None,
    password: str | None = None,
    detail: bool = False,
    jobs: int | None = None,
    progress: Callable[[int, int], None] | None = None,
    ocr: Ocr = "auto",
    language: str | None = None,
    images: str | os.PathLike[str] | None = None,
    keep_furniture: bool = False,
    links: bool = True,
) -> Document:
    """Parse a document, such as HTML, a PDF, a Word file or a scan, into a tree of sections.

    Args:
        source: A path, bytes or a binary file. A `str` is always a path. JSON that doc2dict
            saved is loaded as it is.
        mapping: "auto" to recognise the form, a built-in name such as "10-K", a dict, the path
            of a JSON or TOML file, or None to find headings by their formatting only.
        pages: The pages to read, such as "1-5,8".
        password: The password of an encrypted PDF.
        detail: Add each node's text styles, position and rule to `to_dict` and `to_json`.
        jobs: How many pages to read in parallel. By default one, or one per core for a scan.
        progress: A callback, called as `progress(pages_done, pages_total)`.
        ocr: When to use OCR: "auto" (only where needed), "always" or "never".
        language: The language of a scan, as Tesseract names it, such as "deu" or "eng+fra".
        images: A folder to save embedded images to. Linked images are never downloaded.
        keep_furniture: Keep page numbers, headers, footers and website menus in the tree.
        links: False keeps the text of links but drops their URLs.

    Raises:
        Doc2DictError: The input, the mapping or an option is invalid.
    """
    rules = load_mapping(mapping)  # a faulty mapping should not wait for a long read
    if keep_furniture:
        rules = keeping_furniture(rules)
    source = _loaded(source)
    if is_saved(source):
        if pages is not None or rules != load_mapping("auto"):
            raise OptionError(f"{source.name}: is parsed already; mapping and pages do not apply")
        document = load(source)
        if detail and document.blocks and not document.detail:
            raise OptionError(f"{source.name}: was saved without detail; parse the original")
        return document if links else _without_links(document)
    offsets = None
    if detail and source.format in ("html", "text", "submission"):
        from doc2dict.readers.offsets import Offsets

        offsets = Offsets(source.data)
    reading = read(source, ReadOptions(pages, password, jobs, progress, ocr, language), offsets)
    tree = build_tree(reading, rules)
    if offsets is not None:
        offsets.apply(tree)
    if reading.scans:
        from doc2dict.readers.scan.pages import restore_boxes

        restore_boxes([*tree.blocks, *tree.furniture], reading.scans)
    if pages is not None:  # an item may well be on a page that was not asked for
        lacking = ("missing_item", "contents_mismatch")
        tree.warnings = [warning for warning in tree.warnings if warning.code not in lacking]
    if images is not None:
        from doc2dict.readers.pictures import save_pictures

        save_pictures(source, password, tree.blocks, Path(images))
    document = Document(tree, detail)
    return document if links else _without_links(document)


def keeping_furniture(mapping: Mapping) -> Mapping:
    """Return the mapping with its option `find_furniture` off."""
    options = mapping.written.get("options", {}) | {"find_furniture": False}
    return load_mapping(mapping.written | {"options": options})


def _without_links(document: Document) -> Document:
    for block in document.blocks:
        for run in block.runs or ():
            if not run.link.startswith("#"):  # these tie a footnote to its mark
                run.link = ""
    return document


@pauses_collector
def load(source: Input | Source) -> Document:
    """Restore a document from the JSON that `to_json` or `doc2dict parse` wrote."""
    from doc2dict.api.saved import read_saved

    source = _loaded(source)
    return Document(*read_saved(source.data, source.name))


def is_saved(source: Source) -> bool:
    """Whether this is our own JSON, and not a document to parse."""
    return _SAVED.match(source.data) is not None


def _loaded(source: Input | Source) -> Source:
    return source if isinstance(source, Source) else load_source(source)
