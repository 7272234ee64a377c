"""The lines of a postal address."""

from doc2dict.patterns import lazy

# The line with the postcode: "40213 Lyon", "Austin, TX 78701", "Leeds LS1 4AP". A year is none.
TOWN = lazy(
    r"(?:[A-Z]{1,2}-)?(?!(?:19|20)\d\d )\d{4,5} [A-ZÀ-Þ]\D+"
    r"|\D+ (?:[A-Z]{2} \d{5}(?:-\d{4})?|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2})"
)
