"""Work out what a font looks like."""

from __future__ import annotations

import ctypes
import re
import struct
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple
from unicodedata import normalize

from pypdfium2 import raw

from doc2dict.layout.styles import make_style
from doc2dict.lexicon.fonts import MONOSPACED
from doc2dict.model.runs import Style
from doc2dict.readers.pdf.pdfium.handles import bounds_of, font_name, font_program, opacity_of
from doc2dict.readers.pdf.pdfium.maths_fonts import face_of

if TYPE_CHECKING:
    from doc2dict.readers.pdf.pdfium.glyphs import Glyphs

MOST_KEPT = 200  # fonts; some files embed them afresh on every page
THICKENED, SLANTED = 1, 2  # how the page fakes bold and italic
StyleKey = tuple[int, float, int, int]  # the font's handle, size, colour, what is faked

_SYMBOLIC, _ITALIC, _SMALL_CAPS, _FORCE_BOLD = 1 << 2, 1 << 6, 1 << 17, 1 << 18
_SUBSET = re.compile(r"^(?:[A-Z]{6}\+)+")
_BOLD = re.compile(
    r"(?i:bold|black|heavy|demi(?!light)|semibd|extrabd|-medi(?:ital)?$)|-W[6-9]$"
    r"|[-,. ](?:Bd|Blk|Hv|Dm|Sb|B|BI)(?:It|Cn|Ob|$)|^Lin[A-Za-z]+[BZ]I?$"
    r"|^(?i:cm(?:ss)?bx|cmb\d|cmmib|cmbsy|[se][fc](?:bx|bi|sx|rb|xc)\d)"
)
_NOT_BOLD = re.compile(r"(?i)regu|roma|book|light|medium|normal|mono|-(?:bk|lt|md)")
_SLANTED = re.compile(
    r"(?i:ital|obli|slant|kursiv)|(?:[-,.]|Bd|Bold|Lt|Light|Md|Cn)(?:It|I|BI)$|^Lin[A-Za-z]+I$"
    r"|^(?i:cm(?:bx)?(?:ti|sl|mi)|[se][fc](?:ti|bi|sl)\d)"
)
_MONO = re.compile(rf"(?i){MONOSPACED.pattern}|nimbusmon|^(?:cm|sf|ec|tx|t1x|tcx)(?:b|i|sl)?tt")
_CAPS = re.compile(r"(?i:smallcaps|^cmcsc|^[se][fc](?:cc|xc)\d|caps\d*(?:-|$))|[-a-z]SC\d*$")
_CHINESE = re.compile(r"CJK|(?:Sans|Serif|Fang|ti)SC")  # there SC is Simplified Chinese
_MEDIUM = re.compile(r"(?i:medium)|-Md")
_VARIANT = re.compile(r"(?i:bold|semi|demi|black|heavy|medium|regular|italic|oblique)|PS|MT|[\d ]")
_SAME_FAMILY = re.compile(r"^(cm|sf|ec)(?:r|rm|bx|b|bi|ti|sl|csc|cc|bxti|mi)$|^(lin.+?)[tobzi]*$")
# A name such as "F1" or "TT2-0" says nothing, but "Lato-Medium" is just a short family's.
_MADE_UP = re.compile(
    r"(?i)(?:CIDFont\+)?(?![a-z]{3,4}-[a-z]{4,}$)[a-z]{0,4}[\d_+-][\w+-]*|.*font[-+]?\d.*|"
)

# Measures of ordinary Latin type, in ems.
_ASCENDER = 0.72
_BOLD_STEM = 0.098
_SAMPLE_EM = 32  # pixels, when text is rendered to measure its stems


class Font(NamedTuple):
    family: str
    bold: bool
    italic: bool
    mono: bool = False
    caps: bool = False
    scale: float = 1.0  # the size of its letters over the size that the page states
    face: str = ""  # what it serves for in formulas


@lru_cache(maxsize=1024)
def describe(name: str, flags: int, weight: int) -> Font:
    """Read a font's traits from its name, and from its descriptor where the name is silent."""
    name = _SUBSET.sub("", name)
    heavy = 600 <= weight <= 900 and not _NOT_BOLD.search(name)
    bold = bool(_BOLD.search(name) or flags & _FORCE_BOLD or heavy)
    family = _VARIANT.sub("", re.split(r"[-,]", name)[0]).lower()
    family = name.lower() if _MADE_UP.fullmatch(name) else _SAME_FAMILY.sub(r"\1\2", family)
    if _MEDIUM.search(name):  # not bold, but a heading may differ from its text in nothing else
        family += " medium"
    face = face_of(name)  # TeX's font of signs says that it is italic
    italic = bool(_SLANTED.search(name) or flags & _ITALIC) and face != "SCRIPT"
    flagged = flags & _SMALL_CAPS and not flags & _SYMBOLIC  # Typst gives every font both flags
    caps = bool((_CAPS.search(name) and not _CHINESE.search(name)) or flagged)
    return Font(family, bold, italic, bool(_MONO.search(name)), caps, face=face)


