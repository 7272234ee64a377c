"""Read a page's characters as words."""

from __future__ import annotations

from codecs import utf_32_le_decode
from typing import Any
from unicodedata import combining

import cython

from doc2dict.layout.word_repair import (
    close_up_letters,
    drop_repeats,
    on_page,
    spell_by_position,
    unmirror,
)
from doc2dict.layout.words import is_right_to_left, is_unspaced_script
from doc2dict.model.geometry import Page, Word
from doc2dict.readers.pdf.ocr_layer import level_layer
from doc2dict.readers.pdf.pdfium.calls import Calls
from doc2dict.readers.pdf.pdfium.covers import Suspect
from doc2dict.readers.pdf.pdfium.graphics import Matrix
from doc2dict.readers.pdf.pdfium.marks import widen_clusters
from doc2dict.readers.pdf.pdfium.maths_fonts import weigh_signs
from doc2dict.readers.pdf.pdfium.pen import Pen, is_accent, is_common, is_seam, is_space
from doc2dict.readers.pdf.pdfium.sight import Veil, black_out
from doc2dict.readers.pdf.spelling import (
    ACCENTS,
    DASH_CODES,
    UNKNOWN,
    mark_bullets,
    mark_unknown,
    reads_as_language,
    tidy,
    unreverse_ligature,
)

# As shares of the type's size.
ASCENT = cython.declare(cython.double, 0.8)
BREAK = cython.declare(cython.double, 0.14)  # a gap that ends a word
HINTED_BREAK = cython.declare(cython.double, 0.04)  # enough where PDFium too sees a space
TIGHT_BREAK = cython.declare(cython.double, 0.13)  # more than between the last letters
TIGHTEST = cython.declare(cython.double, 0.06)  # by which letters are set closer
IDEOGRAPH_BREAK = cython.declare(cython.double, 0.5)
OVERHANG = cython.declare(cython.double, 0.3)  # of a letter's ink, beyond its own place
OVERLAP = cython.declare(cython.double, 0.15)  # more than kerning: an accent on its letter
# Where one table cell is clipped and the next begins, within one text object.
SEAM = cython.declare(cython.double, 0.02)

SHORT_OBJECT = cython.declare(cython.int, 3)  # characters; a word may run on between such objects
LINE_END_HYPHEN = cython.declare(cython.uint, 2)  # PDFium's code for it
LAM = cython.declare(cython.uint, 0x644)  # in a ligature it comes first

# What stands before a character.
NOTHING = cython.declare(cython.int, 0)
GUESSED_SPACE = cython.declare(cython.int, 1)  # by PDFium
SPACE = cython.declare(cython.int, 2)


