"""A document as passages: each heading with its own words, up to the next heading."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import compress
from typing import Literal, NamedTuple

from doc2dict.lexicon.amounts import SIGNS
from doc2dict.lexicon.numbering import read_number
from doc2dict.lexicon.sentences import letters
from doc2dict.model.blocks import Block
from doc2dict.writers.table_rows import footnote_lines
from doc2dict.writers.text import INTRODUCTION_ID

WORD = re.compile(r"\S+\s*")
# Of the punctuation, only what changes an amount counts: its sign, decimal point and unit.
NEGATIVE = re.compile(rf"(?:\(|^[-−–])(?=[{SIGNS}]?\d)")
SIGNIFICANT = re.compile(r"[^\W_]+|[%€£¥<>≤≥\0☒☑]|\.(?=\d)|(?<=\d),(?=\d\d?\b)")
CELL_BORDER = " | "
ABOVE = -1  # the row of a paragraph, or of the text above a table
RENUMBERED = ("note", "proposal")  # classes whose numbers shift from one year to the next


class Keys(dict[str, str]):
    """What is compared of each word. Case, quotes, bullets and ligatures are only typesetting."""

    def __missing__(self, word: str) -> str:
        key = word.rstrip().lower()
        if not (key.isascii() and key.isalnum()):
            plain = NEGATIVE.sub("\0", unicodedata.normalize("NFKC", key))
            key = "".join(SIGNIFICANT.findall(plain))
        self[word] = key
        return key


class Spot(NamedTuple):
    """Where a word is printed: a paragraph, or a row and a column of a table."""

    block: Block
    row: int = ABOVE  # a table's notes come after its last row
    column: int | None = None


class Trace(NamedTuple):
    """Where the other version has a changed word. It is `repeated` if both have it there."""

    kind: Literal["moved", "repeated"]
    section: int  # an index among all the changes


class Passage:
    """`keys` are its words as they are compared, and `text` gives them as they are printed."""

    def __init__(
        self, headings: tuple[Block, ...], words: list[str], spots: list[Spot], keys: Keys
    ) -> None:
        self.headings = headings  # those over it, outermost first, and last its own
        self.words = words
        self.spots = spots  # of each word
        every = list(map(keys.__getitem__, words))
        self.keys = list(filter(None, every))
        self.places = [*compress(range(len(words)), every), len(words)]  # of each key in `words`
        self.places[0] = 0
        self.partner: Passage | None = None
        self.traces: dict[int, Trace] = {}  # by the index of a key
        self.is_split = False  # its title is a heading only in the other document

    def text(self, start: int, end: int) -> str:
        return "".join(self.words[self.places[start] : self.places[end]])

    def split(self, at: int, heading: Block, keys: Keys) -> Passage:
        """Give up the words from `at` on to a new passage."""
        cut = self.places[at]
        rest = Passage((*self.headings, heading), self.words[cut:], self.spots[cut:], keys)
        rest.is_split = True
        del self.words[cut:], self.spots[cut:], self.keys[at:], self.places[at + 1 :]
        return rest

    @property
    def title(self) -> str:
        return self.headings[-1].text if self.headings else ""

    @property
    def kind(self) -> str:
        return self.headings[-1].section_class if self.headings else ""

    def caption(self) -> str:
        """Return the title's letters without its number."""
        number = read_number(self.title) if self.title else None
        return letters(self.title[number.end if number else 0 :]) or letters(self.title)

    def names(self) -> tuple[str, ...]:
        """Return the standardized titles down to its own, as far as they last between versions."""
        return tuple([name for heading in self.headings if (name := lasting_name(heading))])


def lasting_name(heading: Block) -> str:
    return "" if heading.section_class in RENUMBERED else heading.standardized_title


def is_contents(block: Block) -> bool:
    return block.rule.startswith("contents_")


def printed(block: Block) -> Iterator[tuple[str, Spot]]:
    """Yield a block's texts. A contents list and a picture have none that say anything."""
    if is_contents(block) or block.id == INTRODUCTION_ID:
        return
    if block.table is None:
        yield block.text + "\n\n", Spot(block)
        return
    yield block.table.preamble + "\n", Spot(block)
    for at, row in enumerate(block.table.rows):
        cells = [cell for cell in row if cell.text]
        for cell in cells:
            end = "\n" if cell is cells[-1] else CELL_BORDER
            yield cell.text + end, Spot(block, at, cell.first)
    for at, note in enumerate(footnote_lines(block.table), len(block.table.rows)):
        yield note + "\n", Spot(block, at)


def passages_of(pieces: Iterable[list[Block]], keys: Keys) -> list[Passage]:
    """Each piece is a stretch of blocks: a document's, or a section's."""
    texts: list[tuple[tuple[Block, ...], list[str], list[Spot]]] = []
    for blocks in pieces:
        headings: tuple[Block, ...] = ()
        for block in blocks:
            if block.kind == "heading":
                headings = (*(above for above in headings if above.depth < block.depth), block)
            if block.kind == "heading" or not texts:
                texts.append((headings, [], []))
            _, words, spots = texts[-1]
            for text, spot in printed(block):
                words += WORD.findall(text)
                spots += [spot] * (len(words) - len(spots))
            if words and not words[-1].endswith("\n\n"):  # a blank line ends a table too
                words[-1] += "\n"
    passages = [Passage(*own, keys) for own in texts]
    return [passage for passage in passages if passage.keys]
