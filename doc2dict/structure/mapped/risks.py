"""Find each risk factor and its category: the factors are the titles of one look that head text."""

from __future__ import annotations

from collections import Counter

from doc2dict.lexicon.sentences import ends_sentence, has_verb, letters, title_cased
from doc2dict.structure.mapped.claims import Claim, classify
from doc2dict.structure.mapped.survey import Survey
from doc2dict.structure.prominence import is_peer_of, outranks
from doc2dict.structure.records import Extent, Heading, is_firm

Face = tuple[bool, ...]

RISK_TITLES = ("risk_summary", "risk_category", "risk_kind")
PREAMBLE_LINES = 3
LONGEST_SECTION_TITLE = 40  # characters
SENTENCE_WORDS = 6
LONGEST_CATEGORY = 140  # characters
SHORTEST_TEXT = 60  # characters
PHRASE = 0.35  # how much a title that is no sentence counts for its look
FEWEST_PHRASES = 4  # of one look, to be factors though they are no sentences


def face_of(title: Heading) -> Face:
    """What sets a factor off. Its size and its place on the line may change within a document."""
    look = title.look
    return look.bold, look.italic, look.underline, look.caps, look.large


def is_sentence(title: Heading) -> bool:
    text = title.title
    if text.count(" ") + 1 < SENTENCE_WORDS:
        return text.endswith(".") and has_verb(text)
    return text.endswith(".") or has_verb(text) or not (title_cased(text) or text.endswith(":"))


def risks_named(survey: Survey, title: Heading) -> str:
    """Return the kind of a title that names some risks, and does not state one; or else ""."""
    text = title.title
    if title.cut > LONGEST_CATEGORY or title.look.run_in:
        return ""
    if text.endswith(".") and is_sentence(title) and not text.lower().startswith("risk"):
        return ""
    kind = next((kind for kind in RISK_TITLES if survey.is_titled(kind, title)), "")
    return "" if kind and has_verb(text) else kind


def opens_risks(survey: Survey, heading: Heading) -> bool:
    is_short = heading.cut < LONGEST_SECTION_TITLE and not heading.look.run_in
    return is_short and survey.is_titled("risk_factors", heading)


def claim_risks(survey: Survey) -> list[Claim]:
    claims: list[Claim] = []
    names = {name.rpartition("/")[2] for name in survey.mapping.holders("risks")}
    named = [heading for heading in survey.headings if heading.standardized or heading.aliases]
    items = [h for h in named if not names.isdisjoint((h.standardized, *h.aliases))]
    end = 0
    for heading in items or [h for h in survey.headings if opens_risks(survey, h)]:
        if heading.index >= end:
            found = RiskSection(survey, heading).claims()
            claims += found
            end = found[0].end if found else end
    return claims


