"""The invisible text that another program's OCR laid over a scan."""

import random

import pytest
from pdfs import build, lines_of, mapped_font, picture, prose, rectangle, rows, text, texts_of
from reportlab.pdfbase.pdfmetrics import stringWidth
from scanned import as_drawing, photograph

import doc2dict


def layer(dice, top, printed, size=11, slope=0.0):
    """Return each word with a size and a baseline that are guessed from its ink."""
    drawn = []
    for row, words in enumerate(printed):
        x = 72
        for word in words.split():
            hangs = any(letter in "gjpqy" for letter in word)
            y = top + 1.3 * size * row + slope * x + 0.22 * size * hangs + dice.uniform(-0.3, 0.3)
            guess = size * dice.choice([0.65, 0.7, 0.95, 1.1])
            drawn.append(
                text(x, y, word, guess, dice.choice("RRRRI"), f"3 Tr {100 * size / guess} Tz")
            )
            x += stringWidth(word + " ", "Times-Roman", size)
    return drawn


@pytest.mark.parametrize("seed", range(10))
def test_the_noise_of_a_layer_neither_raises_words_nor_moves_them(seed):
    dice = random.Random(seed)
    slope, width = dice.uniform(-0.02, 0.02), dice.randrange(60, 90)
    first, second = prose("First", 5, width), prose("Second", 4, width)
    drawn = layer(dice, 80, ["Harbour Rules"], 20, slope)
    drawn += layer(dice, 120, first, 11, slope) + layer(dice, 210, second, 11, slope)
    markdown = doc2dict.parse(build([picture(0, 0, 612, 792), *drawn])).to_markdown()
    assert markdown.strip().split("\n\n") == ["# Harbour Rules", " ".join(first), " ".join(second)]


def test_an_amount_that_a_layer_splits_is_whole():
    drawn = layer(random.Random(1), 90, ["a fee of $ 46, 076. 00 on June 27, 2023, at 12, 145 Elm"])
    assert texts_of(build(drawn)) == ["a fee of $ 46,076.00 on June 27, 2023, at 12, 145 Elm"]


def test_chinese_in_a_layer_has_no_spaces():
    drawn = [text(72 + 24 * n, 90, "AB ", font="U", state="3 Tr") for n in range(4)]
    assert texts_of(build(drawn, **mapped_font("地图"))) == ["地图" * 4]


@pytest.mark.parametrize("seed", range(6))
def test_a_word_under_a_bar_of_the_scan_is_not_given_out(seed):
    dice = random.Random(seed)
    size, shade = dice.choice([8, 11, 16]), dice.uniform(0, 0.25)
    before, name = "The witness is ", dice.choice(["Odile Varnek", "Al J. Roe", "48213"])
    printed = [f"{before}{name} of the dock.", "I keep this letter with my other records."]
    left, width = (stringWidth(words, "Times-Bold", size) for words in (before, name))
    bar = rectangle(71 + left, 100 - 0.9 * size, width + 2, 1.1 * size, f"{shade} " * 3)
    scan = as_drawing(photograph(*rows(72, 100, printed, size, "B"), bar))
    lines = lines_of(build([scan, "3 Tr\n", *rows(72, 100, printed, size, "B")]), ocr="never")
    assert " ".join(line.text for line in lines).strip() == " ".join(printed).replace(name, "███")


def test_text_that_is_painted_under_its_scan_is_a_layer_too():
    printed = prose("First", 3, 70)
    scan = as_drawing(photograph(*rows(72, 120, printed, 11)))
    buried = [drawn.replace("3 Tr", "") for drawn in layer(random.Random(3), 120, printed)]
    document = doc2dict.parse(build([*buried, scan]), ocr="never")
    assert document.to_markdown().strip() == " ".join(printed)


def test_a_true_exponent_in_a_layer_stays_one():
    drawn = "BT 3 Tr /R 10 Tf 72 700 Td (It holds 10) Tj "
    drawn += "/R 6 Tf 4 Ts (6) Tj /R 10 Tf 0 Ts ( tons) Tj ET"
    assert doc2dict.parse(build(drawn)).text.strip() == "It holds 10⁶ tons"
