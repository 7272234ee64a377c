"""Units, dates and labels as other countries write them."""

import pytest

from doc2dict.lexicon.dates import read_when
from doc2dict.lexicon.glossary import concepts_of, language_of, names_of
from doc2dict.lexicon.money import units_of


@pytest.mark.parametrize(
    ("words", "power", "currency"),
    [
        ("2022 $’m", 6, "$"),
        ("CHF 000", 3, "CHF"),
        ("Mio. €", 6, "EUR"),
        ("t.kr.", 3, "kr"),
        ("N'000", 3, "NGN"),
        ("(Unit: Thousand Baht)", 3, "THB"),
        ("(₹ crore)", 7, "INR"),
        ("Em R$ mil", 3, "BRL"),
        ("(w mln zł)", 6, "PLN"),
        ("單位：新台幣仟元", 3, "TWD"),
        ("HK$’000 千港元", 3, "HKD"),
        ("(단위: 억원)", 8, "KRW"),
        ("(En miles de millones de pesos)", 9, "peso"),
        ("mil millones de euros", 9, "EUR"),
        ("v mil. EUR", 6, "EUR"),
        ("(₹ in Hundreds)", 2, "INR"),
        ("Rs. in '00", 2, "Rs"),
        ("(100 million yen)", 8, "JPY"),
        ("RMB’0,000", 4, "CNY"),
        ("x € 1 mln", 6, "EUR"),
        ("Rs./Lakhs", 5, "Rs"),
        ("₹ Lakh Crore", 12, "INR"),
        ("(₹ '000 crore)", None, ""),
        ("Datos en miles", 3, ""),
        ("TEuro", 3, "EUR"),
        ("$100 million", None, ""),
        ("2022 £", None, "GBP"),
        ("Anleihe über 5 Mio. €", None, ""),
        ("Euro notes", None, ""),
    ],
)
def test_units(words, power, currency):
    assert (units_of(words).money, units_of(words).currency) == (power, currency)


@pytest.mark.parametrize(
    ("words", "day", "months"),
    [
        ("民國一一三年一月一日至十二月三十一日", (2024, 12, 31), (12,)),
        ("令和5年3月31日", (2023, 3, 31), ()),
        ("2023.01.01 부터 2023.09.30 까지", (2023, 9, 30), (9,)),
        ("31 ธันวาคม 2565", (2022, 12, 31), ()),
        ("od 01.01.2022 do 30.06.2022", (2022, 6, 30), (6,)),
        ("31 DECEMBRE 2024", (2024, 12, 31), ()),
        ("1–6/2023", (2023, 6, 0), (6,)),
        ("03 months to | 30/09/2024", (2024, 9, 30), (3,)),
    ],
)
def test_dates(words, day, months):
    assert (read_when(words).days, read_when(words).lengths) == ((day,), months)


@pytest.mark.parametrize(
    ("words", "months"), [("Q1-Q3 2023", 9), ("HY23", 6), ("3T23", 3), ("Kvartal 3 2023", 3)]
)
def test_parts_of_a_year(words, months):
    assert (read_when(words).years, read_when(words).lengths) == ((2023,), (months,))


def test_a_line_is_named_by_all_of_its_words():
    assert "total_assets" in names_of(concepts_of("Aktywa razem", "pl"))
    assert "total_assets" not in names_of(concepts_of("Total financial assets", "en"))
    assert language_of({"Liikevaihto", "Tilikauden voitto", "Oma pääoma"}) == "fi"
    assert language_of({"Revenue", "Total assets", "Profit", "Cash"}) == "en"
