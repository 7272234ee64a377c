"""A web page gives its content, and the site around it goes to the furniture."""

import json

import pytest

import doc2dict
from doc2dict.cli.common import mapping_of
from doc2dict.readers.html.site.names import KINDS, kinds_named, kinds_opened

WHOLE = {"extends": "auto", "options": {"find_furniture": False}}
TOPICS = ["ferries", "slipways", "moorings", "tides", "pilots", "dredging", "beacons", "cargo"]


def prose(*topics):
    return "".join(
        f"<p>The board spent the morning on {topic}, and its members agreed that the matter of "
        f"{topic} should come back to them once the winter's figures are known.</p>"
        for topic in topics
    )


def links(*names):
    return "<ul>" + "".join(f'<li><a href="/{x}">{x}</a></li>' for x in names) + "</ul>"


def on_site(content, after=""):
    return f"""<!DOCTYPE html><title>Harbour news</title>
        <div class="cookie-notice"><p>We use cookies.</p><button>Accept</button></div>
        <header><a href="/"><img src="logo.png" alt="Logo"></a>
        <nav>{links("Weather", "Puzzles", "Jobs", "Sport")}</nav></header>
        <main>{content}</main>{after}
        <footer role="contentinfo">{links("Privacy", "Terms")}</footer>""".encode()


ARTICLE = f"""<article><h1>Harbour news</h1>{prose(*TOPICS[:4])}<img src="quay.jpg" alt="The quay">
    <h2>Works</h2><h3>Costs</h3>{prose(*TOPICS[4:])}{links("Minutes of May", "Minutes of June")}
    <table><tr><th>Job<th>Cost<tr><td>Piles<td>1,200<tr><td>Paint<td>300</table>
    <pre><code>tide --port leith</code></pre>{prose("pay", "the audit", "the lease")}</article>"""
TEASERS = f'<div class="related"><h2>Related stories</h2>{links("Seal found", "New lamp")}</div>'


def comments(*topics):
    posts = "".join(f'<div class="comment"><b>Reader {x}</b>{prose(x)}</div>' for x in topics)
    return f'<div id="comments">{posts}</div>'


def test_an_article_keeps_its_tree_and_loses_the_site():
    doc = doc2dict.parse(on_site(ARTICLE, TEASERS))
    assert doc.to_markdown() == doc2dict.parse(f"<body>{ARTICLE}".encode()).to_markdown()


def test_a_picture_stays_but_its_description_is_no_part_of_the_text():
    doc = doc2dict.parse(on_site(ARTICLE))
    assert "![The quay](quay.jpg)" in doc.to_markdown()
    assert "The quay" not in doc.text
    assert doc2dict.load(doc.to_json().encode()).text == doc.text
    assert "[The quay]" in doc2dict.parse(f"<body>{ARTICLE}".encode()).text


def test_each_line_of_furniture_says_why():
    furniture = doc2dict.parse(on_site(ARTICLE, TEASERS), detail=True).furniture
    by_text = {line.get("text"): line for line in furniture}
    assert by_text["We use cookies."]["rule"] == "site_notice"
    assert by_text["• Puzzles"]["rule"] == "site_navigation"
    assert by_text["Related stories"]["rule"] == "site_teaser"
    assert by_text["• Terms"]["rule"] == "site_footer"
    assert by_text["• Puzzles"]["evidence"]["against"]


def test_comments_under_an_article_are_furniture():
    doc = doc2dict.parse(on_site(ARTICLE, comments("parking", "gulls", "noise")))
    assert "gulls" not in doc.text
    assert "gulls" in json.dumps(doc.furniture)


def test_a_dialog_that_is_longer_than_the_article_is_furniture_too():
    terms = prose(*[f"clause {number}" for number in range(20)])
    doc = doc2dict.parse(ADDRESS + on_site(ARTICLE + TEASERS, f'<div class="modal">{terms}</div>'))
    assert "morning on tides" in doc.text and "clause" not in doc.text
    assert {x["rule"] for x in doc.furniture if "clause" in x.get("text", "")} == {"site_notice"}


