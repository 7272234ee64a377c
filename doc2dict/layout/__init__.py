"""Turn the words and shapes of a page into lines in reading order, whatever drew them.

`word_repair` corrects the words as they are read. `page` takes out the `tables`, then runs:

1. `drawn_marks` and `rules` read what shapes say of the words,
   `phrases` and `rows` gather those, once for tables and text.
2. `off_column` sets aside what is in no column, and `figures` what labels a chart.
3. `columns` finds the reading order, by the gutters that `bands` finds.
4. `paragraphs` joins rows, asking `row_traits` about each, and `runs` makes styled lines of them.
5. `lists` and `hints` say what kind each line is, and `floats` puts pictures between them.

Over the whole document, `hyphens` mends broken words and `styles` shares equal type.
"""
