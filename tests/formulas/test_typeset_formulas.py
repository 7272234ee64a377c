"""Formulas in PDFs. Those in `typeset/` were made from the sources beside them."""

import random
import re
import unicodedata
import zlib
from pathlib import Path

import pytest
from pdfs import PROSE, build, rectangle, text

import doc2dict
from doc2dict.formulas.atoms import Atom, role_of
from doc2dict.formulas.page import set_formulas
from doc2dict.layout.styles import plain_style
from doc2dict.model.geometry import Page, Shape, Word

TYPESET = Path(__file__).with_name("typeset")
SYMBOL = "/S << /Type /Font /Subtype /Type1 /BaseFont /Symbol >>"


@pytest.fixture(scope="module")
def paper():
    return doc2dict.parse(TYPESET / "latex.pdf")


def displays(document):
    nodes = document.to_dict()["document"].values()
    return [(node["latex"], node["text"]) for node in nodes if "latex" in node]


def test_a_displayed_formula_is_a_node_with_latex_and_plain_text(paper):
    assert displays(paper) == [
        (r"x = \frac{-b\pm\sqrt{b^{2}-4ac}}{2a} \tag{1}", "x = (−b±√(b²−4ac))/(2a) (1)"),
        (
            r"\sum_{i=1}^{n}\sum_{j=1}^{m}\hat{a}_{ij} \neq "
            r"\lim_{n \to \infty}\left(1+\frac{1}{n}\right)^{n}",
            "∑ᵢ₌₁ⁿ ∑ⱼ₌₁^m âᵢⱼ ≠ lim_(n→∞)(1+1/n)ⁿ",
        ),
        (
            r"\begin{pmatrix} a & -1 \\ 0 & b^{2} \end{pmatrix} \mapsto \binom{n}{k}\overline{z+w}",
            "(a, −1; 0, b²) ↦ binom(n, k)overline(z+w)",
        ),
        (
            r"f(x) = \begin{cases} x & \text{if }x \geq 0 \\ 0 & \mathrm{otherwise} \end{cases}",
            "f(x) = {x, if x ≥ 0; 0, otherwise",
        ),
        (
            r"\begin{aligned} y & = (a+b)^{2} \\ & = a^{2}+2ab+b^{2} \end{aligned}",
            "y = (a+b)²; = a²+2ab+b²",
        ),
    ]


def test_inline_formulas_leave_out_prices_emphasis_figures_and_punctuation(paper):
    assert paper.to_markdown().startswith(
        r"The weight $w_{i}^{2}$ of each sample on the $x$-axis (see $f(x)$), for "
        r"$\alpha \in \mathbb{R}$, costs \$5, and is *not* the 4th root. It grows by 3 × 10⁻³ a"
    )


def test_a_table_of_figures_set_as_maths_stays_a_table(paper):
    assert "| First | 1.5 ± 0.1 | −0.25 |\n| Second | 2.5 ± 0.2 | −0.75 |" in paper.to_markdown()


def test_an_opentype_font_with_a_bracket_in_pieces():
    document = doc2dict.parse(TYPESET / "typst.pdf")
    assert r"$w_{i}^{2}$ of each sample, for $\alpha \in \mathbb{R}$," in document.to_markdown()
    assert displays(document)[0][0] == (
        r"\sum_{i=1}^{n}\frac{\sqrt{x_{i}}}{2} = "
        r"\begin{pmatrix} a & b \\ c & d \\ e & f \end{pmatrix}"
    )


def test_italic_words_and_the_logo_stay_text_where_variables_are_in_the_same_italics():
    markdown = doc2dict.parse(TYPESET / "times.pdf").to_markdown()
    assert re.findall(r"\$(.+?)\$", markdown) == [
        r"x_{i}+y = \alpha", r"\|x\|", r"\hat{x}", "y", "z", "ad-bc > 0",
    ]  # fmt: skip


def test_words_within_brackets_stay_in_their_formula_and_the_logo_is_none():
    markdown = doc2dict.parse(TYPESET / "words.pdf").to_markdown()
    assert re.findall(r"\$(.+?)\$", markdown) == [
        "k", r"\{x : x\text{ is a prime}\}", r"P(X = 1\text{ and }Y = 2)", "x", "y",
    ]  # fmt: skip


