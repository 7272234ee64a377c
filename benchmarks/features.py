"""Every feature through every interface: on a small and a large input, compiled and not."""

import json
import shutil

from PIL import Image

from benchmarks import documents, packages
from benchmarks.tools import EXAMPLES, table

MAPPING = {"levels": {"0": [{"name": "part", "regex": r"part (\w+)"}]}}
COMMANDS = [
    "parse {html}",
    "parse {pdf}",
    "parse {text}",
    "parse {submission}",
    "parse {word}",
    "parse {workbook}",
    "parse {scan}",
    "parse {html} --mapping {mapping}",
    "parse {html} --format markdown",
    "parse {html} --format text",
    "parse {html} --format chunks",
    "parse {folder} --output {outputs}",
    "facts {html}",
    "financials {html}",
    "search {html} --query paper",
    "diff {html} {revised}",
    "outline {html}",
    "tables {html}",
    "tables {pdf}",
    "tabula {pdf} --pages all --guess",
    "split {pdf} --template {template}",
    "visualize {html} --output {output}",
    "visualize {pdf} --stage lines --output {output}",
]


def inputs(folder, sections, copies):
    """Write one report in each format, and a folder of copies for a batch."""
    blocks = list(documents.report(sections))
    html, text, pdf = documents.as_html(blocks), documents.as_text(blocks), documents.as_pdf(blocks)
    contents = {
        "html": html,
        "revised": documents.as_html(documents.revised(blocks)),
        "pdf": pdf,
        "text": text,
        "word": packages.as_word(blocks),
        "book": packages.as_book(blocks),
        "mail": packages.as_mail(blocks),
        "workbook": packages.as_workbook(blocks),
        "csv": packages.as_csv(blocks),
        "xml": packages.as_xml(blocks),
        "markdown": packages.as_markdown(blocks),
        "rtf": packages.as_rtf(blocks),
        "zip": packages.zipped({"report.html": html, "report.txt": text}),
        "scan": packages.as_scan(pdf, 1 + sections // 100),
        "submission": documents.as_submission(html, text),
        "mapping.json": json.dumps(MAPPING).encode(),
    }
    files = {name: folder / name for name in ("folder", "outputs")}
    files["folder"].mkdir(parents=True)
    for name, data in contents.items():
        files[name.removesuffix(".json")] = folder / name
        (folder / name).write_bytes(data)
    for number in range(copies):
        shutil.copy(files["html"], files["folder"] / f"{number}.html")
    return {**files, "template": EXAMPLES / "statement.toml", "output": folder / "view.html"}


def features(bench):
    small = inputs(bench.scratch / "small", 1, round(200 * bench.scale) + 1)
    large = inputs(bench.scratch / "large", round(500 * bench.scale), round(8 * bench.scale) + 1)
    columns = []
    for plain in (False, True):
        for files in (small, large):
            column = bench.work("calls.py", {"files": files, "repeat": bench.repeat}, plain=plain)
            for command in COMMANDS:
                arguments = [word.format_map(files) for word in command.split()]
                name = command.replace(" --output {output}", "").replace(" --output {outputs}", "")
                name = name.format_map({key: key.upper() for key in files})
                column[f"`doc2dict {name}`"] = bench.time_doc2dict(*arguments, plain=plain)
            columns.append(column)
    rows = [[name, *(f"{column[name] * 1e3:,.1f}" for column in columns)] for name in columns[0]]
    header = ["CPU ms", "small", "large", "small, not compiled", "large, not compiled"]
    return f"{describe('Small', small)} {describe('Large', large)}\n\n{table(header, rows)}"


def describe(name, files):
    html, pdf, text = (files[kind].stat().st_size / 1e3 for kind in ("html", "pdf", "text"))
    scanned = Image.open(files["scan"]).n_frames
    copies = len(list(files["folder"].iterdir()))
    return (
        f"{name}: {html:,.0f} kB of HTML, {pdf:,.0f} kB of PDF, {text:,.0f} kB of text, "
        f"a scan of {scanned} of its pages, and a folder of {copies} such HTML files."
    )
