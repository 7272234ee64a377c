"""Pick the standard lines from a statement's rows, by their words and by what adds up."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from doc2dict.facts.ledger import NOTHING, Ledger, Row, adds_up
from doc2dict.lexicon.glossary import LINES, UNKNOWN, Concepts

TAGS = {name: concepts.split() for name, concepts in LINES["concepts"].items()}
STATEMENT_LINES = {kind: names.split() for kind, names in LINES["standard"].items()}
FLOWS = ("operating_cash_flow", "investing_cash_flow", "financing_cash_flow")
LAST_ROWS = 8  # of a cash flow statement, among which is the change in cash
COSTS = frozenset({"cost", "expense"})
MOST_CANDIDATES = 4  # for a line, that are tried in a sum
LEAST_MONEY = 1000  # so much in whole numbers is no amount per share, unless it is said to be
LEAST_NET = 0.1  # of revenue: a smaller row with such a label is some other income
EARNINGS = frozenset({"profit", "income", "change", "basic", "diluted"})
KINDS_OF_EPS = frozenset({"basic", "diluted"})
OPERATIONS = frozenset({"continuing", "discontinued"})
NO_EARNINGS = frozenset({"shares", "dividends", "adjusted", "receipt"})


class Line(NamedTuple):
    row: Row
    sign: int = 1  # by which to multiply what is printed
    checked_by: tuple[Row, ...] = ()


Lines = dict[str, Line]


def standard_lines(ledger: Ledger) -> Lines:
    """A tag names its row. The other rows are found as in a report without tags."""
    rows = [row for row in ledger.rows if row.figures]
    lines = {"income": _income, "balance": _balance, "cash_flow": _cash_flow}[ledger.kind](rows)
    tagged: dict[str, Row] = {}
    for row in reversed(rows):
        fact = next(iter(row.figures.values())).fact
        if fact.concept and not fact.dimensions:
            tagged[fact.concept.partition(":")[2]] = row
    for name in STATEMENT_LINES[ledger.kind]:
        own = next((tagged[concept] for concept in TAGS[name] if concept in tagged), None)
        if own is not None and (name not in lines or lines[name].row is not own):
            lines[name] = _tax(own, rows) if name == "income_tax" else _signed(own)
    return {name: lines[name] for name in STATEMENT_LINES[ledger.kind] if name in lines}


def _ranked(rows: Iterable[Row], name: str) -> list[Row]:
    """The rows that may be this line by their words, the surest first."""
    found = [row for row in rows if name in row.names]
    return sorted(found, key=lambda row: (row.names[name], not row.size))[: MOST_CANDIDATES * 2]


def _by_words(rows: list[Row], *names: str) -> Lines:
    return {name: _signed(found[0]) for name in names if (found := _ranked(rows, name))}


def _signed(row: Row) -> Line:
    """Some statements print "Net loss" without a minus."""
    numbers = [row.number(span) for span in sorted(row.figures, key=str, reverse=True)]
    is_loss = "loss" in row.concepts and "equity" not in row.concepts and numbers[0] > 0
    return Line(row, -1 if is_loss and (min(numbers) >= 0 or "(" in row.text) else 1)


def _income(rows: list[Row]) -> Lines:
    per_share = per_share_rows(rows)
    rows = [row for row in rows if row not in per_share]
    money = [row for row in rows if not _is_comprehensive(row)]
    lines = _by_words(money[::-1], "pretax_income")
    at = money.index(lines["pretax_income"].row) if lines else -1
    below = money[at + 1 :]
    lines |= _above_tax(money[:at] if lines else money)
    if tax := _income_tax(below, rows):
        lines["income_tax"] = tax
        # Whatever the rows are called, the tax is taken from one profit and leaves another.
        if checked := tax.checked_by:
            lines.setdefault("pretax_income", _signed(checked[0]))
            if not _ranked(below, "net_income") and "owners" not in checked[1].names:
                checked[1].concepts = frozenset({"profit", "after", "tax"})
                below.insert(0, checked[1])
    if not _ranked(below, "minority"):  # with no other income, only the whole may be shared out
        below += filter(_is_comprehensive, rows)
    return lines | _net_income(below) | _earnings_per_share(per_share)


def _above_tax(rows: list[Row]) -> Lines:
    """Before any cost, "operating income" is revenue, as it is in Norway and in banks."""
    some = [at for at, row in enumerate(rows) if COSTS & row.said and "interest" not in row.said]
    costs = [*[at for at, row in enumerate(rows) if "all_costs" in row.names], *some, 0][0]
    top = {row for row in rows[:costs] if "profit" not in row.concepts}
    lines = _by_words(rows, "cost_of_revenue", "gross_profit")
    lines |= _by_words([row for row in rows if row not in top], "operating_income")
    for row in _ranked([row for row in rows if row in top], "all_income")[:1]:
        lines["revenue"] = Line(row)
    end = next((at for at, row in enumerate(rows) if "net_income" in row.names and at > 2), None)
    return lines | _revenue(rows[:end])


def _is_comprehensive(row: Row) -> bool:
    """The heading "Total comprehensive income attributable to" holds for the rows under it."""
    is_under = "comprehensive" in row.heading and row.names.get("net_income", 9) > 2
    return is_under or "comprehensive" in row.concepts


def _revenue(rows: list[Row]) -> Lines:
    """Without a plain label, revenue is the first row, or the total that takes it in."""
    plain = _ranked(rows, "revenue")
    plain = [row for row in plain if all(row.size >= one.size * LEAST_NET for one in plain)]
    parts = [row for row in rows if "some_revenue" in row.names or "revenue" in row.names]
    if not plain and (not parts or parts[0] is not rows[0]):
        return {}
    row = (plain or parts)[0]
    total = next((one for one in rows if row in one.addends), None)
    if total and "total" not in row.concepts:
        is_all = not plain and all(one in parts for one in total.addends)
        if is_all or (total in parts and total.concepts & {"revenue", "other"} == {"revenue"}):
            return {"revenue": Line(total)}
    return {"revenue": Line(row)} if plain or rows[1:2] != parts[1:2] else {}


def _income_tax(below: list[Row], rows: list[Row]) -> Line | None:
    """Of several taxes, it is the one that adds up. One that does not needs a plain label."""
    taxes = [_tax(row, rows) for row in _ranked(below, "income_tax") + _ranked(below, "some_tax")]
    for tax in sorted(taxes, key=lambda one: not one.checked_by)[:1]:
        at = rows.index(tax.row)
        beside = [row for row in rows[at - 1 : at + 2] if "some_tax" in row.names and row.size]
        is_part = len(beside) > 1 and not tax.row.addends
        if tax.checked_by or (tax.row.names.get("income_tax", 9) < 4 and not is_part):
            return tax
    return None


def _tax(tax: Row, rows: list[Row]) -> Line:
    """Tax is a cost if taking it off the profit above gives the profit below."""
    at = rows.index(tax)
    profits = [row for row in rows[:at][::-1] if row.addends or "profit" in row.concepts]
    before = next(iter(_ranked(rows[:at][::-1], "pretax_income") or profits), tax)
    below = [row for row in rows[at + 1 :] if "income_tax" not in row.names]
    for after, sign in product(below[:4], (1, -1)):
        if adds_up(after, (1, before), (-sign, tax)):
            return Line(tax, sign * _signed(before).sign, (before, after))
    if total := next((row for row in below if tax in row.addends[1:]), None):
        is_added = adds_up(total, *product([1], total.addends))
        return Line(tax, (-1 if is_added else 1) * _signed(total).sign)
    after = next(iter(_ranked(below, "net_income")), before)
    gap = sum([(before.number(one) - after.number(one)) * tax.number(one) for one in tax.figures])
    return Line(tax, -1 if gap < 0 else 1)


def _net_income(rows: list[Row]) -> Lines:
    """The profit of the parent's owners is the group's, less that of any minority."""
    whole = _ranked([row for row in rows[::-1] if "owners" not in row.names], "net_income")
    owners = sorted(filter(_is_owners, rows), key=_doubts_of_owners)[: MOST_CANDIDATES * 2]
    minority = [row for row in _ranked(rows, "minority") if row.size]
    # "Loss and comprehensive loss" is the profit only if there is no other income.
    has_other = any(row.size for row in rows if {"other", "comprehensive"} <= row.said)
    whole = [row for row in whole if not _is_comprehensive(row)] or ([] if has_other else whole)
    worded = [row for row in owners if not (_is_comprehensive(row) and (has_other or whole))]
    if any("discontinued" in row.concepts and row.size for row in rows):
        whole = [row for row in whole if "continuing" not in row.concepts]
    if not minority:
        if worded and "change" in worded[0].concepts:  # a fund's, before and after distributions
            worded.reverse()
        is_partial = whole and whole[0].concepts & {"continuing", UNKNOWN}
        found = (worded if is_partial else whole) or whole or worded
        return {"net_income": _signed(found[0])} if found else {}
    at = rows.index(minority[0])
    neighbours = [row for row in rows[max(0, at - 1) : at + 2] if row not in minority]
    shares = [*[[row] for row in minority], minority]  # there may be several minorities
    for own, others, total, sign in product(owners + neighbours, shares, whole, (1, -1)):
        is_part = own in owners or rows.index(total) < rows.index(own)
        if is_part and own is not total and adds_up(total, (1, own), *product([sign], others)):
            return {"net_income": Line(own, _signed(total).sign, (total, *others))}
    # Below the minority's share, the profit is what is left for the owners.
    found = worded or [row for row in whole[:1] if rows.index(row) > at]
    return {"net_income": _signed(found[0])} if found else {}


def _is_owners(row: Row) -> bool:
    return "owners" in row.names or ("attributable" in row.heading and row.concepts == {UNKNOWN})


def _doubts_of_owners(row: Row) -> tuple[bool, ...]:
    return _is_comprehensive(row), "continuing" in row.said, "owners" not in row.concepts


def per_share_rows(rows: list[Row]) -> dict[Row, Concepts]:
    """Return the rows of amounts per share and numbers of shares, with what is said of each."""
    found: dict[Row, Concepts] = {}
    heading = NOTHING
    for row in rows:
        heading = row.heading if row.headings else heading
        said = row.concepts | heading
        is_whole = all(isinstance(entry.number, int) for entry in row.figures.values())
        if is_whole and "shares" not in said and not said & KINDS_OF_EPS:
            # Whole sums of money may follow amounts per share, or mention them.
            is_large = row.size >= LEAST_MONEY and row.concepts & {UNKNOWN, "dividends"}
            if is_large or (row.concepts and "each" not in row.concepts):
                continue
        if row.concepts & {"each", "shares"}:
            # Its own words are enough, and may be a heading that was run into its label.
            is_under = "each" in heading and "shares" not in said
            found[row] = said if is_under else row.concepts
            heading = heading if is_under else row.concepts & {"shares"}
        elif said & {"each", "shares", *KINDS_OF_EPS}:
            found[row] = said
    return found


def _earnings_per_share(rows: dict[Row, Concepts]) -> Lines:
    lines: Lines = {}
    earnings = [row for row, said in rows.items() if said & EARNINGS and not said & NO_EARNINGS]
    earnings = [row for row in earnings if "comprehensive" not in row.concepts]
    earnings = [row for row in earnings if row.text or len(row.addends) > 1]  # labelled, or a total
    # The whole is said to be of both kinds of operations, or of neither.
    whole = [
        one for one in earnings if len(one.concepts & OPERATIONS or rows[one] & OPERATIONS) != 1
    ]
    if not any("discontinued" in rows[row] and row.size for row in earnings):
        whole += [row for row in earnings if "discontinued" not in rows[row]]
    # A plain label counts before one with other words, such as "EPRA earnings per share".
    for row in sorted(whole, key=lambda one: one.concepts & {UNKNOWN, *KINDS_OF_EPS} == {UNKNOWN}):
        for kind in sorted(row.concepts & KINDS_OF_EPS or rows[row] & KINDS_OF_EPS or ["basic"]):
            basic = lines["eps_basic"].row.size if "eps_basic" in lines else row.size
            if row.size <= basic * 2 + 0.1:  # or else it is a number of shares
                lines.setdefault(f"eps_{kind}", _signed(row))
    return lines


def _balance(rows: list[Row]) -> Lines:
    lines = _by_words(rows, "cash", "current_assets", "current_liabilities") | _equity(rows)
    equity = lines["equity"].row if "equity" in lines else None
    assets = _total_assets(rows, equity)
    alike = [row for row in rows if assets and row is not assets and adds_up(assets, (1, row))]
    # In French and Italian, "total liabilities" is often the whole of that side.
    owed = _ranked([row for row in rows if row not in alike], "total_liabilities")
    totals = [row for row in owed if "total" in row.concepts and (row.text or assets is None)]
    lines |= _by_words(totals, "total_liabilities")
    if assets is None:
        return lines
    lines["total_assets"] = Line(assets, 1, tuple(alike))
    # Assets less liabilities are equity, whatever it is called.
    equities = [equity, *_ranked(rows, "equity")] if equity else rows
    owed = owed or _ranked(rows, "current_liabilities")
    for own, row, sign in product(equities, owed[:1], (1, -1)):
        if own is not row and adds_up(assets, (1, own), (sign, row)):
            lines["total_liabilities"] = Line(row, 1, (assets, own))
            lines["equity"] = Line(own, 1, (assets, row))
            lines["total_assets"] = Line(assets, 1, (*alike, row, own))
            break
    return lines


def _total_assets(rows: list[Row], equity: Row | None) -> Row | None:
    """No figure of a balance sheet is larger, and the other side has the same total."""
    size = max([row.size for row in rows], default=0)
    largest = [row for row in rows if row.size == size]
    named = next(iter(_ranked(rows, "total_assets")), None)
    is_net = equity in largest or any(row.concepts & {"less", "net"} for row in largest)
    if named in largest or is_net or _ranked(rows, "net_current"):
        return named
    is_side = len(largest) > 1 or any("liabilities_and_equity" in row.names for row in largest)
    is_netted = not named and any(
        row.addends[:1] == largest and "liabilities" in row.addends[-1].concepts for row in rows
    )
    return largest[0] if largest and (is_side or is_netted) else named


def _equity(rows: list[Row]) -> Lines:
    """Equity includes the minority's, so it may be the sum of that and the owners' equity."""
    candidates = _ranked(rows, "equity")
    minority = [row for row in _ranked(rows, "minority") if row.size]
    for other in minority:
        at = rows.index(other)
        above, below = rows[at - 1 : at], rows[at + 1 : at + 2]
        for own, total in product(candidates + above, candidates + below):
            if own is not total and adds_up(total, (1, own), (1, other)):
                return {"equity": Line(total, 1, (own, other))}
    if not candidates:
        return {}
    after = rows[rows.index(candidates[0]) + 1 :][:1]
    is_owners_only = "owners" in candidates[0].concepts and any(row in minority for row in after)
    return {} if is_owners_only else {"equity": Line(candidates[0])}


def _cash_flow(rows: list[Row]) -> Lines:
    """The three flows are the rows that add up to the change in cash."""
    sections = _sections(rows)
    lines = {name: Line(found[0]) for name in FLOWS if (found := _flows(rows, name))}
    unnamed = [row for row in rows if row.addends and "total" in row.concepts and not row.names]
    totals = {name: [row for row in sections[name][::-1] if row.addends] for name in FLOWS}
    choices = {name: _flows(rows, name) + totals[name] or unnamed[::-1] for name in FLOWS}
    choices = {name: own[:MOST_CANDIDATES] for name, own in choices.items() if own}
    changes = _ranked(rows, "change_in_cash") + rows[-LAST_ROWS:]
    effects = _ranked(rows[-LAST_ROWS:], "exchange_effect")
    for flows in product(*choices.values()):
        if len({*flows}) == len(flows) > 1 and (change := _change(flows, changes, effects)):
            for name, row in zip(choices, flows, strict=True):
                lines[name] = Line(row, 1, (change,))
            break
    operating, investing, financing = [sections[name] for name in FLOWS]
    investing += lines[FLOWS[1]].row.addends if FLOWS[1] in lines else []
    paying = financing + [row for row in operating if "paid" in row.concepts]
    return lines | _by_words(investing, "capital_expenditure") | _by_words(paying, "dividends_paid")


def _flows(rows: list[Row], name: str) -> list[Row]:
    """The net flow counts before a step on the way to it, such as "Cash from operations"."""
    return _ranked(sorted(rows, key=lambda row: -len(row.concepts & {"net", "activities"})), name)


def _change(flows: tuple[Row, ...], changes: list[Row], effects: list[Row]) -> Row | None:
    """Return the row that the flows add up to, with or without an effect of exchange rates."""
    for change, terms in product(changes, [flows, *[(*flows, row) for row in effects]]):
        if change not in terms and adds_up(change, *[(1, row) for row in terms]):
            return change
    return None


def _sections(rows: list[Row]) -> dict[str, list[Row]]:
    """A section opens with its heading, or else after the total of the one before."""
    sections: dict[str, list[Row]] = {name: [] for name in (*FLOWS, "")}
    current = FLOWS[0]
    for at, row in enumerate(rows):
        named = [name for heading in row.headings for name in FLOWS if name in heading.names]
        own = [name for name in FLOWS if row.names.get(name) == 0]
        current = [current, *named, *own][-1]
        sections[current].append(row)
        leads = at == 0 or (row.addends and row.addends[0] in rows[at : at + 2])
        if own and not leads and (row.concepts & {"net", "activities"} or current != FLOWS[0]):
            current = (*FLOWS, "")[FLOWS.index(current) + 1]
    return sections
