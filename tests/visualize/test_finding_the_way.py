"""Searching, keys and the reader's place, in both views."""

import pdfs
import pytest
from outlines import BREAK, PROSE
from playwright.sync_api import expect
from samples import EXAMPLES
from scanned import photograph, saved, skewed

from doc2dict.readers.scan import tesseract
from doc2dict.visualize import lines_view, tree_view

both_views = pytest.mark.parametrize("view", [tree_view, lines_view])
HALF_PAGE = f"<p>{PROSE}</p>" * 6
BOOK = "".join(
    f"<h1>Chapter {n}</h1>{HALF_PAGE}<p>The miller’s {n}–part tale.</p>{HALF_PAGE}{BREAK}"
    for n in range(1, 61)
).encode()
IN_SIGHT = """() => {
    const [range] = CSS.highlights.get("current");
    const box = range.getBoundingClientRect();
    const seen = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    return Boolean(seen?.contains(range.startContainer));
}"""


def ledger(rows, columns):
    head = "".join(f"<th>Region {n}" for n in range(columns))
    body = [
        f"<tr><td>Flour sold to the bakers {row}"
        + "".join(f"<td>{row},{100 + n}" for n in range(columns))
        for row in range(1, rows)
    ]
    return f"<p>{PROSE}</p><table><tr><th>Kind{head}{''.join(body)}</table>".encode()


def go_to(page, number):
    page.keyboard.press("g")
    page.keyboard.type(str(number))
    page.keyboard.press("Enter")
    expect(page.locator("#main").get_by_text(f"Chapter {number}", exact=True)).to_be_in_viewport()


@both_views
def test_search_shows_the_match_itself_deep_in_a_table(show, view):
    page = show(view(ledger(150, 40)))
    page.fill("#search", "120,135")
    page.press("#search", "Enter")
    page.wait_for_function(IN_SIGHT)


@both_views
def test_search_starts_from_the_reader_and_takes_plain_signs_for_typeset_ones(show, view):
    page = show(view(BOOK))
    go_to(page, 30)
    page.fill("#search", "miller's")
    page.press("#search", "Enter")
    expect(page.locator("#found")).to_have_text("30 of 60")
    page.fill("#search", "'s 44-part")
    page.press("#search", "Enter")
    page.fill("#search", "")
    expect(page.locator("#main .selected")).to_contain_text("44–part")
    expect(page.locator("#main .selected")).to_be_in_viewport()


def test_each_match_in_a_paragraph_is_counted(show):
    page = show(tree_view(b"<p>One mill, two mills and a third mill.</p>"))
    page.fill("#search", "mill")
    expect(page.locator("#found")).to_have_text("3 found")


@both_views
def test_j_goes_on_from_a_page_that_was_jumped_to(show, view):
    page = show(view(BOOK))
    page.keyboard.press("j")
    go_to(page, 12)
    page.keyboard.press("j")
    expect(page.locator("#main .selected")).to_contain_text("Chapter 12")


@both_views
def test_a_reload_keeps_the_place_and_the_theme(show, view):
    page = show(view(BOOK))
    go_to(page, 41)
    page.click("#theme")
    page.reload()
    expect(page.locator("#main").get_by_text("Chapter 41", exact=True)).to_be_in_viewport()
    expect(page.locator("body")).to_have_css("background-color", "rgb(22, 24, 29)")


def test_after_a_choice_in_the_outline_the_keys_scroll_the_text_and_reach_the_inspector(show):
    page = show(tree_view(BOOK))
    page.get_by_role("treeitem", name="Chapter 7").click()
    expect(page.locator("#main")).to_be_focused()
    page.keyboard.press("i")
    expect(page.locator("#inspector")).to_be_focused()


def test_a_wide_table_takes_the_windows_width(show):
    page = show(tree_view(ledger(4, 10)))
    text, table = (page.locator(f".node.{kind}").bounding_box() for kind in ("text", "table"))
    assert table["width"] > text["width"] + 100
    assert page.locator("td.label").first.bounding_box()["width"] > 150


def test_a_narrow_window_opens_the_inspector_when_asked_and_the_outline_at_the_place(show):
    page = show(tree_view(BOOK), width=380)
    go_to(page, 55)
    page.keyboard.press("j")
    expect(page.locator("#inspector")).to_be_hidden()
    page.click("#ask")
    expect(page.locator("#inspector")).to_be_visible()
    page.click("#menu")
    expect(page.locator("#outline [aria-current]")).to_be_in_viewport()


