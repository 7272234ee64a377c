"""Formulas in web pages and Word files, and how they are written."""

import re

import pytest
from packages import docx, paragraph

import doc2dict

MATHJAX = '<script src="mathjax.js"></script>'
HALF = "<mfrac><mi>a</mi><mn>2</mn></mfrac>"


def markdown_of(html):
    return doc2dict.parse(f"<html><body><p>{html}".encode()).to_markdown().strip()


@pytest.mark.parametrize(
    ("mathml", "latex"),
    [
        ("<mroot><mi>x</mi><mn>3</mn></mroot>", r"\sqrt[3]{x}"),
        ("<mi>sin</mi><mo>&ApplyFunction;</mo><mi>α</mi>", r"\sin\alpha"),
        (
            '<mi mathvariant="double-struck">R</mi><mo>≠</mo><mi>𝐯</mi>',
            r"\mathbb{R} \neq \mathbf{v}",
        ),
        ("<mover><mi>x</mi><mo>^</mo></mover>", r"\hat{x}"),
        ("<munder><mo>∑</mo><mi>i</mi></munder>", r"\sum_{i}"),
        ("<msup><mi>f</mi><mo>′</mo></msup>", "f'"),
        (
            '<mo>(</mo><mfrac linethickness="0"><mi>n</mi><mi>k</mi></mfrac><mo>)</mo>',
            r"\binom{n}{k}",
        ),
        (
            "<mo>[</mo><mtable><mtr> <mtd><mn>1</mn></mtd> <mtd><mn>2</mn></mtd> </mtr></mtable>"
            "<mo>]</mo>",
            r"\begin{bmatrix} 1 & 2 \end{bmatrix}",
        ),
    ],
)
def test_mathml_becomes_latex(mathml, latex):
    assert markdown_of(f"So <math>{mathml}</math>.") == f"So ${latex}$."


@pytest.mark.parametrize(
    "html",
    [
        f'<math><semantics>{HALF}<annotation encoding="application/x-tex">a\\over 2</annotation>'
        "</semantics></math>",
        f'<span style="display:none"><math>{HALF}</math></span>'
        '<img class="mwe-math-fallback-image-inline" alt="{\\displaystyle a\\over 2}">',
        MATHJAX + r"\(a\over 2\)",
        r'<script type="math/tex">a\over 2</script>',
    ],
)
def test_a_pages_own_tex_is_kept(html):
    assert markdown_of(f"So {html} holds") == r"So $a\over 2$ holds"


def test_tex_is_only_text_in_code_or_where_nothing_sets_it():
    assert "$" not in markdown_of(r'<script src="a.js"></script>Match \(a\) here')
    assert "$" not in markdown_of(MATHJAX + r"Match <code>\(a\)</code> here")


@pytest.mark.parametrize(
    "tex", [r"\input{a}", r"\href{x}{y}", "^^5cinput", r"\begin{x}", "a$ b $c"]
)
def test_tex_that_does_more_than_set_a_formula_gives_way_to_the_mathml(tex):
    assert markdown_of(f'So <math alttext="{tex}">{HALF}</math>') == r"So $\frac{a}{2}$"


@pytest.mark.parametrize("tag", ["mi", "mo", "mn", "mtext"])
def test_text_cannot_become_a_command_or_markup(tag):
    markdown = markdown_of(rf"So <math><{tag}>}}\input{{a}}$ %^^5c &lt;b>[a](b)</{tag}></math>")
    assert r"\input" not in markdown and "^^" not in markdown
    assert "<b" not in markdown and "](" not in markdown
    assert len(re.findall(r"(?<!\\)[$%]", markdown)) == 2


@pytest.mark.parametrize(
    "html",
    [
        '<math><mfenced open="" close=" "><mi>x</mi></mfenced><mi>𝑖𝑛𝑝𝑢𝑡</mi></math>',
        '<math><mfenced open=" " close=""><mi></mi></mfenced><mi>𝑖𝑛𝑝𝑢𝑡</mi></math>',
        r'<math alttext="\in`put a"><mi>x</mi></math>',
        r'<math alttext="^`^5cinput a"><mi>x</mi></math>',
    ],
)
def test_text_cannot_close_up_into_a_command(html):
    markdown = markdown_of(f"So {html}")
    assert "$" in markdown and r"\input" not in markdown and "^^" not in markdown


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("From $5 to $6, or ($7)", "From $5 to $6, or ($7)"),
        ("In (US$) or (C$)", r"In (US\$) or (C\$)"),
        ("Use <code>$a$</code> here", "Use `$a$` here"),
        ("It is $5<p>So <math><mi>x</mi></math>2", "It is \\$5\n\nSo $x$ 2"),
    ],
)
def test_a_dollar_sign_is_escaped_where_it_could_make_a_formula(html, markdown):
    assert markdown_of(html) == markdown


