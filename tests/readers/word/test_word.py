"""Word files."""

import gc
import re

import pytest
from outlines import PROSE, furniture, nest
from packages import (
    cell,
    contract_parts,
    docx,
    link,
    numbered,
    numbering,
    paragraph,
    run,
    table,
    values,
    word_parts,
    zipped,
)

import doc2dict
from doc2dict.model.lines import ReadOptions
from doc2dict.readers.word import read_word

P = paragraph(PROSE)
LEGAL = numbering(
    ("upperRoman", "Article %1"),
    ("decimal", "Section %1.%2", "<w:isLgl/>"),
    ("lowerLetter", "(%3)"),
)


def lines(body, *links, **parts):
    return read_word(docx(body, *links, **parts), ReadOptions()).lines


def texts(body, *links, **parts):
    return [line.text for line in lines(body, *links, **parts)]


def outline(body, **parts):
    return nest(doc2dict.parse(docx(body, **parts)).to_dict()["document"], "title")


def style(id, name, content=""):
    return f'<w:style w:type="paragraph" w:styleId="{id}">{values(name=name)}{content}</w:style>'


def field(code, result=""):
    mark = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    shown = mark("separate") + run(result) if result else ""
    return f"{mark('begin')}<w:r><w:instrText>{code}</w:instrText></w:r>{shown}{mark('end')}"


def picture(description):
    drawing = f'<a:docPr descr="{description}"/><a:graphic><a:blip r:embed="tick"/></a:graphic>'
    return f"<w:r><w:drawing>{drawing}</w:drawing></w:r>"


def test_heading_styles_and_outline_levels_make_the_tree():
    styles = style("T1", "heading 1") + style("Own", "Mine", values(basedOn="T1"))
    body = paragraph("Mills", pStyle="T1") + P + paragraph("Wheels", outlineLvl=1) + P
    body += paragraph("Barns", pStyle="Own") + P
    assert outline(body, styles=styles) == {"Mills": {"Wheels": {}}, "Barns": {}}


def test_direct_formatting_makes_headings():
    body = "".join(paragraph(run(title, b=1, sz=28)) + P for title in ("Mills", "Barns"))
    assert outline(body) == {"Mills": {}, "Barns": {}}


def test_a_heading_style_that_holds_clauses_declares_nothing():
    assert outline(paragraph(PROSE, pStyle="Heading2") * 3) == {}


def test_numbers_are_those_that_a_reader_sees():
    body = "".join(numbered("x", depth) for depth in (0, 1, 2, 2, 0, 1, 1, 2))
    assert [text[:-2] for text in texts(body, numbering=LEGAL)] == [
        *("Article I", "Section 1.1", "(a)", "(b)"),
        *("Article II", "Section 2.1", "Section 2.2", "(a)"),
    ]


def test_lists_of_one_definition_count_on_unless_one_restarts():
    restart = f'<w:lvlOverride w:ilvl="0">{values(startOverride=7)}</w:lvlOverride>'
    more = "".join(
        f'<w:num w:numId="{id}">{values(abstractNumId=7)}{own}</w:num>'
        for id, own in ((2, ""), (3, restart))
    )
    body = "".join(numbered("x", 0, id) for id in (1, 2, 3, 3, 0))
    found = texts(body, numbering=numbering(("decimal", "%1."), more=more))
    assert found == ["1. x", "2. x", "7. x", "8. x", "x"]


def test_a_style_and_a_field_can_number():
    styles = style("Art", "Article", f"<w:pPr><w:numPr>{values(numId=1)}</w:numPr></w:pPr>")
    body = paragraph(run("Rent ") + field("LISTNUM") + run(" is due"), pStyle="Art")
    assert texts(body, styles=styles, numbering=LEGAL) == ["Article I Rent Section 1.1 is due"]


def test_changes_are_accepted_and_comments_and_hidden_text_left_out():
    body = paragraph(run("Rent is "), "<w:rPr><w:del/></w:rPr>") + paragraph(
        f"<w:del>{run('ten')}</w:del><w:ins>{run('nine')}</w:ins>{run(' secret', vanish=1)}"
        f'<w:moveFrom>{run(" gone")}</w:moveFrom><w:r><w:commentReference w:id="1"/></w:r>'
    )
    comments = f'<w:comment w:id="1">{paragraph("Too low")}</w:comment>'
    assert texts(body, comments=comments) == ["Rent is nine"]


