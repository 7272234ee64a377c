"""Ten times the input should take about ten times the time and memory, whatever its shape."""

import random

from benchmarks.documents import as_html, as_pages, as_text, figures, words
from benchmarks.packages import as_book, as_csv, as_mail, as_markdown, as_scan, as_word, as_workbook
from benchmarks.tools import OURS, Document, table


def paragraphs(chance, count):
    return [(0, f"{words(chance, 30)}.") for _ in range(count)]


def headings(chance, count):
    pairs = (((1 + n % 3, words(chance, 4)), (0, f"{words(chance, 12)}.")) for n in range(count))
    return [block for pair in pairs for block in pair]


def tables(chance, count):
    pairs = (((None, figures(chance, 4)), (0, f"{words(chance, 20)}.")) for _ in range(count))
    return [block for pair in pairs for block in pair]


def style_sheet(chance, count):
    rules = "".join(f".c{n} {{ font-size: {8 + n % 7}pt; margin: {n}px }}\n" for n in range(count))
    body = "".join(f'<p class="c{n}">{words(chance, 8)}.</p>\n' for n in range(count))
    return f"<html><style>{rules}</style>{body}".encode()


# The name, the suffix, the smaller count, what makes the document, and any adapter but the usual.
SHAPES = [
    ("paragraphs", ".html", 10_000, lambda c, n: as_html(paragraphs(c, n))),
    ("headings", ".html", 5_000, lambda c, n: as_html(headings(c, n))),
    ("tables", ".html", 500, lambda c, n: as_html(tables(c, n))),
    ("rows in one table", ".html", 3_000, lambda c, n: as_html([(None, figures(c, n))])),
    ("words in one line", ".html", 500_000, lambda c, n: as_html([(0, words(c, n))])),
    ("style rules", ".html", 3_000, style_sheet),
    ("paragraphs", ".txt", 10_000, lambda c, n: as_text(paragraphs(c, n))),
    ("tables", ".txt", 500, lambda c, n: as_text(tables(c, n))),
    ("rows in one table", ".txt", 5_000, lambda c, n: as_text([(None, figures(c, n))])),
    ("words in one line", ".txt", 500_000, lambda c, n: words(c, n).encode()),
    ("pages", ".pdf", 200, lambda c, n: as_pages(n)),
    ("paths on one page", ".pdf", 10_000, lambda c, n: as_pages(1, n)),
    ("paragraphs", ".docx", 5_000, lambda c, n: as_word(paragraphs(c, n))),
    ("tables", ".docx", 500, lambda c, n: as_word(tables(c, n))),
    ("paragraphs", ".epub", 5_000, lambda c, n: as_book(paragraphs(c, n))),
    ("paragraphs", ".eml", 5_000, lambda c, n: as_mail(paragraphs(c, n))),
    ("rows in one sheet", ".xlsx", 10_000, lambda c, n: as_workbook([(None, figures(c, n))])),
    ("rows", ".csv", 10_000, lambda c, n: as_csv([(None, figures(c, n))])),
    ("paragraphs", ".md", 2_000, lambda c, n: as_markdown(paragraphs(c, n))),
    ("scanned page", ".tiff", 1, lambda c, n: as_scan(as_pages(n), n)),
    ("paragraphs, with offsets", ".html", 5_000, lambda c, n: as_html(paragraphs(c, n)), "offsets"),
    ("tables, as facts", ".html", 500, lambda c, n: as_html(tables(c, n)), "facts"),
    ("headings, compared", ".html", 1_000, lambda c, n: as_html(headings(c, n)), "comparison"),
]


def measure(bench, path, tiny, adapter=OURS.adapter):
    """Return the least time, and the memory above that of the idle process."""
    tool = OURS._replace(adapter=adapter)
    runs = [bench.convert(tool, [Document(path)], warm_up=tiny) for _ in range(bench.repeat)]
    seconds = min(run["seconds"].get(str(path), float("nan")) for run in runs)
    return seconds, min(run["megabytes"] - run["idle_megabytes"] for run in runs)


def scaling(bench):
    rows = []
    for name, suffix, count, make, *adapter in SHAPES:
        count, path = max(1, round(count * bench.scale)), bench.scratch / f"shape{suffix}"
        tiny, results = path.with_stem("tiny"), []
        tiny.write_bytes(make(random.Random(0), 1))
        for size in (count, 10 * count):
            path.write_bytes(make(random.Random(0), size))
            results.append(measure(bench, path, tiny, *adapter))
        (time, memory), (more_time, more_memory) = results
        growth = f"{more_memory / memory:.1f}" if memory >= 1 else ""  # less is within the noise
        times = [f"{time * 1e3:,.0f}", f"{more_time * 1e3:,.0f}", f"{more_time / time:.1f}"]
        label = f"{count:,} {name} ({suffix[1:].upper()})"
        rows.append([label, *times, f"{memory:.0f}", f"{more_memory:.0f}", growth])
    return table(["1x", "1x ms", "10x ms", "ratio", "1x MB", "10x MB", "ratio"], rows)
