"""Search a document's passages and table rows, with SQLite's FTS5."""

from __future__ import annotations

import re
import sqlite3
import threading
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate, islice, pairwise
from typing import NamedTuple, TypedDict, TypeVar
from weakref import WeakKeyDictionary

from doc2dict.errors import OptionError
from doc2dict.lexicon.scripts import SUPERSCRIPTS
from doc2dict.lexicon.sentences import SENTENCE_BREAK
from doc2dict.model.blocks import Block, Tree
from doc2dict.system.collector import pauses_collector
from doc2dict.writers.page_marks import row_pages, turns
from doc2dict.writers.table_rows import footnote_lines, header_names
from doc2dict.writers.text import INTRODUCTION_ID, block_text

LONGEST_PASSAGE = 800  # characters, unless one sentence has more
MOST_WORDS = 100  # of a query
SHORTEST_QUOTATION = 24  # letters: so many in a row do not match across words by chance
CONTEXT_WEIGHT = 0.5  # of a word in the headings or a table's header, against one in the passage
# The vowel signs of Indian scripts are a part of their words.
TOKENIZER = "porter unicode61 remove_diacritics 2 categories 'L* Nd Co Mn Mc'"
# Thai, Lao, Burmese, Khmer, Japanese, Chinese and Korean. Their words stand between no spaces, or
# take endings, so each character is a token and a word is a phrase.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
UNSPACED_RUN = re.compile(f"([{UNSPACED}]+)")
SENTENCE_END = re.compile(f"{SENTENCE_BREAK.pattern}|[。！？\n]")
STEM = re.compile(r"[^\W\d_]{6}(?=\w)")
RAISED = re.compile(f"[{SUPERSCRIPTS}™]")  # a footnote's mark is no part of its word
# FTS5 ignores only Latin accents. These are Greek and Russian ones, and Hebrew and Arabic vowels.
ACCENTED = re.compile("[Ά-ΐΪ-ΰϊ-ώЁё\u05b0-\u05bd\u05c1\u05c2\u064b-\u0652]")
NO_LETTERS = re.compile(r"[\W\d_]+")
QUOTED = re.compile(r'["“„«]([^"“”„«»]*)["”“»]')
# They open most questions, and say nothing of the answer.
FILLERS = re.compile(
    r"(?i)(?:an?|and|are|[ai][st]|be|by|can|did|do|does|for|from|ha[ds]|have|how|in?|its|many|much"
    r"|o[fnr]|th(?:at|ey?|eir|ere|is)|to|was|we|were|wh(?:at|en|ere|ich|o|y)|will|with)[?.,]?"
)


class Hit(TypedDict):
    text: str  # a passage, or a table's header and one row
    headings: list[str]
    page: int
    printed_page: str
    id: int  # of its node


class _Passage(NamedTuple):
    block: int
    page: int
    text: str
    header: str = ""  # of its table
    turn: int = 0  # where the next page starts within it, if it does


class _Ranker:
    """Ranks texts, each with the words of its context."""

    def __init__(self, texts: Iterable[tuple[str, str]]) -> None:
        self.lock = threading.Lock()
        self.table = sqlite3.connect(":memory:", check_same_thread=False)
        settings = f"content='', tokenize=\"{TOKENIZER}\""
        self.table.execute(f"CREATE VIRTUAL TABLE t USING fts5(text, context, {settings})")
        rows = ((at, _spaced(text), _spaced(more)) for at, (text, more) in enumerate(texts))
        with self.table:
            self.table.executemany("INSERT INTO t(rowid, text, context) VALUES (?, ?, ?)", rows)

    def __del__(self) -> None:
        self.table.close()

    def best(self, query: str, limit: int, within: list[range]) -> list[int]:
        """Within each reading of the query, rare words and short passages count most."""
        place = " OR ".join(f"rowid BETWEEN {own.start} AND {own.stop - 1}" for own in within)
        order = f"bm25(t, 1, {CONTEXT_WEIGHT}), rowid LIMIT ?"
        select = f"SELECT rowid FROM t WHERE t MATCH ? AND ({place}) ORDER BY {order}"
        found: dict[int, None] = {}
        with self.lock:
            for expression in _expressions(query):
                if len(found) < limit:
                    rows = self.table.execute(select, (expression, min(limit, 2**31)))
                    found |= {row: None for (row,) in rows}
        return list(found)[:limit]


