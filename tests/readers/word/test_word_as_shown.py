"""What Word shows, and no more. Each kind of case is varied by a seed."""

import io
import random
import shutil
import subprocess
import zipfile

import pypdfium2
import pytest
from docx import Document
from outlines import PROSE
from packages import (
    cell,
    docx,
    link,
    numbered,
    numbering,
    paragraph,
    run,
    table,
    word_parts,
    zipped,
)
from PIL import Image
from readers.word.test_word import field, lines, outline, texts
from reportlab.pdfbase import rl_codecs

import doc2dict
from doc2dict.api.conversion import Conversion
from doc2dict.readers.source import load_source

WORDS = PROSE.lower().replace(",", "").replace(".", "").split()
SYMEX = "http://schemas.microsoft.com/office/word/2015/wordml/symex"


@pytest.fixture(params=range(12))
def chance(request):
    return random.Random(request.param)


def words(chance, count=3):
    return " ".join(chance.choices(WORDS, k=count))


def padded_list(chance):
    width, start = chance.randint(2, 4), chance.randint(1, 120)
    sample = ", ".join(str(number).zfill(width) for number in (1, 2, 3))
    format = (
        f'<mc:Choice Requires="w14"><w:numFmt w:val="custom" w:format="{sample}, ..."/></mc:Choice>'
    )
    format += '<mc:Fallback><w:numFmt w:val="decimal"/></mc:Fallback>'
    levels = numbering(("decimal", "[%1]")).replace('w:start w:val="1"', f'w:start w:val="{start}"')
    levels = levels.replace(
        '<w:numFmt w:val="decimal"/>', f"<mc:AlternateContent>{format}</mc:AlternateContent>"
    )
    return numbered("x") * 2, levels, [f"[{start + step:0{width}}] x" for step in (0, 1)]


def test_a_style_separator_keeps_the_number_and_joins_the_clause(chance):
    body, expected = "", []
    for number in range(1, 6):
        caption, clause = words(chance, 2).title(), words(chance, 9)
        mark = chance.choice(["<w:vanish/><w:specVanish/>", "<w:vanish/>"])
        head = numbered(caption).replace("</w:pPr>", f"<w:rPr>{mark}</w:rPr></w:pPr>")
        gap = chance.choice([". ", " ", ": "])
        body += chance.choice([head + paragraph(gap + clause), numbered(caption + gap + clause)])
        expected.append(f"{number}. {caption}{gap}{clause}")
    assert texts(body, numbering=numbering(("decimal", "%1."))) == expected


def test_a_hidden_numbered_paragraph_counts_but_is_not_shown():
    hidden = numbered(run("x", vanish=1)).replace("</w:pPr>", "<w:rPr><w:vanish/></w:rPr></w:pPr>")
    assert texts(hidden + numbered("y"), numbering=numbering(("decimal", "%1."))) == ["2. y"]


def test_numbers_keep_their_leading_zeros(chance):
    body, levels, expected = padded_list(chance)
    assert texts(body, numbering=levels) == expected


def test_a_symbol_is_the_same_however_it_is_stored(chance):
    rl_codecs.RL_Codecs.register()
    code = chance.choice(
        [*b"\x22\x24\x2d\x40almpW\xa2\xa3\xae\xb0\xb1\xb2\xb6\xb9\xce\xd6\xe5\xf2"]
    )
    sign = bytes([code]).decode("symbol").translate({0xB5: "μ", 0x2126: "Ω"})  # Adobe's own table
    instruction = f'SYMBOL {chance.choice([code, hex(code)])} \\f "Symbol" \\s 11'
    font = '<w:rPr><w:rFonts w:ascii="Symbol"/></w:rPr>'
    forms = [
        f'<w:r><w:sym w:font="Symbol" w:char="{code + chance.choice([0, 0xF000]):04X}"/></w:r>',
        f"<w:r>{font}<w:t>&#{code + chance.choice([0, 0xF000])};</w:t></w:r>",
        f"<w:fldSimple w:instr='{instruction}'/>",
        field(instruction),
    ]
    assert texts("".join(paragraph(run("5") + form) for form in forms)) == [f"5{sign}"] * 4


def test_arrows_and_other_fields_for_symbols():
    arrow = '<w:r><w:sym w:font="Wingdings" w:char="F0E0"/></w:r>'
    assert texts(paragraph(arrow + field("SYMBOL 163") + field("SYMBOL 8364 \\u"))) == ["→£€"]


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        (r"EQ \f(1,4)", "1/4"),
        (r"EQ 2\b(a+b)", "2(a+b)"),
        (r"eq \f(a+b;\r(,2))", "(a+b)/(√2)"),
        (r'EQ \* jc2 \* "Font:MS Mincho" \* hps10 \o\ad(\s\up 9(みなと),港)', "港"),
    ],
)
def test_an_eq_field_gives_its_text(code, shown):
    assert texts(paragraph(run("See ") + field(code))) == [f"See {shown}"]