@pytest.mark.parametrize("start", ["", "<!-- <w:rPr><w:b/></w:rPr> -->"])
def test_formatting_that_repeats_or_was_changed_is_read_as_it_stands(start):
    changed = "<w:i/><w:rPrChange><w:rPr><w:b/></w:rPr></w:rPrChange>"
    looks = [changed, "<w:b/>", "", changed, "<w:b/>", ""]
    body = "".join(paragraph(f"<w:r><w:rPr>{own}</w:rPr><w:t>x</w:t></w:r>") for own in looks)
    styles = [line.runs[0].style for line in lines(start + body)]
    expected = [(False, True), (True, False), (False, False)] * 2
    assert [(own.bold, own.italic) for own in styles] == expected


def test_merged_and_nested_cells():
    inner = table(["in", "side"], ["of", "it"])
    body = table(
        [cell("Crop", vMerge="restart"), cell("Acres", gridSpan=2)],
        [cell("", vMerge="continue"), "North", "South"],
        ["Oats", "4", cell(paragraph("7") + inner)],
    )
    outer, nested = doc2dict.parse(docx(body)).tables
    assert outer.data == [
        ["Crop", "Acres", "Acres"],
        ["Crop", "North", "South"],
        ["Oats", "4", "7"],
    ]
    assert nested.data == [["in", "side"], ["of", "it"]]


def test_a_picture_that_is_all_of_a_cell_is_named():
    body = table(["Crop", "Sown"], ["Oats", cell(paragraph(picture("Yes")))], ["Rye", "No"])
    assert doc2dict.parse(docx(body)).tables[0].data[1] == ["Oats", "Yes"]


def test_a_note_follows_its_paragraph_and_its_mark_is_no_digit():
    note = paragraph("<w:r><w:footnoteRef/></w:r>" + run("In gold."))
    body = paragraph(run("Pay 40") + '<w:r><w:footnoteReference w:id="5"/></w:r>') + P
    first, second, _ = lines(body, footnotes=f'<w:footnote w:id="5">{note}</w:footnote>')
    assert (first.text, first.runs[-1].style.script) == ("Pay 40 1", 1)
    assert (second.text, second.hint) == ("1 In gold.", "footnote")
    assert first.runs[-1].link == "#" + second.anchors[0]


def test_a_text_box_is_read_once():
    box = f"<w:drawing><w:txbxContent>{paragraph('Boxed')}</w:txbxContent></w:drawing>"
    both = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    body = paragraph(f"{run('Beside')}<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r>")
    assert texts(body) == ["Beside", "Boxed"]


def test_links_and_pictures_keep_their_targets():
    links = link("a", "hyperlink", "https://mill.example/", "External")
    links += link("tick", "image", "media/wheel.png")
    linked = f'<w:hyperlink r:id="a">{run("Mill")}</w:hyperlink>'
    text, image = lines(
        paragraph(linked + field(r'HYPERLINK \l "end"', "End") + picture("A wheel")), links
    )
    assert [own.link for own in text.runs] == ["https://mill.example/", "#end"]
    assert image.image[:2] == ("word/media/wheel.png", "A wheel")


def test_a_listing_keeps_its_rows_and_indents():
    body = paragraph(run("if x:") + "<w:r><w:br/></w:r>" + run("  go()"), pStyle="C")
    body += paragraph("<w:r><w:tab/></w:r>" + run("stop()"), pStyle="C")
    assert texts(body, styles=style("C", "Source Code")) == ["if x:\n  go()\n\tstop()"]


def test_an_equation_keeps_its_meaning():
    x, two, total = (f"<m:r><m:t>{text}</m:t></m:r>" for text in ("x", "2", "a+b"))
    power = f"<m:sSup><m:e>{x}</m:e><m:sup>{two}</m:sup></m:sSup>"
    fraction = f"<m:f><m:num>{x}</m:num><m:den>{total}</m:den></m:f>"
    assert texts(paragraph(f"<m:oMath>{power}{fraction}</m:oMath>")) == ["x² x/(a+b)"]


def test_headers_and_footers_are_furniture():
    section = '<w:sectPr><w:headerReference r:id="header"/><w:footerReference r:id="footer"/>'
    parts = {"header": paragraph("Draft"), "footer": paragraph("Private")}
    document = doc2dict.parse(docx(f"{P}{section}</w:sectPr>", **parts))
    assert (furniture(document), document.text) == (["Draft", "Private"], PROSE + "\n")


def test_a_hard_break_and_words_own_note_of_it_are_one_page():
    breaks = '<w:r><w:br w:type="page"/><w:lastRenderedPageBreak/></w:r>'
    assert [line.page for line in lines(P + paragraph(breaks) + P)] == [1, 2]