def _spaced(text: str) -> str:
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKC", RAISED.sub(" ", text.replace("\xad", "")))
    text = ACCENTED.sub(lambda own: unicodedata.normalize("NFD", own[0])[:-1][:1], text)  # its base
    return UNSPACED_RUN.sub(lambda run: f" {' '.join(run[0])} ", text)


def _phrase(text: str) -> str:
    """Within quotes, FTS5 takes no word or sign for an operator."""
    return '"' + re.sub(r'["\0\ud800-\udfff]', " ", _spaced(text)) + '"'


def _words(query: str) -> list[str]:
    """Where no spaces show the words, each pair of characters may be one."""
    words: list[str] = []
    for word in UNSPACED_RUN.sub(r" \1 ", query).split():
        is_run = len(word) > 2 and UNSPACED_RUN.match(word)
        words += map("".join, pairwise(word)) if is_run else [word]
    words = list(dict.fromkeys(word for word in words if any(map(str.isalnum, word))))
    return ([word for word in words if not FILLERS.fullmatch(word)] or words)[:MOST_WORDS]


def _expressions(query: str) -> list[str]:
    """Return a query as one phrase, as all of its words, and as any of them.

    The context only adds to a score: otherwise every passage under a matching heading is a hit.
    """
    quoted = [_phrase(own) for own in QUOTED.findall(query)[:MOST_WORDS] if _words(own)]
    loose = _words(QUOTED.sub(" ", query))
    words = [*quoted, *map(_phrase, loose)]
    # By its first letters, "employees" finds "employed".
    either = " OR ".join(words + [f'"{found[0]}"*' for found in map(STEM.match, loose) if found])
    whole = _phrase(" ".join(query.split()[:MOST_WORDS]))
    tiers = [[f"text: {whole}"], words, [*quoted, f"({either})"]]
    return [" AND ".join([*tier, f"text: ({either})"]) for tier in tiers] if words else []


class _Index:
    def __init__(self, tree: Tree) -> None:
        self.passages: list[_Passage] = []
        self.paths: list[tuple[str, ...]] = []  # of each block
        self.printed = {own.page: own.printed_page for own in (*tree.furniture, *tree.blocks)}
        texts: list[tuple[str, str]] = []
        titles: tuple[str, ...] = ()
        for index, block in enumerate(tree.blocks):
            titles = titles[: block.depth]
            if block.kind == "heading":
                titles = (*titles, block_text(block))
            self.paths.append(titles)
            context = "" if block.kind == "heading" else " ".join(titles[-2:])
            context += "" if block.table is None else f" {block.table.title}"
            for passage in _passages(block, index):
                self.passages.append(passage)
                texts.append((passage.text, f"{context} {passage.header}"))
        self.blocks = [passage.block for passage in self.passages]
        self.ranker = _Ranker(texts)

    @cached_property
    def letters(self) -> tuple[str, list[int]]:
        """The letters of all passages as one text, and where each passage starts in it."""
        each = [_letters(passage.text) for passage in self.passages]
        return "".join(each), [0, *accumulate(map(len, each))]

    def quoting(self, query: str, within: list[range]) -> Iterator[_Passage]:
        """Find a long quotation by its letters alone.

        Text copied from another reader differs in its hyphens, spaces and footnote marks, and may
        run from one passage into the next, as from a lead-in to its list. Those come as one.
        """
        wanted = _letters(query)
        if len(wanted) < SHORTEST_QUOTATION:
            return
        letters, starts = self.letters
        for own in within:
            at = starts[own.start] - len(wanted)
            while (at := letters.find(wanted, at + len(wanted), starts[own.stop])) >= 0:
                first = bisect_right(starts, at) - 1
                passage, *more = self.passages[first : bisect_left(starts, at + len(wanted))]
                is_overleaf = 0 < len(_letters(passage.text[: passage.turn])) <= at - starts[first]
                text = "\n".join([one.text for one in (passage, *more)])
                if _has_figures(text, query):
                    yield passage._replace(page=passage.page + is_overleaf, text=text, turn=0)


def _letters(text: str) -> str:
    return NO_LETTERS.sub("", _spaced(text)).lower()