def test_an_emoji_is_kept_once(chance):
    code = chance.choice([0x2705, 0x274C, chance.randrange(0x1F600, 0x1F640)])
    new = f'<mc:Choice><x:symEx xmlns:x="{SYMEX}" x:char="{code:X}"/></mc:Choice>'
    both = f"{new}<mc:Fallback><w:t>{chr(code)}</w:t></mc:Fallback>"
    emoji = f"<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r>"
    assert texts(paragraph(run("A ") + emoji + run(" b"))) == [f"A {chr(code)} b"]


def test_a_digit_that_is_moved_up_or_down_is_no_part_of_a_number(chance):
    way, size = chance.choice([1, -1]), chance.randint(12, 22)
    moved = run("6", position=way * chance.randint(4, 10), sz=size)
    body = paragraph(run("10", sz=22) + moved) + paragraph(moved)
    body += paragraph(run("10", sz=22) + run("6", sz=22, position=way))
    found = [(line.text, line.runs[-1].style.script) for line in lines(body)]
    assert found == [("10 6", way), ("6", 0), ("106", 0)]


def test_a_covered_cell_shows_nothing(chance):
    height, left = chance.randint(2, 5), chance.choice(["North", words(chance), "250"])
    rows = [[cell("North", vMerge="restart"), "a"]]
    rows += [[cell(left, vMerge="continue"), "b"]] * (height - 1)
    (found,) = doc2dict.parse(docx(table(["Region", "Site"], *rows))).tables
    assert [row[0] for row in found.data] == ["Region", *["North"] * height]


def test_text_that_a_tables_style_hides_is_left_out(chance):
    region = chance.choice(["firstRow", "lastRow", "firstCol", "lastCol", "wholeTable", ""])
    look = "<w:rPr><w:vanish/></w:rPr>"
    look = f'<w:tblStylePr w:type="{region}">{look}</w:tblStylePr>' if region else look
    styles = f'<w:style w:type="table" w:styleId="A">{look}</w:style>'
    styles += '<w:style w:type="table" w:styleId="B"><w:basedOn w:val="A"/></w:style>'
    own = f'<w:tblPr><w:tblStyle w:val="{chance.choice("AB")}"/><w:tblLook w:val="01E0"/></w:tblPr>'
    body = table("abc", "def", "ghi").replace("<w:tbl>", "<w:tbl>" + own) + paragraph("z")
    hidden = {"firstRow": "abc", "lastRow": "ghi", "firstCol": "adg", "lastCol": "cfi"}
    shown = set("abcdefghiz") - set(hidden.get(region, "abcdefghi"))
    assert set(filter(str.isalpha, doc2dict.parse(docx(body, styles=styles)).text)) == shown


def test_a_hidden_equation_is_left_out(chance):
    look = chance.choice(["<w:vanish/>", '<w:rStyle w:val="Key"/>'])
    styles = '<w:style w:styleId="Key"><w:rPr><w:vanish/></w:rPr></w:style>'
    answer = f"<m:r><w:rPr>{look}</w:rPr><m:t>742</m:t></m:r>"
    answer = chance.choice([answer, f"<m:rad><m:e>{answer}</m:e></m:rad>"])
    shown = chance.choice(["", "<m:r><m:t>L=</m:t></m:r>"])
    (text,) = texts(paragraph(f"{run('Find ')}<m:oMath>{shown}{answer}</m:oMath>"), styles=styles)
    assert "742" not in text and (text.startswith("Find L") if shown else text == "Find")


def test_the_parts_of_a_sentence_are_no_headings(chance):
    ends = [
        *[chance.choice(";,")] * chance.randrange(3),
        chance.choice(["; or", ", and", ";"]),
        ".",
    ]
    parts = "".join(paragraph(words(chance, 2) + end, pStyle="Heading2") for end in ends)
    body = paragraph("Rent", pStyle="Heading1") + paragraph(PROSE[:-1] + ":") + parts
    assert outline(body) == {"Rent": {}}


def test_runs_read_alike_from_their_markup_and_from_the_tree(chance):
    pieces = [run("a"), run(" b ", b=1), run("c &amp; d > e"), run("x", vanish=1), run("é\r\nf")]
    pieces += ["<w:r><w:t>g</w:t><w:tab/><w:t>h</w:t></w:r>", "<w:r><w:t>i</w:t></w:r>", "<w:r/>"]
    pieces += [f"<w:del>{run('y')}</w:del>", '<w:proofErr w:type="x"/>', "<w:r><w:br/></w:r>"]
    looks = ["", '<w:jc w:val="center"/>', "<w:pPrChange><w:pPr><w:b/></w:pPr></w:pPrChange>"]
    body = "".join(
        paragraph("".join(chance.choices(pieces, k=chance.randint(1, 3))), chance.choice(looks))
        for _ in range(200)
    )
    spaced = body.replace("</w:t>", "</w:t >").replace("</w:pPr>", "</w:pPr >")
    quick, slow = (
        [(line.align, [(own.text, own.style.bold) for own in line.runs]) for line in lines(xml)]
        for xml in (body, spaced)
    )
    assert quick == slow


