"""The measures of mathematical typesetting, as shares of the type's size."""

AXIS = 0.25  # the height of a minus sign, and of a fraction's bar
SMALLER = 0.9  # the type of a script is smaller than this
SPACE = 0.2  # more than the thin space after "sin" or a comma
QUAD = 0.85  # a wider gap parts two formulas, or two cells of a table
