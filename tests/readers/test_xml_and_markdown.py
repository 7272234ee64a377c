"""XML of any kind, JATS, and Markdown."""

import pytest
from outlines import PROSE, nest

import doc2dict

HOLDINGS = """<?xml version="1.0" encoding="ISO-8859-1"?>
<n:report xmlns:n="urn:x"><n:owner><n:name>Mühle</n:name><n:city><n:value>Orrin</n:value></n:city>
</n:owner><n:row><n:name>Rye</n:name><n:held><n:count>12</n:count></n:held></n:row>
<n:row id="7"><n:name>Oats</n:name></n:row><n:date>2025-03-31</n:date></n:report>"""
ARTICLE = f"""<!DOCTYPE article PUBLIC "-//NLM//DTD JATS//EN" "JATS.dtd">
<article><front><article-meta><title-group><article-title>Reed growth</article-title></title-group>
<contrib><name><surname>Reed</surname><given-names>A</given-names></name></contrib>
<abstract><p>{PROSE}</p></abstract></article-meta></front><body><sec><title>Methods</title>
<p>Plots of 5 m<sup>2</sup> had &alpha; set (<xref rid="r">1</xref>).</p><sec><title>Plots</title>
<table-wrap><label>Table 1</label><caption><p>Yields</p></caption><table><thead><tr><th>Plot</th>
<th>Yield</th></tr></thead><tbody><tr><td>North</td><td>4</td></tr></tbody></table></table-wrap>
</sec></sec></body><back><ref-list><ref id="r"><element-citation><person-group><name>
<surname>Mill</surname><given-names>B</given-names></name></person-group><source>Marsh</source>
<year>2020</year></element-citation></ref></ref-list></back></article>"""
MARKDOWN = """# Tide tool

Run `tide fetch` **before** dawn. See [the tables](https://example.org/t) for List<String>.

## Options

- *Port*
  - North

| Fee | 2025 |
| --- | --- |
| Berth | 45 |
"""


def test_repeated_records_are_a_table_and_other_values_follow_their_names():
    document = doc2dict.parse(HOLDINGS.encode("latin-1"))
    assert document.tables[0].data == [
        ["name", "count", "id"],
        ["Rye", "12", ""],
        ["Oats", "", "7"],
    ]
    assert document.text.startswith("date: 2025-03-31")
    assert "name: Mühle\n\ncity: Orrin" in document.find("owner").text


def test_a_submissions_xml_is_read_but_not_its_xbrl():
    enclosed = "<DOCUMENT>\n<TYPE>{}\n<TEXT>\n<XML>\n{}\n</XML>\n</TEXT>\n</DOCUMENT>\n".format
    xbrl = '<?xml version="1.0"?><xbrl xmlns="urn:x"><a>999</a></xbrl>'
    text = doc2dict.parse((enclosed("13F-HR", HOLDINGS) + enclosed("XML", xbrl)).encode()).text
    assert "Oats" in text and "999" not in text


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (
            '<!DOCTYPE r [<!ENTITY e SYSTEM "other.txt">]><r>&e;</r>',
            doc2dict.UnsupportedFormatError,
        ),
        ("<r>" * 5000 + "x" + "</r>" * 5000, doc2dict.LimitError),
        (
            '<c xmlns="urn:schemas-microsoft-com:office:spreadsheet"/>',
            doc2dict.UnsupportedFormatError,
        ),
    ],
    ids=["entities", "depth", "flat office"],
)
def test_xml_that_is_refused(text, error):
    with pytest.raises(error):
        doc2dict.parse(f'<?xml version="1.0"?>{text}'.encode())


def test_an_article_has_its_sections_tables_and_references():
    document = doc2dict.parse(ARTICLE.encode())
    assert nest(document.to_dict()["document"], "title") == {
        "Reed growth": {"Abstract": {}, "Methods": {"Plots": {}}, "References": {}}
    }
    assert [document.metadata[key] for key in ("format", "author")] == ["jats", "A Reed"]
    assert "5 m² had α set (1)." in document.text and "Mill B. Marsh. 2020" in document.text
    [table] = document.tables
    assert (table.title, table.data) == ("Table 1 Yields", [["Plot", "Yield"], ["North", "4"]])