def test_a_wrapper_around_the_title_is_not_furniture_whatever_its_name():
    page = ADDRESS + on_site(f'<div class="comments-open modal-host">{ARTICLE}</div>', TEASERS)
    assert doc2dict.parse(page).text == doc2dict.parse(on_site(ARTICLE)).text


def test_every_post_of_a_thread_stays_even_if_it_is_called_a_comment():
    text = doc2dict.parse(on_site(f"<h1>Harbour news</h1>{prose('fog')}{comments(*TOPICS)}")).text
    assert all(f"morning on {topic}" in text for topic in TOPICS)


def test_the_cards_of_a_listing_stay():
    cards = "".join(
        f'<div class="card"><h2><a href="/{x}">All about {x}</a></h2><p>A guide to {x}.</p></div>'
        for x in TOPICS
    )
    text = doc2dict.parse(on_site(f"<h1>Harbour news</h1><div>{cards}</div>")).text
    assert all(f"All about {x}" in text and f"A guide to {x}" in text for x in TOPICS)
    assert "Puzzles" not in text


@pytest.mark.parametrize(
    "mapping", [WHOLE, *(mapping_of(name, True) for name in ("auto", "none", "10-K"))]
)
def test_the_whole_page_can_be_kept(mapping):
    doc = doc2dict.parse(on_site(ARTICLE, TEASERS), mapping)
    assert doc.furniture == []
    assert all(word in doc.text for word in ("cookies", "Puzzles", "Seal found", "Privacy"))


def test_parse_can_keep_the_furniture():
    page = on_site(ARTICLE, TEASERS)
    assert doc2dict.parse(page, keep_furniture=True).text == doc2dict.parse(page, WHOLE).text


def test_links_can_be_left_with_only_their_text():
    page = on_site(ARTICLE)
    assert "- [Minutes of May](/Minutes%20of%20May)" in doc2dict.parse(page).to_markdown()
    assert "- Minutes of May\n" in doc2dict.parse(page, links=False).to_markdown()


def test_the_flag_outlasts_the_recognition_of_a_form():
    from conftest import ROOT

    doc = doc2dict.parse(ROOT / "examples" / "annual-report.html", mapping_of("auto", True))
    assert (doc.metadata["mapping"], doc.furniture) == ("10-K", [])


ELSEWHERE = "".join(f'<p><a href="https://example.com/{x}">About {x}</a></p>' for x in TOPICS * 2)


@pytest.mark.parametrize(
    "document",
    [
        f'<script src="counter.js"></script><p>Exhibit index</p>{ELSEWHERE}',
        '<meta name="viewport" content="width=600"><link rel="stylesheet" href="https://f.example">'
        f'{prose("fog")}<div class="footer menu">{ELSEWHERE}<a href="*|LEAVE|*">Leave</a></div>',
        '<link rel="stylesheet" href="book.css"><header><h1>Chapter 2</h1></header>'
        f'<nav><a href="#a">One</a> <a href="#b">Two</a> <a href="#c">Three</a></nav>{prose("fog")}'
        '<aside class="sidebar">On fog.</aside><footer><a href="notes.html#n1">1</a></footer>',
    ],
    ids=["filing", "mail", "chapter"],
)
def test_a_document_with_no_site_around_it_loses_nothing(document):
    assert doc2dict.parse(f"<html>{document}".encode()).furniture == []


ADDRESS = b'<link rel="canonical" href="https://example.com/a"><script src="a.js"></script>'


def test_a_manual_keeps_sections_whose_titles_sound_like_furniture():
    sections = "".join(
        f'<section id="{x}"><h2 id="on-{x}">On {x}</h2><div class="table-header">Use of {x}</div>'
        f'<aside class="note">Mind the {x}.</aside>{prose(x)}</section>'
        for x in ("cookies", "navigation", "comments", "search")
    )
    main = f"<h1>Harbour news</h1>{sections}"
    doc = doc2dict.parse(ADDRESS + on_site(main))
    assert doc.text == doc2dict.parse(f"<body>{main}".encode()).text


def test_a_book_with_menus_loses_only_them():
    chapter = f"<h1>Fog</h1><p>I</p>{prose(*TOPICS)}<aside>On haar.</aside><p>By morning</p>"
    doc = doc2dict.parse(f"<html><nav>{links('Back', 'Home', 'Next')}</nav>{chapter}".encode())
    assert [line["text"] for line in doc.furniture] == ["• Back", "• Home", "• Next"]


