"""Gather the parser's candidates from documents, and label each by the tables known to be there."""

from __future__ import annotations

import csv
import gzip
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import doc2dict
from doc2dict.layout.tables.evidence import SCALES
from doc2dict.layout.tables.finder import find_tables
from doc2dict.model.geometry import main_angle, turned
from doc2dict.model.runs import Box
from doc2dict.readers.pdf.pdfium import PdfFile
from doc2dict.weighing.forest import Forest
from training.tables.invented import Block, invent_page
from training.tables.printing import PRINTERS

LABELS = Path(__file__).with_name("labels.tsv")
INVENTED_PAGES = 160  # by each program
# The share of a candidate's words that a known table has. Between the two, it is left out.
TABLE, NO_TABLE = 0.7, 0.3


class Candidate(NamedTuple):
    page: int
    box: Box
    rows: list[list[str]]
    values: list[float]


class Labelled(NamedTuple):
    kind: str  # of corpus
    source: str
    candidate: Candidate
    is_table: bool


def candidates(path: Path, pages: set[int] | None = None) -> Iterator[Candidate]:
    """Yield all that the parser would weigh."""
    SCALES.forest = Forest([[[-1, 0, 0, 1.0]]])  # it accepts everything
    with PdfFile(path.read_bytes(), None) as pdf:
        for number in sorted(pages or range(1, pdf.page_count + 1)):
            page = pdf.page(number)
            for table in find_tables(turned(page, main_angle(page))):
                if table.verdict is not None and table.verdict.row is not None:
                    yield Candidate(number, table.box, table.grid.data, list(table.verdict.row))


def _words(rows: list[list[str]]) -> Counter[str]:
    cells = [cell for row in rows for cell in dict.fromkeys(row)]
    return Counter(word for cell in cells for word in re.findall(r"\w+(?:[.,]\d+)*", cell.lower()))


def _by_truth(
    kind: str, path: Path, truth: Callable[[int], list[Counter[str]]], source: str = ""
) -> Iterator[Labelled]:
    """Label a document's candidates. `truth` gives the words of each table that a page may have."""
    for candidate in candidates(path):
        words = _words(candidate.rows)
        shared = max([(words & table).total() for table in truth(candidate.page)], default=0)
        share = shared / max(words.total(), 1)
        if not NO_TABLE <= share <= TABLE:
            yield Labelled(kind, source or path.stem, candidate, share > TABLE)


def icdar(corpus: Path) -> Iterator[Labelled]:
    for path in sorted(corpus.glob("tables/docs/*.pdf")):
        truth = json.loads((corpus / "tables/truth" / f"{path.stem}.json").read_bytes())
        tables = [_words(table["data"]) for table in truth["readings"][0]]
        yield from _by_truth("icdar", path, lambda _, tables=tables: tables)


def single_pages(corpus: Path) -> Iterator[Labelled]:
    for path in sorted(corpus.glob("pages/docs/*.pdf")):
        truth = (corpus / "pages/truth" / f"{path.stem}.md").read_text(encoding="utf-8")
        texts = re.findall(r"<table>.*?</table>", truth, re.DOTALL)
        tables = [_words([[re.sub(r"<[^>]*>", " ", text)]]) for text in texts]
        # Pages of one book have numbers in a row.
        yield from _by_truth("pages", path, lambda _, tables=tables: tables, path.stem[:-1])


def printed_filings(corpus: Path) -> Iterator[Labelled]:
    for path in sorted(corpus.glob("meaning/printed/*.pdf")):
        html = gzip.decompress((corpus / "meaning/docs" / f"{path.stem}.html.gz").read_bytes())
        tables = [_words(table.data) for table in doc2dict.parse(html).tables]
        yield from _by_truth("filings", path, lambda _, tables=tables: tables)


def papers(corpus: Path) -> Iterator[Labelled]:
    for path in sorted(corpus.glob("science/docs/*.pdf")):
        truth = json.loads((corpus / "science/truth" / f"{path.stem}.json").read_bytes())
        tables = [_words(table["data"]) for table in truth["tables"]]
        found = _by_truth("papers", path, lambda _, tables=tables: tables)
        yield from (one for one in found if one.is_table)  # the truth spells its symbols otherwise


def designed_pages(corpus: Path) -> Iterator[Labelled]:
    for path in sorted(corpus.glob("designed/docs/*.pdf")):
        regions = json.loads((corpus / "designed/truth" / f"{path.stem}.json").read_bytes())
        tables = [_words([[one["text"]]]) for one in regions if one["kind"] == "table"]
        source = path.stem.rstrip("-0123456789")
        yield from _by_truth("designed", path, lambda _, tables=tables: tables, source)


def generated(folder: Path) -> Iterator[Labelled]:
    """Label the pages of the `generated` suite's first two seeds. Each family is one source."""
    for path in sorted(folder.glob("*-[12]-*.pdf")):
        truth = json.loads(path.with_suffix(".json").read_bytes())
        tables = [
            _words(table["heads"] + [row["cells"] for row in table["rows"]])
            for table in truth["tables"]
        ]
        pairs = {tuple(_words([pair])) for pair in truth["pairs"]}
        labels = _words([pair[:1] for pair in truth["pairs"]])
        for one in _by_truth("generated", path, lambda _, tables=tables: tables):
            rows = one.candidate.rows
            is_form = all(tuple(_words([row])) in pairs for row in rows)
            if is_form or one.is_table or not _words(rows[:1]) <= labels:  # or values under labels
                yield one._replace(source=path.stem.split("-")[0], is_table=one.is_table or is_form)


def invented(folder: Path) -> Iterator[Labelled]:
    """Print the invented pages, unless the folder has them already. Each program is one source."""
    for index, (name, printer) in enumerate(PRINTERS.items()):
        pages = [invent_page(1000 * index + number) for number in range(INVENTED_PAGES)]
        path = folder / f"{name}.pdf"
        if not path.exists():
            printer(pages, path)
        blocks = [[part for part in page if isinstance(part, Block)] for page in pages]
        for candidate in candidates(path):
            words = _words(candidate.rows)
            block = max(blocks[candidate.page - 1], key=lambda b: _likeness(words, _words(b.rows)))
            if _likeness(words, _words(block.rows)) > NO_TABLE:
                yield Labelled("invented", name, candidate, block.is_table)


def _likeness(words: Counter[str], others: Counter[str]) -> float:
    return (words & others).total() / max((words | others).total(), 1)


def model_labelled(corpus: Path) -> Iterator[Labelled]:
    """Label the candidates that hold a point which `labels.tsv` marks."""
    marks: dict[str, list[tuple[int, float, float, bool]]] = {}
    with LABELS.open(encoding="utf-8") as file:
        for name, page, x, y, label in list(csv.reader(file, delimiter="\t"))[1:]:
            marks.setdefault(name, []).append((int(page), float(x), float(y), label == "table"))
    for name, points in marks.items():
        for candidate in candidates(corpus / name, {page for page, *_ in points}):
            top, left, bottom, right = candidate.box
            labels = {
                label
                for page, x, y, label in points
                if page == candidate.page and left <= x <= right and top <= y <= bottom
            }
            if len(labels) == 1:
                yield Labelled("documents", Path(name).stem, candidate, labels.pop())
