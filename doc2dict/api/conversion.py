"""One input to the text of one output: the job that `doc2dict parse` does for each file."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, NamedTuple

from doc2dict.api import parsing, query
from doc2dict.api.document import Document, Section
from doc2dict.errors import OptionError
from doc2dict.mappings import MappingChoice
from doc2dict.model.lines import Notice, ReadOptions
from doc2dict.readers.source import Source
from doc2dict.system.whole_files import is_stream
from doc2dict.writers import DEFAULT_CHUNK_SIZE, nested
from doc2dict.writers.escaping import one_line

DEFAULT_TIMEOUT = 120  # seconds for one file of a batch; 2,000 pages of PDF take a tenth of that

Format = Literal["json", "markdown", "text", "chunks"]
SUFFIXES: dict[Format, str] = {
    "json": ".json",
    "markdown": ".md",
    "text": ".txt",
    "chunks": ".jsonl",
}


class Converted(NamedTuple):
    text: str
    warnings: list[Notice]


class Panel(NamedTuple):
    """A request for a document's facts, in place of the document."""

    as_csv: bool = False  # or else as JSON Lines
    statement: str | None = None
    financials: bool = False  # a row for each period, with the standard lines as columns
    with_pages: bool = False  # and the page of each


class Conversion(NamedTuple):
    """What to read and what to write. It is picklable, so that a worker can be given it."""

    mapping: MappingChoice = "auto"
    options: ReadOptions = ReadOptions()
    detail: bool = False
    format: Format = "json"
    sections: tuple[str, ...] = ()
    max_size: int = DEFAULT_CHUNK_SIZE
    indent: bool = False
    as_lines: bool = False  # the output is part of a JSON Lines stream, so it names its source
    page_markers: bool = False
    markdown_chunks: bool = False
    overlap: int = 0
    panel: Panel | None = None
    images: str | None = None  # the folder for pictures
    # The file that links to them, or a function from an input's name to that.
    output: str | Callable[[str], str] | None = None
    links: bool = True
    search: tuple[str, int] | None = None  # a query and a limit, for hits in place of the document

    def convert(self, source: Source) -> Converted:
        options = self.options._asdict()
        document = parsing.parse(
            source, self.mapping, detail=self.detail, links=self.links, **options
        )
        sections = select(document, self.sections, source.name)
        if self.images is not None:
            from doc2dict.readers.pictures import save_pictures

            output = self.output(source.name) if callable(self.output) else self.output
            start = Path(output if output and not is_stream(output) else "").parent
            password = self.options.password
            save_pictures(source, password, document.tree.blocks, Path(self.images), start)
        origin = {"source": source_name(source.name)}
        return Converted(self._write(document, sections, origin), document.warnings)

    def _write(self, document: Document, sections: list[Section], origin: dict[str, Any]) -> str:
        parts: list[Section] | list[Document] = sections or [document]
        if self.panel is not None:
            return _panel_of(document, parts, origin["source"], self.panel)
        if self.search is not None:
            hits = [hit for part in parts for hit in part.search(*self.search)]
            return "".join([nested.to_json({**origin, **hit}) for hit in hits])
        if self.format == "chunks":
            chunks = [
                chunk
                for part in parts
                for chunk in part.chunks(
                    self.max_size,
                    markdown=self.markdown_chunks,
                    overlap=self.overlap,
                    page_markers=self.page_markers,
                )
            ]
            return "".join([nested.to_json({**origin, **chunk}) for chunk in chunks])
        if self.format == "json":
            output = _excerpt(document, sections) if sections else document.to_dict()
            if not self.as_lines:
                return nested.to_json(output, self.indent)
        else:
            texts = [
                part.text if self.format == "text" else part.to_markdown(self.page_markers)
                for part in parts
            ]
            if not self.as_lines:
                return "\n".join(texts)
            output = {"metadata": document.metadata, self.format: "\n".join(texts)}
        return nested.to_json({**origin, **output})


def _panel_of(
    document: Document, parts: list[Section] | list[Document], source: str, wanted: Panel
) -> str:
    from doc2dict.writers import panel

    filing = document.metadata.get("filing", {})
    if wanted.financials:
        from doc2dict.facts.company import company_of

        filing = filing | {"company": filing.get("company") or company_of(document.tree)}
        rows = panel.period_rows(source, filing, document.financials(), wanted.with_pages)
        if not rows:
            message = "no financial statements with dated figures were found"
            document.tree.warnings.append(Notice("statement_not_found", message))
        return panel.csv_rows(rows) if wanted.as_csv else panel.to_lines(rows)
    if wanted.statement is None:
        tables = [table for part in parts for table in part.tables]
    else:
        tables = list(filter(None, [part.statement(wanted.statement) for part in parts]))[:1]
        if not tables:
            message = f"no {wanted.statement} statement was found"
            document.tree.warnings.append(Notice("statement_not_found", message))
    rows = [
        row
        for table in tables
        if (facts := table.facts())
        for row in panel.panel_rows(source, filing, table.path, table.title, facts)
    ]
    return panel.csv_rows(rows) if wanted.as_csv else panel.to_lines(rows)


def source_name(path: str) -> str:
    """JSON cannot hold the bytes of a file name that is not UTF-8."""
    return path.encode(errors="backslashreplace").decode()


def _excerpt(document: Document, sections: list[Section]) -> dict[str, Any]:
    """The usual output with only these sections in it, so that `load` reads it too."""
    contents = {section.id: section.to_dict() for section in sections}
    return {"metadata": document.metadata, "document": contents, "furniture": []}


def select(document: Document, names: tuple[str, ...], source_name: str) -> list[Section]:
    """Every section that one of these names, paths ("partii/item1") or ids ("#12") leads to.

    A name that leads nowhere is a warning if another is found, and else an error.
    """
    blocks = document.tree.blocks
    scope = range(len(blocks))
    found: list[int] = []
    misses = []
    for name in names:
        # A title may have a slash in it, so the whole name is tried first.
        steps = [step.strip() for step in re.split("[/>]", name)]
        matches = _by_id(document, name) if name.startswith("#") else []
        matches = matches or query.find_sections(blocks, scope, [name])
        matches = matches or query.find_sections(blocks, scope, steps) or _by_id(document, name)
        found += query.with_pieces(blocks, matches, steps[-1])
        if not matches:
            nearest = ", ".join(query.nearest_titles(blocks, steps[-1]))
            advice = f"closest titles: {nearest}" if nearest else "the document has no headings"
            misses.append(f'no section "{one_line(name)}"; {advice}')
    if misses and not found:
        raise OptionError(f"{source_name}: {misses[0]}")
    document.tree.warnings += [Notice("section_not_found", miss) for miss in misses]
    return [Section(document.tree, document.detail, i) for i in query.outermost(blocks, found)]


def _by_id(document: Document, name: str) -> list[int]:
    number = re.fullmatch(r"#?(-?[0-9]{1,9})", name)
    section = document.section(int(number[1])) if number else None
    return [] if section is None else [document.tree.blocks.index(section.block)]
