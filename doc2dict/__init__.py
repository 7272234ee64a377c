"""Turn HTML, PDF, Office files, text and scans into a nested dictionary.

Each name is imported on first use, so that a command pays only for what it runs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from doc2dict.version import VERSION as __version__

if TYPE_CHECKING:
    from doc2dict.api.document import Document as Document
    from doc2dict.api.document import Section as Section
    from doc2dict.api.extract import read_tables as read_tables
    from doc2dict.api.parsing import load as load
    from doc2dict.api.parsing import parse as parse
    from doc2dict.api.table import Table as Table
    from doc2dict.batch import Result as Result
    from doc2dict.batch import parse_many as parse_many
    from doc2dict.comparison import Diff as Diff
    from doc2dict.comparison import diff as diff
    from doc2dict.compat import html2dict as html2dict
    from doc2dict.compat import pdf2dict as pdf2dict
    from doc2dict.compat import txt2dict as txt2dict
    from doc2dict.compat import xml2dict as xml2dict
    from doc2dict.compat.flat import convert_data_tuples_to_dict as convert_data_tuples_to_dict
    from doc2dict.compat.flat import convert_dict_to_columnar as convert_dict_to_columnar
    from doc2dict.compat.flat import convert_dict_to_data_tuples as convert_dict_to_data_tuples
    from doc2dict.compat.flat import flatten_dict as flatten_dict
    from doc2dict.compat.flat import get_title as get_title
    from doc2dict.compat.flat import get_title_from_dict as get_title_from_dict
    from doc2dict.compat.flat import get_title_from_tuples as get_title_from_tuples
    from doc2dict.compat.flat import unnest_dict as unnest_dict
    from doc2dict.compat.instructions import (
        convert_html_to_instructions as convert_html_to_instructions,
    )
    from doc2dict.compat.instructions import (
        convert_instructions_to_dict as convert_instructions_to_dict,
    )
    from doc2dict.compat.views import visualize_dict as visualize_dict
    from doc2dict.compat.views import visualize_instructions as visualize_instructions
    from doc2dict.errors import DamagedFileError as DamagedFileError
    from doc2dict.errors import Doc2DictError as Doc2DictError
    from doc2dict.errors import InputError as InputError
    from doc2dict.errors import LimitError as LimitError
    from doc2dict.errors import MappingError as MappingError
    from doc2dict.errors import MissingExtraError as MissingExtraError
    from doc2dict.errors import OptionError as OptionError
    from doc2dict.errors import OutputError as OutputError
    from doc2dict.errors import PasswordError as PasswordError
    from doc2dict.errors import ScannedDocumentError as ScannedDocumentError
    from doc2dict.errors import TemplateError as TemplateError
    from doc2dict.errors import UnsupportedFormatError as UnsupportedFormatError
    from doc2dict.errors import WorkerError as WorkerError
    from doc2dict.facts.fact import Fact as Fact
    from doc2dict.facts.fact import Facts as Facts
    from doc2dict.mappings import STANDARD_CONFIG as STANDARD_CONFIG
    from doc2dict.splitter import split as split
    from doc2dict.visualize import lines_view as lines_view
    from doc2dict.visualize import tree_view as tree_view

_EXPORTS = {
    "api.parsing": ["load", "parse"],
    "batch": ["Result", "parse_many"],
    "comparison": ["Diff", "diff"],
    "compat": ["html2dict", "pdf2dict", "txt2dict", "xml2dict"],
    "compat.flat": [
        "convert_data_tuples_to_dict",
        "convert_dict_to_columnar",
        "convert_dict_to_data_tuples",
        "flatten_dict",
        "get_title",
        "get_title_from_dict",
        "get_title_from_tuples",
        "unnest_dict",
    ],
    "compat.instructions": ["convert_html_to_instructions", "convert_instructions_to_dict"],
    "compat.views": ["visualize_dict", "visualize_instructions"],
    "api.document": ["Document", "Section"],
    "api.table": ["Table"],
    "errors": [
        "DamagedFileError",
        "Doc2DictError",
        "InputError",
        "LimitError",
        "MappingError",
        "MissingExtraError",
        "OptionError",
        "OutputError",
        "PasswordError",
        "ScannedDocumentError",
        "TemplateError",
        "UnsupportedFormatError",
        "WorkerError",
    ],
    "facts.fact": ["Fact", "Facts"],
    "mappings": ["STANDARD_CONFIG"],
    "api.extract": ["read_tables"],
    "splitter": ["split"],
    "visualize": ["lines_view", "tree_view"],
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}
__all__ = ["__version__"]
__all__ += _HOMES

if not TYPE_CHECKING:  # type checkers would take any misspelt name for a lazy one

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'doc2dict' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"doc2dict.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return sorted(__all__)
