"""Read a page's phrases: the right way up, in the right language, and doubtful words again."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

import cv2
import numpy as np

from doc2dict.lexicon.common_words import likely_language
from doc2dict.readers.scan import tesseract
from doc2dict.readers.scan.ink import Pixels
from doc2dict.readers.scan.sheet import InkSheet, for_tesseract
from doc2dict.readers.scan.signs import respelled
from doc2dict.readers.scan.spacing import Token, with_ink
from doc2dict.readers.scan.straighten import View
from doc2dict.readers.scan.tesseract import Guess

SAMPLED_LETTERS = 500  # read first, to find which way is up and what the language is
MOST_SAMPLED = 30  # phrases
# Confidences.
UPRIGHT = 0.75  # text that is upside down reads at about half this
SURE_NUMBER = 0.9
SURE_WORD = 0.6
LEGIBLE = 0.6  # on a page below this, reading again only costs time

SURE_SHARE = 0.1  # of the letters, in any text however poor
NARROWER, WIDER = 0.9, 1.2  # the stretch of a doubtful word, for more opinions


class Recognised(NamedTuple):
    sheet: InkSheet
    rows: list[Pixels]  # for each of its phrases
    tokens: list[list[Token]]
    wanted_language: str  # the one that it seems to be in, if that is not installed


def recognise_page(view: View, language: str | None) -> Recognised | None:
    """Return None for what is no text in the language, such as a photograph."""
    installed = tesseract.installed_languages()
    used = language or ("eng" if "eng" in installed else installed[0])
    sheet = InkSheet(view)
    guesses = _sample(sheet, used)
    if guesses and confidence_of(guesses) < UPRIGHT:
        other = InkSheet(view.upside_down())
        if confidence_of(turned := _sample(other, used)) > confidence_of(guesses):
            sheet, guesses = other, turned
    if not _is_text(guesses):
        return None
    rows = [sheet.cut_out(phrase) for phrase in sheet.phrases]
    pictures = [for_tesseract(row) for row in rows]
    likely = language or _language_of(guesses, used)
    if likely == used or likely not in installed:
        guesses += tesseract.recognise(pictures[len(guesses) :], used)
        likely = language or _language_of(guesses, used)  # the sample may have been too small
    if likely != used and likely in installed:
        used, guesses = likely, tesseract.recognise(pictures, likely)
    tokens = [with_ink(*pair, sheet.blobs) for pair in zip(guesses, sheet.phrases, strict=True)]
    if confidence_of(guesses) >= LEGIBLE:
        _read_again(tokens, sheet, used)
    tokens = [[respelled(token, sheet.blobs) for token in own] for own in tokens]
    return Recognised(sheet, rows, tokens, "" if likely == used else likely)


def confidence_of(rows: list[list[Guess]] | list[list[Token]]) -> float:
    """Return the mean over their letters."""
    words = [(word.confidence, len(word.text)) for row in rows for word in row]
    return sum(sure * length for sure, length in words) / max(sum(n for _, n in words), 1)


def _is_text(rows: list[list[Guess]]) -> bool:
    """Tesseract sees letters in anything, but is never sure of several in a row."""
    lengths = [(len(word.text), word.confidence >= UPRIGHT) for row in rows for word in row]
    sure = sum(length for length, is_sure in lengths if is_sure and length > 2)
    return confidence_of(rows) >= LEGIBLE or sure > SURE_SHARE * sum(n for n, _ in lengths)


def _language_of(rows: list[list[Guess]], assumed: str) -> str:
    return likely_language([guess.text for row in rows for guess in row], assumed)


def _sample(sheet: InkSheet, language: str) -> list[list[Guess]]:
    """Read the first phrases, which are the longest."""
    letters = np.cumsum([len(phrase.letters) for phrase in sheet.phrases[:MOST_SAMPLED]])
    phrases = sheet.phrases[: min(int(np.searchsorted(letters, SAMPLED_LETTERS)) + 1, MOST_SAMPLED)]
    return tesseract.recognise([for_tesseract(sheet.cut_out(p)) for p in phrases], language)


def _is_doubtful(token: Token, is_alone: bool) -> bool:
    """A short word that stands alone has no neighbours to vouch for it."""
    is_exact = any(map(str.isdigit, token.text)) or (is_alone and len(token.text) <= 3)
    return token.confidence < (SURE_NUMBER if is_exact else SURE_WORD)


def _read_again(tokens: list[list[Token]], sheet: InkSheet, language: str) -> None:
    """Read each doubtful word alone in three other ways, and let the readings vote."""
    places = [
        (row, at)
        for row, own in enumerate(tokens)
        for at, token in enumerate(own)
        if _is_doubtful(token, len(own) == 1)
    ]
    pictures = []
    for row, at in places:
        phrase, blobs = sheet.phrases[row], tokens[row][at].blobs
        large = for_tesseract(sheet.cut_out(phrase, blobs, phrase.height), WIDER)
        usual = sheet.cut_out(phrase, blobs)
        pictures += [
            for_tesseract(usual, NARROWER),
            for_tesseract(np.where(usual < sheet.threshold, 0, 255).astype(np.uint8)),
            cv2.normalize(np.minimum(large, 230), large, 0, 255, cv2.NORM_MINMAX),
        ]
    again = tesseract.recognise(pictures, language)
    for index, (row, at) in enumerate(places):
        tokens[row][at] = _vote(tokens[row][at], again[3 * index : 3 * index + 3])


def _vote(token: Token, readings: list[list[Guess]]) -> Token:
    """The winner's confidence falls with that of a reading which differs."""
    votes: dict[str, list[float]] = defaultdict(list, {token.text: [token.confidence]})
    for words in filter(None, readings):
        text = " ".join(word.text for word in words)
        if abs(len(text) - len(token.text)) <= 2:  # or else it was given another word's ink
            votes[text].append(min(word.confidence for word in words))

    def support(text: str) -> float:
        fits_ink = text.isdigit() and len(text) == len(token.blobs)  # each figure is one blob
        return sum(votes[text]) + 0.1 * len(votes[text]) + fits_ink

    text = max(votes, key=support)
    against = max((max(own) for other, own in votes.items() if other != text), default=0.0)
    return Token(text, max(votes[text]) * (1 - against / 4), token.blobs)
