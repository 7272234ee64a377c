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
MOST_SYMBOLS = 3
# What else they draw: each string holds the signs from that code on.
_SIGNS = {
    "symbol": {
        0x20: " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_",
        0x60: "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
        0xA0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓",
        0xE0: "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪ ⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
    },
    "wingdings": {
        0x21: "✏✂✁👓🔔📖🕯☎✆✉✉📪📫📬📭📁📂📄🗏🗐🗄⌛⌨🖰🖲💻🖴🖫🖬✇✍✍✌👌👍👎☜☞☝☟🖐☺😐☹💣☠",
        0x73: "⬧⧫◆",
        0x80: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿",
        0xA1: "○○○◉◎",
        0xAA: "✦★",
        0xDF: "←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇦⇨⇧⇩⬄⇳⬁⬀⬃⬂",
    },
    "wingdings 2": {0x4F: "✗✓☒", 0x69: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿"},
    "wingdings 3": {0x21: "←→↑↓↖↗↙↘", 0x66: "←→↑↓", 0x70: "▲▼△▽◀▶◁▷"},
    "webdings": {0x33: "◀▶▲▼", 0x61: "✓", 0x72: "✗"},
}
SIGN_FONTS = {
    font: {
        0xF000 + code: sign for start, row in rows.items() for code, sign in enumerate(row, start)
    }
    for font, rows in _SIGNS.items()
}


def spell_symbols(text: str, font: str) -> str:
    """Return the signs that a symbol font draws for these characters. An unknown one is a dot."""
    text = text.translate(SYMBOL_FONTS.get(font, {})).translate(SIGN_FONTS.get(font, {}))
    return "".join(["•" if ord(char) in _PRIVATE else char for char in text.replace("\uf020", " ")])


def spell_typed(text: str, font: str) -> str:
    """In the font Symbol, "m" is drawn as "μ". More than a few such letters are a slip."""
    if len(text.strip()) <= MOST_SYMBOLS:
        text = "".join([chr(ord(char) + 0xF000) if " " < char <= "\xff" else char for char in text])
    return spell_symbols(text, font)
