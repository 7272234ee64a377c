"""The features of a candidate heading, and what a high and a low value of each say in words.

To add one, give it a row here, `put` its value in describing.py, and train again. A row that ends
in 1 or -1 can only ever speak for, or against, a heading as its value rises.
"""

from __future__ import annotations

from doc2dict.weighing import Feature, Scales

Row = tuple[str, str, str, int]

DOCUMENT: list[Row] = [
    ("typeset", "the document is typeset", "the document is not typeset", 0),
    ("typed", "all the document is in one type", "the document varies its type", 0),
    ("strong_titles", "the document has bold or large titles", "few titles are bold or large", 0),
    ("length", "the document is long", "the document is short", 0),
]
TYPE: list[Row] = [
    ("size", "its type is large", "its type is not large", 1),
    ("bold", "it is bold", "it is not bold", 1),
    ("italic", "it is in italics", "it is upright", 0),
    ("underline", "it is underlined", "it is not underlined", 1),
    ("caps", "it is in capitals", "it is not in capitals", 1),
    ("colored", "it has a colour of its own", "it has the text's colour", 0),
    ("other_font", "it has a font of its own", "it has the text's font", 0),
    ("emphatic", "its type stands out", "it is set like the running text", 1),
    ("over_smaller", "it is larger than the next line", "it is no larger than the next line", 1),
    ("over_lighter", "it stands out from the next line", "the next line stands out too", 1),
    ("smaller", "it is smaller than the running text", "it is not in small type", -1),
    ("largest_on_page", "it is the largest on its page", "its page has larger titles", 1),
    ("outshone", "other titles are more prominent", "no title is more prominent", -1),
]
PLACE: list[Row] = [
    ("centered", "it is centred", "it is not centred", 0),
    ("gap_above", "it has space above it", "it has little space above it", 1),
    ("gap_unusual", "it has more space above than text has", "it is spaced like the text", 1),
    ("gap_below", "it has space below it", "it is close to the next line", 0),
    ("gap_excess", "it is nearer to what follows", "it is no nearer to what follows", 1),
    ("indent", "it is indented", "it is at the margin", 0),
    ("outdent", "the next line is further in", "the next line is no further in", 0),
    ("rows", "it fills several rows", "it fits in a row", -1),
    ("ends_early", "it stops short of the margin", "it may reach the margin", 1),
    ("opens_page", "it opens a page or a column", "it does not open a page", 0),
    ("ends_page", "it ends a page", "its page goes on", -1),
    ("in_list", "it is an item of a list", "it is in no list", -1),
    ("on_cover", "it is on the cover", "it is not on a cover", 0),
    ("cover_title", "it is the cover's largest line", "it is not a cover's largest line", 1),
    ("to_cover_end", "it is far up the cover", "it is not far up a cover", 0),
    ("lines_before", "it is well into the document", "it is at the document's start", 0),
]
WORDING: list[Row] = [
    ("width", "it is long", "it is short", 0),
    ("words", "it has several words", "it has few words", 0),
    ("figures", "it has many digits or signs", "it is mostly letters", -1),
    ("longest_word", "it has a word of some length", "its words are very short", 1),
    ("commas", "it has commas", "it has few commas", -1),
    ("title_case", "it is in title case", "it is not in title case", 0),
    ("full_stop", "it ends with a full stop", "it has no full stop", 0),
    ("colon", "it ends with a colon or a dash", "it has no closing colon", 0),
    ("ends_in_digit", "it ends with a number", "it does not end with a number", 0),
    ("sentence", "it is a sentence", "it is no sentence", 0),
    ("stock_phrase", "it is a date, field or stock phrase", "it is no stock phrase", -1),
    ("oddity", "it has a formula, address or blank", "it has no formula or address", -1),
    ("period", "it names a period", "it names no period", 0),
    ("company", "it is a company's name", "it is no company's name", -1),
    ("misworded", "it reads as a caption, remark or fragment", "it is worded as a title", -1),
    ("repeats", "its words recur", "its words seldom recur", -1),
    ("quoted", "its words recur in more prominent type", "it quotes no greater title", -1),
    ("listed", "the contents list names it", "no contents list names it", 1),
]
NUMBERING: list[Row] = [
    ("number_parts", "it has a section's number", "it has no number of several parts", 0),
    ("division", "it is labelled as a division", "it has no division's label", 1),
    ("in_series", "its number has neighbours", "it continues no numbering", 1),
    ("in_outline", "its number is part of an outline", "it is in no numbered outline", 1),
    ("adrift", "its number does not count on from 1", "its number, if any, counts on from 1", -1),
    ("beside_number", "the next number is right beside it", "no like number adjoins it", -1),
]
NEIGHBOURS: list[Row] = [
    ("run_in", "its paragraph goes on after it", "it has its line to itself", 0),
    ("next_width", "a paragraph follows", "little text follows", 1),
    ("next_lower", "what follows starts in mid-sentence", "what follows starts afresh", -1),
    ("next_statement", "a sentence follows", "no sentence follows", 1),
    ("next_item", "a list follows", "no list follows", 0),
    ("next_table", "a table follows", "no table follows", 0),
    ("next_contents", "a contents list follows", "no contents list follows", 1),
    ("next_small", "small print follows", "no small print follows", 0),
    ("next_alike", "the next line looks the same", "the next line looks different", -1),
    ("next_title", "a lesser title follows", "no lesser title follows", 0),
    ("heads_text", "it heads running text", "it heads no running text", 1),
    ("heads_exhibit", "it is over a table or picture", "it is over no table or picture", 0),
    ("extent", "much text is under it", "little text is under it", 1),
    ("text_resumes", "text resumes after its table", "no text resumes after a table", 0),
    ("last_width", "a paragraph is above it", "a short line is above it", 0),
    ("last_closed", "the text above has ended", "the line above ends no sentence", 0),
    ("last_leads_in", "the line above leads into it", "nothing leads into it", -1),
    ("last_alike", "the line above looks the same", "the line above looks different", -1),
    ("last_title", "a greater title is above it", "no greater title is above it", 0),
    ("signing", "it is part of a signature", "it is in no signature", -1),
]
# Each of these is the mean, over all the candidates of a kind, of the feature that it is named for.
SHARED: list[Row] = [
    ("kin_heads_text", "its like head running text", "its like seldom head text", 1),
    ("kin_heads_exhibit", "its like are over tables", "its like are seldom over tables", 0),
    ("kin_extent", "its like have much text under them", "its like have little under them", 1),
    ("kin_next_width", "its like are over paragraphs", "its like are over short lines", 1),
    ("kin_next_alike", "its like come in a row", "its like stand apart", -1),
    ("kin_next_lower", "its like run on into their text", "its like are set off from text", -1),
    ("kin_last_title", "its like are under titles", "its like are seldom under titles", 0),
    ("kin_in_series", "its like are numbered in order", "its like are not numbered in order", 1),
    ("kin_listed", "the contents list names its like", "no contents list names its like", 1),
    ("kin_width", "its like are long", "its like are short", 0),
    ("kin_figures", "its like have digits or signs", "its like are mostly letters", -1),
    ("kin_title_case", "its like are in title case", "its like are not in title case", 0),
    ("kin_full_stop", "its like end with stops", "its like seldom end with stops", 0),
    ("kin_colon", "its like end with colons", "its like seldom end with colons", 0),
    ("kin_repeats", "its like repeat their words", "its like vary their words", -1),
    ("kin_gap_excess", "its like have space above", "its like have no more space above", 1),
    ("kin_gap_unusual", "its like are spaced apart", "its like are spaced like the text", 1),
    ("kin_last_closed", "its like follow whole sentences", "its like follow fragments", 0),
    ("kin_on_cover", "its like are on the cover", "its like are beyond the cover", -1),
]
KIN: list[Row] = [
    ("kin", "many lines are set like it", "few lines are set like it", 0),
    ("lone_sentence", "it is the only sentence set like it", "it is no lone sentence", -1),
    ("kin_spread", "its like run through the document", "its like are all in one place", 1),
]

# Those of a candidate's kind come last, to be filled in at one stroke.
ROWS = DOCUMENT + TYPE + PLACE + WORDING + NUMBERING + NEIGHBOURS + SHARED + KIN
COLUMNS = {row[0]: column for column, row in enumerate(ROWS)}
SCALES = Scales("headings", [Feature(name, high, low) for name, high, low, _ in ROWS])