def saved_picture(folder, markup, content):
    body = paragraph(f"<w:r><w:drawing>{markup}</w:drawing></w:r>")
    parts = word_parts(body, link("p", "image", "p.png")) | {"word/p.png": content}
    Conversion(images=str(folder)).convert(load_source(zipped(parts)))
    return [Image.open(io.BytesIO(path.read_bytes())) for path in folder.iterdir()]


def test_a_picture_is_saved_without_what_was_cropped_away(chance, tmp_path):
    left, top, right, bottom = cuts = [chance.choice([0, 10, 25]) for _ in range(4)]
    picture, file = Image.new("RGB", (100, 100), "red"), io.BytesIO()
    picture.paste("blue", (left, top, 100 - right, 100 - bottom))
    picture.save(file, "PNG")
    new = " ".join(f'{side}="{cut * 1000}"' for side, cut in zip("ltrb", cuts, strict=True))
    sides = zip(("left", "top", "right", "bottom"), cuts, strict=True)
    old = " ".join(f'crop{side}="{cut * 65536 // 100}f"' for side, cut in sides)
    forms = [
        f'<a:blip r:embed="p"/><a:srcRect {new}/>',
        f'<v:imagedata xmlns:v="urn:schemas-microsoft-com:vml" r:id="p" {old}/>',
    ]
    (saved,) = saved_picture(tmp_path, chance.choice(forms), file.getvalue())
    assert saved.getcolors() == [((100 - left - right) * (100 - top - bottom), (0, 0, 255))]


def test_pictures_do_not_count_as_text(tmp_path, monkeypatch):
    monkeypatch.setattr("doc2dict.readers.archive.MAX_DOCUMENT_BYTES", 10_000)
    Image.new("RGB", (100, 100)).save(file := io.BytesIO(), "BMP")
    assert len(saved_picture(tmp_path, '<a:blip r:embed="p"/>', file.getvalue())) == 1


def test_a_merged_cell_cannot_multiply_text_without_limit(monkeypatch):
    monkeypatch.setattr("doc2dict.readers.archive.MAX_DOCUMENT_BYTES", 100_000)
    rows = [[cell(PROSE * 50, vMerge="restart"), "a"], *[[cell("", vMerge=""), "b"]] * 50]
    with pytest.raises(doc2dict.LimitError, match="expands"):
        doc2dict.parse(docx(table(*rows)))


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_prints_the_same_numbers_and_cells(tmp_path):
    chance = random.Random(0)
    body, levels, _ = padded_list(chance)
    body += paragraph(run("shown") + run(" hidden", vanish=1))
    rows = table(
        [cell("top", vMerge="restart"), "oats"], [cell("covered", vMerge="continue"), "rye"]
    )
    grid = '<w:tbl><w:tblGrid><w:gridCol w:w="3000"/><w:gridCol w:w="3000"/></w:tblGrid>'
    ours = word_parts(body + rows.replace("<w:tbl>", grid), numbering=levels)
    Document().save(blank := io.BytesIO())  # for the parts that other programs insist on
    with zipfile.ZipFile(blank) as file:
        parts = {name: file.read(name) for name in file.namelist()}
    data = zipped(parts | {name: ours[name] for name in ours if name.endswith(".xml")})
    (tmp_path / "a.docx").write_bytes(data)
    command = ["soffice", f"-env:UserInstallation={tmp_path.as_uri()}/profile", "--convert-to"]
    subprocess.run([*command, "pdf", "a.docx"], cwd=tmp_path, check=True, timeout=300)
    with pypdfium2.PdfDocument(tmp_path / "a.pdf") as pdf:
        printed = pdf[0].get_textpage().get_text_range()
    assert set(doc2dict.parse(data).text.split()) - {"|"} == set(printed.split())


def test_a_bare_greater_than_sign_loses_no_text():
    typed = '<w:r><w:t xml:space="preserve">rent > 250 </w:t></w:r>'
    assert texts(paragraph(typed) * 3) == ["rent > 250"] * 3


def test_a_displayed_equation_is_a_formula_and_so_no_heading():
    equation = "<m:oMathPara><m:oMath><m:r><m:t>E=mc</m:t></m:r></m:oMath></m:oMathPara>"
    assert [line.hint for line in lines(paragraph(equation))] == ["formula"]


def test_a_phantom_in_an_equation_shows_only_if_it_says_so():
    phantom = "<m:phant><m:phantPr>{}</m:phantPr><m:e><m:r><m:t>{}</m:t></m:r></m:e></m:phant>"
    equation = phantom.format("", "x") + phantom.format('<m:show m:val="0"/>', "y")
    assert texts(paragraph(f"<m:oMath>{equation}</m:oMath>")) == ["x"]