def test_a_manual_with_scripts_keeps_the_short_lines_before_its_text():
    body = f"<h1>Fog</h1><div><p>Applies to: pilots</p></div><div>{prose(*TOPICS)}</div><p>Rev. 2"
    menu = f'<div class="menu">{links("Modules", "Glossary", "Sitemap")}</div>'
    doc = doc2dict.parse(f'<html><meta name="viewport"><script></script>{menu}{body}'.encode())
    assert doc.text == doc2dict.parse(f"<body>{body}".encode()).text


def test_a_page_that_was_saved_without_its_scripts_has_a_site_too():
    page = on_site(ARTICLE).replace(b'href="/', b'href="https://example.com/')
    assert "Puzzles" not in doc2dict.parse(page).text


@pytest.mark.parametrize("price", ["$84.50", "1.299,00 €", "Now £7"])
def test_a_product_keeps_its_own_price_and_not_those_of_others(price):
    own = f'<h1>Harbour news</h1><form><p class="price">{price}</p><button>Buy</button></form>'
    other = (
        '<div class="related"><h2>You may also like</h2><a href="/b">Bench</a><p>$19.00</p></div>'
    )
    text = doc2dict.parse(ADDRESS + on_site(own + prose("oak", "brass") + other)).text
    assert price in text and "19.00" not in text


def test_the_price_that_a_page_states_stays_wherever_it_is():
    stated = b'<meta property="product:price:amount" content="1250.00">'
    page = on_site(ARTICLE, '<form class="cart"><p>Delivery $5</p><p>$1,250</p></form>')
    assert "$1,250" in doc2dict.parse(ADDRESS + stated + page).text


def test_text_that_a_page_has_twice_is_given_once():
    twice = f'<div class="wide">{prose(*TOPICS)}</div><div class="narrow">{prose(*TOPICS)}</div>'
    page = ADDRESS + on_site(f'<h1>Harbour news</h1>{twice}<p class="share">Share</p>')
    doc = doc2dict.parse(page)
    assert doc.text.count("morning on tides") == 1
    assert "site_repeat" in [line["rule"] for line in doc.furniture]


@pytest.mark.parametrize(
    ("attributes", "shows"),
    [
        ('role="tabpanel" hidden', True),
        ('class="accordion__body" style="display:none"', True),
        ('aria-labelledby="q1" style="visibility:hidden"', True),
        ('class="navbar-collapse" hidden', False),
        ('class="draft" hidden', False),
    ],
)
def test_a_closed_tab_or_accordion_is_read(attributes, shows):
    page = on_site(f"{ARTICLE}<div {attributes}>{prose('fog')}</div>")
    assert ("morning on fog" in doc2dict.parse(page, keep_furniture=True).text) is shows


@pytest.mark.parametrize(
    ("before", "inside", "shows"),
    [
        ('<div role="button">Is there fog?</div>', "", True),
        ("<h3><button>Fog</button></h3><style>.x1{color:red}</style>", "", True),
        ('<div aria-expanded="false">Fog</div><div>', "", True),
        ("<p>Is there fog?</p>", "", False),
        ("<button>Sign up</button>", "<input>", False),
    ],
)
def test_sentences_that_a_button_opens_are_read_whatever_their_class(before, inside, shows):
    page = on_site(f'{ARTICLE}{before}<div class="x1" hidden>{prose("fog")}{inside}</div>')
    assert ("morning on fog" in doc2dict.parse(page, keep_furniture=True).text) is shows


@pytest.mark.parametrize(("topics", "shows"), [(TOPICS, True), (TOPICS[:1], False)])
def test_a_page_whose_every_part_waits_for_a_script_is_read(topics, shows):
    parts = "".join(f"<x-text>{prose(topic)[3:-4]}</x-text>" for topic in topics)
    page = f"<html><style>x-text{{visibility:hidden}}</style><script src=a.js></script>{parts}"
    doc = doc2dict.parse(page.encode())
    assert ("morning on ferries" in doc.text) is shows
    assert [warning["code"] for warning in doc.metadata["warnings"]] == ["empty_page"] * (not shows)