def test_an_embedded_page_is_read_and_any_other_file_is_named():
    links = link("a", "aFChunk", "page.html") + link("b", "aFChunk", "file:///b.doc", "External")
    parts = word_parts('<w:altChunk r:id="a"/><w:altChunk r:id="b"/>', links)
    document = doc2dict.parse(zipped(parts | {"word/page.html": f"<html><p>{PROSE}</p>"}))
    assert document.text == PROSE + "\n"
    assert [warning.code for warning in document.warnings] == ["unread_attachment"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("entity", ['"words"', 'SYSTEM "notes.txt"'])
def test_entities_are_refused(entity, encoding):
    parts = word_parts(paragraph("&e;"))
    xml = f"<!DOCTYPE d [<!ENTITY e {entity}>]>{parts['word/document.xml']}"
    with pytest.raises(doc2dict.UnsupportedFormatError, match="entities"):
        doc2dict.parse(zipped(parts | {"word/document.xml": xml.encode(encoding)}))


def test_an_archive_that_expands_too_far_is_refused(monkeypatch):
    monkeypatch.setattr("doc2dict.readers.archive.MAX_DOCUMENT_BYTES", 10_000)
    with pytest.raises(doc2dict.LimitError, match="expands"):
        doc2dict.parse(docx(P * 100))


def test_endless_nesting_is_refused():
    with pytest.raises(doc2dict.LimitError, match="nested"):
        doc2dict.parse(docx("<w:sdt>" * 5000 + P + "</w:sdt>" * 5000))


def test_stacked_figures_are_not_one_number():
    stack = cell(paragraph("120") + paragraph("300"))
    body = table(["Name", "Pay", "Bonus"], ["Ann", stack, stack], ["Bob", "420", "390"])
    assert [fact.value for fact in doc2dict.parse(docx(body)).facts()] == [420, 390]


def test_a_letter_in_the_font_symbol_is_the_sign_that_it_draws():
    micro = '<w:r><w:rPr><w:rFonts w:ascii="Symbol"/></w:rPr><w:t>m</w:t></w:r>'
    assert texts(paragraph(run("5") + micro + run("g"))) == ["5μg"]


def test_a_drop_down_field_shows_its_choice():
    entries = "".join(values(listEntry=name) for name in ("Red", "Green"))
    data = f"<w:ffData><w:ddList>{values(result=1)}{entries}</w:ddList></w:ffData>"
    menu = f'"begin">{data}</w:fldChar>'
    assert texts(paragraph(field("FORMDROPDOWN").replace('"begin"/>', menu))) == ["Green"]


def strict(xml):
    return re.sub(
        r"http://schemas.openxmlformats.org/(\w+)/2006/(main|math|relationships)",
        r"http://purl.oclc.org/ooxml/\1/\2",
        xml,
    )


def swapped_prefixes(xml):
    return re.sub(r"(?<=[</ :])[wa](?=[:=])", lambda found: "wa"[found[0] == "w"], xml)


def default_namespace(xml):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    return re.sub(r"(</?)w:", r"\1", xml.replace("xmlns:w=", f'xmlns="{namespace}" xmlns:w='))


@pytest.mark.parametrize(
    "save",
    [
        strict,
        swapped_prefixes,
        default_namespace,
        lambda xml: xml.replace("><", ">\r\n  <").replace('"', "'"),
        lambda xml: xml.replace(">Rent<", "><![CDATA[Re]]><!-- <w:p/> -->&#110;t<"),
        lambda xml: xml.encode("utf-8-sig"),
        lambda xml: xml.encode("utf-16"),
        lambda xml: f'<?xml version="1.0" encoding="windows-1252"?>{xml}'.encode("cp1252"),
    ],
)
def test_other_spellings_of_the_same_xml_read_alike(save):
    parts = {name: xml.replace("gold", "€") for name, xml in contract_parts().items()}
    other = {name: save(xml) for name, xml in parts.items()}
    found, expected = (doc2dict.parse(zipped(own), detail=True) for own in (other, parts))
    assert found.to_dict()["document"] == expected.to_dict()["document"]


def test_invalid_characters_are_reported_as_damage():
    parts = word_parts(paragraph("Café"))
    parts["word/document.xml"] = parts["word/document.xml"].encode("cp1252")
    with pytest.raises(doc2dict.DamagedFileError, match="invalid character"):
        doc2dict.parse(zipped(parts))


def test_reading_leaves_nothing_for_the_cycle_collector():
    data = zipped(contract_parts())
    read_word(data, ReadOptions())
    gc.collect()
    gc.disable()
    try:
        read_word(data, ReadOptions())
        assert gc.collect() == 0
    finally:
        gc.enable()
