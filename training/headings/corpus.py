"""Find the labelled documents of a corpus folder, and read them with their declarations hidden."""

from __future__ import annotations

import gzip
import hashlib
import json
import pickle
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from doc2dict.layout.page import lay_out
from doc2dict.lexicon.sentences import letters
from doc2dict.model.lines import Reading, ReadOptions, Traits
from doc2dict.readers import read
from doc2dict.readers.source import load_source
from training.designed import Designer
from training.headings.gathering import MANUALS, debian_manuals, printed
from training.headings.invented import invent

MODEL_LABELS = Path(__file__).with_name("labels.json")
INVENTED = 2500  # documents
BROCHURES = 400  # pages
FIRST_BROCHURE = 1000  # the tests have the seeds below
UNLABELLED = ("lines", "unknown", "picture")  # kinds of region
MANUAL_PAGES = "1-40"  # the rest is more of the same
LISTED = ".headings"  # added to a document's name, for the file that lists its headings
WEB_KINDS = ("article", "documentation")  # the rest are mostly cards and menus
# Documents whose names differ, though one publisher set them.
PUBLISHERS = {
    "azure": ("northwind", "role", "employee", "kalahari"),
    "pew": ("pew", "pg-2020", "independents"),
    "huawei": ("honor", "watch"),
    "openchain": ("openchain",),
    "arxiv": ("stepback", "2408"),
}


class Known(NamedTuple):
    """A heading that a document is known to have."""

    title: str
    page: int | None = None
    parent: int | None = None  # an index among the document's known headings
    next: str = ""  # the letters that follow it, which tell it from a namesake


class Sample(NamedTuple):
    """A document, and what is known of its headings."""

    set: str
    name: str
    source: str  # who set it
    pickled: bytes  # its reading, which the passes would change
    known: list[Known]
    doubtful: list[str] | None = ()  # type: ignore[assignment]  # None: any that may be a heading
    nested: bool = False  # its headings' parents are known

    def reading(self) -> Reading:
        reading: Reading = pickle.loads(self.pickled)
        return reading


