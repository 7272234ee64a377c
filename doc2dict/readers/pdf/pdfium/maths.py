"""Read a page that has formulas glyph by glyph, with the font, ink and origin of each."""

from __future__ import annotations

import re
from functools import lru_cache
from unicodedata import normalize

import cython

from doc2dict.formulas.atoms import Atom, role_of
from doc2dict.formulas.measures import (
    ACCENT,
    AXIS,
    CLOSE,
    DIGIT,
    LARGE,
    LETTER,
    OPEN,
    OPERATOR,
    RELATION,
    WORD,
)
from doc2dict.formulas.page import set_formulas
from doc2dict.formulas.symbols import ACCENTS, SHORT_WORDS, UNKNOWN, in_alphabet
from doc2dict.model.geometry import Page, Word
from doc2dict.readers.pdf.pdfium.brackets import bracket_of
from doc2dict.readers.pdf.pdfium.calls import Calls
from doc2dict.readers.pdf.pdfium.graphics import Matrix
from doc2dict.readers.pdf.pdfium.pen import Pen
from doc2dict.readers.pdf.spelling import tidy

LONGEST_PRODUCT = cython.declare(cython.int, 3)  # italic letters; more are a word
LINE_END_HYPHEN = cython.declare(cython.uint, 2)  # PDFium's code for it
ABBREVIATION = re.compile(r"\(?(?:[A-Za-z]\.){2,4}[,:]?")
TWO_LETTERS = re.compile("[A-Za-z][a-z]")
STIX_SCRIPT = range(0xE22D, 0xE247)  # its private codes for A to Z


def read_formulas(
    pen: Pen,
    page: Page,
    words: list[Word],
    drawn: list[Word],
    starts: list[int],
    strong: cython.bint,
) -> list[Word]:
    """`words` are those of `drawn` that show. `starts` has the first character of each of those."""
    reader: _Reader = _Reader(pen)
    shown: cython.Py_ssize_t = 0
    at: cython.Py_ssize_t
    starts.append(pen.calls.char_count(pen.text_page))
    for at in range(len(drawn)):
        word = drawn[at]
        if shown < len(words) and word is words[shown]:
            shown += 1
            if not word.angle:
                reader.add_word(word, starts[at], starts[at + 1])
    if not reader.has_letters:  # then variables are in the italics of the text
        _mark_italics(reader.atoms)
    return set_formulas(page, words, reader.atoms, strong)


