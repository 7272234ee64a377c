"""Turn the character codes that PDF files use into ordinary text."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

from doc2dict.lexicon.fonts import SYMBOL_FONTS, spell_symbols
from doc2dict.model.geometry import Word

UNKNOWN = "\ufffd"  # stands for a glyph whose character the file does not give

# An accent that is drawn over a letter, and the combining mark for it.
ACCENTS = {
    ord(accent): ord(mark)
    for accent, mark in zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
}
# TeX's bitmap fonts have no Unicode, and keep these below the space.
_TEX = dict(zip(range(0x0B, 0x10), ("ff", "fi", "fl", "ffi", "ffl"), strict=True))
_TEX |= dict(zip(range(0x1B, 0x20), ("ff", "fi", "fl", "ffi", "ffl"), strict=True))
_TEX |= {0x10: "“", 0x11: "”", 0x15: "–", 0x16: "—"}
# Symbol fonts come with their raw codes, often moved to the private use area at U+F000.
_DINGBATS = SYMBOL_FONTS["wingdings 2"] | SYMBOL_FONTS["wingdings"]
_DINGBATS |= {ord("þ"): "☒", ord("u"): "◆", ord("è"): "➔", ord("à"): "→"}
# LibreOffice draws both Wingdings and Symbol in its own font. These codes are common in only one.
_STAND_INS = str.maketrans("\uf0fe\uf0fd\uf0a8\uf0fc\uf0b3\uf0a3\uf0b1", "☒☒☐✓≥≤±")
# Raw codes of Windows punctuation. Alone, the others of that range are a symbol font's bullets.
_WINDOWS = {code: bytes([code]).decode("cp1252") for code in (0x80, 0x85, *range(0x91, 0x98))}
_LONE_BULLETS = {"\x0f", *(chr(code) for code in range(0x7F, 0xA0) if code not in _WINDOWS)}
DASH_CODES = {0x15, 0x16, 0x2D, 0x7B, 0x96, 0x97}  # in the encodings of TeX, ASCII and Windows
DINGBAT_FONTS = ("wingdings", "webdings", "zapfdingbats")
_DOTLESS_I = re.compile("ı(?=[\u0300-\u030c])")  # TeX draws accents on one
_UNKNOWN_LETTER = re.compile(r"(?<=[a-z])[\x01-\x1f](?=[a-z])")  # as a rule, a ligature
_SYMBOL_AREA = range(0xF020, 0xF100)
# Adobe's private codes for the pieces of tall brackets, from U+F8E6 on.
_PIECES = dict(enumerate("⏐⎯®©™⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪⎮⎞⎟⎠⎤⎥⎦⎫⎬⎭", 0xF8E6))
_NEGATED = re.compile("\u0338(.)")  # TeX draws the stroke of ≠ first
_TAILED = re.compile("(?<=[↦↪])→|←(?=↩)")  # and an arrow apart from its tail


@lru_cache(maxsize=4096)
def tidy(text: str, font: str) -> str:
    """Join surrogate pairs and accents, spell out ligatures and symbols, drop control codes."""
    if text in _LONE_BULLETS:
        return "•"
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if font in DINGBAT_FONTS:
        text = "".join([_dingbat(letter) for letter in text])
    elif font == "opensymbol":
        text = text.translate(_STAND_INS)
    if not font:
        text = text.translate(_TEX)
    text = _UNKNOWN_LETTER.sub(UNKNOWN, text)
    text = _NEGATED.sub("\\1\u0338", _TAILED.sub("", text)).translate(_PIECES)
    text = _DOTLESS_I.sub("i", text)
    text = "".join([_plain(letter, font) for letter in text.translate(_WINDOWS)])
    return " ".join(unicodedata.normalize("NFC", text).split())


def mark_unknown(glyphs: list[tuple[int, int]], texts: list[str]) -> bool:
    """Replace the bare codes of one font, unless they are its characters. Tell whether any was.

    Each glyph is a code, and the index of the text that it stands in.
    """
    readable = reads_as_language("".join([chr(code) for code, _ in glyphs]))
    unknown = [
        (code, at)
        for code, at in set(glyphs)
        if not ((readable and code >= 0x20) or code in _WINDOWS or texts[at] in _LONE_BULLETS)
    ]
    for code, at in unknown:
        texts[at] = texts[at].replace(chr(code), UNKNOWN)
    return bool(unknown)


def mark_bullets(words: list[Word]) -> bool:
    """An unknown glyph that opens a row, before a capital, is a bullet. Tell if any is left."""
    for before, word, after in zip([None, *words], words, words[1:], strict=False):
        if word.text == UNKNOWN and after.text[0].isupper():
            opens = before is None or abs(before.baseline - word.baseline) > word.style.size / 2
            word.text = "•" if opens and after.left - word.right > word.style.size / 5 else UNKNOWN
    return any(UNKNOWN in word.text for word in words)


def _dingbat(letter: str) -> str:
    code = ord(letter) - 0xF000 if ord(letter) in _SYMBOL_AREA else ord(letter)
    return letter if code > 0xFF else _DINGBATS.get(code, "•")


def _plain(letter: str, font: str) -> str:
    if letter in "\xad\u2010":
        return "-"
    if letter == "\uf0b7" or (font == "symbol" and ord(letter) in _SYMBOL_AREA):
        sign = spell_symbols(letter, "symbol")  # the pieces of tall brackets have none
        return letter if "\xd8" < sign <= "\xff" and sign != "÷" else sign
    # Presentation forms, and the radicals that some fonts give for the ideographs they look like.
    if "\ufb00" <= letter <= "\ufdff" or "\ufe70" <= letter <= "\ufefc" or "⼀" <= letter <= "⿕":
        return unicodedata.normalize("NFKC", letter)
    unseen = unicodedata.category(letter) in ("Cc", "Cf", "Cs", "Zl", "Zp") or letter >= "\ufffe"
    return "" if unseen and letter <= "\uffff" and letter != "\u200c" else letter


def unreverse_ligature(text: str) -> str:
    """PDFium reverses the letters that one right-to-left glyph stands for, but for these few."""
    return text if text in ("لا", "لأ", "لإ", "لآ", "الله") else text[::-1]


def reads_as_language(text: str) -> bool:
    """Tell whether raw character codes happen to be the right ones: Latin text has its vowels."""
    letters = sum(letter.isascii() and letter.isalpha() for letter in text)
    digits = sum(letter.isdigit() for letter in text)
    vowels = sum(letter in "aeiouAEIOU" for letter in text)
    return letters + digits > 0.7 * len(text) and vowels >= 0.27 * letters
