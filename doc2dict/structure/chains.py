"""Among rival candidates for a series of headings, find the best chain that is in order."""

from __future__ import annotations

import cython

from doc2dict.structure.records import Heading

SAME_LOOK = 0.5  # the headings of a series are set alike
RESTART = -1.5  # numbering may begin again, but a lone candidate cannot pay for that
RIVALS = 40  # how many different numbers back a chain may reach


def heaviest_chain(group: list[Heading], restarts: bool) -> list[Heading]:
    totals: list[float] = []
    links: list[int] = []
    ends: dict[tuple[int, ...], int] = {}  # the best chain that ends in each number, latest last
    at: cython.Py_ssize_t
    before: cython.Py_ssize_t
    for at in range(len(group)):
        heading = group[at]
        best: float = 0.0
        link: cython.Py_ssize_t = -1
        for before in ends.values():
            other = group[before]
            total: float = totals[before] + SAME_LOOK * (other.look is heading.look)
            if other.order >= heading.order:
                if not restarts or other.order == heading.order or heading.order[-1] > 1:
                    continue
                total += RESTART
            if total > best:
                best, link = total, before
        totals.append(best + heading.weight)
        links.append(link)
        rival = ends.pop(heading.order, at)
        ends[heading.order] = rival if totals[rival] >= totals[at] and rival != at else at
        if len(ends) > RIVALS:
            del ends[next(iter(ends))]
    chain: list[Heading] = []
    at = totals.index(max(totals))
    while at >= 0:
        chain.append(group[at])
        at = links[at]
    return chain[::-1]
