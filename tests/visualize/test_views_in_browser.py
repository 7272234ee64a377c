"""Both views in headless browsers. Every test also checks for console errors and requests."""

import html
import json
import re

import pytest
from playwright.sync_api import expect
from samples import EXAMPLES

import doc2dict
from doc2dict.model.lines import Notice
from doc2dict.visualize import lines_view, tree_view

# Firefox's driver cannot put the pointer between pixels, or emulate a dark theme.
in_chromium = pytest.mark.parametrize("browser", ["chromium"], indirect=True)
PROSE = "<p>Some ordinary words stand here, and they make up a sentence of the usual kind.</p>" * 25
GUIDE = f"""
    <h1>Maps</h1>{PROSE}
    <h2>Coasts</h2><p>The <i>tide</i> tables come with each chart that we sell.</p>{PROSE}
    <h2>Hills</h2>{PROSE}
    <h1>Prices</h1>
    <table>
      <tr><th></th><th colspan="2">Sales</th></tr>
      <tr><th>Kind</th><th>2025</th><th>2026</th></tr>
      <tr><td>=Tide tables</td><td>1,200</td><td>-5</td></tr>
    </table>{PROSE}
""".encode()


def clipboard(page):
    expect(page.locator("#toast")).to_have_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def entry(page, title):
    return page.get_by_role("treeitem", name=title)


def test_the_outline_leads_to_a_heading_and_explains_it(show):
    page = show(tree_view(EXAMPLES / "annual-report.html"))
    entry(page, "Risk Factors").click()
    heading = page.locator(".node.selected")
    expect(heading).to_be_in_viewport()
    expect(heading.locator(".chip")).to_have_text(["item", "item1a"])
    expect(page.locator("#breadcrumb")).to_have_text(re.compile("PART I›.*Risk Factors", re.I))
    expect(page.locator(".call pre")).to_have_text(
        re.compile(r'doc2dict.parse\(".*annual-report.html"\)\s+doc.find\("item1a"\)$')
    )
    expect(page.locator("#inspector .reason")).to_have_text([re.compile(r"\w+ — \w")] * 2)
    assert json.loads(page.locator(".json pre").inner_text())["standardized_title"] == "item1a"
    expect(page.get_by_role("button", name="Name it")).to_have_count(0)


def test_a_heading_offers_whole_mappings(show):
    page = show(tree_view(GUIDE))
    page.get_by_role("heading", name="Coasts").click()
    page.locator(".suggestion button").click()
    assert clipboard(page) == (
        'extends = "auto"\n\n[[corrections]]\ntitle = "Coasts"\npage = 1\nname = "coasts"'
    )
    page.get_by_role("button", name="Make it text").click()
    expect(page.locator(".suggestion")).to_contain_text("heading = false")


def test_the_outline_follows_the_scroll_and_collapses(show):
    page = show(tree_view(GUIDE))
    page.get_by_role("heading", name="Hills").evaluate("heading => heading.scrollIntoView()")
    expect(page.locator("[aria-current]")).to_have_text("Hills")
    expect(page.locator("#breadcrumb")).to_have_text("Document›Maps›Hills")
    entry(page, "Maps").locator(".twisty").click()
    expect(page.get_by_role("treeitem")).to_have_text(["Maps", "Prices"])
    expect(page.locator("[aria-current]")).to_have_text("Maps")


def test_search_steps_through_text_and_tables(show):
    page = show(tree_view(GUIDE))
    page.keyboard.press("/")
    page.keyboard.type("tide TABLES")
    expect(page.locator("#found")).to_have_text("2 found")
    assert page.evaluate("CSS.highlights.get('found').size") == 2
    page.keyboard.press("Enter")
    expect(page.locator(".selected")).to_contain_text("The tide tables come")
    page.keyboard.press("Enter")
    expect(page.locator(".selected table")).to_be_in_viewport()
    expect(page.locator("#found")).to_have_text("2 of 2")
    page.fill("#search", "(.*")
    expect(page.locator("#found")).to_have_text("0 found")


def test_a_table_keeps_its_spans_and_copies_as_safe_csv(show):
    page = show(tree_view(GUIDE))
    expect(page.locator("th[colspan='2']")).to_have_text("Sales")
    page.get_by_role("button", name="Copy as CSV").click()
    assert clipboard(page) == ',Sales,Sales\nKind,2025,2026\n\'=Tide tables,"1,200",-5\n'


def test_furniture_is_shown_on_request(show):
    page = show(tree_view(EXAMPLES / "annual-report.html"))
    first = page.locator(".node.furniture").first
    expect(first).to_be_hidden()
    page.get_by_label("Show page furniture").check()
    first.scroll_into_view_if_needed()
    expect(first).to_be_visible()


def test_warnings_are_shown(show):
    document = doc2dict.parse(GUIDE)
    document.tree.warnings.append(Notice("scanned_page", "page 2 is a picture", 2))
    expect(show(tree_view(document)).locator(".warnings li")).to_contain_text("page 2 is a picture")


def test_the_tree_view_works_by_keyboard(show):
    page = show(tree_view(GUIDE))
    for key in ("j", "ArrowDown", "k"):
        page.keyboard.press(key)
    expect(page.locator(".call pre")).to_have_text('doc.find("Maps")')
    page.keyboard.press("Escape")
    expect(page.locator("#inspector")).to_be_hidden()
    entry(page, "Maps").focus()
    for key in ("ArrowLeft", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".selected h1")).to_have_text("Prices")


