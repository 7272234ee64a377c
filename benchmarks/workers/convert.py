"""Time one tool on some documents, in that tool's own environment. The job is on standard input."""

import json
import sys
from contextlib import suppress
from pathlib import Path

import adapters
from meter import cpu_seconds, peak_megabytes


class Document:
    def __init__(self, path, form):
        self.path = Path(path)
        self.data = self.path.read_bytes()
        self.form = form
        self.is_filing = form not in ("", "web", "scan")


def main(adapter, warm_up, documents, trees, written):
    convert, to_tree = getattr(adapters, adapter)()
    for path in warm_up:  # so that late imports are not timed
        with suppress(Exception):
            convert(Document(path, "10-K"))
    result = {"seconds": {}, "pages": {}, "failures": [], "idle_megabytes": peak_megabytes()}
    for path, form in documents:
        document = Document(path, form)
        start = cpu_seconds()
        try:
            output = convert(document)
        except Exception as error:  # it scores zero there, and is timed on the rest
            result["failures"].append(f"{document.path.name}: {error!r:.200}")
            continue
        if output is not None:
            result["seconds"][path] = cpu_seconds() - start
        if adapter.startswith("ours") and output is not None:
            result["pages"][path] = output["metadata"]["pages"]
        if trees and written != ".json":  # the text or Markdown itself
            Path(trees, document.path.stem + written).write_text(output or "", "utf-8", "replace")
        elif trees:
            tree = json.dumps(to_tree(output, document), ensure_ascii=False, separators=(",", ":"))
            Path(trees, f"{document.path.stem}.json").write_bytes(tree.encode(errors="replace"))
        del output
    print(json.dumps({**result, "megabytes": peak_megabytes()}))


if __name__ == "__main__":
    main(**json.load(sys.stdin))
