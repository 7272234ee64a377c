"""Invent tables from a seed, and set each as a PDF, as HTML and as plain text."""

from html import escape
from random import Random
from textwrap import wrap
from typing import NamedTuple

from drawn import GREY, cell, level, upright
from pdfs import build, rectangle

NOUNS = "anchor ballast charts diesel ferry harbour lantern mooring pilots rigging sails timber"
VERBS = "checks counts mends orders stores weighs"
LEADING = 12


class Invented(NamedTuple):
    rows: list[list[str]]  # the header first; a line feed parts a cell's paragraphs
    widths: list[int]  # in characters
    figures: int  # how many of the last columns hold them


def words(random, fewest, most):
    return " ".join(random.sample(NOUNS.split(), random.randint(fewest, most))).capitalize()


def sentence(random):
    verb = random.choice(VERBS.split())
    return f"{words(random, 1, 2)} {verb} {words(random, 3, 6).lower()}."


def money(random):
    return f"{random.uniform(10, 10 ** random.randint(2, 5)):,.2f}"


def ledger(random):
    """Each entry is a debit or a credit, and the date and balance are often left out."""
    rows = [["Date", "Details", "Paid out", "Paid in", "Balance"]]
    for day in range(1, random.randint(7, 12)):
        sums = [money(random), ""][:: 1 if day % 3 else -1]
        date = f"{day:02}/03/2031" if day == 1 or random.random() < 0.7 else ""
        balance = money(random) if day == 1 or random.random() < 0.7 else ""
        rows.append([date, words(random, 1, 5), *sums, balance])
    return Invented(rows, [10, 24, 10, 10, 10], 3)


def invoice(random):
    rows = [["Description", "Qty", "Price", "Amount"]]
    for _ in range(random.randint(3, 6)):
        notes = [f"Ref. {words(random, 2, 2)}" for _ in range(random.randint(1, 2))]
        figures = [str(random.randint(1, 40)), money(random), money(random)]
        rows.append(["\n".join([words(random, 1, 3), *notes]), *figures])
    return Invented(rows, [32, 5, 10, 10], 3)


def statistics(random):
    """Headings wrap, and some figures are missing."""
    count = random.randint(2, 5)
    rows = [["Region", *[words(random, 1, 2) for _ in range(count)]]]
    for _ in range(random.randint(3, 8)):
        missing = random.randrange(3 * count) if len(rows) > 1 else -1
        figures = [f"{random.randint(10, 99999):,}" * (at != missing) for at in range(count)]
        rows.append([words(random, 1, 2), *figures])
    return Invented(rows, [18, *[8] * count], count)


def prose(random):
    count = random.randint(1, 2)
    rows = [["Topic", *["Finding", "Response"][:count]]]
    for _ in range(random.randint(3, 5)):
        texts = ["\n".join(sentence(random) for _ in range(random.randint(1, 2))) for _ in rows[0]]
        rows.append([words(random, 1, 2), *texts[1:]])
    return Invented(rows, [16, *[56 // count] * count], 0)


KINDS = [ledger, invoice, statistics, prose]


def invent(kind, seed):
    return kind(Random(f"{kind.__name__} {seed}"))


def expected(table):
    return [[" ".join(text.split()) for text in row] for row in table.rows]


def printed_lines(table, row):
    return [
        [line for part in text.split("\n") for line in wrap(part, width)]
        for text, width in zip(row, table.widths, strict=True)
    ]


def as_pdf(table, seed):
    """Choose the rules, the padding, where short cells stand and the order of drawing."""
    random = Random(seed)
    ruling = random.choice(["none", "header", "rows", "stripes", "grid"])
    padding = random.choice([4, 6, 9])
    drop = random.choice([0, 0, 0.5]) if table.figures or ruling in ("rows", "grid") else 0
    edges = [60]
    for width in table.widths:
        edges.append(edges[-1] + 5.6 * width + 12)
    shapes, cells, floors = [], [], [100]
    for number, row in enumerate(table.rows):
        stacks = printed_lines(table, row)
        top, height = floors[-1], LEADING * max(map(len, stacks))
        floors.append(top + height + padding)
        if ruling == "stripes" and number % 2 == 0:
            shapes.append(rectangle(edges[0], top, edges[-1] - edges[0], height + padding, GREY))
        for column, lines in enumerate(stacks):
            is_figure = column >= len(row) - table.figures
            x = 4 - edges[column + 1] if is_figure else edges[column] + 4
            y = top + padding / 2 + 9 + (drop if number else 1) * (height - LEADING * len(lines))
            font = "H" if number else "B"
            cells.append([(x, y + LEADING * at, line, font) for at, line in enumerate(lines)])
    ruled = {"header": floors[1:2], "rows": floors, "grid": floors}.get(ruling, [])
    shapes += [level(y, edges[0], edges[-1]) for y in ruled]
    shapes += [upright(x, floors[0], floors[-1]) for x in edges if ruling == "grid"]
    pieces = [piece for lines in cells for piece in lines]
    order = random.choice(["cells", "cells", "shuffled", "down"])
    if order == "shuffled":
        random.shuffle(pieces)
    elif order == "down":
        pieces.sort(key=lambda piece: piece[1])
    return build([*shapes, *[cell(*piece) for piece in pieces]])


def as_html(table):
    def row(texts, tag):
        cells = [escape(text).replace("\n", "<br>") for text in texts]
        return "<tr>" + "".join(f"<{tag}>{text}</{tag}>" for text in cells) + "</tr>"

    body = "".join(row(texts, "td") for texts in table.rows[1:])
    return f"<html><body><table>{row(table.rows[0], 'th')}{body}</table></body></html>".encode()


def as_text(table):
    """Dashes underline the headings, and a blank line parts the rows."""
    output = []
    for number, row in enumerate(table.rows):
        stacks = printed_lines(table, row)
        height = max(map(len, stacks))
        if number == 0:
            stacks = [[""] * (height - len(lines)) + lines for lines in stacks]
        for at in range(height):
            texts = [lines[at] if at < len(lines) else "" for lines in stacks]
            aligned = [
                text.rjust(width) if column >= len(row) - table.figures else text.ljust(width)
                for column, (text, width) in enumerate(zip(texts, table.widths, strict=True))
            ]
            output.append("    ".join(aligned))
        output.append("" if number else "    ".join("-" * width for width in table.widths))
    return "\n".join(output).encode()
