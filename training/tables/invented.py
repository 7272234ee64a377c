"""Invent pages of tables, and of text that only looks like one, whose truth is therefore known."""

from __future__ import annotations

from random import Random
from typing import NamedTuple

NOUNS = (
    "harbour ferry timber survey margin account service delivery northern annual meeting boat "
    "station report member season ticket engine repair storage garden office coastal island "
    "crew anchor training licence weather signal cargo passage review spring method sample "
)
WORDS = f"{NOUNS} of the and for with to in".split()
RULINGS = ["none", "none", "ends", "ends", "three", "header", "band", "stripes", "rows", "grid"]
RULINGS += ["columns"]


class Text(NamedTuple):
    text: str
    bold: bool = False


class Block(NamedTuple):
    """Cells in rows. A line feed breaks a cell's lines. It may be there only to place its text."""

    rows: list[list[str]]
    align: str  # "l", "c" or "r" for each column
    is_table: bool = True
    headed: bool = False  # its first row is bold
    keyed: bool = False  # its first column is
    ruling: str = "none"
    width: float = 1.0  # of the text's
    padding: int = 2  # points above and below each cell


def invent_page(seed: int) -> list[Text | Block]:
    random = Random(seed)
    parts: list[Text | Block] = []
    for _ in range(2):
        if random.random() < 0.6:
            parts.append(Text(_title(random, 2, 5), bold=True))
        parts.append(Text(_title(random, 12, 45) + "."))
        parts.append(random.choice(MAKERS)(random))
    return [*parts, Text(_title(random, 12, 30) + ".")]


def _title(random: Random, fewest: int, most: int) -> str:
    words = random.choices(WORDS, k=random.randint(fewest, most) - 1)
    return " ".join([random.choice(WORDS[:-7]), *words]).capitalize()


def _money(random: Random, style: int) -> str:
    amount = f"{random.uniform(1, 10 ** random.randint(2, 5)):,.2f}"
    european = amount.translate(str.maketrans(",.", ".,"))
    return [amount, f"${amount}", f"£{amount}", european, f"{european} €"][style]


def _date(random: Random, style: int) -> str:
    day, month = random.randint(1, 28), random.choice(["Jan", "Mar", "Oct"])
    return [f"{day:02}/03/2026", f"{day} {month}", f"2026-03-{day:02}"][style % 3]


def _table(random: Random, rows: list[list[str]], align: str, headed: bool = True) -> Block:
    width = min(1.0, random.uniform(0.22, 0.4) * len(align))
    ruling = random.choice(RULINGS)
    bold = headed and (ruling == "none" or random.random() < 0.8)
    return Block(rows, align, True, bold, False, ruling, width, random.choice([1, 2, 3, 5]))


def _invoice(random: Random) -> Block:
    style, notes, numbered = random.randrange(5), random.choice([0, 1, 2]), random.random() < 0.5
    rows = [["No."] * numbered + ["Description", "Qty", "Price", "Amount"]]
    for number in range(1, random.randint(2, 5)):
        lines = [_title(random, 2, 3) for _ in range(1 + random.randint(min(notes, 1), notes))]
        figures = [str(random.randint(1, 40)), _money(random, style), _money(random, style)]
        rows.append([str(number)] * numbered + ["\n".join(lines), *figures])
    return _table(random, rows, "l" * numbered + "lrrr")


def _statement(random: Random) -> Block:
    style = random.randrange(5)
    rows = [["Date", "Details", "Paid out", "Paid in", "Balance"]]
    for _ in range(random.randint(2, 7)):
        sums = [_money(random, style), ""][:: random.choice([1, 1, -1])]
        details = "\n".join(_title(random, 1, 2).upper() for _ in range(random.choice([1, 1, 2])))
        rows.append([_date(random, style), details, *sums, _money(random, style)])
    return _table(random, rows, "llrrr")


def _ledger(random: Random) -> Block:
    count, style, headed = random.randint(1, 4), random.randrange(4), random.random() < 0.8
    rows = [["", *[str(2026 - back) for back in range(count)]]] if headed else []
    for _ in range(random.randint(2, 9)):
        rows.append([_title(random, 1, 3), *[_money(random, style) for _ in range(count)]])
    return _table(random, rows, "l" + "r" * count, headed)


def _tally(random: Random) -> Block:
    """A few small counts under a header in plain type."""
    count, dated = random.randint(1, 3), random.random() < 0.4
    rows = [[_title(random, 1, 2) for _ in range(count + 1)]]
    for back in range(random.randint(2, 4)):
        label = str(2026 - back) if dated else _title(random, 1, 2)
        rows.append([label, *[str(random.randint(1, 300)) for _ in range(count)]])
    ruling = random.choice(["none", "none", "header", "ends"])
    return _table(random, rows, "l" + "r" * count, False)._replace(ruling=ruling)


def _matrix(random: Random) -> Block:
    """Whole numbers with no labels, and often drawn a column at a time."""
    count, height, most = random.randint(2, 6), random.randint(5, 9), 10 ** random.randint(2, 4)
    rows = [[str(random.randrange(most)) for _ in range(count)] for _ in range(height)]
    if random.random() < 0.6:
        rows = [["\n".join(column) for column in zip(*rows, strict=True)]]
    return Block(rows, random.choice("lr") * count, width=min(1.0, 0.18 * count))


