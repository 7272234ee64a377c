"""Style sheets: which rules apply, and that what is not understood hides nothing."""

import random

import pytest
from selectolax.lexbor import LexborHTMLParser

from doc2dict.errors import LimitError
from doc2dict.readers.html import read_html, read_node

BODY = '<div class="box" lang="en-GB"><h2>Title</h2><p class="s md:on" id="x">Text</p></div>'
HIDE, SHOW = ".s{display:none}", ".s{display:block}"


def is_shown(css, attributes="", doctype="<!DOCTYPE html>"):
    lines = read_html(f"{doctype}<style {attributes}>{css}</style>{BODY}").lines
    return "Text" in [line.text for line in lines]


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("@media screen", True),
        ("@media print", False),
        ("@media not print", True),
        ("@media print, (min-width:40em)", True),
        ("@MEDIA only screen and (max-width: 767.98px)", False),
        ("@media not all and (min-width:640px)", False),
        ("@media (width>=48rem)", True),
        ("@media (400px <= width < 700px)", False),
        ("@media(min-width:768px)and (orientation:landscape)", True),
        ("@media ((max-width:10px) or (hover))", True),
        ("@media (not (hover))", False),
        ("@media (min-aspect-ratio: 4/3)", True),
        ("@media (-webkit-min-device-pixel-ratio:2)", False),
        ("@media (prefers-color-scheme: dark)", False),
        ("@media all and (-ms-high-contrast:none)", False),
        ("@supports (display:grid)", True),
        ("@supports not (display:grid)", False),
        ("@supports (-ms-ime-align:auto)", False),
        ("@keyframes fade", False),
    ],
)
def test_a_condition_is_judged_as_on_a_desktop(condition, holds):
    assert is_shown(f"{condition}{{{HIDE}}}") is not holds
    assert is_shown(f"{HIDE}{condition}{{{SHOW}}}") is holds


@pytest.mark.parametrize(
    "rule",
    [
        "@media (min-width:calc(1px + 2em)){.s{%s}}",
        "@media (new-feature:on){.s{%s}}",
        "@container (min-width:10px){.s{%s}}",
        "@supports (new:thing){.s{%s}}",
        "@supports not selector(:new){.s{%s}}",
        ".s:new-state{%s}",
    ],
)
def test_a_rule_that_is_not_understood_may_show_text_but_hides_none(rule):
    assert is_shown(rule % "display:none")
    assert is_shown(HIDE + rule % "display:block")


@pytest.mark.parametrize(
    "css",
    [
        r".md\:on{display:none}",
        r".md\3a on{display:none}",
        ":root .box>P#x{display:none}",
        "h2+p{display:none}",
        "p:lang(en){display:none}",
        "p:not(:focus-within){display:none}",
        "[lang^=en] :last-child{display:none}",
        ".box{color:red;.s{display:none}}",
        ".box,.other{&>p{display:none}}",
        ".s{.box &{display:none}}",
        ".s{@media screen{display:none}}",
        ".s{b{color:red}display:none}",
        "@layer a,b;@layer b{" + HIDE + "}@layer a{#x{display:block}}",
        "@layer a{.s{display:none!important}}#x{display:block!important}",
        ":is(#x,b){display:none}.box .s.s{display:block}",
        "<![CDATA[ " + HIDE + " ]]>",
        "/*<![CDATA[*/ /* } */" + HIDE,
        "@import url(a;b.css);a{content:'}';background:url(data:it's{)}" + HIDE,
        ".s{/* a;b */display:none",
    ],
)
def test_rules_that_hide(css):
    assert not is_shown(css)


@pytest.mark.parametrize(
    "css",
    [
        ".S{display:none}",
        "p:lang(fr){display:none}",
        "body>p{display:none}",
        "p+p{display:none}",
        ".s:hover,.s::before,.s:first-letter{display:none}",
        "_:-ms-fullscreen,.s{display:none}",
        ".s>{display:none}",
        "p{display:block}:where(.s){display:none}",
        SHOW + "@layer base{#x{display:none}}",
        "@layer a{" + SHOW + "@layer b{#x{display:none}}}",
        HIDE + r".md\:on{@media (min-width:768px){display:block}}",
        ".box{.other{color:red}}/*" + HIDE + "*/",
    ],
)
def test_rules_that_do_not_hide(css):
    assert is_shown(css)


