"""Invent small documents whose headings are known: the kinds that no corpus has enough of.

They are notes, contracts, typescripts and reports, set in many ways, among lines that stand out and
yet are no headings.
"""

from __future__ import annotations

import re
import textwrap
from random import Random

WORDS = (
    "trade wheat rye land oven rope harbour payment notice term warranty method results scope risks"
    " staff supply orchard budget safety delivery insurance records storage transport prices fees"
    " competition employees background outlook maintenance definitions mill tax use"
)
NOUNS = WORDS.split()
NAMES = ("Jo Bell", "Odile Marrow", "T. R. Okafor", "Wen Li", "Ana de Souza", "Piet van Dam")
FIRMS = ("Valley Mills, Inc.", "Tarn & Weller Ltd.", "Harbour Rope Company", "Quillon Corp.")
OFFICES = ("Chief Executive Officer", "Secretary", "Head of Sales", "Vice President, Finance")
PLACES = ("Valley University", "12 Mill Lane", "Exampleton, Westshire", "The Old Boathouse")
# From the most prominent to the least. A document's levels take theirs in this order.
STYLES = (
    "font-size:20pt;font-weight:bold",
    "font-size:18pt",
    "font-size:14pt;font-weight:bold",
    "font-size:14pt;color:#005599",
    "font-size:14pt;text-align:center",
    "font-size:13pt",
    "font-size:11pt;color:#005599",
    "font-weight:bold;text-align:center;text-transform:uppercase",
    "font-weight:bold;text-align:center",
    "font-weight:bold;text-transform:uppercase",
    "font-weight:bold;color:#005599",
    "font-weight:bold;text-decoration:underline",
    *["font-weight:bold"] * 4,
    "font-weight:bold;margin-left:36pt",
    "font-weight:bold;font-style:italic",
    "text-decoration:underline",
    "font-style:italic",
)
PLAIN_STYLES = ("text-align:center;text-transform:uppercase", "text-transform:uppercase", "", "")
EMPHASES = ("<b>{}</b>", "<b>{}</b>", "<i>{}</i>", "<b><i>{}</i></b>", "<u>{}</u>")
LABELS = (
    *[("", "", "")] * 7,
    ("{0} ", "{0}.{1} ", "{0}.{1}.{2} "),
    ("{0}. ", "{0}.{1} ", "{0}.{1}.{2} "),
    ("{0}. ", "", ""),
    ("Note {0}. ", "", ""),
    ("Chapter {0} ", "{0}.{1} ", ""),
    ("Article {0} ", "Section {0}.{1} ", ""),
    ("{roman}. ", "{letter}. ", "{2}. "),
)
ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
TABLE = "<table><tr><td>Wheat<td>10<td>12<tr><td>Rye<td>20<td>22<tr><td>Oats<td>5<td>7</table>"
PICTURE = '<p><img src="mill.png" width=400 height=300></p>'
PAGE_BREAK = '<hr style="page-break-after:always">'


