"""Pick the standard lines from a statement's rows, by their words and by what adds up."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from doc2dict.facts.ledger import NOTHING, Ledger, Row, adds_up
from doc2dict.lexicon.glossary import LINES, UNKNOWN, Concepts

TAGS = {name: concepts.split() for name, concepts in LINES["concepts"].items()}
STATEMENT_LINES = {kind: names.split() for kind, names in LINES["standard"].items()}
ACTIVITIES = ("operating", "investing", "financing")
COSTS = frozenset({"cost", "expense"})
MOST_CANDIDATES = 4  # for each of the cash flows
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
    return sorted(found, key=lambda row: (row.names[name], not row.size))


def _by_words(rows: list[Row], *names: str) -> Lines:
    return {name: _signed(found[0]) for name in names if (found := _ranked(rows, name))}


def _signed(row: Row) -> Line:
    """Some statements print "Net loss" without a minus."""
    numbers = [row.number(span) for span in sorted(row.figures, key=str, reverse=True)]
    is_loss = "loss" in row.concepts and "equity" not in row.concepts and numbers[0] > 0
    return Line(row, -1 if is_loss and (min(numbers) >= 0 or "(" in row.text) else 1)


def _income(rows: list[Row]) -> Lines:
    per_share = per_share_rows(rows)
    money = [row for row in rows if row not in per_share and not _is_comprehensive(row)]
    end = next((at for at, row in enumerate(money) if "net_income" in row.names and at > 2), None)
    lines = _by_words(money, "cost_of_revenue", "gross_profit")
    # Above the costs, "operating income" is revenue, as in Norway and in banks.
    costs = next((at for at, row in enumerate(money) if COSTS & (row.concepts | row.heading)), 0)
    top = [row for row in money[:costs] if "profit" not in row.concepts]
    lines |= _by_words([row for row in money if row not in top], "operating_income")
    lines |= {
        "revenue": Line(row)
        for row in _ranked(top, "operating_income")
        if "net" not in row.concepts
    }
    lines |= _by_words(money[::-1], "pretax_income") | _revenue(money[:end])
    before_tax = lines.get("pretax_income")
    below = money[money.index(before_tax.row) + 1 :] if before_tax else money
    if before_tax and "operating_income" in lines and lines["operating_income"].row in below:
        del lines["operating_income"]
    if taxes := _ranked(below, "income_tax"):
        lines["income_tax"] = _tax(taxes[0], rows)
        # The profit before tax is the row from which the tax is taken, whatever it is called.
        if not before_tax and (checked := lines["income_tax"].checked_by):
            lines["pretax_income"] = _signed(checked[0])
    if "income_tax" in lines and not _ranked(below, "net_income"):
        for after in lines["income_tax"].checked_by[1:]:
            after.concepts |= {"profit", "after"}
    if not _ranked(below, "minority"):  # with no other income, only the whole may be shared out
        below += [row for row in rows if row not in money and row not in per_share]
    return lines | _net_income(below) | _earnings_per_share(per_share)


def _is_comprehensive(row: Row) -> bool:
    """The heading "Total comprehensive income attributable to" holds for the rows under it."""
    is_under = "comprehensive" in row.heading and row.names.get("net_income", 9) > 2
    return is_under or "comprehensive" in row.concepts


def _revenue(rows: list[Row]) -> Lines:
    """Without a plain label, revenue is the first row, or the total that takes it in."""
    plain = _ranked(rows, "revenue")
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


def _tax(tax: Row, rows: list[Row]) -> Line:
    """Tax is a cost if taking it off the profit above gives the profit below."""
    at = rows.index(tax)
    profits = [row for row in rows[:at][::-1] if row.addends or "profit" in row.concepts]
    before = next(iter(_ranked(rows[:at][::-1], "pretax_income") or profits), tax)
    below = [row for row in rows[at + 1 :] if "income_tax" not in row.names]
    for after, sign in product(below[:4], (1, -1)):
        if adds_up(after, (1, before), (-sign, tax)):
            return Line(tax, sign * _signed(before).sign, (before, after))
    after = next(iter(_ranked(below, "net_income")), before)
    gap = sum([(before.number(one) - after.number(one)) * tax.number(one) for one in tax.figures])
    if before is tax:  # it has the sign of the other costs
        gap = sum([row.number(one) for row in rows if row.concepts & COSTS for one in row.figures])
    return Line(tax, -1 if gap < 0 else 1)


def _net_income(rows: list[Row]) -> Lines:
    """The profit of the parent's owners is the group's, less that of any minority."""
    whole = _ranked([row for row in rows[::-1] if "owners" not in row.names], "net_income")
    # "Loss and comprehensive loss" is the profit only if there is no other income.
    others = [row for row in rows if {"other", "comprehensive"} <= row.concepts | row.heading]
    is_all = not any(row.size for row in others)
    whole = [row for row in whole if not _is_comprehensive(row)] or whole * is_all
    minority = [row for row in _ranked(rows, "minority") if row.size]
    owners = [
        row
        for row in rows
        if "owners" in row.names or ("attributable" in row.heading and row.concepts == {UNKNOWN})
    ]
    owners.sort(
        key=lambda row: ("continuing" in row.concepts | row.heading, "owners" not in row.concepts)
    )
    worded = [row for row in owners if not _is_comprehensive(row)] or owners * (
        is_all and not whole
    )
    if not minority:
        is_partial = whole and whole[0].concepts & {"continuing", UNKNOWN}
        if worded and "change" in worded[0].concepts:  # a fund's, before and after distributions
            worded.reverse()
        found = (worded if is_partial else whole) or whole or worded
        return {"net_income": _signed(found[0])} if found else {}
    at = rows.index(minority[0])
    neighbours = [row for row in rows[max(0, at - 1) : at + 2] if row not in minority]
    for own, other, total, sign in product(owners + neighbours, minority, whole, (1, -1)):
        is_part = own in owners or rows.index(total) < rows.index(own)
        if is_part and own is not total and adds_up(total, (1, own), (sign, other)):
            return {"net_income": Line(own, _signed(total).sign, (total, other))}
    if worded:
        return {"net_income": _signed(worded[0])}
    is_after = whole and rows.index(whole[0]) > at  # the minority's share has been taken off
    return {"net_income": _signed(whole[0])} if is_after else {}


def per_share_rows(rows: list[Row]) -> dict[Row, Concepts]:
    """Return the rows of amounts per share and numbers of shares, with what is said of each."""
    found: dict[Row, Concepts] = {}
    heading = NOTHING
    for row in rows:
        heading = row.heading if row.headings else heading
        said = row.concepts | heading
        if row.concepts & {"each", "shares"}:
            # Its own words are enough, and may be a heading that was run into its label.
            is_under = "each" in heading and "shares" not in heading | row.concepts
            found[row] = said if is_under else row.concepts
            heading = heading if is_under else row.concepts & {"shares"}
        elif said & {"basic", "diluted", "shares"} or ("each" in said and not _is_money(row)):
            found[row] = said
    return found


def _is_money(row: Row) -> bool:
    """Whether a row under a heading for amounts per share has gone back to whole sums."""
    is_whole = all(isinstance(entry.number, int) for entry in row.figures.values())
    return is_whole and bool(row.concepts)


def _earnings_per_share(rows: dict[Row, Concepts]) -> Lines:
    lines: Lines = {}
    parts = {"continuing", "discontinued"}
    earnings = [row for row, said in rows.items() if not said & NO_EARNINGS]
    earnings = [
        row for row in earnings if rows[row] & {"profit", "income", "change", "basic", "diluted"}
    ]
    earnings = [row for row in earnings if "comprehensive" not in row.concepts]
    # The whole is said to be of both kinds of operations, or of neither.
    whole = [row for row in earnings if len((row.concepts & parts) or (rows[row] & parts)) != 1]
    if not any("discontinued" in rows[row] and row.size for row in earnings):
        whole += [row for row in earnings if "discontinued" not in rows[row]]
    for row in whole:
        said = (row.concepts & {"basic", "diluted"}) or (rows[row] & {"basic", "diluted"})
        for kind in said or ["basic"]:
            basic = lines["eps_basic"].row.size if "eps_basic" in lines else row.size
            if row.size <= basic * 2 + 0.1:  # or else it is a number of shares
                lines.setdefault(f"eps_{kind}", _signed(row))
    return lines


def _balance(rows: list[Row]) -> Lines:
    lines = _by_words(rows, "cash", "current_assets", "current_liabilities") | _equity(rows)
    equity = lines["equity"].row if "equity" in lines else None
    assets = _total_assets(rows, equity)
    others = tuple(
        [row for row in rows if assets and row is not assets and adds_up(assets, (1, row))]
    )
    # In French and Italian, "total liabilities" is often the whole of that side.
    totals = [row for row in rows if row not in others and "total" in row.concepts]
    lines |= _by_words(totals, "total_liabilities")
    if assets is None:
        return lines
    lines["total_assets"] = Line(assets, 1, others)
    # Assets less liabilities are equity, whatever it is called.
    owed = _ranked([row for row in rows if row not in others], "total_liabilities") or _ranked(
        rows, "current_liabilities"
    )
    for own, row, sign in product(
        [equity, *_ranked(rows, "equity")] if equity else rows, owed[:1], (1, -1)
    ):
        if own is not row and adds_up(assets, (1, own), (sign, row)):
            lines["total_liabilities"] = Line(row, 1, (assets, own))
            lines["equity"] = Line(own, 1, (assets, row))
            lines["total_assets"] = Line(assets, 1, (*others, row, own))
            break
    return lines


def _total_assets(rows: list[Row], equity: Row | None) -> Row | None:
    """No figure of a balance sheet is larger, and the other side has the same total."""
    size = max([row.size for row in rows], default=0)
    largest = [row for row in rows if row.size == size]
    named = next(iter(_ranked(rows, "total_assets")), None)
    if (
        named in largest
        or equity in largest
        or any(row.concepts & {"less", "net"} for row in largest)
    ):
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
        for own, total in product(
            candidates + rows[at - 1 : at], candidates + rows[at + 1 : at + 2]
        ):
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
    names = [f"{activity}_cash_flow" for activity in ACTIVITIES]
    lines = {name: Line(found[0]) for name in names if (found := _flows(rows, name))}
    choices = [
        (_flows(rows, name) + [row for row in sections[activity][::-1] if row.addends])
        for name, activity in zip(names, ACTIVITIES, strict=True)
    ]
    unnamed = [row for row in rows if row.addends and "total" in row.concepts and not row.names]
    choices = [own or unnamed[::-1] for own in choices]
    changes = _ranked(rows, "change_in_cash") + rows[-6:]
    effects: list[list[Row]] = [[], *[[row] for row in _ranked(rows[-8:], "exchange_effect")]]
    for flows in product(*[own[:MOST_CANDIDATES] for own in choices if own]):
        if len({*flows}) == len(flows) > 1 and (change := _change(flows, changes, effects)):
            found = [name for name, own in zip(names, choices, strict=True) if own]
            lines |= {name: Line(row, 1, (change,)) for name, row in zip(found, flows, strict=True)}
            break
    lines |= _by_words(sections["investing"], "capital_expenditure")
    paying = sections["financing"] + [
        row for row in sections["operating"] if "paid" in row.concepts
    ]
    return lines | _by_words(paying, "dividends_paid")


def _flows(rows: list[Row], name: str) -> list[Row]:
    """ "Cash generated from operations" is a step on the way to the net flow, which comes later."""
    found = _ranked(rows, name)
    return sorted(
        found,
        key=lambda row: (row.names[name], not row.size, -len(row.concepts & {"net", "activities"})),
    )


def _change(flows: tuple[Row, ...], changes: list[Row], effects: list[list[Row]]) -> Row | None:
    for change, effect in product(changes, effects):
        terms = [(1, row) for row in (*flows, *effect)]
        if change not in (*flows, *effect) and adds_up(change, *terms):
            return change
    return None


def _sections(rows: list[Row]) -> dict[str, list[Row]]:
    """A section opens with its heading, or else after the total of the one before."""
    sections: dict[str, list[Row]] = {activity: [] for activity in (*ACTIVITIES, "")}
    current = ACTIVITIES[0]
    for at, row in enumerate(rows):
        for heading in row.headings:
            current = next(
                (one for one in ACTIVITIES if f"{one}_cash_flow" in heading.names), current
            )
        own = next((one for one in ACTIVITIES if row.names.get(f"{one}_cash_flow") == 0), None)
        current = own or current
        sections[current].append(row)
        leads = at == 0 or (row.addends and rows.index(row.addends[0]) > at)
        if own and not leads and (row.concepts & {"net", "activities"} or own != "operating"):
            current = (*ACTIVITIES, "")[ACTIVITIES.index(own) + 1]
    return sections
