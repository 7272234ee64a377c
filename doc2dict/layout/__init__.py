"""Turn the words and shapes of a page into lines in reading order, whatever drew them.

`word_repair` corrects the words as they are read. Then `page` runs these stages:

1. `drawn_marks` and `rules` read what shapes say of the words.
2. `parts` finds what tables and text share: `phrases`, the `wrapping` of paragraphs and `panels`.
3. `tables` takes its phrases. `off_column` sets aside what is in no column, and `figures` labels.
4. `columns` finds the reading order, from the `sections` that `gutters` part.
5. `paragraphs` joins `rows`, asking `row_traits` about each, and `runs` makes styled lines of them.
6. `lists` and `hints` say what kind each line is, and `floats` puts pictures between them.

Over the whole document, `hyphens` mends broken words and `styles` shares equal type.
"""
