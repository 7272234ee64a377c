"""What the commands share: options, safe output, messages and progress."""

import inspect
import io
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Annotated, Any, BinaryIO, NamedTuple, TypeVar

import typer

from doc2dict.api.parsing import keeping_furniture
from doc2dict.errors import InputError, OptionError, OutputError
from doc2dict.mappings import Mapping, load_mapping
from doc2dict.model.lines import Notice, Ocr, ReadOptions
from doc2dict.system.whole_files import atomic_file, is_gzip_name, plain_suffix
from doc2dict.writers.escaping import one_line, without_controls

STANDARD_STREAM = "-"
# Endings that promise a format. Any that we write may be named ".txt".
ENDINGS = (
    *(".json", ".jsonl", ".csv", ".tsv", ".md", ".markdown", ".html", ".htm", ".xml"),
    *(".parquet", ".xlsx", ".xls", ".ods", ".docx", ".pdf"),
)
SAME_ENDING = {".markdown": ".md", ".htm": ".html"}
Name = TypeVar("Name", bound=str)  # of a format
Output = AbstractContextManager[Callable[[str], object]]  # gives a function that writes

InputArgument = Annotated[
    str, typer.Argument(metavar="INPUT", help="A document, or - for standard input.")
]
OutputOption = Annotated[
    str | None,
    typer.Option("--output", "-o", metavar="PATH", help="Output file (default: stdout)."),
]
MappingOption = Annotated[
    str,
    typer.Option(
        "--mapping",
        "-m",
        metavar="MAPPING",
        help="Rules that name the sections: auto, a built-in name such as 10-K, a JSON or TOML "
        "file, or none to find headings by their formatting only.",
    ),
]
KeepFurnitureOption = Annotated[
    bool,
    typer.Option("--keep-furniture", help="Keep page headers, footers and website menus."),
]
PagesOption = Annotated[
    str | None, typer.Option("--pages", "-p", metavar="PAGES", help="Pages, such as 1-5,8.")
]
PasswordOption = Annotated[
    str | None,
    typer.Option("--password", metavar="TEXT", envvar="DOC2DICT_PASSWORD", help="PDF password."),
]
JobsOption = Annotated[
    int | None,
    typer.Option(
        "--jobs",
        "-j",
        min=1,
        metavar="N",
        help="Number of processes for a batch, a long PDF or a scan (default: all cores).",
    ),
]
OcrOption = Annotated[Ocr, typer.Option("--ocr", help="When to use OCR; auto: only where needed.")]
LanguageOption = Annotated[
    str | None,
    typer.Option("--language", metavar="CODES", help="OCR language, such as deu or eng+fra."),
]


class Reading(NamedTuple):
    """The options of every command that reads a document."""

    pages: PagesOption = None
    password: PasswordOption = None
    ocr: OcrOption = "auto"
    language: LanguageOption = None
    jobs: JobsOption = None

    @property
    def options(self) -> ReadOptions:
        return ReadOptions(**self._asdict())


READING = Reading()


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer each parameter that is a NamedTuple as its fields, and gather them again."""
    parameters: list[inspect.Parameter] = []
    groups: dict[str, Any] = {}
    for name, own in inspect.signature(command).parameters.items():
        if hasattr(own.default, "_fields"):
            groups[name] = own.annotation
        parameters += (
            inspect.signature(groups[name]).parameters.values() if name in groups else [own]
        )

    def run(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(*map(given.pop, group._fields))
        command(**given)

    run.__doc__ = command.__doc__
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {own.name: own.annotation for own in parameters}
    return run


def input_of(argument: str) -> str | BinaryIO:
    """What to hand to the library for an INPUT argument."""
    if argument != STANDARD_STREAM:
        return argument
    if sys.stdin is None:
        raise InputError("standard input is closed")
    return sys.stdin.buffer


def mapping_of(option: str, keep_furniture: bool) -> Mapping:
    """What to hand to the library for --mapping and --keep-furniture."""
    mapping = load_mapping(None if option.lower() == "none" else option)
    return keeping_furniture(mapping) if keep_furniture else mapping


def protect_inputs(output: str | Path | None, inputs: Iterable[str | Path | None]) -> None:
    """Refuse an output that is one of the inputs, under whatever name."""
    if output is None or output == STANDARD_STREAM or not os.path.isfile(output):
        return
    identity = file_identity(output)
    if any(name is not None and file_identity(name) == identity for name in inputs):
        raise OutputError(f"{output}: is also an input, so it will not be overwritten")


def format_of(output: str | None, given: Name | None, endings: dict[Name, str]) -> Name:
    """The format that was asked for, or that the output's name ends in, or else the first."""
    ending = SAME_ENDING.get(plain_suffix(output), plain_suffix(output))
    format = given or next((own for own in endings if endings[own] == ending), next(iter(endings)))
    if not is_folder(output):
        check_ending(output, endings[format])
    return format


