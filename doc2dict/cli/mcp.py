"""`doc2dict mcp`: serve folders of documents to a language model."""

from typing import Annotated

import typer

from doc2dict.api.conversion import DEFAULT_TIMEOUT
from doc2dict.cli import common
from doc2dict.errors import MissingExtraError

Folders = Annotated[list[str], typer.Argument(metavar="FOLDER...", help="The folders to serve.")]
Timeout = Annotated[
    float, typer.Option(min=0, metavar="SECONDS", help="Time limit per file; 0 for none.")
]


def mcp(
    folders: Folders,
    ocr: common.OcrOption = "auto",
    language: common.LanguageOption = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
) -> None:
    """Serve documents to a language model. Uses the Model Context Protocol over stdio.

    \b
    Example:
      doc2dict mcp reports/ manuals/
    """
    from doc2dict.server.library import Library

    library = Library(folders, ocr, language, timeout or None)
    try:
        from doc2dict.server.tools import serve
    except ModuleNotFoundError:
        raise MissingExtraError('the server needs the MCP SDK: pip install "mcp>=2.4"') from None
    serve(library)