def test_a_small_box_is_clicked_under_a_large_one_and_stays_where_it_is(show):
    drawing = [pdfs.picture(100, 200, 400, 400), pdfs.text(300, 400, "Seal")]
    page = show(lines_view(pdfs.build([*pdfs.rows(72, 80, pdfs.prose(0, 5)), *drawing])), width=700)
    box = page.locator("svg rect", has_text="text").last
    box.scroll_into_view_if_needed()
    before = box.bounding_box()
    page.mouse.click(before["x"] + before["width"] / 2, before["y"] + before["height"] / 2)
    expect(page.locator(".line.selected")).to_contain_text("Seal")
    assert box.bounding_box()["y"] == pytest.approx(before["y"], abs=2)


def test_a_number_shows_its_fact_and_what_gave_its_period(show):
    page = show(tree_view(EXAMPLES / "annual-report.html"))
    page.fill("#search", "(4,630)")
    page.press("#search", "Enter")
    page.get_by_role("cell", name="(4,630)").click()
    expect(page.locator(".fact")).to_contain_text("-4,630,000")
    expect(page.locator("#main th.gives-period").last).to_have_text("2025")


def test_a_refused_candidate_shows_its_reasons_and_a_remedy(show):
    html = f"<p>{PROSE}</p><p><b>We thank you, and we will write again soon,</b></p><p>{PROSE}</p>"
    page = show(lines_view(html.encode()))
    page.locator(".line", has_text="We thank you").click()
    expect(page.locator(".details .against").first).to_be_visible()
    expect(page.locator(".details .choices")).to_have_text("Make it a heading")


def test_an_item_leads_to_the_sections_that_it_points_to(show):
    html = (
        "<p>SECURITIES AND EXCHANGE COMMISSION</p><p><b>FORM 10-K</b></p><p><b>PART II</b></p>"
        "<p><b>Item 8. Financial Statements and Supplementary Data</b></p>"
        "<p>The financial statements begin on page F-1 of this report.</p>"
        f"<p><b>PART IV</b></p><p><b>Item 15. Exhibits</b></p><p>{PROSE}</p>{BREAK}"
        "<p><b>Report of Independent Registered Public Accounting Firm</b></p>"
        f"<p>We have audited the accompanying balance sheets. {PROSE}</p>{BREAK}"
        "<p><b>Consolidated Balance Sheets</b></p>"
    )
    page = show(tree_view(html.encode() + ledger(9, 2).partition(b"</p>")[2]))
    page.locator(".node.heading", has_text="Item 8").click()
    page.locator(".pointers button", has_text="Balance Sheets").click()
    expect(page.locator("#main .selected")).to_contain_text("Consolidated Balance Sheets")
    expect(page.locator(".pointers")).to_contain_text("Item 8")


def test_a_scan_shows_its_doubtful_words(show, monkeypatch):
    def unsure(rows, language, recognise=tesseract.recognise):
        return [
            [word._replace(confidence=0.4 if word.text == "Harbor" else 0.99) for word in row]
            for row in recognise(rows, language)
        ]

    monkeypatch.setattr(tesseract, "recognise", unsure)
    rows = pdfs.rows(72, 80, pdfs.prose("Harbor", 3, 60), 12)
    page = show(lines_view(saved("PNG", skewed(photograph(*rows, height=160), 2))))
    expect(page.locator("svg .layer-doubts rect")).to_have_count(1)
    expect(page.locator(".line .doubtful")).to_contain_text("Harbor")


@pytest.mark.parametrize(("kind", "commands"), [("PDF", 1), ("PNG", 0)])
def test_a_scan_is_offered_only_the_areas_that_can_read_it(show, kind, commands):
    picture = photograph(*pdfs.rows(72, 80, pdfs.prose("Harbor", 3, 60), 12), dpi=200, height=160)
    page = show(lines_view(saved(kind, picture, dpi=(200, 200))))
    page.locator(".line").first.click()
    expect(page.locator(".details .reason").first).to_be_visible()
    expect(page.locator(".details .snippet.area")).to_have_count(commands)
    expect(page.locator(".details .snippet.region")).to_have_count(0)


def test_a_sites_furniture_is_shown_with_its_reason(show):
    page = show(tree_view(EXAMPLES / "news.html"))
    page.check("#furniture")
    page.locator(".node.furniture", has_text="site_navigation").first.click()
    expect(page.locator("#inspector .reason").first).to_contain_text("It is a menu")
