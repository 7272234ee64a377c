"""Find sections and tables in a list of blocks. Results are indexes into that list."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from doc2dict.errors import OptionError
from doc2dict.facts.surroundings import titles_of
from doc2dict.lexicon.numbering import read_number
from doc2dict.model.blocks import Block
from doc2dict.patterns import lazy

Name = str | re.Pattern[str]

# Dots between digits count, since section 1.1 is not section 11.
_SIGNIFICANT = lazy(r"[^\W_]+(?:(?<=\d)\.(?=\d))?")
_LETTERED = lazy(r"(?:(?i:item) )?\d{1,2}\.? ?[A-K](?:\.|(?<! .) )")  # "3.D.", "Item 1A"
SUGGESTIONS = 5
LONGEST_SUGGESTION = 80  # characters


def key(title: str) -> str:
    """What is left of a title without case, spaces and punctuation: "Item 1A." is "item1a"."""
    return "".join(_SIGNIFICANT.findall(title.casefold())) or title


def standard_names(block: Block) -> tuple[str, ...]:
    return (block.standardized_title, *block.aliases) if block.standardized_title else block.aliases


def title_keys(block: Block) -> tuple[str, str]:
    """The keys of the whole title, and of its caption: "Item 2. Properties" is "properties"."""
    whole = key(block.text)
    if block.section_class == "letter":
        return whole, key(without_number(block.text))
    return whole, whole.removeprefix(key(block.standardized_title)) or whole


def without_number(title: str) -> str:
    """Return "Risk Factors" for "7.1 Risk Factors", "D. Risk Factors" or "3.D. Risk Factors"."""
    number = _LETTERED.match(title)
    end = number.end() if number else label.end if title and (label := read_number(title)) else 0
    return title[end:] or title


def compile_pattern(regex: Name) -> re.Pattern[str]:
    try:
        return re.compile(regex, re.IGNORECASE) if isinstance(regex, str) else regex
    except re.error as error:
        raise OptionError(f"{regex!r} is not a regular expression: {error}") from None


def find_sections(
    blocks: list[Block],
    scope: Iterable[int],
    path: Sequence[Name],
    regex: Name | None = None,
    section_class: str | None = None,
) -> list[int]:
    """The headings in `scope` that lie at the end of `path` and pass both filters."""
    found = [index for index in scope if blocks[index].kind == "heading"]
    if path:
        found = _named(blocks, found, path[0])
    for outer, name in pairwise(path):
        inner = [
            index
            for parent in outermost(blocks, found)
            for index in range(parent + (not is_piece(blocks[parent], outer)), blocks[parent].end)
            if blocks[index].kind == "heading"
        ]
        found = _in_part(blocks, _named(blocks, inner, name), outer, name)
        found = with_pieces(blocks, found, name)
    if regex is not None:
        found = _named(blocks, found, compile_pattern(regex))
    if section_class is not None:
        found = [index for index in found if blocks[index].section_class == section_class]
    return found


def is_piece(block: Block, name: Name) -> bool:
    """Whether a section has a name because a pointer or an index gives it, and not its label."""
    if not block.aliases or not isinstance(name, str):
        return False
    return key(name) in map(key, block.aliases) and not key(name).startswith(block.section_class)


def _stated_part(block: Block, name: str) -> str | None:
    """The part that an alias such as "parti/item2" puts an item in, wherever it is printed."""
    for alias in block.aliases:
        part, slash, item = alias.partition("/")
        if slash and key(item) == key(name):
            return part
    return None


def _in_part(blocks: list[Block], found: list[int], part: Name, name: Name) -> list[int]:
    """Add the sections that belong to a part but stand outside it, and drop those of another."""
    if not isinstance(part, str) or not isinstance(name, str):
        return found
    stated = {at: _stated_part(block, name) for at, block in enumerate(blocks) if block.aliases}
    parts = {block.standardized_title for block in blocks if block.section_class == "part"}
    if key(part) not in {*parts, *stated.values()}:
        return found
    own = {at for at, other in stated.items() if other == key(part)}
    return sorted(own.union(at for at in found if stated.get(at) is None))


def pieces_of(blocks: list[Block], index: int, name: Name) -> list[int]:
    """The other sections that make up the item which this heading labels, or is a piece of."""
    block = blocks[index]
    if not isinstance(name, str):
        return []
    name = next((own for own in standard_names(block) if key(own) == key(name)), "")
    name = name.rpartition("/")[2] or block.standardized_title
    pieces = [at for at, other in enumerate(blocks) if other.aliases and is_piece(other, name)]
    if not pieces:
        return []
    stated = _stated_part(block, name)
    parts = (
        [stated] if stated else [blocks[at].standardized_title for at in enclosing(blocks, index)]
    )
    return [at for at in pieces if at != index and _stated_part(blocks[at], name) in (None, *parts)]


def with_pieces(blocks: list[Block], found: list[int], name: Name) -> list[int]:
    """These headings and the sections that they point to, in reading order."""
    labels = [index for index in found if blocks[index].section_class == "item"]
    return sorted({*found, *(at for index in labels for at in pieces_of(blocks, index, name))})


def _named(blocks: list[Block], headings: list[int], name: Name) -> list[int]:
    if not isinstance(name, str):
        return [
            index
            for index in headings
            if any(map(name.search, (blocks[index].text, *standard_names(blocks[index]))))
        ]
    # What the mapping identified outranks a heading that merely reads the same, and the author's
    # "Introduction" outranks the title that we give to the cover, whose id is negative.
    wanted = key(name)
    mapped = [index for index in headings if wanted in map(key, standard_names(blocks[index]))]
    if mapped:
        return mapped
    titled = [index for index in headings if wanted in title_keys(blocks[index])]
    titled = titled or [at for at in headings if wanted == key(without_number(blocks[at].text))]
    return [index for index in titled if blocks[index].id >= 0] or titled


def outermost(blocks: list[Block], headings: Iterable[int]) -> list[int]:
    """These headings in reading order, without any that lies inside another."""
    kept: list[int] = []
    for index in sorted(headings):
        if not kept or index >= blocks[kept[-1]].end:
            kept.append(index)
    return kept


def enclosing(blocks: list[Block], index: int) -> list[int]:
    """The headings whose sections hold this block, outermost first."""
    found: list[int] = []
    depth = blocks[index].depth
    while depth and index:
        index -= 1
        if blocks[index].depth < depth:
            found.append(index)
            depth = blocks[index].depth
    return found[::-1]


def nearest_titles(blocks: list[Block], name: str) -> list[str]:
    """The headings that someone who asked for `name` most likely meant."""
    from difflib import SequenceMatcher

    wanted = key(name)[:LONGEST_SUGGESTION]

    def likeness(block: Block) -> float:
        keys = [*map(key, standard_names(block)), *title_keys(block)]
        return max(
            SequenceMatcher(None, wanted, other[:LONGEST_SUGGESTION]).ratio() + (wanted in other)
            for other in keys
        )

    headings = {block.text: block for block in blocks if block.kind == "heading"}
    return [
        f'"{block.text[:LONGEST_SUGGESTION]}"'
        + (f" ({block.standardized_title})" if block.standardized_title else "")
        for block in sorted(headings.values(), key=likeness, reverse=True)[:SUGGESTIONS]
    ]


def find_tables(
    blocks: list[Block], scope: Iterable[int], caption: Name | None, containing: Name | None
) -> list[int]:
    """The tables in `scope` that have this caption and this text in a cell."""
    found = []
    heading = ""
    for index in scope:
        block = blocks[index]
        if block.kind == "heading":
            heading = block.text
        elif (grid := block.table) is not None:
            # Many tables have no caption but their heading or the sentence that leads to them.
            captions = [grid.preamble, heading, blocks[index - 1].text if index else ""]
            captions += titles_of(blocks, index)
            cells = (cell for row in grid.data for cell in row)
            if _mentions(captions, caption) and _mentions(cells, containing):
                found.append(index)
    return found


def _mentions(texts: Iterable[str], name: Name | None) -> bool:
    if name is None:
        return True
    if not isinstance(name, str):
        return any(map(name.search, texts))
    return _folded(name) in _folded("\0".join(texts))


def _folded(text: str) -> str:
    return text.casefold().replace("’", "'")
