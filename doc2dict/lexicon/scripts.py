"""Unicode's raised and lowered characters."""

from doc2dict.patterns import lazy

LEVEL = "0123456789+-.abcdefghijklmnoprstuvwxyz"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻·ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"  # there is no q

RAISED = str.maketrans(LEVEL + "−–", SUPERSCRIPTS + "⁻⁻")
LEVELLED = str.maketrans(SUPERSCRIPTS, LEVEL)
LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

# The end of a text that an exponent may follow, more likely than a note's mark: "10", "x", "km".
BASE = lazy(r"(?<![\w,.])(?:10|\d|[^\W\d]|[kcdnmµ]m|ft) ?$")
