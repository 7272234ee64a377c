"""`doc2dict mappings`: the built-in mappings."""

from typing import Annotated

import typer

from doc2dict.cli import common
from doc2dict.mappings import builtin_names, builtin_source

Name = Annotated[str | None, typer.Argument(metavar="[NAME]", help="The mapping to print.")]


def mappings(name: Name = None, output: common.OutputOption = None) -> None:
    """List the built-in mappings, or print one as TOML.

    \b
    Examples:
      doc2dict mappings
      doc2dict mappings 10-K -o mine.toml
      doc2dict parse 10k.html --mapping mine.toml
    """
    common.check_ending(output, ".txt" if name is None else ".toml", ".txt")
    text = "\n".join(builtin_names()) + "\n" if name is None else builtin_source(name)
    common.write_output(text, output)
