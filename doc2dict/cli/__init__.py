"""The `doc2dict` command. Each subcommand is the function of its name in the module of its name."""

import gc
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from doc2dict.cli.common import prepare_standard_error, say, with_groups, write_output
from doc2dict.errors import OUT_OF_MEMORY, Doc2DictError, LimitError
from doc2dict.model import runs
from doc2dict.system.collector import pauses_collector
from doc2dict.version import VERSION

IS_COMPILED = not runs.__file__.endswith(".py")
LONG_RUN = 15.0  # CPU seconds, with those of any workers
NOT_COMPILED = (
    "note: this install is plain Python (not compiled), which is about ten times slower. "
    "Install a C compiler and Python's headers, then reinstall with pip's --no-cache-dir"
)
COMMANDS = [
    "parse",
    "outline",
    "search",
    "diff",
    "tables",
    "facts",
    "financials",
    "tabula",
    "split",
    "visualize",
    "mappings",
    "mcp",
]


def version_line() -> str:
    return f"doc2dict {VERSION} ({'compiled' if IS_COMPILED else 'plain Python'})"


def show_version(wanted: bool) -> None:
    if wanted:
        write_output(version_line() + "\n", None)
        raise typer.Exit


def root(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=show_version, is_eager=True, help="Show the version and build."
        ),
    ] = False,
) -> None:
    """Turn HTML, PDF, Office files, text and scans into sections, paragraphs and tables.

    \b
    Examples:
      doc2dict parse 10k.html -o 10k.json
      doc2dict parse filings/ -o risks/ --section item1a -f markdown
      doc2dict outline report.pdf
      doc2dict tables report.pdf -o tables.csv
    """


def build_app(names: list[str]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,  # Rich would take brackets in a file name for markup
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(root)
    for name in names:
        module = import_module(f"doc2dict.cli.{name}")
        command = with_groups(getattr(module, name))
        app.command(name, **getattr(module, "COMMAND_SETTINGS", {}))(command)
    return app


def main(arguments: list[str] | None = None) -> None:
    prepare_standard_error()
    first = sys.argv[1:2] if arguments is None else arguments[:1]
    # Only the command that is asked for is imported, which keeps a cold start short.
    app = pauses_collector(build_app)([name for name in first if name in COMMANDS] or COMMANDS)
    gc.freeze()  # what is imported stays to the end, so no collection need look at it
    try:
        # Typer expands wildcards on Windows only when it takes the arguments from sys.argv itself.
        app(arguments, prog_name="doc2dict")
    except Doc2DictError as error:
        say(str(error))
        sys.exit(error.exit_status)
    except MemoryError:
        say(OUT_OF_MEMORY)
        sys.exit(LimitError.exit_status)
    except SystemExit as end:  # pip hides the build's own notice
        is_quiet = not {"-q", "--quiet"}.isdisjoint(arguments or sys.argv)
        if not (IS_COMPILED or is_quiet or end.code) and sum(os.times()[:4]) > LONG_RUN:
            say(NOT_COMPILED)
        raise
    finally:
        gc.freeze()  # or Python's last collection would look at every object of the result
