"""What a font's name says: that it is monospaced, or that it draws signs in place of letters."""

from __future__ import annotations

import re

MONOSPACED = re.compile(r"mono(?!type)|courier|consol|menlo|monaco|typewriter")
# Symbol fonts draw bullets and tick boxes in the places of ordinary characters, or at U+F000 above.
_SYMBOLS = {
    "symbol": {"·": "•", "¾": "—"},
    "wingdings": dict(zip("¨opqrxýþüû§nlŸØv", "☐☐☐☐☐☒☒☑✓✗▪■●•➢❖", strict=True)),
    "wingdings 2": dict(zip("£RSTP—", "☐☑☒☒✓•", strict=True)),
}
SYMBOL_FONTS = {
    font: {ord(char) + shift: shown for char, shown in chars.items() for shift in (0, 0xF000)}
    for font, chars in _SYMBOLS.items()
}
_PRIVATE = range(0xF020, 0xF100)
_GREEK_AND_SIGNS = dict(
    zip(
        "abcdefghiklmnopqrstuwxyzDFGLPQSWY£³´¸¹»®¬¥-ÒÓÔâãä",
        "αβχδεφγηικλμνοπθρστυωξψζΔΦΓΛΠΘΣΩΨ≤≥×÷≠≈→←∞−®©™®©™",
        strict=True,
    )
)


def spell_symbols(text: str, font: str) -> str:
    """Return the signs that a symbol font draws for these characters. An unknown one is a dot."""
    signs = []
    for char in text.translate(SYMBOL_FONTS.get(font, {})):
        if ord(char) in _PRIVATE:
            plain = chr(ord(char) & 0xFF)
            char = _GREEK_AND_SIGNS.get(plain, plain) if font == "symbol" or plain == " " else "•"
        signs.append(char)
    return "".join(signs)