# Chromium drops a rule that has any of the first, and keeps one that has any of the second.
INVALID = ["a:first", "a::new", ".1a", "#1", ".", "a >", "> a", "a > > b", "a &gt; b", "", "[a=1]"]
INVALID += ["[a!=b]", "a:nth-child(x)", "a:not()", "a:not(:new)", "a:contains(b)", "a /deep/ b"]
INVALID += ["*html", "a*", "a: hover", "a::before b", "a:-moz-focusring"]
VALID = ["a:hover", "a::before", r".\31 a", ".é", '[a="1" i]', "a:nth-child(2n + 1)", "a:has(> b)"]
VALID += ["a:not(b c, .d)", "a:is(1)", "* + html", "a::-webkit-scrollbar", "A:LANG(en)"]


def test_one_invalid_selector_makes_its_whole_rule_hide_nothing():
    rng = random.Random(3)
    for odd in INVALID + VALID:
        selectors = [".s", odd, *rng.sample(VALID, rng.randint(0, 2))]
        rng.shuffle(selectors)
        assert is_shown(",".join(selectors) + "{display:none}") is (odd in INVALID), selectors


@pytest.mark.parametrize(
    "css",
    [
        *(before + HIDE for before in ("a{color:red};", "}", "// note\n", "a[b{}", "b &gt; ")),
        *(f".s{{display:{value}}}" for value in ("none !ie", "block none", "-ms-none")),
        *(f"@media {x}{{{HIDE}}}" for x in ("screen and", "all (color)", "(min-width:100)", "2")),
        ".box,.1{.s{display:none}}",
        ".s{position:absolute;left:-9999}",
    ],
)
def test_what_a_browser_drops_hides_nothing(css):
    assert is_shown(css)


@pytest.mark.parametrize(
    ("selector", "element"),
    [
        (".a", "<p CLASS = a>"),
        ("#a", "<p\nid='a'>"),
        (".b", '<p class="a&#x20;b">'),
        (r".\[\&\>p\]\:off", '<p class="[&amp;>p]:off">'),
        (r".\32 xl", '<p class="2xl">'),
        (".größe", '<p class="größe">'),
        (r"o\:p", "<o:p>"),
        ("tbody td", "<table><td>"),
        ("p:not(.absent)", "<p>"),
        (":is(.absent, p)", "<p>"),
        ('p[title=") .absent"]', '<p title=") .absent">'),
    ],
)
def test_a_name_is_found_however_it_is_written(selector, element):
    html = f"<!DOCTYPE html><style>{selector}{{display:none}}</style>Kept{element}Text"
    assert [line.text for line in read_html(html).lines] == ["Kept"]


def test_the_case_of_a_class_is_ignored_only_in_quirks_mode():
    old = '<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">'
    assert not is_shown(".S{display:none}", doctype="")
    assert not is_shown(".S{display:none}", doctype=old)


def test_a_style_element_may_be_for_something_else():
    assert is_shown(HIDE, 'type="text/x-template"')
    assert is_shown(HIDE, 'media="print"')
    assert not is_shown(HIDE, 'type="text/CSS" media="all"')


def test_one_element_is_read_with_the_rules_that_name_its_ancestors():
    css = "<style>.box h2 + p { font-weight: bold }</style>"
    [line] = read_node(LexborHTMLParser(css + BODY).css_first("p")).lines
    assert line.runs[0].style.bold


def reached(node, combinator):
    """The elements that a combinator leads to from a node."""
    if combinator.strip() in ("", ">"):
        return list(node.iter()) if ">" in combinator else node.css("*")[1:]
    siblings = list(node.parent.iter())
    later = siblings[[x.mem_id for x in siblings].index(node.mem_id) + 1 :]
    return later[:1] if combinator == "+" else later


