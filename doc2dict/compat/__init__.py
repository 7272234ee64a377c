"""The functions of the other doc2dict package, as thin layers over ours."""

from __future__ import annotations

from typing import Any

from doc2dict.api.document import Document
from doc2dict.api.parsing import parse
from doc2dict.errors import InputError, OptionError
from doc2dict.mappings import MappingChoice, load_mapping
from doc2dict.readers import read_string
from doc2dict.readers.source import load_source
from doc2dict.structure import build_tree
from doc2dict.system.collector import pauses_collector

Output = dict[str, Any]


def html2dict(content: str | bytes, mapping_dict: MappingChoice = "auto") -> Output:
    """Parse HTML. Unlike `parse`, this takes a `str` for the content itself."""
    return _parse_content(content, "html", mapping_dict)


def txt2dict(
    content: str | bytes, mapping_dict: MappingChoice = "auto", encoding: str | None = None
) -> Output:
    """Parse plain text. Bytes are decoded as `parse` would, unless `encoding` is given."""
    if encoding is not None and not isinstance(content, str):
        try:
            content = content.decode(encoding)
        except LookupError as error:
            raise OptionError(str(error)) from None
        except UnicodeError as error:
            raise InputError(f"the content is not {encoding}: {error}") from None
    return _parse_content(content, "text", mapping_dict)


def pdf2dict(content: bytes, mapping_dict: MappingChoice = "auto") -> Output:
    """Parse a PDF."""
    return parse(content, mapping_dict).to_dict()


def xml2dict(content: str | bytes, mapping_dict: None = None) -> Output:
    """Read XML in xmltodict's shape. Entities are not expanded."""
    from xml.parsers.expat import ExpatError

    import xmltodict

    if mapping_dict:
        raise OptionError("xml2dict takes no mapping")
    try:
        return dict(xmltodict.parse(content))
    except (ExpatError, ValueError) as error:
        raise InputError(f"the content is not XML that can be read: {error}") from None


@pauses_collector
def _parse_content(content: str | bytes, format: str, mapping: MappingChoice) -> Output:
    if isinstance(content, str):
        rules = load_mapping(mapping)
        return Document(build_tree(read_string(content, format), rules)).to_dict()
    source = load_source(content)
    if source.format in ("html", "text"):  # the caller knows better than a guess
        source = source._replace(format=format)
    return parse(source, mapping).to_dict()
