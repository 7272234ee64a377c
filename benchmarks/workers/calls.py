"""Time each feature of the Python API on one set of inputs. The job is on standard input."""

import json
import sys
from functools import partial
from pathlib import Path

from meter import cpu_seconds

import doc2dict as d


def calls(files):
    """Return what to time, by name. A writer's time leaves out the parse before it."""
    kinds = ("html", "pdf", "text", "submission", "word", "book", "mail", "scan")
    html, pdf, text, submission, word, book, mail, scan = (
        Path(files[kind]).read_bytes() for kind in kinds
    )
    document, revised = d.parse(html), d.parse(files["revised"])
    saved, tree = document.to_json().encode(), document.to_dict()
    instructions = d.convert_html_to_instructions(html)
    return {
        "parse, HTML": lambda: d.parse(html),
        "parse, PDF": lambda: d.parse(pdf),
        "parse, text": lambda: d.parse(text),
        "parse, submission": lambda: d.parse(submission),
        "parse, Word": lambda: d.parse(word),
        "parse, EPUB": lambda: d.parse(book),
        "parse, mail or MHTML": lambda: d.parse(mail),
        **{
            f"parse, {name}": partial(d.parse, Path(files[name.lower()]).read_bytes())
            for name in ("workbook", "CSV", "XML", "Markdown", "RTF", "zip")
        },
        "parse, scan": lambda: d.parse(scan),
        "parse, HTML with offsets": lambda: d.parse(html, detail=True),
        "parse, text with offsets": lambda: d.parse(text, detail=True),
        "parse and facts, HTML": lambda: list(d.parse(html).facts()),
        "parse and financials, HTML": lambda: d.parse(html).financials(),
        "parse and a first search, HTML": lambda: d.parse(html).search("paper prices in March"),
        "a later search": lambda: document.search("paper prices in March"),
        "outline": document.outline,
        "diff": lambda: d.diff(document, revised).to_dict(),
        "parse, own mapping": lambda: d.parse(html, mapping=files["mapping"]),
        "read_tables": lambda: d.read_tables(pdf),
        "split": lambda: d.split(pdf, files["template"]),
        "find": lambda: document.find("item7").text,
        "to_dict": document.to_dict,
        "to_json": document.to_json,
        "text": lambda: document.text,
        "to_markdown": document.to_markdown,
        "chunks": lambda: list(document.chunks()),
        "to_csv": lambda: [table.to_csv() for table in document.tables],
        "to_records": lambda: [table.to_records() for table in document.tables],
        "to_pandas": lambda: [table.to_pandas() for table in document.tables],
        "load": lambda: d.load(saved),
        "html2dict": lambda: d.html2dict(html),
        "pdf2dict": lambda: d.pdf2dict(pdf),
        "txt2dict": lambda: d.txt2dict(text),
        "get_title": lambda: d.get_title(tree, title="item7"),
        "unnest_dict": lambda: d.unnest_dict(tree),
        "convert_dict_to_columnar": lambda: d.convert_dict_to_columnar(tree),
        "flatten_dict": lambda: d.flatten_dict(tree),
        "convert_html_to_instructions": lambda: d.convert_html_to_instructions(html),
        "convert_instructions_to_dict": lambda: d.convert_instructions_to_dict(instructions),
        "visualize_dict": lambda: d.visualize_dict(tree, files["output"], open_browser=False),
    }


def main(files, repeat):
    seconds = {}
    for name, call in calls(files).items():
        times = []
        for _ in range(repeat + 1):  # the first pays for late imports
            start = cpu_seconds()
            call()
            times.append(cpu_seconds() - start)
        seconds[name] = min(times)
    print(json.dumps(seconds))


if __name__ == "__main__":
    main(**json.load(sys.stdin))
