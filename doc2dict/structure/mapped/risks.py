"""Find each risk factor and its category: the factors are the titles of one look that head text."""

from __future__ import annotations

from collections import Counter, defaultdict

from doc2dict.lexicon.sentences import ends_sentence, has_verb, letters, title_cased
from doc2dict.structure.mapped.claims import Claim, classify, is_firm, outranks
from doc2dict.structure.mapped.survey import Survey
from doc2dict.structure.records import Heading

Face = tuple[bool, ...]

RISK_TITLES = ("risk_category", "risk_kind", "risk_summary")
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


def claim_risks(survey: Survey) -> list[Claim]:
    claims: list[Claim] = []
    names = {name.rpartition("/")[2] for name in survey.mapping.holders("risks")}
    items = [h for h in survey.headings if not names.isdisjoint((h.standardized, *h.aliases))]
    end = 0
    for heading in items or survey.headings:
        named = heading.cut < LONGEST_SECTION_TITLE and not heading.look.run_in
        if heading.index >= end and (
            items or (named and survey.is_titled("risk_factors", heading))
        ):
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
        if heading.aliases and not is_firm(heading):
            self.end = survey.styled_end(heading)
        elif not is_firm(heading):
            self.end = self.unlabelled_end()
        self.titles = [title for title in self.titles if title.index < self.end]

    def unlabelled_end(self) -> int:
        """The section ends at a heading as prominent as its own that names no risk."""
        survey, own = self.survey, self.heading
        for heading in survey.headings_in(own.index + 1, self.end):
            peer = heading.look is own.look or outranks(heading.look, own.look)
            if heading.mapped and heading.depth <= own.depth:
                return heading.index
            if peer and not (is_sentence(heading) or self.names_risks(heading)):
                return heading.index
        return self.end

    def names_risks(self, title: Heading) -> bool:
        if title.cut > LONGEST_CATEGORY or title.look.run_in or has_verb(title.title):
            return False
        if title.title.endswith(".") and is_sentence(title) and title.title[:4].lower() != "risk":
            return False
        return any(self.survey.is_titled(kind, title) for kind in RISK_TITLES)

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
            if not (self.names_risks(title) and not survey.is_titled("risk_kind", title))
            if title.index > opening or not survey.mapping.says("risk_preamble", title.title)
        ]
        votes: dict[Face, float] = defaultdict(float)
        for title in possible:
            votes[face_of(title)] += 1 if is_sentence(title) else PHRASE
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

    def without_summary(self, factors: list[Heading], categories: list[Heading]) -> list[Heading]:
        """Drop what stands in a summary, which ends where a category is named again."""
        summaries = [t for t in self.titles if self.survey.is_titled("risk_summary", t)]
        seen: set[str] = set()
        for title in categories if summaries else []:
            if title.index > summaries[0].index:
                if letters(title.title) in seen:
                    return [f for f in factors if not summaries[0].index < f.index < title.index]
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
        others = [t for t in others if self.names_risks(t) or not is_sentence(t)]
        over = starts | {title.index for title in others if title.index + 1 in starts}
        votes = Counter([t.look for t in others if t.index + 1 in over or self.names_risks(t)])
        sizes = Counter([title.look for title in others])
        return [
            t for t in others if votes[t.look] * 2 >= sizes[t.look] and t.index < factors[-1].index
        ]

    def claims(self) -> list[Claim]:
        """The section's own claim, then those of its categories and factors."""
        factors = self.factors()
        if factors:
            factors = self.without_summary(factors, self.categories(factors))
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
            keep = self.place(title, open_ones, held)
            ends.update(dict.fromkeys(open_ones[keep:], title.index))
            open_ones[keep:] = [title]
        for title in categories:
            if title in held and not self.survey.is_titled("risk_summary", title):
                claims.append(
                    Claim(classify(title, "risk category", "risk_category"), ends.get(title, end))
                )
        stops = sorted({*starts, *(title.index for title in categories), end})
        following = dict(zip(stops, stops[1:], strict=False))  # noqa: RUF007
        return claims + [
            Claim(classify(factor, "risk factor", "risk_factor"), following[factor.index])
            for factor in factors
        ]

    def place(self, category: Heading, open_ones: list[Heading], held: set[Heading]) -> int:
        """Return how many open categories hold a new one: those of other looks that came first."""
        for at, above in enumerate(open_ones):
            if above.look is category.look or outranks(category.look, above.look):
                return at
        inner = open_ones[-1] if open_ones else None
        if inner is not None and inner in held and not outranks(inner.look, category.look):
            return len(open_ones) - 1
        return len(open_ones)

    def last_end(self, factor: Heading) -> int:
        """Something else, such as a list of officers, may follow the last factor."""
        for heading in self.survey.headings_in(factor.index + 1, self.end):
            if outranks(heading.look, factor.look) or face_of(heading) == face_of(factor):
                return heading.index
        return self.end