class RiskSection:
    def __init__(self, survey: Survey, heading: Heading) -> None:
        self.survey = survey
        self.heading = heading
        self.end = survey.limit(heading.index)
        self.titles = [
            title
            for title in survey.titles_in(heading.index + 1, self.end)
            if survey.stands_out(title)
        ]
        self.starts = {title.index: title for title in self.titles if not title.look.run_in}
        if not is_firm(heading):
            self.end = self.unlabelled_end()
        self.titles = [title for title in self.titles if title.index < self.end]
        self.kinds = {title: risks_named(survey, title) for title in self.titles}

    def unlabelled_end(self) -> int:
        """The section ends at a heading as prominent as its own that names no risk."""
        survey, own = self.survey, self.heading
        listed = own.extent or Extent(own.index + 1, False)
        for heading in survey.headings_in(own.index + 1, self.end):
            is_named = (heading.mapped or heading.aliases) and heading.depth <= own.depth
            is_peer = heading.index >= listed.reach and is_peer_of(heading, own)
            is_peer = is_peer and not (is_sentence(heading) or risks_named(survey, heading))
            if is_named or is_peer or heading.index == listed.end:
                return heading.index
        return self.end

    def heads_text(self, title: Heading) -> bool:
        if title.look.run_in:
            return len(title.line.text) - title.cut >= SHORTEST_TEXT
        after = title.index + 1
        if (below := self.starts.get(after)) is None:
            return after < self.end
        return title.title.endswith(".") and face_of(below) != face_of(title)  # over a sub-heading

    def factors(self) -> list[Heading]:
        survey, opening = self.survey, self.heading.index + PREAMBLE_LINES
        possible = [
            title
            for title in self.titles
            if self.heads_text(title)
            if self.kinds[title] in ("", "risk_kind")
            if title.index > opening or not survey.mapping.says("risk_preamble", title.title)
        ]
        votes: dict[Face, float] = {}
        for title in possible:
            face = face_of(title)
            votes[face] = votes.get(face, 0) + (1 if is_sentence(title) else PHRASE)
        if not votes:
            return []
        face = max(votes, key=votes.__getitem__)
        alike = [title for title in possible if face_of(title) == face]
        sentences = [title for title in alike if is_sentence(title)]
        if sum([title.title.endswith(".") for title in sentences]) * 2 > len(alike):
            # Where factors end in a stop, a short title without one is a category or a part of one.
            alike = [
                t for t in alike if is_sentence(t) or (ends_sentence(t.title) and not t.look.run_in)
            ]
            run_in = sum([title.look.run_in for title in alike]) * 2 > len(alike)
            alike += [
                title
                for title in possible
                if face_of(title) != face and title.look.run_in == run_in and self.is_stray(title)
            ]
        elif len(alike) < FEWEST_PHRASES:
            alike = sentences
        # A summary says each again before it is set out.
        last = {letters(title.title): title for title in sorted(alike, key=lambda t: t.index)}
        return sorted(last.values(), key=lambda title: title.index)

    def is_stray(self, title: Heading) -> bool:
        """Tell a factor that its author forgot to set like the others."""
        return title.look.bold and title.title.endswith(".") and has_verb(title.title)

    def without_summary(self, factors: list[Heading], summary: Heading) -> list[Heading]:
        """Drop what stands in a summary, which ends where a category is named again."""
        seen: set[str] = set()
        for title in self.categories(factors):
            if title.index > summary.index:
                if letters(title.title) in seen:
                    return [f for f in factors if not summary.index < f.index < title.index]
                seen.add(letters(title.title))
        return factors

    def categories(self, factors: list[Heading]) -> list[Heading]:
        """The other titles, where most of their look name risks or stand over a factor."""
        starts = {factor.index for factor in factors}
        others = [
            title
            for title in self.titles
            if title.index not in starts and title.cut <= LONGEST_CATEGORY and not title.look.run_in
        ]
        others = [t for t in others if self.kinds[t] or not is_sentence(t)]
        over = starts | {title.index for title in others if title.index + 1 in starts}
        votes = Counter([t.look for t in others if t.index + 1 in over or self.kinds[t]])
        sizes = Counter([title.look for title in others])
        return [
            t for t in others if votes[t.look] * 2 >= sizes[t.look] and t.index < factors[-1].index
        ]

    def claims(self) -> list[Claim]:
        """The section's own claim, then those of its categories and factors."""
        factors = self.factors()
        summaries = [title for title in self.titles if self.kinds[title] == "risk_summary"]
        if factors and summaries:
            factors = self.without_summary(factors, summaries[0])
        if not factors:
            return []
        categories = self.categories(factors)
        end = self.last_end(factors[-1])
        claims = [Claim(self.heading, self.end, lifted=False)]
        starts = {factor.index for factor in factors}
        open_ones: list[Heading] = []  # the categories around the next factor, outermost first
        ends: dict[Heading, int] = {}
        held: set[Heading] = set()
        for title in sorted([*factors, *categories], key=lambda title: title.index):
            if title.index in starts:
                held.update(open_ones)
                continue
            peers = [at for at, above in enumerate(open_ones) if is_peer_of(title, above)]
            # One that has factors of its own holds only categories that are plainly lesser.
            is_full = (
                open_ones and open_ones[-1] in held and not outranks(open_ones[-1].look, title.look)
            )
            keep = peers[0] if peers else len(open_ones) - bool(is_full)
            ends.update(dict.fromkeys(open_ones[keep:], title.index))
            open_ones[keep:] = [title]
        for title in categories:
            if title in held and self.kinds[title] != "risk_summary":
                claims.append(
                    Claim(classify(title, "risk category", "risk_category"), ends.get(title, end))
                )
        stops = sorted({*starts, *(title.index for title in categories), end})
        following = dict(zip(stops, stops[1:], strict=False))  # noqa: RUF007
        return claims + [
            Claim(classify(factor, "risk factor", "risk_factor"), following[factor.index])
            for factor in factors
        ]

    def last_end(self, factor: Heading) -> int:
        """Something else, such as a list of officers, may follow the last factor."""
        for heading in self.survey.headings_in(factor.index + 1, self.end):
            if outranks(heading.look, factor.look) or face_of(heading) == face_of(factor):
                return heading.index
        return self.end
