"""What the readers of glyphs share. Each compiles these as C numbers."""

# An atom's role. They are bits, so that one test takes in several. STOP is punctuation.
WORD, LETTER, DIGIT, OPERATOR, RELATION, LARGE, OPEN, CLOSE, STOP, ACCENT, SIGN, BUILT = (
    1 << bit for bit in range(12)
)

# As shares of the type's size.
AXIS = 0.25  # the height of a minus sign, and of a fraction's bar
SMALLER = 0.9  # the type of a script is smaller than this
SPACE = 0.2  # more than the thin space after "sin" or a comma
QUAD = 0.85  # a wider gap parts two formulas, or two cells of a table
