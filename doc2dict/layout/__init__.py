"""Turn the words and shapes of a page into lines in reading order, whatever drew them.

`word_repair` corrects the words as they are read. `page` takes out the `tables`, then runs:

1. `strips` gathers words, `off_column` sets aside what is in no column, `drawings` reads shapes.
2. `columns` finds the reading order, by the gutters that `bands` finds.
3. `paragraphs` joins rows, asking `row_traits` about each, and `runs` makes styled lines of them.
4. `hints` says what kind each line is, and `floats` puts pictures and sidebars between them.

Over the whole document, `hyphens` mends broken words and `styles` shares equal type.
"""