def _words(random: Random) -> Block:
    count, longest = random.randint(2, 4), random.choice([1, 2, 3, 9])
    rows = [[_title(random, 1, 2) for _ in range(count)]]
    for _ in range(random.randint(2, 5)):
        rows.append([_title(random, 1, 2), *[_title(random, 1, longest) for _ in range(count - 1)]])
    block = _table(random, rows, random.choice(["l" * count] * 3 + ["l" + "c" * (count - 1)]))
    if block.ruling not in ("none", "header", "band") and random.random() < 0.25:
        return block._replace(headed=False)
    return block


def _glossary(random: Random) -> Block:
    """Words or codes with no header, which only their rows and perhaps some rules make a table."""
    count, coded = random.randint(2, 3), random.random() < 0.3

    def entry(most: int) -> str:
        code = f"{random.choice('ABKP')}{random.randint(1, 9)}-{random.randint(10, 99)}"
        return code if coded else _title(random, 1, most)

    ruling = random.choice(["none", "columns"])
    height = random.randint(5 if ruling == "none" else 3, 8)
    rows = [[entry(2), *[entry(3) for _ in range(1, count)]] for _ in range(height)]
    return _table(random, rows, "l" * count, False)._replace(ruling=ruling)


def _worksheet(random: Random) -> Block:
    count, filled = random.randint(2, 4), random.choice([0.0, 0.0, 0.3])
    rows = [[_title(random, 1, 3) for _ in range(count)]]
    for _ in range(random.randint(3, 6)):
        answers = [str(random.randint(1, 99)) * (random.random() < filled) for _ in range(1, count)]
        rows.append([_title(random, 1, 2), *answers])
    ruling = random.choice(["ends", "three", "rows", "grid"])
    return _table(random, rows, "l" * count)._replace(ruling=ruling)


def _form(random: Random) -> Block:
    mark, style = random.choice([":", ""]), random.randrange(5)
    rows = []
    for _ in range(random.randint(4, 8)):
        value = random.choice([_title(random, 1, 3), _date(random, style), _money(random, style)])
        rows.append([_title(random, 1, 2) + mark, value])
    return _table(random, rows, random.choice(["ll", "lr"]), False)._replace(keyed=True)


def _addresses(random: Random) -> Block:
    def address() -> str:
        lines = [_title(random, 2, 3), f"{random.randint(1, 99)} {_title(random, 1, 2)}"]
        lines += [f"Tel. 555 0{random.randint(100, 199)}", _title(random, 1, 2)]
        return "\n".join(lines[: random.randint(3, 4)])

    count = random.randint(2, 3)
    rows = [[address() for _ in range(count)]]
    return Block(rows, random.choice("llc") * count, False, ruling=random.choice(["none", "ends"]))


def _lists(random: Random) -> Block:
    count, mark = random.randint(2, 3), random.choice(["• ", "- ", ""])
    lists = [
        [mark + _title(random, 1, 3) for _ in range(random.randint(4, 7))] for _ in range(count)
    ]
    return Block([["\n".join(items) for items in lists]], "l" * count, False)


def _signatures(random: Random) -> Block:
    def signature() -> str:
        return f"By: {'_' * 18}\nName: {_title(random, 2, 2)}\nTitle: {_title(random, 1, 2)}"

    return Block([[signature(), signature()]], "ll", False)


def _clauses(random: Random) -> Block:
    mark = random.choice(["{}.", "({})", "4.{}", "[{}]"])
    rows = [[mark.format(n), _title(random, 3, 25)] for n in range(1, random.randint(4, 6))]
    return Block(rows, "ll", False)


def _prose(random: Random) -> Block:
    count = random.randint(2, 3)
    return Block([[_title(random, 9, 24) + "." for _ in range(count)]], "l" * count, False)


def _sentences(random: Random) -> Block:
    """Headings over cells of sentences, of which the first may be no shorter than the others."""
    count, first = random.randint(2, 3), random.choice([3, 24])
    rows = [[_title(random, 1, 2) for _ in range(count)]]
    for _ in range(random.randint(3, 5)):
        others = [_title(random, 8, 24) + "." for _ in range(1, count)]
        rows.append([_title(random, first // 2, first), *others])
    return _table(random, rows, "l" * count)._replace(headed=True, padding=random.choice([3, 5]))


def _listing(random: Random) -> Block:
    """Lines of a program, with their comments lined up."""
    mark = random.choice(["//", ";"])
    lines = [_title(random, 4, 4).lower().split() for _ in range(random.randint(3, 7))]
    return Block([[a, b, f"{mark} {c} {d}"] for a, b, c, d in lines], "lll", False, width=0.6)


MAKERS = [_invoice, _invoice, _statement, _ledger, _words, _words, _words, _worksheet, _form]
MAKERS += [_tally, _glossary, _matrix, _addresses, _lists, _signatures, _clauses, _prose]
MAKERS += [_sentences, _listing]