@pytest.mark.parametrize(
    "opening", ["", "<!-- made -->\n", "<div align='center'>Logo</div>\n\n", "---\ntitle: T\n---\n"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_markdown_keeps_its_marks(opening, newline):
    document = doc2dict.parse((opening + MARKDOWN).replace("\n", newline).encode())
    written = document.to_markdown()
    assert "Run `tide fetch` **before** dawn. See [the tables](https://example.org/t)" in written
    assert "- *Port*\n  - North" in written and "List<String>" in document.text
    assert document.find("Tide tool").find("Options").tables[0].data[1] == ["Berth", "45"]


def test_an_empty_pipe_table_costs_nothing():
    text = doc2dict.parse(b"# Hire\n\nIn April.\n\n|  |  |\n| --- | --- |\n\nPay 75.").text
    assert text.split() == ["Hire", "In", "April.", "Pay", "75."]


def test_columns_that_were_typed_amid_markdown_are_a_table():
    typed = "# Fees\n\nService    2024    2025\nBerth        40      45\nCrane        15      18\n"
    assert doc2dict.parse(typed.encode()).tables[0].data[2] == ["Crane", "15", "18"]


def test_a_folder_run_reads_xml_but_not_xbrl(cli, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/form.xml").write_bytes(HOLDINGS.encode("latin-1"))
    (tmp_path / "in/a_lab.xml").write_text('<?xml version="1.0"?><link:linkbase xmlns:link="x"/>')
    assert cli("parse", "in", "-o", "out").returncode == 0
    assert [path.name for path in (tmp_path / "out").glob("[!.]*")] == ["form.xml.json"]


def test_markdown_has_offsets_in_its_source():
    data = f"Café\n\n{MARKDOWN}".encode()
    document = doc2dict.parse(data, detail=True)
    assert "Berth | 45" in document.find("Options").markup
    start, end = document.find("Tide tool").blocks[1].offsets
    assert data[start:end].startswith(b"Run `tide") and data[start:end].rstrip().endswith(b">.")


@pytest.mark.parametrize(
    "program",
    [
        "# Tides\nimport os\n\ndef f():\n    return a*b*c + __name__\n",
        "#!/bin/sh\n# Tides\nport=80\necho a*b*c + __name__\n",
        "#ifdef A\n# define B a*b*c + __name__\n#endif\n",
        "Hello\n\n# 1 priority is a*b*c + __name__\n",
    ],
)
def test_a_comment_is_no_heading_of_markdown(program):
    assert "a*b*c + __name__" in doc2dict.parse(program.encode()).text


def test_markdown_keeps_products_and_code_but_no_comment():
    body = "It is 2*3*4.\n\n```\n[^1]: a\n```\n\nOne.    Two\nThree.    <!-- no -->\n\n[^2]: Net."
    text = doc2dict.parse(f"# Sums\n\n{body}".encode()).text
    assert " ".join(text.split()) == "Sums It is 2*3*4. [^1]: a One. Two Three. [^2]: Net."


def test_a_feed_gives_the_words_of_its_html():
    item = "<item><title>{}</title><link>u</link><text><![CDATA[<p>A &amp; B</p>]]></text></item>"
    feed = f"<rss><channel>{item.format('Rye')}{item.format('Oats')}</channel></rss>"
    assert doc2dict.parse(feed.encode()).tables[0].data[1] == ["Rye", "u", "A & B"]


def test_the_words_of_elements_that_touch_stay_apart():
    mixed = '<?xml version="1.0"?><r><d>H<s>2</s>O<br/>by <a>Jo</a><b>Ng</b></d></r>'
    assert doc2dict.parse(mixed.encode()).text.strip() == "d: H2O by Jo Ng"
    article = ARTICLE.replace("element-citation", "mixed-citation").replace("\n", "")
    assert "Mill B Marsh 2020" in doc2dict.parse(article.encode()).text


def test_an_articles_tex_comes_without_its_preamble():
    tex = (
        r"<tex-math>\documentclass{minimal}\begin{document}$$\frac{a}{b}$$\end{document}</tex-math>"
    )
    written = doc2dict.parse(ARTICLE.replace("&alpha;", tex).encode()).to_markdown()
    assert r"had $\frac{a}{b}$ set" in written


@pytest.mark.parametrize("kind", ["bibr", "fn", "table-fn"])
def test_a_bare_mark_in_an_article_is_no_part_of_the_figure_before_it(kind):
    marked = ARTICLE.replace("5 m<sup>2</sup>", f'5<xref ref-type="{kind}" rid="r">12</xref>')
    assert "Plots of 5¹² had" in doc2dict.parse(marked.encode()).text


def test_an_articles_table_in_the_oasis_model():
    top = '<entry morerows="1">Plot</entry><entry namest="col2" nameend="col3">Yield</entry>'
    rows = [
        top,
        "<entry>May</entry><entry>June</entry>",
        "<entry>North</entry>" + "<entry>4</entry>" * 2,
    ]
    table = f"<table><tgroup><tbody><row>{'</row><row>'.join(rows)}</row></tbody></tgroup></table>"
    article = ARTICLE[: ARTICLE.index("<table>")] + table + ARTICLE.partition("</table>")[2]
    data = doc2dict.parse(article.encode()).tables[0].data
    assert data == [["Plot", "Yield", "Yield"], ["Plot", "May", "June"], ["North", "4", "4"]]
