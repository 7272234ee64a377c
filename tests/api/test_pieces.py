"""An item whose content stands elsewhere, as saved JSON describes it."""

import json

import doc2dict
from doc2dict.api.conversion import select


def load(*sections):
    """Each section is (title, class, standardized title, aliases, sections or a table's cell)."""
    ids = iter(range(100))

    def nodes(entries):
        found = {}
        for entry in entries:
            id = next(ids)
            if isinstance(entry, str):
                found[id] = {"table": {"data": [[entry]], "header_rows": 0}, "page": 1}
            else:
                title, kind, name, aliases, below = entry
                node = {"title": title, "class": kind, "standardized_title": name, "page": 1}
                found[id] = {**node, "aliases": aliases, "contents": nodes(below)}
        return found

    saved = doc2dict.parse(b"<p>Mill</p>").to_dict() | {"document": nodes(sections)}
    return doc2dict.load(json.dumps(saved).encode())


def item(number, cell, *aliases):
    return (f"Item {number}", "item", f"item{number}", list(aliases), [cell])


def part(numeral, *items):
    return (f"Part {numeral}", "part", f"part{numeral}", [], list(items))


def piece(title, cell, *aliases):
    return (title, "predicted header", "", list(aliases), [cell])


def cells(section):
    return [table.data[0][0] for table in section.tables]


def annual():
    return load(
        part("ii", piece("Income", "sales", "item8"), item(8, "index"), item(9, "none")),
        piece("Notes", "debt", "item8"),
    )


def test_find_all_and_a_selection_give_every_piece_once_and_in_order():
    doc = annual()
    for found in (
        doc.find_all("item8"),
        doc.find_all("partii", "Item 8"),
        doc.find("partii").find_all("item8"),
        select(doc, ("partii/item8", "item8"), "a"),
    ):
        assert [section.title for section in found] == ["Income", "Item 8", "Notes"]


def test_find_gives_the_pieces_as_one_section():
    doc = annual()
    whole = doc.find("item8")
    assert (whole.title, whole.path) == ("Item 8", ["Part ii", "Item 8"])
    assert cells(whole) == cells(doc.find("partii", "item8")) == ["index", "sales", "debt"]
    assert whole.text.split() == ["Item", "8", "index", "Income", "sales", "Notes", "debt"]
    assert "# Notes" in whole.to_markdown()
    assert [node.get("title") for node in whole.to_dict()["contents"].values()][1:] == [
        section.title for section in whole.sections
    ]
    assert [chunk["standardized_titles"][-1] for chunk in whole.chunks()] == ["item8"] * 3
    assert whole.find("notes") == doc.find("item8", "notes") == doc.find("notes")
    assert whole.find_table(containing="debt") is not None
    assert cells(doc.find("notes")) == ["debt"]


def test_the_items_of_two_parts_stay_apart():
    doc = load(
        item(2, "results", "parti/item2"),
        part("i", item(1, "index"), item(3, "defaults", "partii/item3")),
        part("ii", item(1, "suits"), item(2, "buybacks")),
        piece("Income", "sales", "item1", "parti/item1"),
    )
    assert cells(doc.find("parti", "item2")) == cells(doc.find("item2")) == ["results"]
    assert cells(doc.find("parti", "item1")) == cells(doc.find("item1")) == ["index", "sales"]
    assert cells(doc.find("partii", "item1")) == ["suits"]
    assert cells(doc.find("partii", "item3")) == ["defaults"]
    assert doc.find("parti", "item3") is None