class Fonts:
    """The fonts of one open document, by handle, and the styles that are made from them.

    PDFium may free a font with the last page that uses it, and give its handle to another.
    An empty text object for each font keeps it alive.
    """

    def __init__(self, document: Any, size: int) -> None:
        self.document = document
        self._size = size  # of the file, in bytes
        self._page = 0
        self._glyphs: Glyphs | None = None
        self._characters: dict[int, dict[int, str]] = {}
        self._codes: dict[int, set[int]] = {}
        self._known: dict[int, Font | None] = {}  # None for Type 3
        self._keepers: list[Any] = []
        self.styles: dict[StyleKey, Style] = {}
        self.faces: dict[int, str] = {}  # of the fonts for formulas
        self._measured: dict[int, Font] = {}

    def begin_page(self, number: int) -> None:
        """Type 3 fonts are measured on each page, so that no page depends on those before it."""
        self._page = number
        if len(self._known) > MOST_KEPT:
            self.release()
        if self._measured or len(self.styles) > 50 * MOST_KEPT:
            self._measured.clear()
            self.styles.clear()

    def add_style(self, key: StyleKey, text_object: int) -> Style:
        handle, size, color, faked = key
        family, bold, italic, mono, caps, scale, _ = self._font(handle, text_object)
        bold, italic = bold or bool(faked & THICKENED), italic or bool(faked & SLANTED)
        style = make_style(
            _rounded(size * scale), bold, italic, False, caps, mono, 0, color, family, False
        )
        self.styles[key] = style
        return style

    def characters(self, handle: int) -> dict[int, str]:
        """Return what a font's codes stand for, to be asked where PDFium does not know."""
        if handle not in self._characters:
            from doc2dict.readers.pdf.pdfium.glyphs import Glyphs

            self._glyphs = self._glyphs or Glyphs(self.document, self._size)
            self._characters[handle] = self._glyphs.characters(handle, self._page)
        return self._characters[handle]

    def codes(self, handle: int) -> set[int]:
        """Return the values that are among a font's codes, and not among its characters."""
        if handle not in self._codes:
            known = self.characters(handle)
            text = "".join(known.values())
            letters = set(map(ord, text + normalize("NFKC", text) + normalize("NFKD", text)))
            self._codes[handle] = known.keys() - letters
        return self._codes[handle]

    def release(self) -> None:
        for keeper in self._keepers:
            raw.FPDFPageObj_Destroy(keeper)
        self._keepers.clear()
        self._known.clear()
        self.faces.clear()
        self._characters.clear()
        self._codes.clear()
        self.styles.clear()

    def _font(self, handle: int, text_object: int) -> Font:
        if handle not in self._known:
            font = ctypes.cast(handle, raw.FPDF_FONT)
            self._keepers.append(raw.FPDFPageObj_CreateTextObj(self.document, font, 1))
            self._known[handle] = known = _read_font(font)
            if known is not None and known.face:
                self.faces[handle] = known.face
        known = self._known[handle] or self._measured.get(handle)
        if known is None:
            known = self._measured[handle] = self._measure(text_object)
        return known

    def _measure(self, text_object: int) -> Font:
        """A Type 3 font is a set of drawings, so its size and weight are taken from its ink."""
        item = ctypes.cast(text_object, raw.FPDF_PAGEOBJECT)
        left, bottom, right, top = bounds_of(item)
        matrix, stated = raw.FS_MATRIX(), ctypes.c_float()
        raw.FPDFPageObj_GetMatrix(item, matrix)
        raw.FPDFTextObj_GetFontSize(item, stated)
        em, rise = abs(stated.value * matrix.d), top - matrix.f
        if not (em > 0 and rise > 0):
            return Font("", False, False)
        scale = 1.0 if 0.1 < rise / em < 1.3 else rise / _ASCENDER / em
        zoom = _SAMPLE_EM / (em * scale)
        if (right - left) * (top - bottom) * zoom * zoom > 1e6:
            return Font("", False, False, scale=scale)
        bitmap = raw.FPDFTextObj_GetRenderedBitmap(self.document, None, item, zoom)
        return Font("", _stem(opacity_of(bitmap)) > _SAMPLE_EM * _BOLD_STEM, False, scale=scale)


def _rounded(size: float) -> float:
    """Printer drivers turn 10 points into 9.96 or 10.02, so sizes snap to quarter points."""
    return max(round(size * 4) / 4, 0.25) if size < 1e5 else 1.0


def _read_font(font: Any) -> Font | None:
    name = _SUBSET.sub("", font_name(font))  # so that subsets share a description
    known = describe(name, max(raw.FPDFFont_GetFlags(font), 0), raw.FPDFFont_GetWeight(font))
    if not _MADE_UP.fullmatch(name):
        return known
    program = font_program(font)
    if not program:
        return None if raw.FPDFFont_GetIsEmbedded(font) else known
    bold, italic = _declared_style(program)
    return known._replace(bold=known.bold or bold, italic=known.italic or italic)


def _declared_style(program: bytes) -> tuple[bool, bool]:
    """Return the bold and italic bits of macStyle, from a TrueType or OpenType `head` table."""
    entry = program.find(b"head", 12, 12 + 16 * 40)
    if not program.startswith((b"\0\1\0\0", b"true", b"OTTO")) or not 0 < entry < len(program) - 16:
        return False, False
    (table,) = struct.unpack_from(">I", program, entry + 8)
    bits = int.from_bytes(program[table + 44 : table + 46])
    return bool(bits & 1), bool(bits & 2)


def _stem(rows: list[bytes]) -> float:
    """Return the usual width of the upright strokes in rendered text."""
    opacity = b"\0".join(rows[len(rows) * 2 // 5 : len(rows) * 3 // 4 : 3])
    widths = sorted([sum(stroke) / 255 for stroke in opacity.split(b"\0") if stroke])
    return widths[len(widths) // 2] if widths else 0.0