def test_the_parts_that_react_streams_take_their_places():
    slot = '<!--$?--><template id="B:0"></template><p>Loading</p><!--/$-->'
    parts = '<div hidden id="S:0"><p>Two</p><template id="P:1"></template></div>'
    parts += '<div hidden id="S:1"><p>Three</p></div>'
    text = doc2dict.parse(on_site(f"<p>One</p>{slot}<p>Four</p>", parts), keep_furniture=True).text
    assert "One Two Three Four Privacy" in " ".join(text.replace("•", "").split())


def test_a_hidden_block_with_the_only_main_heading_is_read():
    page = on_site(f'<div style="display:none">{ARTICLE}</div>', prose("fog", "ice", "snow"))
    assert "morning on tides" in doc2dict.parse(page).text


def test_words_in_elements_that_touch_are_parted():
    tags = (
        '<p><a href="/d">Data</a><a href="/s">Shops</a> cost <b class="a">$</b><b class="b">5</b>'
    )
    assert "Data Shops cost $5" in doc2dict.parse(on_site(ARTICLE + tags), keep_furniture=True).text


def test_a_short_paragraph_of_japanese_is_prose():
    from doc2dict.readers.html import read_with_trail

    text = "港の委員会は午前中を渡し船の問題に費やし、冬に改めて話し合うことで合意した。"
    reading, trail, _ = read_with_trail(on_site(f"<p>{text}</p>"), shortens=False)
    trail.measure(reading.lines)
    assert [line.text for line in trail.texts if line.prose] == [text]


def test_a_page_of_contents_is_not_a_site_around_itself():
    doc = doc2dict.parse(f"<html><nav><h1>Contents</h1>{links(*TOPICS)}</nav>".encode())
    assert doc.furniture == []


def test_names_are_read_word_by_word():
    assert (
        kinds_named("x siteFooter main_nav")
        == KINDS["footer"] | KINDS["main"] | KINDS["navigation"]
    )
    assert kinds_named("has-sidebar tag-cookies md:hidden canvas shadow") == 0
    assert kinds_opened("• You may also like") == KINDS["teaser"]
    assert kinds_opened("Shareholders met") == 0


def test_a_state_or_a_hash_in_a_class_names_nothing():
    assert kinds_named("main--withSidebar") == KINDS["main"]
    assert kinds_named("footer-no-menu hasComments nav") == KINDS["footer"] | KINDS["navigation"]
    assert kinds_named("node-53ad4") == 0
    assert kinds_named("ad2") == KINDS["advertisement"]


def metadata(head):
    found = doc2dict.parse(f"<html><head>{head}</head><p>Text".encode()).metadata
    return {key: found[key] for key in ("title", "author", "date", "language") if key in found}


def test_metadata_from_meta_tags():
    assert metadata(
        """<title>Fog &amp; ice | The Post</title><meta property="og:site_name" content="The Post">
        <meta name="Author" content="M. Innes"><meta name="DC.date" content="2025/11/03">
        <meta property="og:locale" content="en_GB">"""
    ) == {"title": "Fog & ice", "author": "M. Innes", "date": "2025-11-03", "language": "en-GB"}


def test_metadata_from_linked_data():
    article = {"@type": "Article", "headline": "Fog", "datePublished": "2025-11-03T07:30:00Z"}
    article["author"] = [{"@id": "#m"}, {"name": "A. Reid"}]
    graph = json.dumps({"@graph": [article, {"@id": "#m", "name": "M. Innes"}]})
    found = metadata(f'<title>Post</title><script type="application/ld+json">{graph}</script>')
    assert found == {"title": "Fog", "author": "M. Innes, A. Reid", "date": "2025-11-03"}


@pytest.mark.parametrize("data", ["{", "[1, null]", '{"@type": [{}], "@id": [], "author": [[]]}'])
def test_broken_metadata_is_left_out(data):
    head = '<meta name="date" content="last May"><meta name="author" content>'
    assert metadata(f'{head}<script type="application/ld+json">{data}</script>') == {}