@cython.final
@cython.cclass
class _Reader:
    pen: Pen
    atoms: list[Atom]
    has_letters: cython.bint  # a font for formulas has Latin letters in italics
    font: cython.size_t
    face: str

    def __init__(self, pen: Pen) -> None:
        self.pen, self.atoms = pen, []
        self.has_letters, self.font, self.face = False, 0, ""

    @cython.cfunc
    def take_up(self, index: cython.int) -> cython.bint:
        calls: Calls = self.pen.calls
        item: cython.size_t = calls.char_object(self.pen.text_page, index)
        if item and calls.text_font(item) != self.font:
            self.font = calls.text_font(item)
            self.face = self.pen.faces.get(self.font, "")
        return item != 0

    @cython.cfunc
    def add_word(self, word: Word, start: cython.int, end: cython.int) -> None:
        """A plain word of text is one atom, and costs no more calls."""
        size: float = word.style.size
        self.take_up(start)
        if not self.face and (word.style.mono or _is_plain(word.text, word.style.italic)):
            top: float = word.baseline - 0.7 * size
            right: float = word.right - 0.06 * size * (word.text[-1] == "f")  # its hook overhangs
            self.atoms.append(Atom(word.text, word, word.left, right, top, top + 0.9 * size))
            return
        mark: str = ""
        index: cython.int
        for index in range(start, end):
            text: str = self.character(index, word)
            if not self.face and len(word.text) > 3 and text in ACCENTS and text not in word.text:
                mark = ACCENTS[text]  # of a name such as Hölder's, where TeX draws it first
            elif text:
                self.add_glyph(normalize("NFC", text + mark) if mark else text, word, index)
                mark = ""

    @cython.cfunc
    def character(self, index: cython.int, word: Word) -> str:
        calls: Calls = self.pen.calls
        code: cython.uint = calls.char_code(self.pen.text_page, index)
        unmapped: cython.bint = not code or calls.char_is_unmapped(self.pen.text_page, index) > 0
        is_space: cython.bint = code <= 0x20 and code != LINE_END_HYPHEN and not unmapped
        if is_space or 0xDC00 <= code < 0xE000 or code > 0x10FFFF or not self.take_up(index):
            return ""
        if 0xD800 <= code < 0xDC00:
            low: cython.uint = calls.char_code(self.pen.text_page, index + 1) & 0x3FF
            code = 0x10000 + (code - 0xD800) * 0x400 + low
        text: str = "-" if code == LINE_END_HYPHEN else chr(code)
        if unmapped and word.style.font:
            if text not in word.text:
                text = word.text if len(word.text) == 1 else UNKNOWN
            text = self.pen.fonts.characters(self.font).get(code, text)
            text = self.bracket(index) or text if text == UNKNOWN and self.face else text
        elif 0x20 < code < 0x7F and (not self.face or self.face == "ITALIC"):
            return text
        return _spell(text, word.style.font, self.face)

    @cython.cfunc
    def bracket(self, index: cython.int) -> str:
        calls: Calls = self.pen.calls
        out: cython.size_t = calls.out
        item: cython.size_t = calls.char_object(self.pen.text_page, index)
        calls.char_ink(self.pen.text_page, index, out, out + 8, out + 16, out + 24)
        ink = calls.doubles[0], calls.doubles[1], calls.doubles[2], calls.doubles[3]
        return bracket_of(self.pen.fonts.document, item, ink)

    @cython.cfunc
    def add_glyph(self, text: str, word: Word, index: cython.int) -> None:
        atom: Atom = self.measure(text, word, index)
        last: Atom = self.atoms[-1] if self.atoms else atom
        goes_on: cython.bint = last is not atom and last.word is word
        is_in_place: cython.bint = goes_on and last.left == atom.left and last.axis == atom.axis
        if is_in_place and atom.maths and last.text == text:
            return  # Word says that some glyphs are two letters
        if atom.role == LETTER or atom.role == WORD:
            first: cython.Py_UCS4 = text[0]
            is_italic: cython.bint = self.face == "ITALIC" or "𝑎" <= first <= "𝑧"
            is_greek: cython.bint = "Α" <= first <= "ϵ" or first in "∆\u2126"
            is_greek = is_greek and (atom.maths or len(word.text) < 4)
            atom.variable = is_italic or is_greek or (first >= "℀" and atom.maths)
            self.has_letters |= is_italic and (first <= "z" or first >= "𝑎")
            goes_on = goes_on and last.role & (LETTER | WORD) != 0
            if goes_on and not (atom.variable or last.variable or _is_product(word)):
                last.text, last.role = last.text + text, WORD
                last.cover(atom)
                return
            if first == "φ" or first == "ϕ":  # fonts disagree on which is which
                atom.text = "ϕ" if atom.axis - atom.top > 0.3 * atom.size else "φ"
        self.atoms.append(atom)

    @cython.cfunc
    def measure(self, text: str, word: Word, index: cython.int) -> Atom:
        calls: Calls = self.pen.calls
        view: Matrix = self.pen.view
        out: cython.size_t = calls.out
        calls.char_ink(self.pen.text_page, index, out, out + 8, out + 16, out + 24)
        left: float = view.x(calls.doubles[0], calls.doubles[3])
        right: float = view.x(calls.doubles[1], calls.doubles[2])
        top: float = view.y(calls.doubles[0], calls.doubles[3])
        bottom: float = view.y(calls.doubles[1], calls.doubles[2])
        atom: Atom = Atom(
            text, word, min(left, right), max(left, right), min(top, bottom), max(top, bottom)
        )
        first: cython.Py_UCS4 = text[0]
        atom.role = LETTER if "a" <= first <= "z" and len(text) == 1 else role_of(text)
        atom.maths = bool(self.face)
        calls.char_origin(self.pen.text_page, index, out, out + 8)
        atom.axis = view.y(calls.doubles[0], calls.doubles[1]) - AXIS * atom.size
        if atom.role != ACCENT:  # which has no width but that of its ink
            atom.left = view.x(calls.doubles[0], calls.doubles[1])
            calls.char_box(self.pen.text_page, index, out)
            right = view.x(calls.floats[2], calls.floats[3])
            atom.right = max(view.x(calls.floats[0], calls.floats[1]), right)
        return atom