def _has_figures(text: str, query: str) -> bool:
    """Tell "rose by 12%" from "rose by 15%". A footnote's mark may be raised in only one."""
    own = iter(re.findall(r"\d", unicodedata.normalize("NFKC", text)))
    return all(digit in own for digit in re.findall(r"\d", unicodedata.normalize("NFKC", query)))


_INDEXES: WeakKeyDictionary[Tree, _Index] = WeakKeyDictionary()


def search(tree: Tree, stretches: list[range], query: str, limit: int) -> list[Hit]:
    if limit < 1:
        raise OptionError(f"limit must be at least 1, not {limit}")
    if tree not in _INDEXES:
        _INDEXES[tree] = pauses_collector(_Index)(tree)
    index = _INDEXES[tree]
    edges = [[bisect_left(index.blocks, at) for at in (own.start, own.stop)] for own in stretches]
    within = [range(*own) for own in edges]
    found = [index.passages[at] for at in index.ranker.best(query, limit, within)]
    if not (found and _letters(query) in _letters(found[0].text) and not found[0].turn):
        exact = list(islice(index.quoting(query, within), limit))
        found = exact + [one for one in found if all(one.text not in own.text for own in exact)]
    hits = []
    for block, page, text, header, turn in found[:limit]:
        if turn and not any(word.lower() in text[:turn].lower() for word in _words(query)):
            page += 1
        own = tree.blocks[block]
        printed = own.printed_page if page == own.page else index.printed.get(page)
        hits.append(
            Hit(
                text=f"{header}\n{text}" if header else text,
                headings=[title for title in index.paths[block] if title],
                page=page,
                printed_page=printed or str(page),
                id=own.id,
            )
        )
    return hits


AnyHit = TypeVar("AnyHit", bound=Hit)


def best_of(hits: list[AnyHit], query: str, limit: int) -> list[AnyHit]:
    """Rank the hits of several documents together. Each one's scores hold only within it."""
    ranker = _Ranker((hit["text"], " ".join(hit["headings"][-2:])) for hit in hits)
    order = dict.fromkeys([*ranker.best(query, limit, [range(len(hits))]), *range(len(hits))])
    return [hits[at] for at in order][:limit]


def _passages(block: Block, index: int) -> Iterator[_Passage]:
    if (grid := block.table) is not None:
        header = " | ".join(header_names(grid)).strip() if grid.header_rows else ""
        if header:
            yield _Passage(index, block.page, f"{grid.preamble} {header}".lstrip())
        header = f"{grid.preamble}\n{header}".strip("\n")
        for page, row in zip(row_pages(block), grid.data[grid.header_rows :], strict=True):
            yield _Passage(index, page, " | ".join(row).strip(), header)
        yield from (_Passage(index, block.last_page, note) for note in footnote_lines(grid))
    elif len(text := block_text(block)) > LONGEST_PASSAGE or block.overleaf:
        yield from _cut(block, index)
    elif text and block.id != INTRODUCTION_ID:
        yield _Passage(index, block.page, text)


def _cut(block: Block, index: int) -> Iterator[_Passage]:
    """Cut between sentences. One that runs over a page stands alone, so that the rest are exact."""
    text, breaks = block.text, turns(block)
    edges = [0, *[found.end() for found in SENTENCE_END.finditer(text)], len(text)]
    cuts = {0, len(text)}
    for at in breaks:
        cuts |= {edges[bisect_right(edges, at) - 1], edges[bisect_left(edges, at)]}
    start = 0
    for edge, following in pairwise([*edges[1:], len(text)]):
        if edge in cuts or following - start > LONGEST_PASSAGE:
            turn = next((at - start for at in breaks if start < at < edge), 0)
            page = block.page + bisect_right(breaks, start)
            if passage := text[start:edge].rstrip():
                yield _Passage(index, page, passage, "", turn)
            start = edge


def cited(hit: Hit) -> str:
    """Write a hit for a reader: its place on one line, and then its text."""
    printed = "" if hit["printed_page"] == str(hit["page"]) else f" (printed {hit['printed_page']})"
    place = f"page {hit['page']}{printed}, #{hit['id']}: {' > '.join(hit['headings'])}"
    return f"{place.removesuffix(': ')}\n{hit['text']}"
