"""Record every output for a folder of documents, and show what a change alters.

    python -m benchmarks.outputs FOLDER STORE [--accept] [--lines N]

A document that STORE lacks is recorded. The others are compared with their record, and the exit
status is 1 if any differs. `--accept` makes the new outputs the record.
"""

import argparse
import difflib
import gzip
import json
import sys
from itertools import islice
from pathlib import Path

import doc2dict

SUFFIXES = {".html", ".htm", ".xhtml", ".pdf", ".txt", ".docx", ".mhtml", ".eml", ".epub"}


def documents(folder):
    for path in sorted(folder.rglob("*")):
        if Path(path.name.removesuffix(".gz")).suffix.lower() in SUFFIXES:
            yield path


def outputs_of(path):
    """Each output as a list of lines, one for each node, so that a change shows where it is."""
    try:
        document = doc2dict.parse(path, detail=True)
    except doc2dict.Doc2DictError as error:
        return {"error": [str(error).removeprefix(str(path))]}
    result = document.to_dict()
    del result["metadata"]["version"]
    return {
        "metadata": [json.dumps(item) for item in result["metadata"].items()],
        "nodes": list(flatten(result["document"], 0)),
        "furniture": [json.dumps(node, ensure_ascii=False) for node in result["furniture"]],
        "markdown": document.to_markdown().splitlines(),
        "text": document.text.splitlines(),
        "chunks": [repr(chunk["text"]) for chunk in document.chunks()],
        "records": [repr(row) for table in document.tables for row in table.to_records()],
    }


def flatten(contents, depth):
    for node in contents.values():
        inner = node.pop("contents", {})
        yield "  " * depth + json.dumps(node, ensure_ascii=False)
        yield from flatten(inner, depth + 1)


def show_changes(name, old, new, most):
    for kind in dict.fromkeys([*old, *new]):
        if old.get(kind) != new.get(kind):
            diff = difflib.unified_diff(old.get(kind, []), new.get(kind, []), n=0, lineterm="")
            changed = [line for line in islice(diff, 2, None) if not line.startswith("@@")]
            print(f"{name}: {kind}: {len(changed)} lines differ")
            for line in changed[:most]:
                print(f"    {line[:200]}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("store", type=Path)
    parser.add_argument("--accept", action="store_true", help="record what differs")
    parser.add_argument("--lines", type=int, default=4, help="how many to show of each output")
    options = parser.parse_args()
    counts = {"recorded": 0, "same": 0, "altered": 0}
    for path in documents(options.folder):
        name = path.relative_to(options.folder)
        record = options.store / f"{name}.json.gz"
        new = outputs_of(path)
        old = json.loads(gzip.decompress(record.read_bytes())) if record.exists() else None
        counts["recorded" if old is None else "same" if old == new else "altered"] += 1
        if old is not None:
            show_changes(name, old, new, options.lines)
        if old is None or (options.accept and old != new):
            record.parent.mkdir(parents=True, exist_ok=True)
            record.write_bytes(gzip.compress(json.dumps(new).encode(), 1))
    print(", ".join(f"{count} {outcome}" for outcome, count in counts.items()))
    return int(counts["altered"] > 0 and not options.accept)


if __name__ == "__main__":
    sys.exit(main())
