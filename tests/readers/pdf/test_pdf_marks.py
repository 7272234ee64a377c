"""What a PDF's author declared: tags, links and the document's description."""

import pytest
from pdfs import build, lines_of, stream, text


def tagged(elements, roles="", more="", **parts):
    """One line with MCID 0, which is the last of `elements`; each encloses the next."""
    objects = {
        101 + n: f"<< /S /{name} /P {100 + n} 0 R /Pg 1002 0 R /K "
        + ("0 >>" if n == len(elements) - 1 else f"{102 + n} 0 R >>")
        for n, name in enumerate(elements)
    }
    parents = f"/ParentTree << /Nums [0 [{100 + len(elements)} 0 R]] >>"
    objects[100] = f"<< /Type /StructTreeRoot /K 101 0 R {parents} /RoleMap {roles or '<< >>'} >>"
    return build(
        f"/X << /MCID 0 >> BDC {text(72, 90, 'Scope')} EMC {more}",
        page="/StructParents 0",
        catalog="/MarkInfo << /Marked true >> /StructTreeRoot 100 0 R",
        objects=objects | parts.pop("objects", {}),
        **parts,
    )


def levels(data):
    return [line.declared_level for line in lines_of(data)]


def test_a_plain_h_is_as_deep_as_its_sections():
    assert levels(tagged(["Document", "H"])) == [1]
    assert levels(tagged(["Document", "Sect", "Sect", "H"])) == [2]


@pytest.mark.parametrize(
    ("pages", "children", "level"), [(500, 20_001, 0), (500, 20_000, 2), (499, 20_001, 2)]
)
def test_a_long_file_is_read_without_a_tag_that_sprawls(pages, children, level):
    objects = {
        100: "<< /Type /StructTreeRoot /K 101 0 R /ParentTree << /Nums [0 [102 0 R]] >> >>",
        101: f"<< /S /Document /P 100 0 R /K [102 0 R {'103 0 R ' * (children - 1)}] >>",
        102: "<< /S /H2 /P 101 0 R /Pg 1002 0 R /K 0 >>",
        103: "<< /S /P /P 101 0 R >>",
    }
    data = build(
        *[f"/X << /MCID 0 >> BDC {text(72, 90, 'Scope')} EMC"] * pages,
        page="/StructParents 0",
        catalog="/MarkInfo << /Marked true >> /StructTreeRoot 100 0 R",
        objects=objects,
    )
    assert [line.declared_level for line in lines_of(data, pages="1")] == [level]


@pytest.mark.parametrize("inline", [True, False])
def test_a_chain_of_roles_is_followed(inline):
    roles = "<< /Head /Sub#20head /Sub#20head /Second /Second /H2 >>"
    data = tagged(["Head"], roles if inline else "200 0 R", objects={200: roles})
    assert levels(data) == [2]


def test_a_form_numbers_its_content_apart_from_the_page():
    content = f"/P << /MCID 0 >> BDC {text(72, 200, 'Paid')} EMC"
    data = tagged(
        ["H1"],
        more="/F Do",
        resources="/XObject << /F 200 0 R >>",
        objects={200: stream(content, "/Subtype /Form /BBox [0 0 612 792]")},
    )
    assert levels(data) == [1, 0]


def test_a_link_that_wraps_covers_only_its_own_words():
    quads = "88 712 112 712 88 699 112 699 70 699 90 699 70 686 90 686"
    link = f"/Rect [70 686 112 712] /QuadPoints [{quads}] /A << /S /URI /URI (https://a.example) >>"
    drawing = [text(72, 90, "See maps"), text(72, 102, "here too")]
    lines = lines_of(build(drawing, page=f"/Annots [<< /Subtype /Link {link} >>]"))
    linked = [run.text for line in lines for run in line.runs if run.link]
    assert " ".join(linked).split() == ["maps", "here"]