def test_selectors_match_what_a_plain_search_finds():
    rng = random.Random(1)
    parts = ["div", "section", ".a", ".b", "div.a", ".a.b", "*", ".b:first-child", ":not(.a)"]

    def tree(depth):
        tag, names = rng.choice(["div", "section"]), rng.choice(["", "a", "b", "a b"])
        inside = "".join(tree(depth - 1) for _ in range(rng.randint(1, 3))) if depth else ""
        return f'<{tag} class="{names}">{rng.random()}{inside}</{tag}>'

    for _ in range(200):
        body, selector = f"<!DOCTYPE html>{tree(4)}", rng.choice(parts)
        page = LexborHTMLParser(body)
        found = page.css(selector)
        for _ in range(rng.randint(0, 3)):
            combinator, part = rng.choice([" ", " ", " > ", ">", "+", " ~ "]), rng.choice(parts)
            selector += combinator + part
            near = {other.mem_id for node in found for other in reached(node, combinator)}
            found = [node for node in page.css(part) if node.mem_id in near]
        html = f"{body}<style>*{{font-weight:normal}}{selector}{{font-weight:bold}}</style>"
        bold = {line.text for line in read_html(html).lines if line.runs[0].style.bold}
        assert bold == {node.text(deep=False) for node in found if "class" in node.attrs}, selector


def test_broken_sheets_raise_nothing():
    rng = random.Random(2)
    pieces = [*"{}{}();:,&\\\"'[]>+ .#*", "@media", "@layer", "/*", "url(", ":is(", ".s", "p"]
    for _ in range(2000):
        junk = "".join(rng.choices(pieces, k=rng.randint(1, 8)))
        assert is_shown(junk + "{color:red}" + junk)


def test_nesting_cannot_blow_up():
    assert is_shown(".s{" + "&&{color:red;" * 5000)


def test_too_many_rules_for_every_element_are_refused(monkeypatch):
    monkeypatch.setattr("doc2dict.readers.html.sheets.matching.MOST_VISITS", 100_000)
    css = "".join(f"p:not(.a{number}){{color:red}}" for number in range(200))
    with pytest.raises(LimitError, match="too many rules"):
        read_html(f"<style>{css}</style>" + "<p>Text</p>" * 200)


@pytest.mark.parametrize("selector", ["#page{} .t", "div[id=page{}] > p"])
def test_a_rule_for_each_of_many_elements_is_within_the_limit(monkeypatch, selector):
    monkeypatch.setattr("doc2dict.readers.html.sheets.matching.MOST_VISITS", 100_000)
    css = "".join(selector.format(number) + "{display:none}" for number in range(1, 1000))
    body = "".join(f"<div id=page{number}><p class=t>{number}</p></div>" for number in range(1001))
    lines = read_html(f"<style>{css}</style>{body}").lines
    assert [line.text for line in lines] == ["0", "1000"]


@pytest.mark.parametrize(
    ("selector", "matches"),
    [
        ("p:last-child", True),
        ("h2:last-child ~ p", False),
        ("p:first-child:last-child", False),
        (":is(li, p, p)", True),
        (":where(li, h2) + p", True),
        (":is(li, dd)", False),
        (":is(li, dd):is(p)", False),
        ("p[id]", True),
        ("p[lang][id]", False),
        ("p[id=y][class]", False),
        ('p[id=""]', False),
        ("[id=X]", False),
        ('[class^="s "][class$=on][class*=md][class~=s]', True),
        ("[class~=md]", False),
        ("p:not(.t, #y)", True),
        ("p:not(:where([id], .t))", False),
        ("p:not(h2 + *)", False),
        (":is(.box > .s)", True),
        (":is(h2 > .s)", False),
        (":is()", False),
        ("#y#x", False),
    ],
)
def test_places_groups_and_attributes(selector, matches):
    assert is_shown(selector + "{display:none}") is not matches


@pytest.mark.parametrize(
    ("address", "classes", "hides"),
    [
        ("/css/bootstrap-3.4.1.min.css", "hidden", True),
        ("https://cdn.example/bootstrap@5/dist/css/bootstrap.min.css?v=2", "x d-none", True),
        ("bootstrap.css", "d-none d-md-block", False),
        ("bootstrap.css", "d-md-none", True),
        ("bootstrap-icons.css", "d-none", False),
        ("tailwind.min.css", "hidden", True),
        ("tailwind.min.css", "hidden lg:flex", False),
        ("site.css", "hidden", False),
    ],
)
def test_the_hiding_classes_of_a_linked_framework_apply(address, classes, hides):
    html = f'<link rel=stylesheet href="{address}"><p>Kept<p class="{classes}">Text'
    assert [line.text for line in read_html(html).lines] == ["Kept", "Text"][: 2 - hides]