def read_words(pen: Pen, handle: Any, page: Page, veil: Veil | None) -> bool:
    """Give the page the words that show within its crop box. Tell whether a glyph is unknown."""
    scanner: _Scanner = _Scanner(pen, False, veil)
    if not scanner.scan():
        scanner = _Scanner(pen, True, veil)
        scanner.scan()
    texts: list[str] = scanner.texts()
    if 2 * scanner.unmapped > len(texts):
        page.garbled = not reads_as_language("".join(texts[:: len(texts) // 60 + 1]))
    if scanner.by_glyph:
        widen_clusters(pen.calls, pen.inks, scanner.words, scanner.items)
    words: list[Word] = on_page(scanner.words, texts, page)
    if veil is not None:
        words = veil.lift(words, scanner.doubted)
    if scanner.invisible and page.pictures:
        words = black_out(handle, words, set(scanner.invisible))
    if not (scanner.by_glyph or scanner.invisible) and (signs := weigh_signs(words, scanner.faces)):
        from doc2dict.readers.pdf.pdfium.maths import read_formulas

        words = read_formulas(pen, page, words, scanner.words, scanner.starts, signs > 1)
    words = drop_repeats(words)
    page.words = spell_by_position(words) if scanner.by_glyph else close_up_letters(words)
    if 2 * len(scanner.invisible) > len(texts):
        page.words = level_layer(page.words)
    if 2 * scanner.mirrored > len(texts):
        unmirror(page)
    return scanner.has_unknown and mark_bullets(page.words)


@cython.final
@cython.cclass
class _Scanner:
    """Goes through the characters once. Lengths are along the baseline, and across it."""

    pen: Pen
    calls: Calls
    by_glyph: cython.bint  # each glyph is a word, for `spell_by_position`

    words: list[Word]  # without their text
    starts: list[int]  # the index of each one's first character
    faces: dict[Word, str]  # of those in a font for formulas
    letters: bytearray  # of all the words, in UTF-32, with a space after each
    used: cython.Py_ssize_t
    odd: list[int]  # the words whose text needs tidying
    ligatures: list[int]
    suspects: dict[int, Suspect]
    doubted: dict[Word, int]  # the words of the suspects, and their handles
    unmapped: cython.int  # counts of words
    mirrored: cython.int
    invisible: list[Word]
    items: list[int]  # the text object of each word, in a scan by glyph
    bare: dict[int, list[tuple[int, int]]]  # by font: each code with no character, and its word
    has_unknown: cython.bint

    chunk: cython.int
    fresh: cython.bint  # the next character is the first of its text object
    drawn: cython.int  # characters of this text object so far

    # The word that is open.
    word: Word | None
    dx: float
    dy: float
    start: float
    end: float
    origin: float
    across: float
    plain: cython.bint
    shared: cython.bint  # its letters share one glyph
    last_code: cython.uint
    last_start: float
    gap: float  # before its last letter

    def __init__(self, pen: Pen, by_glyph: bool, veil: Veil | None) -> None:
        self.suspects, self.doubted = veil.suspects if veil else {}, {}
        self.pen, self.calls, self.by_glyph = pen, pen.calls, by_glyph
        self.starts, self.faces = [], {}
        self.words, self.odd, self.ligatures, self.word = [], [], [], None
        self.used = self.chunk = self.drawn = self.unmapped = self.mirrored = self.last_code = 0
        self.start = self.end = self.gap = 0.0
        self.bare, self.has_unknown, self.invisible, self.items = {}, False, [], []

    @cython.cfunc
    def scan(self) -> cython.bint:
        """Return False on meeting right-to-left text, unless the scan is glyph by glyph."""
        calls: Calls = self.calls
        text_page: cython.size_t = self.pen.text_page
        count: cython.int = max(calls.char_count(text_page), 0)
        self.letters = bytearray(8 * cython.cast(cython.Py_ssize_t, count))
        current: cython.size_t = 0
        font: cython.size_t = 0
        codes: set[int] = set()  # of that font
        before: cython.int = NOTHING
        index: cython.int
        for index in range(count):
            code: cython.uint = calls.char_code(text_page, index)
            unmapped: cython.bint = not code or calls.char_is_unmapped(text_page, index) > 0
            if not (unmapped or 0x20 < code < 0xA0) and is_space(code):
                if not calls.char_is_generated(text_page, index):
                    before = SPACE
                elif code == 0x20:
                    before = max(before, GUESSED_SPACE)
                continue
            item: cython.size_t = calls.char_object(text_page, index)
            if not item:
                continue
            if code > 0x10FFFF:
                code = 0xFFFD
            if item != current:
                self.pen.take_up(item, index, code)
                current, self.fresh = item, True
                self.chunk += 1
            if code >= 0x590:
                if not self.by_glyph and is_right_to_left(_character(code)):
                    return False
                # PDFium forgets that a code is unmapped if it takes it for right-to-left text.
                if self.by_glyph and font != self.pen.font:
                    font, codes = self.pen.font, self.pen.fonts.codes(self.pen.font)
                unmapped |= code in codes
            if unmapped:
                before = self.add_unmapped(index, code, before)
                if not self.by_glyph and is_right_to_left(_character(self.last_code)):
                    return False
            else:
                self.add(index, code, before)
                before = NOTHING
        self.end_word()
        return True

    @cython.cfunc
    def add_unmapped(self, index: cython.int, code: cython.uint, before: cython.int) -> cython.int:
        """Add a glyph of which PDFium has only the code. Return what stands before the next."""
        pen: Pen = self.pen
        text: str = pen.fonts.characters(pen.font).get(code, "") if pen.style.font else ""
        if not text and code not in DASH_CODES and not pen.symbolic and pen.is_minus(index):
            text = "−"
        # TeX's fonts have ligatures at the codes of line ends.
        if text.isspace() or (not text and is_space(code) and not 11 <= code <= 13):
            return SPACE
        if len(text) > 1:
            self.letters += bytes(8 * len(text))
        for letter in text:
            if not letter.isspace():
                self.add(index, ord(letter), before)
                before = NOTHING
        if not text:
            word: Word | None = self.word
            code = 1 if code == LINE_END_HYPHEN else code  # any other control code
            self.add(index, code, before)
            self.unmapped += self.word is not word
            # A Type 3 font has no name, and as a rule one of TeX's encodings for text.
            if (pen.style.font or code < 0xB) and not pen.symbolic and code:
                self.bare.setdefault(pen.font, []).append((code, len(self.words)))
        return NOTHING

    @cython.cfunc
    def add(self, index: cython.int, code: cython.uint, before: cython.int) -> cython.int:
        pen: Pen = self.pen
        size: float = pen.style.size
        start, end = self.extent(index, code)
        gap: float = start - self.end
        if gap < -OVERLAP * size and code in ACCENTS:
            back: cython.int = pen.letter_below(index)
            if back and self.insert(ACCENTS[code], back):
                return 0
        if (self.fresh or gap > TIGHT_BREAK * size) and self.is_tight_space(code, gap):
            before = max(before, GUESSED_SPACE)
        self.gap = gap
        widest: float = HINTED_BREAK if before == GUESSED_SPACE else BREAK
        if code >= 0x2E80 and is_unspaced_script(_character(code)):
            widest = IDEOGRAPH_BREAK
        if before == SPACE and gap < HINTED_BREAK * size and pen.follows_false_space(index):
            before = NOTHING
        parts: cython.bint = before == SPACE or gap > widest * size or end < self.start
        if not parts and (self.fresh or abs(gap) > SEAM * size):
            parts = is_seam(self.last_code, code)
        if parts or self.fresh or self.by_glyph:
            self.weigh(index, code, start, end, parts, before)
        if start < self.start - (0 if self.by_glyph else OVERHANG * size):
            self.start = start
        self.end = max(self.end, end)
        if code == LINE_END_HYPHEN:
            code = 0x2D
        elif not (0x20 < code < 0x7F or 0xC0 <= code < 0x2B0 or is_common(code)):
            self.plain = False
        if self.last_code and gap < -OVERLAP * size and self.last_code in ACCENTS:
            code = self.accent_this(code) if _character(code).isalpha() else code
        self.write(code)
        self.last_code, self.last_start = code, start
        self.drawn += 1
        return 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def extent(self, index: cython.int, code: cython.uint) -> tuple[float, float]:
        """Return where a character starts and ends. Its box holds ink that overhangs."""
        calls: Calls = self.calls
        pen: Pen = self.pen
        calls.char_box(pen.text_page, index, calls.out)
        top: float = calls.floats[1]  # doubles first: C would subtract floats in single precision
        first: float = pen.ux * calls.floats[0] + pen.uy * top + pen.u0
        last: float = pen.ux * calls.floats[2] + pen.uy * calls.floats[3] + pen.u0
        start: float = min(first, last)
        end: float = max(first, last)
        size: float = pen.style.size
        if pen.dx and pen.dy:  # the box is upright, and says little but where the middle is
            return (first + last) / 2 - 0.45 * size, (first + last) / 2 + 0.45 * size
        if pen.slant:  # the box leans with the letters, which makes it too wide
            overhang: float = pen.slant * abs(top - calls.floats[3])
            return start + 0.2 * overhang, max(end - 0.75 * overhang, start + 0.2 * overhang)
        origin: float = pen.matrix.e * pen.dx + pen.matrix.f * pen.dy  # of the text object
        if self.fresh and start < origin < min(start + OVERHANG * size, end) and self.is_alike():
            start = origin
        return start, end - 0.1 * size if code == 0x66 and pen.style.italic else end

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def is_tight_space(self, code: cython.uint, gap: float) -> cython.bint:
        """Where letters are set tightly, so are words. Tell such a space from those of letters."""
        size: float = self.pen.style.size
        if self.drawn < 2 or not self.is_alike():
            return False
        lettered = 0x61 <= code | 0x20 <= 0x7A and 0x61 <= self.last_code | 0x20 <= 0x7A
        least: float = HINTED_BREAK if self.pen.invisible else TIGHT_BREAK  # OCR draws whole words
        return lettered and gap - max(self.gap, -TIGHTEST * size) > least * size

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def is_alike(self) -> cython.bint:
        """Tell whether the pen has the style of the open word."""
        return self.word is not None and self.word.style is self.pen.style

    @cython.cfunc
    def weigh(
        self,
        index: cython.int,
        code: cython.uint,
        start: float,
        end: float,
        parts: cython.bint,
        before: cython.int,
    ) -> cython.int:
        """Begin a word with this character, unless it goes on with the one that is open."""
        calls: Calls = self.calls
        pen: Pen = self.pen
        view: Matrix = pen.view
        calls.char_origin(pen.text_page, index, calls.out, calls.out + 8)
        x: float = view.a * calls.doubles[0] + view.c * calls.doubles[1] + view.e
        y: float = view.b * calls.doubles[0] + view.d * calls.doubles[1] + view.f
        origin: float = x * pen.dx + y * pen.dy
        across: float = y * pen.dx - x * pen.dy - pen.drop
        size: float = pen.style.size
        level: cython.bint = self.word is not None and abs(across - self.across) < 0.5 * size
        if level and self.by_glyph and not pen.angle:
            same: cython.bint = origin == self.origin and not self.fresh  # one ligature, or a mark
            if same and not (combining(_character(code)) or combining(_character(self.last_code))):
                self.shared = start == self.last_start or (code == LAM and self.last_code != LAM)
                return 0
        elif level and not parts and self.runs_on(index, start, across):
            return 0
        # PDFium's guess settles only the gaps that are too narrow to speak for themselves.
        narrow: cython.bint = level and parts and start - self.end < BREAK * size
        self.end_word()
        word: Word = Word.__new__(Word)
        word.style, word.chunk, word.angle = pen.style, self.chunk, pen.angle
        word.spaced = before == SPACE or (before == GUESSED_SPACE and narrow)
        word.tag, word.link, word.confidence = pen.tag, "", 1.0
        self.starts.append(index)
        if pen.face:
            self.faces[word] = pen.face
        if self.suspects and (item := calls.char_object(pen.text_page, index)) in self.suspects:
            self.doubted[word] = item
        if self.fresh:
            self.drawn = 0
        self.word, self.dx, self.dy = word, pen.dx, pen.dy
        self.start = origin if start - OVERHANG * size < origin < start else start
        self.end, self.across, self.origin = end, across, origin
        self.plain, self.fresh, self.shared, self.last_code = not pen.symbolic, False, False, 0
        self.unmapped += 0xE000 <= code <= 0xF8FF
        if pen.invisible:
            self.invisible.append(word)
        else:
            self.mirrored += pen.mirrored
        if self.by_glyph:
            self.items.append(calls.char_object(pen.text_page, index))
        return 0

    @cython.cfunc
    def runs_on(self, index: cython.int, start: float, across: float) -> cython.bint:
        """Carry the word into a new text object, where a file has one for every glyph or so."""
        word: Word | None = self.word
        size: float = self.pen.style.size
        if word is None or word.style is not self.pen.style or word.angle != self.pen.angle:
            return False
        if start < self.end - OVERLAP * size and self.last_code in ACCENTS:
            self.across = across  # the accent may be raised, over a capital
        elif (
            self.drawn > SHORT_OBJECT
            or start < self.end - 0.25 * size
            or abs(across - self.across) > 0.1
        ) or self.pen.is_long(index, SHORT_OBJECT):
            return False
        self.chunk, self.fresh, self.drawn = word.chunk, False, 0
        return True

    @cython.cfunc
    def accent_this(self, code: cython.uint) -> cython.uint:
        """Write a letter in place of the accent that was drawn first, and return that as a mark."""
        self.used -= 4
        self.letters[self.used + 1] = 0
        self.write(code)
        self.plain = False
        return ACCENTS[self.last_code]

    @cython.cfunc
    def insert(self, mark: cython.uint, back: cython.int) -> cython.bint:
        """Put a combining mark after the letter that is `back` letters from the end."""
        word: cython.Py_ssize_t = len(self.words)
        at: cython.Py_ssize_t
        for at in range(self.used, 0, -4):
            letter: cython.uint = int.from_bytes(self.letters[at - 4 : at], "little")
            word -= letter == 0x20
            back -= letter != 0x20 and not is_accent(letter)
            if not back:
                self.letters[at : self.used + 4] = (
                    int(mark).to_bytes(4, "little") + self.letters[at : self.used]
                )
                self.used += 4
                self.odd.append(word)
                return True
        return False

    @cython.cfunc
    @cython.inline
    def write(self, code: cython.uint) -> cython.int:
        self.letters[self.used] = code & 0xFF
        if code > 0xFF:
            self.letters[self.used + 1] = code >> 8 & 0xFF
            self.letters[self.used + 2] = code >> 16
        self.used += 4
        return 0

    @cython.cfunc
    def end_word(self) -> cython.int:
        word: Word | None = self.word
        if word is None:
            return 0
        high: float = self.across - ASCENT * word.style.size
        low: float = high + word.style.size
        dx: float = self.dx
        dy: float = self.dy
        word.left = min(self.start * dx, self.end * dx) - max(high * dy, low * dy)
        word.right = max(self.start * dx, self.end * dx) - min(high * dy, low * dy)
        word.top = min(self.start * dy, self.end * dy) + min(high * dx, low * dx)
        word.bottom = max(self.start * dy, self.end * dy) + max(high * dx, low * dx)
        word.baseline = word.bottom if word.angle else self.across
        if self.shared:
            self.ligatures.append(len(self.words))
        if not self.plain:
            self.odd.append(len(self.words))
        self.words.append(word)
        self.word = None
        return self.write(0x20)

    @cython.cfunc
    def texts(self) -> list[str]:
        """Return the text of each word. One call decodes them all, far faster than one each."""
        text: str = utf_32_le_decode(self.letters[: self.used], "surrogatepass", True)[0]
        texts: list[str] = text.split(" ")
        for found in self.bare.values():
            self.has_unknown |= mark_unknown(found, texts)
        for index in self.ligatures:
            if is_right_to_left(texts[index][0]):
                texts[index] = unreverse_ligature(texts[index])
        for index in self.odd:
            word: Word = self.words[index]
            texts[index] = tidy(texts[index], word.style.font)
            self.has_unknown |= UNKNOWN in texts[index]
        return texts


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _character(code: cython.uint) -> cython.Py_UCS4:
    letter: cython.Py_UCS4 = cython.cast(cython.Py_UCS4, code) if cython.compiled else chr(code)
    return letter
