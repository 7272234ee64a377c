"""`doc2dict parse`: documents to JSON, Markdown, text or chunks."""

import os
from typing import Annotated, NamedTuple

import typer

from doc2dict.api.conversion import DEFAULT_TIMEOUT, SUFFIXES, Conversion, Format
from doc2dict.cli import common
from doc2dict.cli.progress import watched
from doc2dict.errors import OptionError
from doc2dict.readers.page_ranges import page_ranges
from doc2dict.readers.source import load_source
from doc2dict.system.whole_files import is_gzip_name, is_stream, plain_suffix
from doc2dict.writers import DEFAULT_CHUNK_SIZE, check_chunk_size

FORMAT_OF_SUFFIX: dict[str, Format] = {".md": "markdown", ".markdown": "markdown", ".txt": "text"}

Inputs = Annotated[
    list[str], typer.Argument(metavar="INPUT...", help="Files or folders, or - for stdin.")
]
Output = Annotated[
    str | None,
    typer.Option(
        "--output", "-o", metavar="PATH", help="Output file; for a batch, a folder or .jsonl."
    ),
]
FormatOption = Annotated[
    Format | None,
    typer.Option("--format", "-f", help="Default: json, unless the output ends in .md or .txt."),
]
Sections = Annotated[
    list[str] | None,
    typer.Option(
        "--section", "-s", metavar="NAME", help="Only this section (title, item1a, path or #id)."
    ),
]
Detail = Annotated[bool, typer.Option("--detail", help="Add styles, positions and rules.")]
Indent = Annotated[bool, typer.Option("--indent", help="Indent the JSON.")]
MaxSize = Annotated[int, typer.Option(min=1, metavar="N", help="Maximum characters per chunk.")]
Overlap = Annotated[
    int, typer.Option(min=0, metavar="N", help="Characters to repeat from the previous chunk.")
]
MarkdownChunks = Annotated[bool, typer.Option("--markdown", help="Write chunks as Markdown.")]
PageMarkers = Annotated[
    bool, typer.Option("--page-markers", help="Add <!-- page N --> to Markdown and chunks.")
]
NoLinks = Annotated[bool, typer.Option("--no-links", help="Keep link text but drop the URLs.")]
Images = Annotated[
    str | None, typer.Option(metavar="DIR", help="Save embedded images to this folder.")
]
Timeout = Annotated[
    float, typer.Option(min=0, metavar="SECONDS", help="Time limit per batch file; 0 for none.")
]
SkipExisting = Annotated[
    bool, typer.Option("--skip-existing", help="Resume: skip inputs whose output is up to date.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on the Dask cluster at this address.")
]
Quiet = Annotated[bool, typer.Option("--quiet", "-q", help="Print errors only.")]


class Running(NamedTuple):
    """The options of a batch."""

    timeout: Timeout = DEFAULT_TIMEOUT
    skip_existing: SkipExisting = False
    scheduler: Scheduler = None
    quiet: Quiet = False


RUNNING = Running()


def parse(
    inputs: Inputs,
    output: Output = None,
    format: FormatOption = None,
    section: Sections = None,
    mapping: common.MappingOption = "auto",
    keep_furniture: common.KeepFurnitureOption = False,
    reading: common.Reading = common.READING,
    detail: Detail = False,
    indent: Indent = False,
    max_size: MaxSize = DEFAULT_CHUNK_SIZE,
    overlap: Overlap = 0,
    markdown: MarkdownChunks = False,
    page_markers: PageMarkers = False,
    no_links: NoLinks = False,
    images: Images = None,
    running: Running = RUNNING,
) -> None:
    """Convert documents to JSON, Markdown, text or chunks.

    \b
    Examples:
      doc2dict parse 10k.html -o 10k.json
      doc2dict parse report.pdf --pages 1-20 -f markdown
      doc2dict parse 10q.html --section partii/item1a -f text
      doc2dict parse filings/ -o risks/ --section item1a --skip-existing
      doc2dict parse filings/ -f chunks --max-size 1500 -o chunks.jsonl
    """
    output = None if output == common.STANDARD_STREAM else output
    many = len(inputs) > 1 or os.path.isdir(inputs[0]) or running.scheduler is not None
    to_folder = _is_folder(output, many)
    suffix = "" if to_folder else plain_suffix(output)
    conversion = Conversion(
        mapping=common.mapping_of(mapping, keep_furniture),
        options=reading.options,
        detail=detail,
        format=format or FORMAT_OF_SUFFIX.get(suffix, "markdown" if markdown else "json"),
        sections=tuple(section or ()),
        max_size=max_size,
        overlap=overlap,
        markdown_chunks=markdown,
        page_markers=page_markers,
        links=not no_links,
        images=images,
        output=output,
        indent=indent or (output is None and os.isatty(1)),
        as_lines=suffix == ".jsonl" or (many and not to_folder),
    )
    page_ranges(reading.pages)  # a slip should be told once, and not for each file of a batch
    check_chunk_size(max_size, overlap)
    common.protect_inputs(output, [*inputs, mapping])
    resumes = running.skip_existing
    if resumes and (output is None or (many and not to_folder and suffix != ".jsonl")):
        raise OptionError("--skip-existing needs -o with a folder or a .jsonl file")
    if not to_folder:
        common.check_ending(output, SUFFIXES[conversion.format], ".jsonl")
    if many or to_folder or (resumes and suffix == ".jsonl"):
        from doc2dict.cli.many import Batch, parse_batch

        parse_batch(Batch(inputs, output, conversion, *running))
    elif resumes and output and os.path.isfile(inputs[0]):
        _resume_one(conversion, inputs[0], output, running.quiet)
    else:
        write_one(conversion, inputs[0], common.open_output(output), running.quiet)


def _resume_one(conversion: Conversion, argument: str, output: str, quiet: bool) -> None:
    from doc2dict.batch.journal import Journal

    journal = Journal(output, conversion)
    entry = journal.entry_of(argument)
    # The key has the output's own version, since a later run may write it without a journal.
    if journal.entries.get(journal.entry_of(output).version) != entry:
        write_one(conversion, argument, common.open_output(output), quiet)
        journal.add(journal.entry_of(output).version, entry)


def write_one(conversion: Conversion, argument: str, output: common.Output, quiet: bool) -> None:
    """Convert a lone input, and only then open its output."""
    with watched(conversion.options) as options:
        source = load_source(common.input_of(argument))
        converted = conversion._replace(options=options).convert(source)
    with output as write:
        write(converted.text)
    common.report_warnings([] if quiet else converted.warnings)


def _is_folder(output: str | None, many: bool) -> bool:
    if output is None:
        return False
    if common.is_folder(output):
        return True
    suffix = plain_suffix(output)
    if (
        many
        and suffix != ".jsonl"
        and (suffix in (*common.ENDINGS, ".txt") or is_gzip_name(output))
    ):
        raise OptionError(f"{output}: with several inputs, -o must be a folder or a .jsonl file")
    return many and suffix != ".jsonl" and not is_stream(output)
