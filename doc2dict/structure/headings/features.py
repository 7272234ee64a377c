"""The features of a candidate heading, and what a high and a low value of each say in words.

To add one, give it a row here, `put` its value in describing.py, and train again. A row that ends
in 1 or -1 can only ever speak for, or against, a heading as its value rises.
"""

from __future__ import annotations

from doc2dict.weighing import Feature, Scales

Row = tuple[str, str, str, int]

DOCUMENT: list[Row] = [
    ("typeset", "the document is typeset", "the document is not typeset", 0),
    ("typed", "the document has only one style", "the document has several styles", 0),
    ("strong_titles", "the document has bold or large titles", "few titles are bold or large", 0),
    ("length", "the document is long", "the document is short", 0),
]
TYPE: list[Row] = [
    ("size", "its font size suits a heading", "its font is small for a heading", 1),
    ("bold", "it is bold", "it is not bold", 1),
    ("italic", "it is in italics", "it is not in italics", 0),
    ("underline", "it is underlined", "it is not underlined", 1),
    ("caps", "it is in capitals", "it is not in capitals", 1),
    ("colored", "it is coloured", "it has the body text's colour", 0),
    ("other_font", "it has a different font", "it has the body text's font", 0),
    ("emphatic", "its style stands out", "it looks like body text", 1),
    ("over_smaller", "it is larger than the next line", "it is no larger than the next line", 1),
    ("over_lighter", "it stands out from the next line", "the next line stands out too", 1),
    ("smaller", "it is smaller than the body text", "it is not in a small font", -1),
    ("largest_on_page", "it is the largest on its page", "its page has larger titles", 1),
    ("outshone", "other titles are more prominent", "no title is more prominent", -1),
]
PLACE: list[Row] = [
    ("centered", "it is centred", "it is not centred", 0),
    ("gap_above", "it has space above it", "it has little space above it", 1),
    ("gap_unusual", "it has more space above than text", "it is spaced like body text", 1),
    ("gap_below", "it has space below it", "it is close to the next line", 0),
    ("gap_excess", "it has more space above than below", "it has no extra space above", 1),
    ("indent", "it is indented", "it is at the margin", 0),
    ("outdent", "the next line is more indented", "the next line is not more indented", 0),
    ("rows", "it wraps onto several lines", "it fits on one line", -1),
    ("ends_early", "it stops short of the margin", "it may reach the margin", 1),
    ("opens_page", "it starts a page or a column", "it does not start a page", 0),
    ("ends_page", "it ends a page", "it does not end a page", -1),
    ("in_list", "it is a list item", "it is not a list item", -1),
    ("on_cover", "it is on the cover", "it is not on a cover", 0),
    ("cover_title", "it is the cover's largest line", "it is not a cover's largest line", 1),
    ("to_cover_end", "it is high on the cover", "it is not high on a cover", 0),
    ("lines_before", "it is well into the document", "it is at the document's start", 0),
]
WORDING: list[Row] = [
    ("width", "it is long", "it is short", 0),
    ("words", "it has several words", "it has few words", 0),
    ("figures", "it has many digits or signs", "it is mostly letters", -1),
    ("longest_word", "it has a long word", "its words are very short", 1),
    ("commas", "it has commas", "it has few commas", -1),
    ("title_case", "it is in title case", "it is not in title case", 0),
    ("full_stop", "it ends with a full stop", "it has no full stop", 0),
    ("colon", "it ends with a colon or a dash", "it has no closing colon", 0),
    ("ends_in_digit", "it ends with a number", "it does not end with a number", 0),
    ("sentence", "it is a sentence", "it is not a sentence", 0),
    ("stock_phrase", "it is a date, field or stock phrase", "it is not a stock phrase", -1),
    ("oddity", "it has a formula, address or blank", "it has no formula or address", -1),
    ("period", "it names a period", "it names no period", 0),
    ("company", "it is a company name", "it is not a company name", -1),
    ("misworded", "it reads as a caption, remark or fragment", "it is worded as a title", -1),
    ("repeats", "its text is repeated elsewhere", "its text is rarely repeated", -1),
    ("quoted", "it repeats a more prominent title", "it repeats no more prominent title", -1),
    ("listed", "the table of contents lists it", "no table of contents lists it", 1),
]
NUMBERING: list[Row] = [
    ("number_parts", "it has a number like 2.1", "it has no number like 2.1", 0),
    ("division", "it has a label like Chapter 2", "it has no label like Chapter 2", 1),
    ("in_series", "its number is part of a sequence", "it is not numbered in sequence", 1),
    ("in_outline", "its number is part of an outline", "it is in no numbered outline", 1),
    ("adrift", "its numbering does not start at 1", "its numbering, if any, starts at 1", -1),
    ("beside_number", "the next number is adjacent", "the next number is not adjacent", -1),
]
NEIGHBOURS: list[Row] = [
    ("run_in", "it starts a paragraph", "it is on a line of its own", 0),
    ("next_width", "a paragraph follows", "little text follows", 1),
    ("next_lower", "the next line starts mid-sentence", "the next line starts a sentence", -1),
    ("next_statement", "a sentence follows", "no sentence follows", 1),
    ("next_item", "a list follows", "no list follows", 0),
    ("next_table", "a table follows", "no table follows", 0),
    ("next_contents", "a table of contents follows", "no table of contents follows", 1),
    ("next_small", "small print follows", "no small print follows", 0),
    ("next_alike", "the next line looks the same", "the next line looks different", -1),
    ("next_title", "a less prominent title follows", "no less prominent title follows", 0),
    ("heads_text", "body text follows", "no body text follows", 1),
    ("heads_exhibit", "it is above a table or image", "it is not above a table or image", 0),
    ("extent", "much text is under it", "little text is under it", 1),
    ("text_resumes", "text resumes after its table", "no text resumes after a table", 0),
    ("last_width", "a paragraph is above it", "a short line is above it", 0),
    ("last_closed", "the line above ends a sentence", "the line above is unfinished", 0),
    ("last_leads_in", "the line above leads into it", "nothing leads into it", -1),
    ("last_alike", "the line above looks the same", "the line above looks different", -1),
    ("last_title", "a more prominent title is above it", "no more prominent title is above it", 0),
    ("signing", "it is part of a signature", "it is not in a signature", -1),
]
# Each of these is the mean, over all the candidates of a kind, of the feature that it is named for.
SHARED: list[Row] = [
    ("kin_heads_text", "text follows similar lines", "text rarely follows similar lines", 1),
    ("kin_heads_exhibit", "tables follow similar lines", "tables rarely follow this style", 0),
    ("kin_extent", "similar lines head long sections", "similar lines head little text", 1),
    ("kin_next_width", "paragraphs follow similar lines", "short lines follow this style", 1),
    ("kin_next_alike", "similar lines are consecutive", "similar lines are spread out", -1),
    ("kin_next_lower", "similar lines end mid-sentence", "similar lines end cleanly", -1),
    ("kin_last_title", "similar lines follow titles", "similar lines rarely follow titles", 0),
    ("kin_in_series", "similar lines are numbered", "similar lines are not in sequence", 1),
    ("kin_listed", "the contents list has similar lines", "no contents list has this style", 1),
    ("kin_width", "similar lines are long", "similar lines are short", 0),
    ("kin_figures", "similar lines have digits or signs", "similar lines are mostly letters", -1),
    ("kin_title_case", "similar lines use title case", "similar lines lack title case", 0),
    ("kin_full_stop", "similar lines end in full stops", "similar lines lack full stops", 0),
    ("kin_colon", "similar lines end in colons", "similar lines rarely end in colons", 0),
    ("kin_repeats", "similar lines repeat their text", "similar lines vary their text", -1),
    ("kin_gap_excess", "similar lines have space above", "similar lines lack space above", 1),
    ("kin_gap_unusual", "similar lines are widely spaced", "this style is spaced like text", 1),
    ("kin_last_closed", "similar lines follow sentences", "similar lines follow fragments", 0),
    ("kin_on_cover", "similar lines are on the cover", "similar lines are past the cover", -1),
]
KIN: list[Row] = [
    ("kin", "many lines have this style", "few lines have this style", 0),
    ("lone_sentence", "it is the only sentence in this style", "it is not a lone sentence", -1),
    ("kin_spread", "this style is used throughout", "this style is used in one place only", 1),
]

# Those of a candidate's kind come last, to be filled in at one stroke.
ROWS = DOCUMENT + TYPE + PLACE + WORDING + NUMBERING + NEIGHBOURS + SHARED + KIN
COLUMNS = {row[0]: column for column, row in enumerate(ROWS)}
SCALES = Scales("headings", [Feature(name, high, low) for name, high, low, _ in ROWS])
