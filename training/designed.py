"""Invent the pages of brochures and annual reports, with their headings and reading order.

A page is words and shapes, as a reader would give them, so that hundreds take a second.
"""

from __future__ import annotations

from random import Random

from doc2dict.model.geometry import Page, Shape, Word
from doc2dict.model.runs import Style

WORDS = (
    "harbour wheat supply orchard budget safety delivery records storage transport prices staff"
    " outlook water energy mill river growth partners research training waste quality community"
)
NOUNS = WORDS.split()
LINKS = ("the", "of", "and", "for", "with", "in", "keeps", "needs", "shares", "each")
ORDERS = ("as read", "row by row", "blocks shuffled", "lines shuffled")
MARGIN = 48.0
INK, TINT = 0x1B4F8A, 0xE4ECF5


class Designer:
    """Sets one page from the top down."""

    def __init__(self, seed: int) -> None:
        self.chance = chance = Random(seed)
        self.page = Page(1, *chance.choice(((595.0, 842.0), (612.0, 792.0), (842.0, 595.0))))
        self.em = em = chance.choice((8.0, 9.0, 9.5, 10.0, 11.0))
        self.leading = chance.uniform(1.15, 1.5)
        self.between = chance.uniform(0.5, 1.1) * em
        self.gutter = chance.uniform(1.5, 3) * em
        self.body = Style(em, font="Text")
        self.capitals = chance.random() < 0.15
        color, font = chance.choice((0, INK, INK)), chance.choice(("Text", "Display"))
        light = chance.random() < 0.25  # its larger headings are not bold
        scales = chance.uniform(2, 3.3), chance.uniform(1.3, 1.9), chance.choice((1, 1.1, 1.25))
        self.styles = [
            Style(round(em * scale, 1), not light or scale < 1.3, color=color, font=font)
            for scale in scales
        ]
        self.blocks: list[list[list[Word]]] = []  # each is rows of words
        self.headings: list[str] = []
        self.doubtful: list[str] = []  # they stand out, and may be taken for headings or not
        self.paragraphs: list[str] = []
        self.sequences: list[list[str]] = []  # texts that are read one right after another
        self.order = chance.choice(ORDERS)

    def design(self) -> Page:
        chance, page = self.chance, self.page
        width = page.width - 2 * MARGIN
        if chance.random() < 0.4:
            self.navigation()
        y = self.heading(0, MARGIN, 70.0, width)
        if chance.random() < 0.4:
            lead = Style(round(self.em * chance.uniform(1.1, 1.35), 1), font="Text")
            y = self.paragraph(MARGIN, y, width, 1, lead)
        parts = (self.article, self.with_panel, self.cards, self.cards, self.callouts, self.chart)
        for number, part in enumerate(chance.sample(parts, 3)):
            y += chance.uniform(1.6, 3) * self.em
            if y > page.height - 26 * self.em:
                break
            if number or chance.random() < 0.6:
                y = self.heading(1, MARGIN, y, width)
            y = part(MARGIN, y, width)
        page.height = max(page.height, y + MARGIN)
        self.draw()
        return page

    def draw(self) -> None:
        """Put the words on the page, in one of the orders that programs draw in."""
        if self.order == "blocks shuffled":
            self.chance.shuffle(self.blocks)
        rows = [row for block in self.blocks for row in block]
        if self.order == "lines shuffled":
            self.chance.shuffle(rows)
        elif self.order == "row by row":
            rows.sort(key=lambda row: (round(row[0].baseline), row[0].left))
        for chunk, row in enumerate(rows):
            for word in row:
                word.chunk = chunk
            self.page.words += row

    def phrase(self, most: int = 4) -> str:
        words = self.chance.sample(NOUNS, self.chance.randint(2, most))
        if len(words) > 2:
            words.insert(-1, self.chance.choice(LINKS[1:4]))
        return " ".join(words).capitalize()

    def sentence(self) -> str:
        count = self.chance.randint(7, 16)
        words = [self.chance.choice(NOUNS if at % 2 else LINKS) for at in range(count)]
        return f"{' '.join(words).capitalize()} {self.chance.choice(NOUNS)}."

    def write(
        self, text: str, style: Style, x: float, y: float, width: float, centred: bool = False
    ) -> float:
        """Wrap a text within a width, and return where it ends."""
        letter = style.size * (0.62 if text.isupper() else 0.5)
        space = 0.28 * style.size
        rows: list[list[str]] = [[]]
        for word in text.split():
            if (
                rows[-1]
                and len("".join([*rows[-1], word])) * letter + len(rows[-1]) * space > width
            ):
                rows.append([])
            rows[-1].append(word)
        self.blocks.append([])
        for row in rows:
            spare = width - len("".join(row)) * letter - (len(row) - 1) * space
            left, baseline = x + centred * spare / 2, y + 0.8 * style.size
            self.blocks[-1].append([])
            for word in row:
                right = left + len(word) * letter
                placed = Word(word, style, y, left, y + style.size, right, baseline, 0, True)
                self.blocks[-1][-1].append(placed)
                left = right + space
            y += style.size * (1.2 if style in self.styles else self.leading)
        return y

    def heading(self, level: int, x: float, y: float, width: float, centred: bool = False) -> float:
        title = self.phrase(3).upper() if self.capitals else self.phrase(3)
        self.headings.append(title)
        return self.write(title, self.styles[level], x, y, width, centred) + 0.4 * self.em

    def paragraph(
        self, x: float, y: float, width: float, sentences: int, style: Style, centred: bool = False
    ) -> float:
        self.paragraphs.append(" ".join([self.sentence() for _ in range(sentences)]))
        return self.write(self.paragraphs[-1], style, x, y, width, centred) + self.between

    def card(self, x: float, y: float, width: float, centred: bool = False) -> float:
        """Set a small title over paragraphs or bullets."""
        first = len(self.paragraphs)
        y = self.heading(2, x, y, width, centred)
        bullets = not centred and self.chance.random() < 0.3
        for _ in range(self.chance.randint(1, 2) + bullets):
            if bullets:
                self.write("•", self.body, x, y, width)
            indent = bullets * 1.2 * self.em
            y = self.paragraph(x + indent, y, width - indent, 1, self.body, centred)
        self.sequences.append([self.headings[-1], *self.paragraphs[first:]])
        return y

    def frame(self, kind: str, top: float, left: float, bottom: float, right: float) -> None:
        sides = [(top, left, top, right), (bottom, left, bottom, right)]
        sides += [(top, left, bottom, left), (top, right, bottom, right)]
        if kind in ("fill", "curve"):
            self.page.shapes.append(Shape(kind, top, left, bottom, right, TINT))
        elif kind:
            self.page.shapes += [Shape("stroke", *side, INK) for side in sides[: int(kind)]]

    def article(self, x: float, y: float, width: float) -> float:
        count = self.chance.randint(1, max(1, min(3, int(width / self.em / 19))))
        step = (width + self.gutter) / count
        texts: list[str] = []
        ends = []
        for column in range(count):
            left, end = x + column * step, y
            for number in range(2):
                if number and self.chance.random() < 0.3:
                    end = self.heading(2, left, end, step - self.gutter)
                    texts.append(self.headings[-1])
                sentences = self.chance.randint(2, 3)
                end = self.paragraph(left, end, step - self.gutter, sentences, self.body)
                texts.append(self.paragraphs[-1])
            ends.append(end)
        self.sequences.append(texts)
        return max(ends)

    def with_panel(self, x: float, y: float, width: float) -> float:
        side, em = self.chance.uniform(0.28, 0.36) * width, self.em
        on_left = self.chance.random() < 0.3
        end = self.article(x + on_left * (side + self.gutter), y, width - side - self.gutter)
        left = x if on_left else x + width - side
        bottom = self.card(left + em, y + em, side - 2 * em)
        self.frame(self.chance.choice(("fill", "curve", "4")), y, left, bottom, left + side)
        return max(end, bottom)

    def cards(self, x: float, y: float, width: float) -> float:
        across = self.chance.randint(2, max(2, min(4, int(width / self.em / 16))))
        kind = self.chance.choice(("", "1", "4", "fill", "curve"))
        padding = 0.9 * self.em * bool(kind)
        step, centred = (width + self.gutter) / across, self.chance.random() < 0.25
        inner = step - self.gutter - 2 * padding
        for _ in range(self.chance.randint(1, 2)):
            lefts = [x + column * step for column in range(across)]
            bottom = max([self.card(left + padding, y + padding, inner, centred) for left in lefts])
            for left in lefts:
                self.frame(kind, y, left, bottom, left + step - self.gutter)
            y = bottom + 1.4 * self.em
        return bottom

    def callouts(self, x: float, y: float, width: float) -> float:
        """Set large figures, each over its label."""
        count, centred = self.chance.randint(2, 4), self.chance.random() < 0.5
        style = Style(round(self.em * self.chance.uniform(2, 3.2)), True, color=INK, font="Text")
        step, kind = (width + self.gutter) / count, self.chance.choice(("", "fill"))
        inner, ends = step - self.gutter - 2 * self.em, []
        for column in range(count):
            form = self.chance.choice(("{}%", "+{}%", "${}m", "{}", "{}bn", ">{}"))
            figure, label = form.format(self.chance.randint(11, 990) / 10), self.phrase()
            left = x + column * step + self.em
            under = self.write(figure, style, left, y + self.em / 2, inner, centred)
            ends.append(self.write(label, self.body, left, under, inner, centred) + self.em / 2)
            self.sequences.append([figure, label])
        for column in range(count):
            self.frame(kind, y, x + column * step, max(ends), x + (column + 1) * step - self.gutter)
        return max(ends)

    def chart(self, x: float, y: float, width: float) -> float:
        em, small = self.em, Style(round(0.85 * self.em, 1), font="Text")
        y = self.paragraph(x, y, width, 2, self.body)
        self.doubtful.append(self.phrase())
        y = self.write(self.doubtful[-1], Style(em, True, font="Text"), x, y, width) + em
        upright, count = self.chance.random() < 0.5, self.chance.randint(3, 6)
        for at, share in enumerate(self.chance.sample(range(20, 100, 7), count)):
            if upright:
                left, top, base = x + at * 5 * em, y + (11 - share / 10) * em, y + 11 * em
                self.page.shapes.append(Shape("fill", top, left + em, base, left + 4 * em, INK))
                self.write(f"{share}.5", small, left, top - 1.2 * em, 5 * em, True)
                self.write(str(2030 + at), small, left, base + 0.3 * em, 5 * em, True)
            else:
                top, end = y + at * 1.6 * em, x + (7 + share / 5) * em
                self.page.shapes.append(Shape("fill", top, x + 7 * em, top + em, end, INK))
                self.write(NOUNS[at].title(), small, x, top, 7 * em)
                self.write(f"{share}.5", small, end + em / 2, top, 5 * em)
        return y + (12.5 if upright else 1.6 * count) * em

    def navigation(self) -> None:
        size, count = round(0.8 * self.em, 1), self.chance.randint(3, 5)
        step = (self.page.width - 2 * MARGIN) / count
        for at in range(count):
            style = Style(size, at == 1, font="Text")
            self.write(self.phrase(2), style, MARGIN + at * step, 26.0, step)
        self.frame(self.chance.choice(("", "fill")), 21.0, MARGIN, 40.0, self.page.width - MARGIN)
