"""Many corrections at once."""

import random

from outlines import PROSE, nest

import doc2dict


def test_each_of_many_corrections_applies_in_any_order():
    html = "".join(f"<p>Lot {number} sold. {PROSE}</p>" for number in range(300))
    corrections = [{"title": f"Lot {number} sold.", "level": 1} for number in range(0, 300, 3)]
    expected = {own["title"]: {} for own in corrections}
    random.Random(1).shuffle(corrections)
    document = doc2dict.parse(html.encode(), {"corrections": corrections})
    assert list(nest(document.to_dict()["document"], "title").items()) == list(expected.items())


def test_a_correction_builds_on_those_before_it():
    html = "".join(f"<p>{title}. {PROSE}</p>" for title in ("Mills", "Wheels", "Cogs", "Barns"))
    corrections = [
        {"title": "Wheels.", "level": 1},
        {"title": "Cogs.", "level": 5},
        {"title": "Mills.", "level": 1},
        {"title": "Wheels.", "level": 2},
        {"title": "Barns.", "level": 1},
        {"title": "Barns.", "heading": False},
    ]
    document = doc2dict.parse(html.encode(), {"corrections": corrections})
    assert nest(document.to_dict()["document"], "title") == {"Mills.": {"Wheels.": {"Cogs.": {}}}}
    assert f"Barns. {PROSE}" in document.text
