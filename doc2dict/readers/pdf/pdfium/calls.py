"""The PDFium functions that run once per character, object or point.

Compiled, they are C function pointers, some fifty times cheaper than a call through ctypes.
Uncompiled, they are ctypes functions. Either way handles and addresses are plain integers.
"""

from __future__ import annotations

import ctypes
from typing import Any

import cython
from pypdfium2 import raw

BUFFER_SIZE = 2048  # bytes; a link's address is the largest result


def _entry(name: str) -> Any:
    function = getattr(raw, name)
    address = ctypes.cast(function, ctypes.c_void_p).value or 0
    if cython.compiled:
        return address
    kinds = [
        ctypes.c_size_t if hasattr(kind, "contents") else kind
        for kind in (function.restype, *function.argtypes)
    ]
    return ctypes.CFUNCTYPE(*kinds)(address)


def _view(buffer: Any, kind: Any) -> Any:
    if cython.compiled:
        return ctypes.addressof(buffer)
    return memoryview(buffer).cast("B").cast(kind)


class Calls:
    """The functions, and a buffer for their results.

    Pass `out` as the address, then read `floats`, `doubles` or `ints`. These are not checked for
    bounds, so index them with constants only. PDFium itself checks every index that it is given.
    """

    def __init__(self) -> None:
        self.buffer = (ctypes.c_double * (BUFFER_SIZE // 8))()
        self.out = ctypes.addressof(self.buffer)
        self.memory = memoryview(self.buffer).cast("B")
        self.floats = cython.cast("float *", _view(self.buffer, "f"))
        self.doubles = cython.cast("double *", _view(self.buffer, "d"))
        self.ints = cython.cast("unsigned int *", _view(self.buffer, "I"))

        self.char_count = cython.cast("Number", _entry("FPDFText_CountChars"))
        self.char_code = cython.cast("CodeAt", _entry("FPDFText_GetUnicode"))
        self.char_object = cython.cast("ItemAt", _entry("FPDFText_GetTextObject"))
        self.char_box = cython.cast("ReadAt", _entry("FPDFText_GetLooseCharBox"))
        self.char_ink = cython.cast("ReadFourAt", _entry("FPDFText_GetCharBox"))
        self.char_matrix = cython.cast("ReadAt", _entry("FPDFText_GetMatrix"))
        self.char_origin = cython.cast("ReadTwoAt", _entry("FPDFText_GetCharOrigin"))
        self.char_is_generated = cython.cast("TestAt", _entry("FPDFText_IsGenerated"))
        self.char_is_unmapped = cython.cast("TestAt", _entry("FPDFText_HasUnicodeMapError"))
        self.text_font = cython.cast("Item", _entry("FPDFTextObj_GetFont"))
        self.text_size = cython.cast("Read", _entry("FPDFTextObj_GetFontSize"))
        self.set_text_size = cython.cast("Set", _entry("FPDFTextObj_SetFontSize"))
        self.text_mode = cython.cast("Number", _entry("FPDFTextObj_GetTextRenderMode"))
        self.page_object_count = cython.cast("Number", _entry("FPDFPage_CountObjects"))
        self.page_object = cython.cast("ItemAt", _entry("FPDFPage_GetObject"))
        self.form_object_count = cython.cast("Number", _entry("FPDFFormObj_CountObjects"))
        self.form_object = cython.cast("ItemAtLong", _entry("FPDFFormObj_GetObject"))
        self.object_type = cython.cast("Number", _entry("FPDFPageObj_GetType"))
        self.object_matrix = cython.cast("Read", _entry("FPDFPageObj_GetMatrix"))
        self.set_object_matrix = cython.cast("Read", _entry("FPDFPageObj_SetMatrix"))
        self.object_bounds = cython.cast("ReadFour", _entry("FPDFPageObj_GetBounds"))
        self.object_mark_id = cython.cast("Number", _entry("FPDFPageObj_GetMarkedContentID"))
        self.object_mark_count = cython.cast("Number", _entry("FPDFPageObj_CountMarks"))
        self.object_mark = cython.cast("ItemAtLong", _entry("FPDFPageObj_GetMark"))
        self.mark_name = cython.cast("ReadName", _entry("FPDFPageObjMark_GetName"))
        self.fill_color = cython.cast("ReadFour", _entry("FPDFPageObj_GetFillColor"))
        self.stroke_color = cython.cast("ReadFour", _entry("FPDFPageObj_GetStrokeColor"))
        self.path_mode = cython.cast("ReadTwo", _entry("FPDFPath_GetDrawMode"))
        self.path_segment_count = cython.cast("Number", _entry("FPDFPath_CountSegments"))
        self.path_segment = cython.cast("ItemAt", _entry("FPDFPath_GetPathSegment"))
        self.segment_point = cython.cast("ReadTwo", _entry("FPDFPathSegment_GetPoint"))
        self.segment_type = cython.cast("Number", _entry("FPDFPathSegment_GetType"))
        self.segment_closes = cython.cast("Number", _entry("FPDFPathSegment_GetClose"))
        self.object_clip = cython.cast("Item", _entry("FPDFPageObj_GetClipPath"))
        self.clip_path_count = cython.cast("Number", _entry("FPDFClipPath_CountPaths"))
        self.clip_segment_count = cython.cast("TestAt", _entry("FPDFClipPath_CountPathSegments"))
        self.clip_segment = cython.cast("ItemAtTwo", _entry("FPDFClipPath_GetPathSegment"))
        self.link_at = cython.cast("ReadTwo", _entry("FPDFLink_Enumerate"))
        self.link_box = cython.cast("Read", _entry("FPDFLink_GetAnnotRect"))
        self.link_action = cython.cast("Item", _entry("FPDFLink_GetAction"))
        self.action_address = cython.cast("ReadAddress", _entry("FPDFAction_GetURIPath"))
        self.tree_child_count = cython.cast("Number", _entry("FPDF_StructTree_CountChildren"))
        self.tree_child = cython.cast("ItemAt", _entry("FPDF_StructTree_GetChildAtIndex"))
        self.tag_child_count = cython.cast("Number", _entry("FPDF_StructElement_CountChildren"))
        self.tag_child = cython.cast("ItemAt", _entry("FPDF_StructElement_GetChildAtIndex"))
        self.tag_child_mark = cython.cast(
            "TestAt", _entry("FPDF_StructElement_GetChildMarkedContentID")
        )
        self.tag_type = cython.cast("ReadText", _entry("FPDF_StructElement_GetType"))
        self.tag_raw_type = cython.cast("ReadText", _entry("FPDF_StructElement_GetRawType"))
        self.link_quad_count = cython.cast("Number", _entry("FPDFLink_CountQuadPoints"))
        self.link_quad = cython.cast("ReadAt", _entry("FPDFLink_GetQuadPoints"))
        self.annotation_count = cython.cast("Number", _entry("FPDFPage_GetAnnotCount"))
        self.annotation = cython.cast("ItemAt", _entry("FPDFPage_GetAnnot"))
        self.annotation_type = cython.cast("Number", _entry("FPDFAnnot_GetSubtype"))
        self.close_annotation = cython.cast("Close", _entry("FPDFPage_CloseAnnot"))
        self.is_transparent = cython.cast("Number", _entry("FPDFPageObj_HasTransparency"))
        self.stroke_width = cython.cast("Read", _entry("FPDFPageObj_GetStrokeWidth"))

    def result(self, length: int) -> bytes:
        """Return the first bytes of the buffer."""
        return self.memory[:length].tobytes()
