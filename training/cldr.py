"""Write `doc2dict/lexicon/cldr.toml` from the Unicode CLDR: `python -m training.cldr`.

It needs Babel, which carries that data: `pip install babel`.
"""

from __future__ import annotations

import json
import re
from pathlib import Path

from babel import Locale
from babel.core import get_cldr_version, get_global
from babel.numbers import get_decimal_symbol, get_territory_currencies

from doc2dict.lexicon.translation import folded

TARGET = Path(__file__).parent.parent / "doc2dict" / "lexicon" / "cldr.toml"
# Croatian is left out, since its October is the November of Polish and Czech.
SPACED = "de fr es pt it nl sv da nb fi is pl cs sk sl hu ro bg el ru uk et lv lt tr id ms vi"
LANGUAGES = ["en", *SPACED.split(), "th", "zh", "zh_Hant", "ja", "ko"]
# Most short names of months are other words too, such as "set", "ago" and "out".
SHORT_MONTHS = {"okt", "dez", "des", "dic", "ene", "abr", "fev", "mai", "maj", "mei", "máj", "мая"}
ENGLISH = {"all", "top", "cup", "mart", "mars", "mare", "real", "won", "sol", "rand", "pound"}


def months() -> dict[str, int]:
    found: dict[str, int] = {}
    for locale in map(Locale.parse, LANGUAGES[1:]):
        for context in ("format", "stand-alone"):
            for number, name in locale.months[context]["wide"].items():
                found.setdefault(name.lower(), number)
            for number, name in locale.months[context]["abbreviated"].items():
                if name.lower().rstrip(".") in SHORT_MONTHS:
                    found.setdefault(name.lower().rstrip("."), number)
    return {name: number for name, number in found.items() if not re.search(r"[\d ]", name)}


def scales() -> dict[str, int]:
    """The words of "1 thousand" and "2 millions", in the languages that are written with spaces."""
    found: dict[str, int] = {}
    for locale in map(Locale.parse, SPACED.split()):
        for by_size in locale.compact_decimal_formats["long"].values():
            for power in (3, 6, 9):
                word = by_size[str(10**power)].pattern if str(10**power) in by_size else ""
                if re.fullmatch(r"0 \w+", word):
                    found.setdefault(folded(word[2:]), power)
    return found


def currencies() -> tuple[list[str], dict[str, str]]:
    """Every code in use, and names: all in English, and in a language those of its countries."""
    used = get_global("territory_currencies")
    codes = sorted({code for territory in used for code in get_territory_currencies(territory)})
    names: dict[str, str] = {}
    for language in LANGUAGES:
        own = {"USD", "EUR"}
        for territory, spoken in get_global("territory_languages").items():
            if spoken.get(language, {}).get("official_status"):
                own.update(get_territory_currencies(territory))
        locale = Locale.parse(language)
        for code in codes if language == "en" else sorted(own):
            plurals = locale._data["currency_names_plural"].get(code, {}).values()
            for name in filter(None, [locale.currencies.get(code), *plurals]):
                names.setdefault(" ".join(re.findall(r"[^\W\d_]+", folded(name))), code)
    names = {name: code for name, code in names.items() if name not in ENGLISH}
    return [code for code in codes if code.lower() not in ENGLISH], names


def grouped(values: dict[str, int] | dict[str, str]) -> str:
    lines = []
    for key in sorted(set(values.values())):
        names = ", ".join(sorted(name for name, value in values.items() if value == key))
        lines.append(f"{key} = {json.dumps(names, ensure_ascii=False)}\n")
    return "".join(lines)


def main() -> None:
    codes, names = currencies()
    commas = [name for name in LANGUAGES if get_decimal_symbol(name) == ","]
    TARGET.write_text(
        f"# Written by `python -m training.cldr` from version {get_cldr_version()} of the Unicode "
        "CLDR.\n# Copyright Unicode, Inc., under the Unicode License: unicode.org/license.txt\n\n"
        f'codes = "{" ".join(codes)}"\ndecimal_comma = "{" ".join(commas)}"\n\n'
        f"[months]\n{grouped(months())}\n[scales]\n{grouped(scales())}\n"
        f"[currencies]\n{grouped(names)}",
        "utf-8",
    )


if __name__ == "__main__":
    main()