def test_tall_brackets_that_have_no_characters_are_told_by_their_shapes():
    def unmapped(stream):
        """Leave the brackets out of the font's map, as Word does."""
        plain = zlib.decompress(stream[2])
        mapped = re.sub(rb"<00(..> <(00[57][BCD]|002[89]|2016|27E[89])>)", rb"<FF\1", plain)
        if mapped == plain:
            return stream[0]
        packed = zlib.compress(mapped)
        return b"/Length %d%bstream\n%b\nendstream" % (len(packed), stream[1], packed)

    pdf = (TYPESET / "brackets.pdf").read_bytes()
    streams = rb"(?s)/Length \d+([^>]*?/FlateDecode[^>]*>>\s*)stream\n(.*?)\nendstream"
    bare = re.sub(streams, unmapped, pdf)
    assert bare != pdf and displays(doc2dict.parse(bare)) == displays(doc2dict.parse(pdf))


def test_the_text_that_typst_sets_is_not_in_small_capitals():
    assert "**" not in doc2dict.parse(TYPESET / "typst.pdf").to_markdown()


def markdown_of(*drawings):
    return doc2dict.parse(build([*drawings, text(72, 300, PROSE[:90])], fonts=SYMBOL)).to_markdown()


def test_a_stacked_fraction_in_an_ordinary_document_is_text():
    fraction = [text(92, 94, "1"), rectangle(91.5, 97.3, 6, 0.4), text(92, 107, "4")]
    assert "Add 1/4 litre" in markdown_of(text(72, 100, "Add"), *fraction, text(100, 100, "litre"))


def test_a_sum_under_a_rule_is_no_fraction():
    markdown = markdown_of(text(92, 94, "12"), rectangle(92, 97, 10, 0.4), text(92, 107, "40"))
    assert "12" in markdown and "40" in markdown and "/" not in markdown


@pytest.mark.parametrize("word", ["kth", "nth", "ith"])
def test_an_italic_ordinal_is_no_product(word):
    drawn = [
        text(72, 100, "We take the"),
        text(125, 100, word, font="I"),
        text(137.5, 100, "(see)"),
    ]
    drawn += [text(72, 130, "A", font="S"), text(72, 300, PROSE[:90])]
    pdf = build(drawn, fonts=SYMBOL.replace("/Symbol", "/CMSY10"))
    assert f"We take the *{word}*" in doc2dict.parse(pdf).to_markdown()


def test_symbol_makes_a_formula_of_two_variables_but_not_of_a_p_value():
    def row(y, left, right, font):
        start = [text(72, y, "We find"), text(107, y, left, font="I")]
        return [*start, text(115, y, "=", font="S"), text(123.5, y, right, font=font)]

    markdown = markdown_of(*row(100, "x", "y", "I"), *row(200, "p", "0.05", "R"))
    assert "We find $x = y$" in markdown and "We find *p* = 0.05" in markdown


@pytest.mark.parametrize("seed", range(10))
def test_no_arrangement_of_glyphs_loses_a_word(seed):
    dice = random.Random(seed)
    pieces = [*"xy12()[]{}|=+−∑∫√ˆ⏞⏟.,:⎛⎜⎝↦→\u0338\ufffd\\$%", "sin", "lim", "word", "word"]
    for _ in range(30):
        page, words, atoms, x, y = Page(1, 600, 800), [], [], 100, 100
        for chunk in range(50):
            piece, size = dice.choice(pieces), dice.choice([10, 10, 10, 7, 5])
            x, y = (100, y + 12) if dice.random() < 0.08 else (x + dice.choice([0, 0, 3, -5]), y)
            base, height = y + dice.choice([0, 0, 0, -4, 2, -7, 7]), dice.choice([0.7, 0.7, 2.5])
            right = x + size * len(piece) / 2
            word = Word(piece, plain_style(size), base - 8, x, base + 2, right, base, chunk, False)
            atom = Atom(piece, word, x, right, base - 0.8 * height * size, base + 0.2 * size)
            atom.role, atom.maths, atom.variable = role_of(piece), piece != "word", piece in "xy"
            words.append(word)
            atoms.append(atom)
            if dice.random() < 0.15:
                page.shapes.append(Shape("stroke", base + 2, x, base + 2, x + 10, 0))
            x = right
        written = "".join([word.text for word in set_formulas(page, words, atoms, True)])
        letters = unicodedata.normalize("NFKD", written).encode("ascii", "ignore")
        assert letters.count(b"word") == sum(word.text == "word" for word in words)