@cython.cfunc
def _is_plain(text: str, italic: cython.bint) -> cython.bint:
    """Tell letters, with at most a stop after them, too many for a product of variables."""
    letter: cython.Py_UCS4
    count: cython.int = 0
    for letter in text:
        if not ("a" <= letter <= "z" or (letter.isalpha() and letter != "ˆ")):
            if count < 2:
                return len(text) > 3 and ABBREVIATION.fullmatch(text) is not None
            return count == len(text) - 1 and count > LONGEST_PRODUCT and letter in ".,;:-"
        count += 1
    return count > (LONGEST_PRODUCT if italic else 1)


@cython.cfunc
def _is_product(word: Word) -> cython.bint:
    if not word.style.italic or word.style.mono:
        return False
    letters: str = word.text.strip(".,;:()")
    is_word: cython.bint = letters.lower() in SHORT_WORDS or letters[1:] == "th"  # as "kth" is
    return len(letters) <= LONGEST_PRODUCT and not is_word


@cython.cfunc
def _mark_italics(atoms: list[Atom]) -> None:
    """Take short italics for variables, unless they are a word among other words in italics."""
    at: cython.Py_ssize_t
    for at in range(len(atoms)):
        atom: Atom = atoms[at]
        is_italic: cython.bint = atom.word.style.italic and atom.word.text[0] != "-"
        if not is_italic or atom.maths or not atom.role & (LETTER | WORD):
            continue
        start: cython.Py_ssize_t = at
        end: cython.Py_ssize_t = at
        while start > max(at - 5, 0) and atoms[start].word is atom.word:
            start -= 1
        while end < min(at + 5, len(atoms) - 1) and atoms[end].word is atom.word:
            end += 1
        before: Atom = atoms[start]
        after: Atom = atoms[end]
        signed: cython.bint = _is_maths(before, atom) or _is_maths(after, atom)
        letters: str = atom.word.text.strip(",;:()")
        if atom.role == WORD:
            is_alone: cython.bint = not (_is_italic_word(before) or _is_italic_word(after))
            atom.variable = signed and is_alone and len(atom.text) < 7
        elif len(letters) == 1 and letters not in "aAI":
            atom.variable = True
        else:  # two small letters are as likely a word, and "a" or "I" is among other italics
            is_word: cython.bint = TWO_LETTERS.fullmatch(letters) is not None
            is_word |= _is_italic_word(after) or (letters in "aAI" and _is_italic_word(before))
            atom.variable = signed or (len(letters) < 3 and not is_word)


@cython.cfunc
def _is_maths(other: Atom, atom: Atom) -> cython.bint:
    """Tell whether a neighbour is a sign or a script, which no word of prose has."""
    if other.word is atom.word or abs(other.axis - atom.axis) > 1.5 * atom.size:
        return False
    if other.role & (RELATION | OPERATOR | LARGE | ACCENT) and other.text not in "-|∣∥‖":
        return True
    if max(other.left - atom.word.right, atom.word.left - other.right) > 0.15 * atom.size:
        return False
    if atom.role == WORD:
        return other.maths or (other.size != atom.size and other.axis > atom.axis)
    return other.size != atom.size or other.maths or other.role & (DIGIT | OPEN | CLOSE) != 0


@cython.cfunc
def _is_italic_word(atom: Atom) -> cython.bint:
    return atom.role == WORD and atom.word.style.italic


@lru_cache(maxsize=4096)
def _spell(text: str, font: str, face: str) -> str:
    """A font such as TeX's for calligraphy says that its letters are ordinary ones."""
    if face == "SCRIPT" and text and ord(text[0]) in STIX_SCRIPT:
        text = chr(ord("A") + STIX_SCRIPT.index(ord(text[0])))
    text = tidy(text, font).strip("\ufe00\ufe01")  # these only choose a letter's shape
    is_styled: cython.bint = face.isupper() and face != "ITALIC"
    return in_alphabet(text, face) if is_styled and text.isascii() and text.isalpha() else text
