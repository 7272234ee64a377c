"""What a tagged PDF states of its tables, lists and order."""

from itertools import count

import pytest
from pdfs import build, lines_of, rectangle, rows, text, texts_of


def tagged(tree, drawn):
    """`tree` is nested as ["P", child, ...], and a number stands for that one of `drawn`."""
    objects, parents, numbers = {}, {}, count(101)

    def add(node, parent):
        if isinstance(node, int):
            parents[node] = parent
            return str(node)
        own = next(numbers)
        children = " ".join([add(child, own) for child in node[1:]])
        objects[own] = f"<< /S /{node[0]} /P {parent} 0 R /Pg 1002 0 R /K [{children}] >>"
        return f"{own} 0 R"

    root = add(["Document", *tree], 100)
    owners = " ".join([f"{parents[mark]} 0 R" for mark in range(len(drawn))])
    objects[100] = f"<< /Type /StructTreeRoot /K {root} /ParentTree << /Nums [0 [{owners}]] >> >>"
    return build(
        [f"/X << /MCID {mark} >> BDC {one} EMC " for mark, one in enumerate(drawn)],
        page="/StructParents 0",
        catalog="/MarkInfo << /Marked true >> /StructTreeRoot 100 0 R",
        objects=objects,
    )


CELLS = [["We keep", "the old mill"], ["and sell", "its water rights"]]
TABLE = ["Table", ["TR", ["TD", 0], ["TD", 1]], ["TR", ["TD", 2], ["TD", 3]]]


def cells(places):
    strings = [string for row in CELLS for string in row]
    return [text(x, y, string) for (x, y), string in zip(places, strings, strict=True)]


def test_a_table_that_only_its_tags_show_is_found():
    drawn = cells([(72, 200), (120, 200), (72, 212), (120, 212)])
    assert not any(line.table for line in lines_of(build(drawn)))
    assert [line.table.data for line in lines_of(tagged([TABLE], drawn))] == [CELLS]


def test_tags_make_no_table_of_cells_that_do_not_line_up():
    drawn = cells([(72, 200), (72, 212), (72, 224), (72, 236)])
    assert texts_of(tagged([TABLE], drawn)) == texts_of(build(drawn))


def test_items_without_a_printed_marker_are_a_list():
    items = ["rope for the two longer boats", "tar for the hulls of the boats"]
    lines = lines_of(tagged([["L", ["LI", 0], ["LI", 1]]], rows(72, 200, items)))
    assert [(line.text, line.list_level) for line in lines] == [(item, 1) for item in items]


def test_tags_settle_an_order_that_the_page_leaves_open():
    names = ["Harbour works", "River survey", "Orchard trust", "Mill society"]
    drawn = [text(72 + 200 * (n // 2), 200 + 90 * (n % 2), name) for n, name in enumerate(names)]
    down = tagged([["P", n] for n in (0, 1, 2, 3)], drawn)
    across = tagged([["P", n] for n in (0, 2, 1, 3)], drawn)
    assert " ".join(texts_of(down)) == " ".join(names)
    assert " ".join(texts_of(across)) == " ".join([names[n] for n in (0, 2, 1, 3)])


@pytest.mark.parametrize("group", [2, 3, 4])
def test_a_heading_spans_the_columns_over_which_it_is_underlined(group):
    xs = [200 + 45 * column for column in range(2 * group)]
    drawn = [text(xs[group - 1], 200, "Rent"), text(xs[-1], 200, "Tax")]
    tree = [["TR", ["TH", 0], ["TH", 1]]]
    for y, label in ((216, "Farm"), (232, "Mill"), (244, "Barn")):
        tree.append(["TR", *[["TD", len(drawn) + at] for at in range(len(xs) + 1)]])
        drawn.append(text(72, y, label))
        drawn += [text(x, y, f"Q{at}" if y == 216 else str(x + y)) for at, x in enumerate(xs)]
    drawn += [rectangle(x - 10, 204, 45 * group - 5, 0.5) for x in (xs[0], xs[group])]
    (line,) = lines_of(tagged([["Table", *tree], ["P", len(drawn) - 2, len(drawn) - 1]], drawn))
    assert line.table.data[0][1:] == ["Rent"] * group + ["Tax"] * group
