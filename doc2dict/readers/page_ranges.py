"""Which pages to read."""

from __future__ import annotations

from doc2dict.errors import OptionError
from doc2dict.patterns import lazy

_RANGE = lazy(r"([0-9]{1,9})(?:\s*([-–])\s*([0-9]{1,9})?)?")


def select_pages(spec: str | None, count: int) -> list[int]:
    """Return the page numbers that `spec` names, such as "1-3,7,10-", once each and in order.

    None and "all" name every page. A range may run past the last page, but not start past it.
    """
    numbers: set[int] = set()
    for first, last in page_ranges(spec):
        if first > count:
            raise OptionError(f"there is no page {first}: the last page is {count}")
        numbers.update(range(first, min(last or count, count) + 1))
    return sorted(numbers)


def page_ranges(spec: str | None) -> list[tuple[int, int | None]]:
    """Check `spec`, and return the first and last page of each range. None is an open end."""
    if spec is not None and not isinstance(spec, str):
        raise OptionError(f'pages must be a string such as "1-3,7" or "all", not {spec!r}')
    if spec is None or spec.strip().lower() == "all":
        return [(1, None)]
    ranges = []
    for part in spec.split(","):
        match = _RANGE.fullmatch(part.strip())
        if not match:
            raise OptionError(f"pages must look like 1-3,7 or all, not {spec!r}")
        first = int(match[1])
        last = int(match[3]) if match[3] else None if match[2] else first
        if first < 1 or (last is not None and last < first):
            raise OptionError(f"pages count up from 1, so {part.strip()!r} names none")
        ranges.append((first, last))
    return ranges