class Shelf:
    """Reads documents, and keeps the readings in a folder for the next run."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def reading(self, path: Path, pages: str | None = None) -> Reading:
        digest = hashlib.sha256(path.read_bytes()).hexdigest()[:16]
        kept = self.folder / f"{stem(path)}-{digest}.pickle"
        if not kept.exists():
            whole = read(load_source(path), ReadOptions(pages))
            kept.write_bytes(pickle.dumps(whole.parts[0] if whole.parts else whole))
        reading: Reading = pickle.loads(kept.read_bytes())
        return reading

    def sample(self, set: str, path: Path, known: list[Known] | None, **more: Any) -> Sample:
        """With `known` as None, the headings are those that the document declares."""
        reading = self.reading(path, MANUAL_PAGES if set == "manuals" else None)
        if known is None:
            known, more["nested"] = declared_in(reading), True
        for line in reading.lines:
            line.declared_level = 0
        name = stem(path)
        return Sample(set, name, source_of(name), pickle.dumps(reading), known, **more)


def stem(path: Path) -> str:
    return path.name.split(".")[0]


def source_of(name: str) -> str:
    for publisher, starts in PUBLISHERS.items():
        if name.startswith(starts):
            return publisher
    return name if name.startswith(("test", "wcxb", "eu-", "us-")) else name.split("-")[0]


def declared_in(reading: Reading) -> list[Known]:
    known: list[Known] = []
    levels: list[int] = []
    for at, line in enumerate(reading.lines):
        if line.declared_level and letters(line.text):
            above = [index for index, level in enumerate(levels) if level < line.declared_level]
            following = letters(" ".join([after.text for after in reading.lines[at + 1 : at + 4]]))
            known.append(Known(line.text, line.page, max(above, default=None), following[:80]))
            levels.append(line.declared_level)
    return known


def truths(folder: Path) -> Iterator[tuple[Path, Any]]:
    """Yield each document of `folder/docs` that has a truth in `folder/truth`, with that truth."""
    found = {stem(path): path for path in folder.glob("truth/*")}
    for path in sorted(folder.glob("docs/*")):
        if truth := found.get(stem(path)):
            data = truth.read_bytes()
            text = (gzip.decompress(data) if truth.suffix == ".gz" else data).decode()
            yield path, text if truth.suffix == ".md" else json.loads(text)


def known_from(headings: list[dict[str, Any]]) -> list[Known]:
    return [Known(h["title"], h["page"], h["parent"], h["next"]) for h in headings]


def reports(corpus: Path, shelf: Shelf) -> Iterator[Sample]:
    for path, truth in truths(corpus / "pdf"):
        if "headings" in truth:
            known = known_from(truth["headings"])
            yield shelf.sample("pdf", path, known, doubtful=truth["optional"], nested=True)
    for path in sorted(corpus.glob("outlines/*.pdf")):
        yield shelf.sample("outlines", path, None)


def single_pages(corpus: Path, shelf: Shelf) -> Iterator[Sample]:
    for path, markdown in truths(corpus / "pages"):
        known = [Known(title) for title in re.findall(r"^#+ (.*)", markdown, re.MULTILINE)]
        sample = shelf.sample("pages", path, known)
        runs = [run for line in sample.reading().lines for run in line.runs]
        if runs:  # the pages of one book have numbers in a row, and mostly one font
            yield sample._replace(source=max(runs, key=lambda run: len(run.text)).style.font)


def designed_pages(corpus: Path, shelf: Shelf) -> Iterator[Sample]:
    for path, regions in truths(corpus / "designed"):
        known = [Known(region["text"]) for region in regions if region["kind"] == "heading"]
        sample = shelf.sample("designed", path, known)
        # The labels say nothing of a line in a picture, or of a title that is boxed with its text.
        unsure = letters(" ".join([r["text"] for r in regions if r["kind"] in UNLABELLED]))
        texts = [line.text for line in sample.reading().lines if line.text]
        yield sample._replace(doubtful=[text for text in texts if letters(text) in unsure])


def brochures(count: int) -> Iterator[Sample]:
    for seed in range(FIRST_BROCHURE, FIRST_BROCHURE + count):
        designer = Designer(seed)
        reading = Reading("pdf", lay_out(designer.design()), 1)
        reading.traits = Traits(typeset=True)
        known = [Known(title) for title in designer.headings]
        yield Sample(
            "brochures", str(seed), str(seed), pickle.dumps(reading), known, designer.doubtful
        )


def model_labelled(corpus: Path, shelf: Shelf) -> Iterator[Sample]:
    labelled = json.loads(MODEL_LABELS.read_bytes())
    for set, files in (("sec", "html/docs"), ("sec", "filings/docs"), ("tables", "tables/docs")):
        for path in sorted(corpus.glob(f"{files}/*")):
            if f"{set}/{stem(path)}" in labelled:
                yield shelf.sample(set, path, [])


def manuals(corpus: Path, shelf: Shelf) -> Iterator[Sample]:
    for path in debian_manuals(shelf.folder / "manuals"):
        yield shelf.sample("manuals", path, None, doubtful=None)._replace(
            source=MANUALS[path.stem][1]
        )


def marked_up(corpus: Path, shelf: Shelf) -> Iterator[Sample]:
    for path, truth in truths(corpus / "web"):
        if truth.get("type") in WEB_KINDS:
            sample = shelf.sample("web", path, None, doubtful=None)
            reading, content = sample.reading(), letters(truth["text"])
            reading.lines = [line for line in reading.lines if letters(line.text) in content]
            known = [heading._replace(parent=None) for heading in sample.known]
            known = [heading for heading in known if letters(heading.title) in content]
            yield sample._replace(pickled=pickle.dumps(reading), known=known, nested=False)
    for path, truth in truths(corpus / "word"):
        styled, bold = truth.get("headings", []), truth.get("bold_headings", [])
        known = [heading._replace(page=None) for heading in known_from(styled + bold)]
        for set, copy in (("word", path), ("printed", printed(path, shelf.folder / "printed"))):
            yield shelf.sample(set, copy, known, doubtful=None, nested=not bold)


def own_documents(folder: Path, shelf: Shelf) -> Iterator[Sample]:
    """A user's documents. Those in one subfolder are of one source."""
    for path in sorted(folder.rglob("*")):
        if path.is_file() and path.suffix != LISTED:
            listed = path.with_name(path.name + LISTED)
            if listed.exists():
                titles = listed.read_text(encoding="utf-8").splitlines()
                sample = shelf.sample("own", path, [Known(title) for title in titles if title])
            else:
                sample = shelf.sample("own", path, None, doubtful=None)
            yield sample._replace(source=path.relative_to(folder).parts[0])
    yield from inventions(INVENTED // 10)  # they hold the weights steady on all other documents


def inventions(count: int) -> Iterator[Sample]:
    for seed in range(count):
        data, titles = invent(seed)
        pickled = pickle.dumps(read(load_source(data), ReadOptions()))
        yield Sample("invented", str(seed), str(seed), pickled, [Known(title) for title in titles])


def whole_corpus(corpus: Path, shelf: Shelf) -> Iterator[Sample]:
    if (corpus / "pdf").is_dir():
        for kind in (reports, single_pages, designed_pages, model_labelled, manuals, marked_up):
            yield from kind(corpus, shelf)
        yield from inventions(INVENTED)
        yield from brochures(BROCHURES)
