"""Compare two versions of a document, section by section.

1. `passages` cuts each version at its headings, and `pairing` finds each passage's partner.
2. `alignment` finds the words that differ, less those that only `typesetting` explains.
3. `tracing` finds which of those words stand elsewhere in the other version.
4. `changes` says what became of each section, and `reports` and `redline` write that.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from doc2dict.api.document import Document, Section
from doc2dict.api.parsing import parse
from doc2dict.comparison import redline, reports
from doc2dict.comparison.changes import STATUSES, Change, changes_of
from doc2dict.comparison.pairing import join, pair_passages
from doc2dict.comparison.passages import Keys, passages_of
from doc2dict.comparison.typesetting import Typesetting
from doc2dict.readers.source import Input
from doc2dict.system.collector import pauses_collector
from doc2dict.writers.nested import to_json

Version = Document | Section | list[Section] | tuple[Section, ...] | Input


class Diff:
    """`sections` has every section's status, and `changes` has only the changed sections."""

    def __init__(self, sections: list[Change], similarity: float) -> None:
        self.sections = sections
        self.similarity = similarity  # the share of words in common, from 0 to 1

    @property
    def changes(self) -> list[Change]:
        return [change for change in self.sections if change.status != "unchanged"]

    @property
    def counts(self) -> dict[str, int]:
        """How many sections have each status."""
        statuses = [change.status for change in self.sections]
        return {status: statuses.count(status) for status in STATUSES}

    def to_dict(self) -> dict[str, Any]:
        sections = [reports.change_dict(change) for change in self.sections]
        return {"similarity": self.similarity, "counts": self.counts, "sections": sections}

    def to_json(self, indent: bool = False) -> str:
        return to_json(self.to_dict(), indent)

    def to_markdown(self, title: str = "Changes") -> str:
        """The changed sections, with removed words struck through and new ones in bold."""
        return reports.to_markdown(title, self._summary(), self.sections)

    def to_html(self, title: str = "Changes") -> str:
        """A redline of the whole text, as one page that needs nothing else."""
        return redline.to_html(title, self._summary(), self.sections)

    def _summary(self) -> str:
        counts = ", ".join([f"{count} {status}" for status, count in self.counts.items()])
        return f"{reports.percent(self.similarity)} alike; sections: {counts}"

    def __repr__(self) -> str:
        return f"<Diff {self._summary()}>"


@pauses_collector
def diff(old: Version, new: Version) -> Diff:
    """Compare two versions, and report what was added, removed, moved and reworded.

    Each version is a document, a section, a list of sections, or a source for `parse`.
    """
    keys, versions = Keys(), (_parts(old), _parts(new))
    before, after = (passages_of([part.blocks for part in parts], keys) for parts in versions)
    if isinstance(old, Section) and isinstance(new, Section) and before and after:
        join(before[0], after[0])
    pair_passages(before, after, keys)
    typesetting = Typesetting([parts[0].tree for parts in versions if parts])
    return Diff(*changes_of(before, after, typesetting))


def _parts(version: Version) -> Sequence[Document | Section]:
    if isinstance(version, Document | Section):
        return [version]
    if isinstance(version, list | tuple):
        return version
    return [parse(version)]
