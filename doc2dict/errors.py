"""The exceptions that doc2dict raises. Each message is one line that names the cause."""

from collections.abc import Iterator
from contextlib import contextmanager

OUT_OF_MEMORY = "there is not enough memory to read the document"


class Doc2DictError(Exception):
    """The base class of doc2dict's errors. `exit_status` is the command's exit status."""

    exit_status = 1


class OptionError(Doc2DictError, ValueError):
    """An option has an invalid value, such as a page number past the last page."""

    exit_status = 2


class MappingError(OptionError):
    """A mapping is invalid."""


class TemplateError(OptionError):
    """A template is invalid."""


class InputError(Doc2DictError):
    """The input is missing, unreadable or empty."""

    exit_status = 3


class UnsupportedFormatError(InputError):
    """The input's format is not supported."""


class DamagedFileError(InputError):
    """The input's format is supported, but the file is too damaged to read."""


class PasswordError(InputError):
    """The file is encrypted, and the password is missing, wrong or not supported."""

    exit_status = 4


class ScannedDocumentError(InputError):
    """The input is a scan, and OCR is not installed, is turned off or found no text."""

    exit_status = 5


class LimitError(InputError):
    """The input exceeds a size limit, or memory ran out."""

    exit_status = 6


class OutputError(Doc2DictError):
    """The output cannot be written, or would overwrite an input."""

    exit_status = 7


class WorkerError(Doc2DictError):
    """In a batch, a file timed out, crashed its worker process, or hit a bug in doc2dict."""


class MissingExtraError(Doc2DictError, ImportError):
    """The call needs an optional package that is not installed."""


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Start the message of any fault of an input, or of its options, with the input's name."""
    try:
        yield
    except (InputError, OptionError) as error:
        raise type(error)(f"{name}: {error}") from None
