"""Print invented pages as a PDF, by each of three programs that draw tables in their own way."""

from __future__ import annotations

import subprocess
from collections.abc import Callable
from html import escape
from pathlib import Path

from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Spacer, Table

from training.tables.invented import Block, Text

Pages = list[list[Text | Block]]

TEXT_WIDTH = 450  # points
SHADE = "#dde4ee"
FONTS = ["Liberation Sans", "Liberation Serif", "DejaVu Sans"]
ALIGNMENTS = {"l": "left", "c": "center", "r": "right"}


def _look(block: Block, row: int) -> tuple[list[str], bool]:
    """Return the sides on which a row's cells are ruled, and whether they are shaded."""
    ruling, last = block.ruling, len(block.rows) - 1
    top = ruling in ("grid", "rows") or (ruling in ("ends", "three") and row == 0)
    bottom = ruling in ("grid", "rows") or (ruling in ("ends", "three") and row == last)
    bottom = bottom or (ruling in ("three", "header") and row == 0)
    walled = ruling in ("grid", "columns")
    sides = ["top"] * top + ["bottom"] * bottom + ["left", "right"] * walled
    return sides, (ruling == "band" and row == 0) or (ruling == "stripes" and row % 2 == 0)


def _markup(block: Block, row: int, column: int) -> str:
    text = escape(block.rows[row][column]).replace("\n", "<br/>")
    return f"<b>{text}</b>" if (block.headed and not row) or (block.keyed and not column) else text


def _shares(block: Block) -> list[float]:
    """Return the share of the width that each column gets, going by its longest line."""
    lengths = [
        min(max(len(line) for cell in cells for line in cell.split("\n")), 36) + 5
        for cells in zip(*block.rows, strict=True)
    ]
    return [length / sum(lengths) for length in lengths]


def _html(pages: Pages) -> str:
    parts = ['<!doctype html><meta charset="utf-8"><style>@page {size: A4; margin: 2cm}</style>']
    for number, page in enumerate(pages):
        font = f"font-family: '{FONTS[number % 3]}'; font-size: {8 + number % 2}pt"
        for part in page:
            if isinstance(part, Block):
                parts.append(_html_table(part, font))
            else:
                style = "page-break-before: always; " * (number > 0 and part is page[0]) + font
                text = f"<b>{part.text}</b>" if part.bold else part.text
                parts.append(f'<p style="margin: 10pt 0; {style}">{text}</p>')
    return "\n".join(parts)


def _html_table(block: Block, font: str) -> str:
    parts = [f'<table width="{block.width:.0%}" cellspacing="0" style="border-collapse: collapse">']
    for row in range(len(block.rows)):
        sides, shaded = _look(block, row)
        style = "".join(f"border-{side}: 1px solid #000; " for side in sides)
        style += f"padding: {block.padding}pt 4pt; " + f"background: {SHADE}" * shaded
        parts.append('<tr valign="top">')
        for column, share in enumerate(_shares(block)):
            look = f"margin: 0; text-align: {ALIGNMENTS[block.align[column]]}; {font}"
            text = f'<p style="{look}">{_markup(block, row, column)}</p>'
            parts.append(f'<td width="{share:.0%}" style="{style}">{text}</td>')
    return "".join(parts) + "</table>"


def by_chromium(pages: Pages, target: Path) -> None:
    source = target.with_suffix(".html")
    source.write_text(_html(pages), encoding="utf-8")
    flags = ["--headless", "--no-sandbox", "--no-pdf-header-footer", f"--print-to-pdf={target}"]
    offline = ["--disable-background-networking", f"--user-data-dir={target.parent / 'profile'}"]
    subprocess.run(["chromium", *flags, *offline, source.as_uri()], check=True, capture_output=True)


def by_libreoffice(pages: Pages, target: Path) -> None:
    source = target.with_suffix(".html")
    source.write_text(_html(pages), encoding="utf-8")
    profile = f"-env:UserInstallation={(target.parent / 'office').as_uri()}"
    flags = ["--headless", "--infilter=HTML (StarWriter)", "--convert-to", "pdf", "--outdir"]
    command = ["soffice", profile, *flags, str(target.parent), str(source)]
    subprocess.run(command, check=True, capture_output=True)


def by_reportlab(pages: Pages, target: Path) -> None:
    story = []
    for number, page in enumerate(pages):
        size, font = 8 + number % 2, ["Helvetica", "Times-Roman"][number % 3 // 2]
        style = ParagraphStyle("text", fontName=font, fontSize=size, leading=1.2 * size)
        for part in page:
            if isinstance(part, Block):
                story.append(_reportlab_table(part, style))
            else:
                story.append(Paragraph(f"<b>{part.text}</b>" if part.bold else part.text, style))
            story.append(Spacer(0, size))
        story.append(PageBreak())
    SimpleDocTemplate(str(target), topMargin=50, bottomMargin=40).build(story)


def _reportlab_table(block: Block, style: ParagraphStyle) -> Table:
    names = {"top": "LINEABOVE", "bottom": "LINEBELOW", "left": "LINEBEFORE", "right": "LINEAFTER"}
    every = (0, 0), (-1, -1)
    commands: list[tuple[object, ...]] = [("VALIGN", *every, "TOP")]
    commands += [(f"{side}PADDING", *every, block.padding) for side in ("TOP", "BOTTOM")]
    styles = [style.clone("cell", alignment="lcr".index(align)) for align in block.align]
    rows = []
    for row in range(len(block.rows)):
        sides, shaded = _look(block, row)
        commands += [(names[side], (0, row), (-1, row), 0.5, "black") for side in sides]
        commands += [("BACKGROUND", (0, row), (-1, row), SHADE)] * shaded
        rows.append([Paragraph(_markup(block, row, at), look) for at, look in enumerate(styles)])
    widths = [TEXT_WIDTH * block.width * share for share in _shares(block)]
    return Table(rows, widths, style=commands, hAlign="LEFT")


PRINTERS: dict[str, Callable[[Pages, Path], None]] = {
    "chromium": by_chromium,
    "libreoffice": by_libreoffice,
    "reportlab": by_reportlab,
}
