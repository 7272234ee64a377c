"""`doc2dict search`: the passages of one document or many that best match a query."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

import orjson
import typer

from doc2dict.api.conversion import DEFAULT_TIMEOUT, Conversion
from doc2dict.api.search import Hit, best_of, cited
from doc2dict.cli import common, parse
from doc2dict.system.whole_files import plain_suffix
from doc2dict.writers.escaping import without_controls
from doc2dict.writers.nested import to_json

MOST_HELD = 10_000  # hits of a batch, before the worse ones are dropped

Query = Annotated[
    str, typer.Option("--query", metavar="WORDS", help='Words, or an "exact phrase", to find.')
]
Limit = Annotated[int, typer.Option("--limit", "-n", min=1, metavar="N", help="Maximum results.")]
FormatOption = Annotated[
    Literal["text", "json", "jsonl"] | None,
    typer.Option("--format", "-f", help="Default: the output file's extension, or else text."),
]


def search(
    inputs: parse.Inputs,
    query: Query,
    output: common.OutputOption = None,
    limit: Limit = 10,
    format: FormatOption = None,
    section: parse.Sections = None,
    mapping: common.MappingOption = "auto",
    reading: common.Reading = common.READING,
    timeout: parse.Timeout = DEFAULT_TIMEOUT,
    quiet: parse.Quiet = False,
) -> None:
    """Find the passages and table rows that best match a query.

    \b
    Examples:
      doc2dict search manual.pdf --query "reset the password"
      doc2dict search filings/ --query '"going concern" doubt' --section item1a -f jsonl
    """
    conversion = Conversion(
        mapping=common.mapping_of(mapping, keep_furniture=False),
        options=reading.options,
        sections=tuple(section or ()),
        as_lines=True,
        search=(query, limit),
    )
    kind = format or {".json": "json", ".jsonl": "jsonl"}.get(plain_suffix(output), "text")
    common.check_ending(output, *([".txt", ".md"] if kind == "text" else [f".{kind}"]))
    common.protect_inputs(output, [*inputs, mapping])
    is_batch = len(inputs) > 1 or os.path.isdir(inputs[0])
    hits: list[Hit] = []

    def add(lines: str) -> None:
        hits.extend(map(orjson.loads, lines.split("\n")[:-1]))
        if len(hits) > MOST_HELD + 2 * limit:
            hits[:] = best_of(hits, query, max(MOST_HELD // 2, limit))

    @contextmanager
    def collected(_: str | None) -> Iterator[Callable[[str], None]]:
        yield add
        best = best_of(hits, query, limit) if is_batch or len(hits) > limit else hits
        common.write_output(_written(best, kind), output)
        if not best and not quiet:
            common.say("nothing was found")

    if is_batch:
        from doc2dict.cli.many import Batch, parse_batch

        parse_batch(Batch(inputs, None, conversion, timeout, False, None, quiet), collected)
    else:
        parse.write_one(conversion, inputs[0], collected(None), quiet)


def _written(hits: list[Hit], kind: str) -> str:
    if kind == "text":
        return without_controls("\n".join([f"{hit.get('source')}, {cited(hit)}\n" for hit in hits]))
    return to_json(hits, indent=True) if kind == "json" else "".join(map(to_json, hits))