def check_ending(output: str | None, *fitting: str) -> None:
    """Refuse a name that promises another format than the one that is written."""
    ending = plain_suffix(output)
    if ending in ENDINGS and SAME_ENDING.get(ending, ending) not in fitting:
        raise OptionError(
            f"{output}: the output format is not {ending}; use a name that ends in {fitting[0]}"
        )
    if ".xlsx" in fitting and is_gzip_name(output or ""):
        raise OptionError(f"{output}: a workbook is compressed already; leave out .gz")


def is_up_to_date(output: str | Path, input: str) -> bool:
    """Tell whether an output is there, and its input has not been changed since."""
    if not os.path.isfile(output):
        return False
    return not os.path.isfile(input) or os.path.getmtime(input) <= os.path.getmtime(output)


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    """Take a request to end, or a closed terminal, as Ctrl-C, so that no temporary file is left."""
    named = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    fatal = [number for number in named if signal.getsignal(number) == signal.SIG_DFL]  # not nohup
    for number in fatal:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


def file_identity(name: str | Path) -> tuple[int, int] | None:
    """What all names of one file have in common, or None if there is no such file."""
    try:
        status = os.fstat(0) if name == STANDARD_STREAM else Path(name).stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


@contextmanager
def open_output(output: str | Path | None) -> Iterator[Callable[[str], object]]:
    """Give a function that writes UTF-8 to standard output, or atomically to a file."""
    try:
        if output is not None and output != STANDARD_STREAM:
            with stopping_cleanly(), atomic_file(Path(output)) as stream:
                yield lambda text: stream.write(text.encode())
        elif sys.stdout is None:
            raise OutputError("standard output is closed")
        else:
            yield _write_to_standard_output
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        raise typer.Exit from None


def _write_to_standard_output(text: str) -> None:
    if sys.stdout.isatty():
        text = without_controls(text).replace("\r\n", "\n").replace("\r", "\n")
    try:
        sys.stdout.buffer.write(text.encode())
        sys.stdout.buffer.flush()
    except OSError as error:
        _silence(sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise
        raise OutputError(f"standard output: cannot write: {error.strerror}") from error


def write_output(
    text: str, output: str | Path | None, inputs: Iterable[str | Path | None] = ()
) -> None:
    """Write a command's whole result, never over one of its `inputs`."""
    protect_inputs(output, inputs)
    with open_output(output) as write:
        write(text)


def say(message: str, speaker: str = "doc2dict") -> None:
    """Print one line on standard error. The work goes on if nobody reads that any more."""
    try:
        print(f"{speaker}: {one_line(message)}", file=sys.stderr, flush=True)
    except OSError:
        _silence(sys.stderr.fileno())


def _silence(descriptor: int) -> None:
    """Send a stream nowhere, or what is left in its buffer would fail again as Python exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


def prepare_standard_error() -> None:
    if sys.stderr is None:  # closed: no file that we open may take its place
        _silence(2)
        os.set_inheritable(2, True)
        sys.stderr = os.fdopen(2, "w")
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")


def report_warnings(warnings: Sequence[Notice], name: str = "") -> None:
    by_ocr = [warning.message for warning in warnings if warning.code == "ocr_page"]
    others = [warning.message for warning in warnings if warning.code != "ocr_page"]
    if len(by_ocr) > 1:  # or a long scan would bury what else there is to say
        by_ocr = [f"{len(by_ocr)} pages were read by OCR"]
    for message in by_ocr + others:
        say(f"{name}: warning: {message}".removeprefix(": "))


def is_folder(output: str | None) -> bool:
    return output is not None and (output.endswith(("/", os.sep)) or os.path.isdir(output))