def test_a_display_cuts_its_paragraph_and_survives_saving():
    html = f'<p>So <math display="block">{HALF}</math> for <math><mi>α</mi></math>.'
    document = doc2dict.parse(html.encode())
    assert document.to_dict()["document"][1] == {"text": "a/2", "page": 1, "latex": r"\frac{a}{2}"}
    assert document.to_markdown() == "So\n\n$$\\frac{a}{2}$$\n\nfor $\\alpha$.\n"
    assert r"$$\frac{a}{2}$$" in doc2dict.load(document.to_json().encode()).to_markdown()
    detailed = doc2dict.parse(html.encode(), detail=True)
    assert doc2dict.load(detailed.to_json().encode()).to_markdown() == document.to_markdown()


@pytest.mark.parametrize("size", range(24, 60, 5))
@pytest.mark.parametrize(("markdown", "formula"), [(True, "$a = b = c$"), (False, "a = b = c")])
def test_a_chunk_does_not_cut_a_formula_that_fits(size, markdown, formula):
    math = "<math><mi>a</mi><mo>=</mo><mi>b</mi><mo>=</mo><mi>c</mi></math>"
    document = doc2dict.parse(("<p>" + f"we know that {math} " * 9).encode())
    texts = [chunk["text"] for chunk in document.chunks(max_size=size, markdown=markdown)]
    assert max(map(len, texts)) <= size
    assert sum(text.count(formula) for text in texts) == 9


def test_a_formula_too_long_for_a_chunk_is_cut_as_text():
    document = doc2dict.parse(("<p>So <math>" + "<mi>a</mi><mo>=</mo>" * 20).encode())
    texts = [chunk["text"] for chunk in document.chunks(max_size=20, markdown=True)]
    assert "".join(texts).count("a") == 20 and "$" not in "".join(texts)


def test_a_markdown_files_formulas_come_back(tmp_path):
    source = "# Sums\n\nSo $a_i*b_i*c$ costs \\$5, and\n\n$$\\{x\\} \\\\ y$$\n"
    (tmp_path / "sums.md").write_text(source)
    assert doc2dict.parse(tmp_path / "sums.md").to_markdown() == source


def m(name, *content, **options):
    chosen = "".join(f'<m:{key} m:val="{value}"/>' for key, value in options.items())
    parts = "".join(part if "<" in part else f"<m:r><m:t>{part}</m:t></m:r>" for part in content)
    return f"<m:{name}><m:{name}Pr>{chosen}</m:{name}Pr>{parts}</m:{name}>"


@pytest.mark.parametrize(
    ("equation", "latex", "text"),
    [
        (
            m("d", m("e", m("f", m("num", "n"), m("den", "k"), type="noBar"))),
            r"\binom{n}{k}",
            "binom(n, k)",
        ),
        (m("bar", m("e", "x"), pos="top"), r"\overline{x}", "x̅"),
        (m("nary", m("sub", "i"), m("sup"), m("e", "x"), chr="∑"), r"\sum_{i}x", "∑ᵢ x"),
        (
            m("eqArr", m("e", "x&amp;=1"), m("e", "2y&amp;=3")),
            r"\begin{aligned} x & = 1 \\ 2y & = 3 \end{aligned}",
            "x = 1; 2y = 3",
        ),
        (m("eqArr", m("e", "x=1#", m("d", m("e", "2")))), r"x = 1 \tag{2}", "x = 1 (2)"),
    ],
)
def test_words_equations_keep_their_meaning(equation, latex, text):
    document = doc2dict.parse(docx(paragraph(m("oMathPara", m("oMath", equation)))))
    assert document.to_dict()["document"] == {0: {"text": text, "page": 1, "latex": latex}}