class Author:
    """Writes one document as HTML, and notes its headings."""

    def __init__(self, seed: int) -> None:
        self.chance = chance = Random(seed)
        self.plain = chance.random() < 0.3  # as on a typewriter
        self.terse = chance.random() < 0.3  # its paragraphs are a few words
        self.restless = chance.choice((0, 0.2, 0.5, 0.9))  # how often something else stands out
        self.summed_up = chance.random() < 0.2  # a line in italics is under each heading
        self.depth = chance.choice((1, 1, 2, 2, 3))
        styles = PLAIN_STYLES if self.plain else STYLES
        self.styles = [styles[at] for at in sorted(chance.sample(range(len(styles)), self.depth))]
        self.labels = chance.choice(LABELS[4:] if self.plain else LABELS)
        self.lowest = chance.choice(
            ("title", "title", "title", "run-in", "run-in", "sentence", "sentence")
        )
        self.emphasis = "{}" if self.plain else chance.choice(EMPHASES)
        self.title_case = self.plain or chance.random() < 0.6
        self.closer = chance.choice(("",) * 8 + (":", "."))  # of a title that has its own line
        self.run_in_closer = "." if self.plain else chance.choice((*"....:—", " –"))
        self.margin = chance.choice(("", "", "margin:0", "margin:6pt 0 0"))
        self.title_margin = chance.choice((self.margin, "margin:14pt 0 0"))
        self.parts: list[str] = []
        self.headings: list[str] = []

    def write(self) -> str:
        chance = self.chance
        if chance.random() < 0.25:
            self.cover()
        elif chance.random() < 0.4:
            self.passage()
        elif chance.random() < 0.1:  # a list of exhibits, and no more
            self.exhibits()
            return "".join(self.parts)
        if chance.random() < 0.2:  # a letter, which has no headings
            self.restless = 1
            for _ in range(chance.randint(1, 2)):
                self.passage()
        else:
            self.sections(())
        if chance.random() < 0.1:
            self.exhibits()
        elif chance.random() < 0.08:
            self.statements()
        if chance.random() < 0.2:
            self.signature()
        return f'<html><body style="font-size:10pt">{"".join(self.parts)}</body></html>'

    def line(self, text: str, style: str = "") -> None:
        if "uppercase" in style:
            text = text.upper()
        self.parts.append(f'<p style="{self.margin};{style}">{text}</p>')

    def phrase(self, most: int = 4) -> str:
        words = self.chance.sample(NOUNS, self.chance.choice((1, self.chance.randint(1, most))))
        if self.title_case:
            words = [word.title() for word in words]
        if len(words) > 2:
            words.insert(-1, self.chance.choice(("and", "of", "for")))
        text = " ".join(words)
        return text[0].upper() + text[1:]

    def sentence(self, fewest: int = 1, most: int = 12) -> str:
        verb = self.chance.choice(("is", "shall cover", "may harm", "made", "rose with", "has"))
        rest = self.chance.sample(NOUNS, self.chance.randint(fewest, most))
        return f"The {self.chance.choice(NOUNS)} {verb} {' '.join(rest)}."

    def period(self) -> str:
        year = self.chance.randint(2001, 2031)
        return self.chance.choice((f"{year}", f"Six Months Ended June 30, {year}"))

    def paragraph(self) -> str:
        if self.terse:
            return self.chance.choice((self.sentence(1, 3), self.sentence(1, 3), "By mail."))
        return " ".join([self.sentence(5) for _ in range(self.chance.randint(1, 5))])

    def passage(self) -> None:
        self.line(self.paragraph())
        if self.chance.random() < self.restless:
            self.chance.choice((self.remark, self.opening, self.display))()
            self.line(self.paragraph())
        elif self.chance.random() < 0.3:
            self.line(self.paragraph())

    def sections(self, above: tuple[int, ...]) -> None:
        lowest = len(above) + 1 == self.depth
        kind = self.lowest if lowest else "title"
        if kind == "sentence" and (self.plain or self.labels[len(above)]):
            kind = "title"
        fewest = 3 if self.plain and kind == "run-in" else 2 if kind == "sentence" else 1
        fewest = max(fewest, 2 * self.summed_up)
        most = self.chance.choice((fewest, 3, 3 if self.depth > 1 else 8))
        count = self.chance.randint(fewest, most)
        for number in range(1, count + 1):
            self.heading((*above, number), kind)
            if self.summed_up and self.depth == 1 and kind == "title" and not self.plain:
                self.line(f"<i>{self.sentence(4)}</i>")
                self.passage()
            elif not lowest and self.chance.random() < 0.8:
                if self.chance.random() < 0.5:
                    self.passage()
                self.sections((*above, number))
            elif kind == "title" and not self.plain and self.chance.random() < 0.06:
                self.parts.append("" if self.headings[-1][-1].isdigit() else TABLE)
            elif kind == "title" and not self.plain and self.chance.random() < 0.2:
                self.illustration()
            elif kind != "run-in" or self.chance.random() < 0.2:
                self.passage()

    def illustration(self) -> None:
        """What a heading has under it in place of prose."""
        large = "pt" in self.styles[-1].partition(";")[0]
        if large and self.chance.random() < 0.6:
            self.parts.append(self.chance.choice((PICTURE, PICTURE, TABLE)))
            if self.chance.random() < 0.6:
                self.line(self.sentence(), "font-size:8pt")
        else:
            for _ in range(self.chance.randint(2, 4)):
                self.line(f"• {self.sentence()}")

    def heading(self, numbers: tuple[int, ...], kind: str) -> None:
        level, last = len(numbers) - 1, numbers[-1] - 1
        label = self.labels[level].format(*numbers, roman=ROMAN[last], letter="ABCDEFGHI"[last])
        style = self.styles[level]
        title = label + self.phrase()
        if kind == "run-in":
            title = f"{title.upper() if 'uppercase' in style else title}{self.run_in_closer}"
            alone = label and self.chance.random() < 0.2  # its clauses follow
            self.line(self.emphasis.format(title) + ("" if alone else f" {self.paragraph()}"))
            for letter in "ab" if alone else "":
                self.line(f"({letter}) {self.paragraph()}")
        elif kind == "sentence":
            title = self.sentence(4, self.chance.choice((8, 25)))
            self.line(self.emphasis.format(title))
        else:
            if not (self.plain or label) and self.chance.random() < 0.1:
                odd = (f"Who may use the {title.lower()}?", f"{title} 2", "5G", self.period())
                title = self.chance.choice((*odd, self.period()))
            elif not self.plain or "uppercase" in style:
                title += self.closer
            self.line(title, f"{self.title_margin};{style}")
        self.headings.append(title)

    def remark(self) -> None:
        """A line of its own that stands out."""
        remarks = (
            self.sentence(),
            self.sentence(1, 2),
            self.sentence(3).upper(),
            f"The following table shows our {self.chance.choice(NOUNS)}:",
            f"Our {self.chance.choice(NOUNS)} plans are:",
            "(Unaudited)",
            f"({self.phrase()})",
            f"March {self.chance.randint(1, 28)}, 2031",
            f"Table {self.chance.randint(1, 9)}: {self.phrase()}",
            f"x = y + {self.chance.randint(1, 9)}z",
            f"{self.chance.randint(10000, 99999)}K{self.chance.randint(100, 999)}",
            f"“{self.sentence(1, 5)[:-1]}”",
            f"Source: {self.phrase()}",
            f"See Note {self.chance.randint(1, 9)} for more",
            f"THE BOARD RECOMMENDS {self.phrase().upper()}",
            f"Dear {self.chance.choice(NAMES)},",
            f"www.example.org/{self.chance.choice(NOUNS)}",
        )
        emphasis = "{}" if self.plain else self.chance.choice((*EMPHASES, "<big>{}</big>"))
        self.line(emphasis.format(self.chance.choice(remarks)))

    def opening(self) -> None:
        """A paragraph whose first words stand out."""
        stress = ("{}" if self.plain else self.chance.choice(EMPHASES)).format
        rest = self.paragraph()
        openings = (
            f"{stress(f'“{self.phrase()}”')} means t{rest[1:]}",
            f"{stress(self.phrase())} covers t{rest[1:]}",
            f"{stress(self.phrase())}, t{rest[1:]}",
            f"{stress(self.chance.choice(('Note:', 'Warning:', 'Tip:')))} {rest}",
            f"{stress('Next:')} {self.phrase(8)}",
            f"{stress(self.phrase() + ':')} {self.chance.choice(NAMES)}",
            f"{stress('DAYTON, Ohio, Feb. 3, 2031')} – {rest}",
        )
        alone = f"{self.phrase().title()}. {rest}"
        self.line(alone if self.plain and self.lowest == "title" else self.chance.choice(openings))

    def display(self) -> None:
        """Several lines that belong together."""
        chance = self.chance
        stress = ("{}" if self.plain else chance.choice(EMPHASES)).format
        kind = chance.randrange(10)
        count = chance.randint(4, 7)
        if kind == 0:  # an address
            self.line(self.sentence()[:-1] + " at this address:")
            for place in chance.sample(PLACES, chance.randint(2, 3)):
                self.line(stress(place), PLAIN_STYLES[0])
        elif kind == 1:  # people
            for name in chance.sample(NAMES, min(count, len(NAMES))):
                self.line(stress(name))
                self.line(chance.choice(OFFICES))
        elif kind == 2:  # a list
            for number in range(1, count):
                self.line(f"{number}. {self.phrase()}")
        elif kind == 3:  # exhibits
            self.exhibits()
        elif kind == 4:  # a field of a reference manual
            field = stress(self.phrase(1) + ":")
            for _ in range(count + 1):
                self.line(field)
                self.line(self.paragraph())
        elif kind == 5:  # a table's title
            self.line(stress(self.phrase().title() + " Sold"), "text-align:center")
            self.parts.append(TABLE)
        elif kind == 6:  # a table's period
            self.line(stress(self.period()))
            self.parts.append(TABLE)
        elif kind == 7 and not self.plain:  # a column's head, from a table that was not found
            self.line(stress(self.phrase()), "font-size:8pt;margin-top:14pt")
            self.line(f"{chance.randint(20, 70)} years, {chance.choice(OFFICES).lower()}")
        elif kind == 8:  # clauses, which are numbered as sections are
            for number in range(1, 3):
                self.line(f"1.{number} The {self.phrase().title()} shall:")
                for part in range(1, 3):
                    self.line(f"1.{number}.{part} {self.sentence(4).lower()[:-1]};")
        else:
            self.signature()

    def exhibits(self) -> None:
        family = self.chance.choice((4, 10, 31, 99))
        for number in range(1, self.chance.randint(3, 6)):
            self.line(f"{family}.{number} {self.phrase().title()}. {self.paragraph()}")

    def statements(self) -> None:
        """Tables that each have a page, or a part of one, under the firm's name."""
        style = self.chance.choice(PLAIN_STYLES[:1] if self.plain else STYLES[5:8])
        firm = self.chance.choice((*FIRMS, "", ""))
        for _ in range(self.chance.randint(2, 4)):
            self.parts.append(self.chance.choice((PAGE_BREAK, PAGE_BREAK, "")))
            self.line(firm, style)
            self.headings.append(f"Statements of {self.phrase().title()}")
            self.line(self.headings[-1], style)
            self.parts.append(TABLE)

    def cover(self) -> None:
        chance = self.chance
        self.headings.append(f"{self.phrase(7)} Report")
        size = chance.choice((18, 22, 26))
        weight = chance.choice(("bold", "normal"))
        style = PLAIN_STYLES[0] if self.plain else f"font-size:{size}pt;font-weight:{weight}"
        self.line(self.headings[-1], f"{style};text-align:center")
        details = (*NAMES[:2], *PLACES, *FIRMS[:2], "Second Printing", "Prepared for the Members")
        for detail in chance.sample(details, chance.randint(0, 4)):
            styles = ("", "font-size:14pt", "font-weight:bold", "font-style:italic")
            self.line(detail, f"text-align:center;{'' if self.plain else chance.choice(styles)}")
        if chance.random() < 0.5:
            self.parts.append(PAGE_BREAK)
        elif chance.random() < 0.7:
            self.passage()

    def signature(self) -> None:
        stress = ("{}" if self.plain else self.chance.choice(EMPHASES)).format
        name, office = self.chance.choice(NAMES), self.chance.choice(OFFICES)
        if self.chance.random() < 0.6:
            self.line(stress(self.chance.choice(FIRMS).upper()))
        self.line(f"By: /s/ {name}")
        if self.chance.random() < 0.7:
            self.line(self.chance.choice((name, stress(name))))
            self.line(stress(office))


def typescript(html: str) -> str:
    """Return a plain document as fixed-width text."""
    paragraphs = []
    for style, text in re.findall(r'<p style="(.*?)">(.*?)</p>', html.replace(TABLE, "")):
        paragraphs.append(
            text.center(72).rstrip() if "center" in style else textwrap.fill(text, 72)
        )
    return "\n\n".join(paragraphs)


def invent(seed: int) -> tuple[bytes, list[str]]:
    """Return a document, and the titles of its headings."""
    author = Author(seed)
    html = author.write()
    as_text = author.plain and seed % 2 and TABLE not in html
    return (typescript(html) if as_text else html).encode(), author.headings