def test_a_line_shows_its_runs_features_role_and_rule(show):
    page = show(lines_view(GUIDE))
    expect(page.get_by_text("tide", exact=True)).to_have_css("font-style", "italic")
    line = page.locator(".line", has_text="Coasts")
    expect(line.locator(".chip")).to_have_text("heading 2")
    expect(line.locator(".features")).to_have_text(re.compile(r"^18 pt bold · score \S+ · p. 1$"))
    line.click()
    rule = line.locator(".verdict code").inner_text()
    expect(line.locator(".reason")).to_have_text(re.compile(rf"^{rule} — \w"))


def test_the_legend_and_search_filter_the_lines(show):
    page = show(lines_view(GUIDE))
    shown = page.locator(".line:not([hidden]) > .words")
    style = page.locator("#styles button", has_text="18 pt bold")
    expect(style.locator(".count, .chip")).to_have_text(["2", "H2"])
    style.click()
    expect(shown).to_have_text(["Coasts", "Hills"])
    page.fill("#search", "hill")
    expect(shown).to_have_text(["Hills"])
    page.get_by_role("button", name="Show all").click()
    page.locator("#roles button", has_text="heading").press("Enter")
    expect(shown).to_have_text(["Maps", "Coasts", "Hills", "Prices"])


def test_a_pdf_has_its_records_drawn_over_the_page(show):
    page = show(lines_view(EXAMPLES / "statement.pdf", pages="1"))
    expect(page.locator("svg .layer-rules line")).to_have_count(13)
    assert page.locator("svg .layer-cells rect").count() >= 13 * 4
    page.locator("svg .layer-lines rect").first.click()
    expect(page.locator(".line.selected")).to_contain_text("Example Bank")
    page.get_by_label("Table cells").uncheck()
    expect(page.locator("svg .layer-cells")).to_be_hidden()


def test_a_template_has_its_cuts_drawn(show):
    view = lines_view(EXAMPLES / "statement.pdf", pages="1", template=EXAMPLES / "statement.toml")
    page = show(view)
    expect(page.locator("svg .kept")).to_have_count(12)
    expect(page.locator("svg .layer-template line")).to_have_count(13 + 4)
    expect(page.locator("svg .search")).to_have_attribute("width", "74")


@in_chromium
def test_dragging_gives_coordinates_in_points(show):
    page = show(lines_view(EXAMPLES / "statement.pdf"))
    paper = page.locator("svg .paper").first.bounding_box()
    scale = paper["width"] / 595.28
    page.mouse.move(paper["x"] + 500 * scale, paper["y"] + 300 * scale)
    page.mouse.down()
    page.mouse.move(paper["x"] + 40 * scale, paper["y"] + 100 * scale, steps=3)
    page.mouse.up()
    expect(page.locator("#area .region pre")).to_have_text("region = [100, 40, 300, 500]")
    page.locator("#area .area button").click()
    assert clipboard(page).endswith("statement.pdf --pages 1 --area 100,40,300,500")


@pytest.mark.parametrize("view", [tree_view, lines_view])
def test_a_documents_strings_stay_text(show, tmp_path, view):
    markup = "</script><!--<script><img id=planted src=x.png onerror=alert(1)> $data"
    escaped = html.escape(markup)
    path = tmp_path / "a&lt;b.html"
    path.write_text(f"""
        <h1>{escaped}</h1>
        <p style="font-family: 'x;background:url(x.png)'">{escaped} and
           <a href="javascript:alert(1)">a link</a> in a sentence.</p>
        <img src="x.png" alt="{escaped}" width="300" height="200">
        <table><tr><td>{escaped}<td>1<tr><td>b<td>2</table>{PROSE}
    """)
    page = show(view(path))
    assert page.title().startswith("a&lt;b.html")
    for _ in range(4):
        page.keyboard.press("j")
        expect(page.locator("#main .selected")).to_contain_text(markup)
    expect(page.locator("#planted, img, a")).to_have_count(0)


@in_chromium
@pytest.mark.parametrize("view", [tree_view, lines_view])
def test_a_narrow_dark_window(show, view):
    page = show(view(EXAMPLES / "annual-report.pdf", pages="1-3"), width=380)
    body = page.locator("body")
    expect(body).to_have_css("background-color", "rgb(255, 255, 255)")
    page.emulate_media(color_scheme="dark")
    expect(body).to_have_css("background-color", "rgb(22, 24, 29)")
    page.click("#theme")
    expect(body).to_have_css("background-color", "rgb(255, 255, 255)")
    assert page.evaluate("[document.body, main].every(box => box.scrollWidth <= 380)")
    expect(page.locator("#sidebar")).to_be_hidden()
    page.click("#menu")
    expect(page.locator("#sidebar")).to_be_in_viewport()


@pytest.mark.parametrize("view", [tree_view, lines_view])
def test_a_document_without_text(show, view):
    page = show(view(b"<html><body></body></html>"))
    page.keyboard.press("j")
    expect(page.locator("#main .empty")).to_be_visible()
