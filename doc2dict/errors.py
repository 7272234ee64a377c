"""Every error that doc2dict raises on purpose. Each message is one line that names the cause."""

from collections.abc import Iterator
from contextlib import contextmanager

OUT_OF_MEMORY = "there is not enough memory to read it"


class Doc2DictError(Exception):
    """The base of all our errors. `exit_status` is what the command exits with."""

    exit_status = 1


class OptionError(Doc2DictError, ValueError):
    """An option has a value that makes no sense, such as a page that the document lacks."""

    exit_status = 2


class MappingError(OptionError):
    """A mapping is faulty."""


class TemplateError(OptionError):
    """A template is faulty."""


class InputError(Doc2DictError):
    """The input is missing, unreadable or empty."""

    exit_status = 3


class UnsupportedFormatError(InputError):
    """The input is of a format that is not read."""


class DamagedFileError(InputError):
    """The input is of a known format, but too broken to read."""


class PasswordError(InputError):
    """The PDF needs a password, or another one."""

    exit_status = 4


class ScannedDocumentError(InputError):
    """The PDF has pictures of text and no text."""

    exit_status = 5


class LimitError(InputError):
    """The input is past a stated limit."""

    exit_status = 6


class OutputError(Doc2DictError):
    """The result cannot be written where it was asked for."""

    exit_status = 7


class WorkerError(Doc2DictError):
    """In a batch, a file took too long, killed its worker, or met a fault of ours."""


class MissingExtraError(Doc2DictError, ImportError):
    """The call needs an optional package that is not installed."""


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Start the message of any fault of an input, or of its options, with the input's name."""
    try:
        yield
    except (InputError, OptionError) as error:
        raise type(error)(f"{name}: {error}") from None
