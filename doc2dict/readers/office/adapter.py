"""Call anydoc. Only `to_document` is used: its other functions can upload a file for OCR."""

from __future__ import annotations

import io
import zipfile

import anydoc

from doc2dict.errors import DamagedFileError, LimitError, PasswordError, UnsupportedFormatError

LIMITS = {
    "max_grid_slots": "a sheet spans too many cells, counting the empty ones between its corners",
    "max_expansion": "it repeats rows or cells past the limit of a table",
    "max_xml_nodes": "one of its parts has more than the limit of 2,000,000 XML nodes",
    "max_xml_depth": "its elements are nested too deeply",
}


def convert(data: bytes, format: anydoc.Format) -> anydoc.Document:
    try:
        return anydoc.to_document(data, format)
    except anydoc.EncryptedError:
        raise PasswordError("it has a password; save a copy without one") from None
    except anydoc.ResourceLimitError as error:
        raise LimitError(LIMITS.get(error.limit, f"it is past a limit: {error}")) from None
    except anydoc.UnsupportedError as error:
        raise UnsupportedFormatError(str(error)) from None
    except anydoc.ConvertError as error:
        raise DamagedFileError(f"the file is truncated or damaged: {error}") from None
    except BaseException as error:
        if type(error).__name__ != "PanicException":  # a fault in Rust, which no module exports
            raise
        raise DamagedFileError("the file is damaged") from None


def zipped(parts: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as file:
        for name, data in parts.items():
            file.writestr(name, data)
    return buffer.getvalue()
