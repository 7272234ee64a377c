"""Write the Python that reaches each node of a tree."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter

import orjson

from doc2dict.api.query import find_sections, key, standard_names, title_keys
from doc2dict.model.blocks import Block

DOCUMENT = -1  # in place of a heading's index


def python_calls(blocks: list[Block]) -> list[str]:
    """For a heading, the whole call. For anything else, what follows its section's call."""
    finder = Finder(blocks)
    calls = []
    enclosing: list[int] = []
    tables: Counter[int] = Counter()  # so far in each section
    for index, block in enumerate(blocks):
        del enclosing[block.depth :]
        parent = enclosing[-1] if enclosing else DOCUMENT
        if block.kind == "heading":
            calls.append(finder.call(index, enclosing))
            enclosing.append(index)
        elif block.table is not None:
            calls.append(f".tables[{tables[parent]}]")
            tables.update([DOCUMENT, *enclosing])
        else:
            holder = "document" if parent == DOCUMENT else "contents"
            own = "image" if block.image else block.kind
            calls.append(f'.to_dict()["{holder}"][{block.id}]["{own}"]')
    return calls


class Finder:
    """Asks the real search, but only about the headings that share a name, which keeps it quick."""

    def __init__(self, blocks: list[Block]) -> None:
        self.blocks = blocks
        self.namesakes: dict[str, list[int]] = {}
        self.answers: dict[tuple[int, str], dict[int, int]] = {}
        self.headings = [index for index, block in enumerate(blocks) if block.kind == "heading"]
        for index in self.headings:
            for name in {*map(key, standard_names(blocks[index])), *title_keys(blocks[index])}:
                self.namesakes.setdefault(name, []).append(index)

    def call(self, index: int, enclosing: list[int]) -> str:
        """Name the heading alone if that is enough, or else after a heading that is unique."""
        name = self._name(index)
        unique = [outer for outer in enclosing if self._is_unique(outer)]
        choices = [(outer, self._found(outer, name)) for outer in [DOCUMENT, *unique]]
        choices = [(outer, found) for outer, found in choices if index in found]
        if not choices:  # a mapped heading has taken its name
            return f"doc.find_all()[{bisect_left(self.headings, index)}]"
        outer, found = min(choices, key=lambda choice: len(choice[1]))
        path = [name] if outer == DOCUMENT else [self._name(outer), name]
        arguments = ", ".join(orjson.dumps(step).decode() for step in path)
        if found[index] == 0:
            return f"doc.find({arguments})"
        return f"doc.find_all({arguments})[{found[index]}]"

    def _name(self, index: int) -> str:
        return self.blocks[index].standardized_title or self.blocks[index].text

    def _is_unique(self, index: int) -> bool:
        return self._found(DOCUMENT, self._name(index)) == {index: 0}

    def _found(self, outer: int, name: str) -> dict[int, int]:
        """The position of each heading in what `find_all(name)` gives within `outer`."""
        if (outer, name) not in self.answers:
            scope = self.namesakes[key(name)]
            if outer != DOCUMENT:
                scope = scope[
                    bisect_left(scope, outer + 1) : bisect_left(scope, self.blocks[outer].end)
                ]
            found = find_sections(self.blocks, scope, [name])
            self.answers[outer, name] = {index: at for at, index in enumerate(found)}
        return self.answers[outer, name]
