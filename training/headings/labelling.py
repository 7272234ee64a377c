"""Run the passes on a sample, and say of each candidate whether it is a heading.

Authors declare only their upper levels, so what they leave out is not always a false heading.
labels.json settles such lines, and the sub-headings of filings. It is model-labelled: it began as
the choices of version 1.0.0, and a language model corrected those that the weights disputed. It
holds a checksum of each title and its page, and none of the documents' text.
"""

from __future__ import annotations

import json
import zlib
from functools import cache

from rapidfuzz import fuzz, process

from doc2dict.lexicon.sentences import letters
from doc2dict.mappings import load_mapping
from doc2dict.model.lines import Reading
from doc2dict.structure.contents import title_key
from doc2dict.structure.draft import Draft
from doc2dict.structure.headings.ranking import settle_looks
from doc2dict.structure.headings.stages import choose_styled
from doc2dict.structure.headings.survey import Candidate, stands_out
from doc2dict.structure.passes import PASSES
from doc2dict.structure.records import Heading
from training.headings.corpus import MODEL_LABELS, Sample

SAME_TITLE = 88  # the least likeness of two titles, of 100
KEY_LETTERS = 40
UNDECLARED_RUN_INS = (
    "pages",
    "designed",
    "manuals",
    "word",
    "printed",
    "own",
)  # the sets that list none
ANSWERS = {"yes": True, "no": False, "unsure": None}


def before_weighing(reading: Reading) -> Draft:
    """Return a reading's draft as it stands when its titles are to be weighed."""
    draft = Draft(reading, load_mapping("auto"))
    for run, _ in PASSES:
        if run is choose_styled:
            break
        run(draft)
    settle_looks(draft.titles, draft.typography)
    return draft


def key_of(page: int, title: str) -> str:
    return f"{zlib.crc32(f'{page} {letters(title)[:KEY_LETTERS]}'.encode()) >> 8:06x}"


@cache
def model_labels() -> dict[str, dict[str, bool | None]]:
    return {
        name: {key: ANSWERS[answer] for answer, keys in lists.items() for key in keys.split()}
        for name, lists in json.loads(MODEL_LABELS.read_bytes()).items()
    }


def find_known(sample: Sample, draft: Draft) -> dict[int, int]:
    """Return, by the index of a title's line, which of the sample's known headings it is."""
    by_page: dict[int | None, dict[Heading, str]] = {}
    for title in draft.titles:
        for page in (None, title.line.page):
            by_page.setdefault(page, {})[title] = title_key(title.title)
    found: dict[int, int] = {}
    for at, known in enumerate(sample.known):
        key, titles = title_key(known.title), by_page.get(known.page, {})
        hits = process.extract(key, titles, scorer=fuzz.ratio, score_cutoff=SAME_TITLE, limit=None)
        ranked = []
        for _, likeness, title in hits:
            if title.index not in found:
                below = draft.body[title.index : title.index + 4]
                following = letters(" ".join([line.text for line in below])[title.cut :][:200])
                context = fuzz.ratio(known.next, following[:80]) if known.next else 0
                whole = fuzz.ratio(letters(known.title), letters(title.title))
                ranked.append((likeness + context + whole, title.look.size, -title.index))
        if ranked:
            found[-max(ranked)[-1]] = at
    return found


def label(sample: Sample, draft: Draft, candidates: list[Candidate]) -> list[bool | None]:
    """Return whether each candidate is a heading, or None where that is not known."""
    known = find_known(sample, draft)
    settled = model_labels().get(f"{sample.set}/{sample.name}", {})
    doubtful = {title_key(title) for title in sample.doubtful or ()}
    labels: list[bool | None] = []
    for candidate in candidates:
        title = candidate.title
        key = key_of(title.line.page, title.title)
        if key in settled:
            labels.append(settled[key])
        elif title.index in known:
            labels.append(True)
        elif sample.set in UNDECLARED_RUN_INS and title.look.run_in:
            labels.append(None)
        elif sample.doubtful is None:
            labels.append(None if stands_out(title) and candidate.heads else False)
        else:
            labels.append(None if title_key(title.title) in doubtful else False)
    return labels
