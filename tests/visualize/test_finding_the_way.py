"""Searching, keys and the reader's place, in both views."""

from email.message import EmailMessage

import pdfs
import pytest
from outlines import BREAK, PROSE, grid
from playwright.sync_api import expect
from samples import EXAMPLES
from scanned import photograph, saved, skewed

import doc2dict
from doc2dict.model.lines import ReadOptions
from doc2dict.readers import read
from doc2dict.readers.scan import tesseract
from doc2dict.readers.source import load_source
from doc2dict.visualize import lines_page, lines_view, tree_view
from doc2dict.visualize.commands import ViewRequest
from doc2dict.visualize.page_pictures import draw_pages
from doc2dict.weighing import Verdict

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


def test_the_arrow_keys_reach_a_number_and_the_figures_that_confirm_it(show):
    rows = "|2025|2024", "Rye|1,210|1,100", "Oats|2,305|2,050", "Total|3,515|3,150"
    page = show(tree_view(grid(*rows).encode()))
    for key in ("j", "ArrowRight", "ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator(".chosen")).to_have_text("2,050")
    expect(page.locator(".fact .gives-check")).to_contain_text("3,150 (Total")


def test_the_inspector_does_not_cover_the_cell_that_was_clicked(show):
    page = show(tree_view(ledger(40, 3)), width=1000)
    page.get_by_role("cell", name="18,101").click()
    expect(page.locator("#inspector")).to_be_visible()
    expect(page.locator(".chosen")).to_be_in_viewport(ratio=0.9)


@both_views
def test_tab_goes_on_from_a_page_that_was_jumped_to(show, view):
    page = show(view(ledger(3, 2) + BOOK))
    go_to(page, 12)
    page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_contain_text("Chapter 12")


@pytest.mark.parametrize("width", [1400, 900])
def test_a_click_on_a_box_shows_its_row(show, width):
    lines = [pdfs.text(72, 60 + 28 * n, f"Lot {n} was sold at the fair.") for n in range(24)]
    page = show(lines_view(pdfs.build("".join(lines), pdfs.text(72, 90, "End"))), width)
    expect(page.locator("#main")).to_have_js_property("scrollTop", 0)
    boxes = page.locator(".sheet").first.locator(".layer-lines rect")
    for box in (boxes.last, boxes.first):
        box.click(force=True)
        number = box.text_content().partition(":")[0]
        row = page.locator(".line.selected > .count, #area:not([hidden]) .line > .count").last
        expect(row).to_have_text(number)
        expect(row).to_be_in_viewport()
        expect(box).to_be_in_viewport()


def test_a_refused_table_is_reached_by_a_key_and_by_its_text(show):
    reading = read(load_source(EXAMPLES / "annual-report.pdf"), ReadOptions("2"))
    line = max(reading.lines, key=lambda line: len(line.text))
    reading.refused_tables = [(2, line.box, Verdict(-2.0, ([], ["its cells are long"])))]
    pictures = draw_pages(
        load_source(EXAMPLES / "annual-report.pdf"), reading, ReadOptions("2"), None
    )
    page = show(lines_page(reading, ViewRequest("report.pdf"), pictures))
    page.keyboard.press("r")
    expect(page.locator("#area .refusal")).to_contain_text("12% chance that it is a table")
    page.locator("#main .line", has_text=line.text[:40]).click()
    expect(page.locator(".details .refusal")).to_contain_text("doc2dict tables report.pdf")


@both_views
def test_an_attachment_says_why_it_is_offered_no_mapping(show, view):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "miller@example.com", "Rents"
    mail.set_content(PROSE)
    mail.add_attachment("The rent is due.", filename="rent.txt")
    page = show(view(bytes(mail)))
    expect(page.locator("#main")).to_contain_text("rent.txt")
    page.locator("#main").get_by_text("The rent is due.").click()
    expect(page.locator(".no-advice")).to_contain_text("main document only")


def test_the_redline_filters_by_status(show):
    old = f"<h1>Mill</h1><h2>Sales</h2><p>They rose.</p><h2>Site</h2><p>{PROSE}</p>"
    new = old.replace("rose", "fell")
    page = show(doc2dict.diff(old.encode(), new.encode()).to_html(), width=400)
    page.uncheck("#show-unchanged")
    expect(page.locator("nav a:visible")).to_have_text(["changes below Mill", "reworded Sales"])
    expect(page.locator("main details:visible")).to_have_count(1)


def test_a_refused_candidate_shows_its_reasons_and_a_remedy(show):
    html = f"<p>{PROSE}</p><p><b>We thank you, and we will write again soon,</b></p><p>{PROSE}</p>"
    page = show(lines_view(html.encode()))
    page.locator(".line", has_text="We thank you").click()
    expect(page.locator(".details .against").first).to_be_visible()
    expect(page.locator(".details .choices")).to_have_text("Make it a heading")
    expect(page.locator(".evidence")).to_contain_text("% chance that it is a heading")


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
