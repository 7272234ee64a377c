"""Write small financial tables as HTML, a row to a line and a "|" between cells."""

import doc2dict


def table(rows):
    """A "<" widens the cell before it, and each leading ">" indents a label."""
    markup = []
    for line in rows.strip().splitlines():
        cells = []
        for text in map(str.strip, line.split("|")):
            if text == "<":
                cells[-1][1] += 1
            else:
                cells.append([text, 1])
        markup.append("".join(_cell(text, span, at) for at, (text, span) in enumerate(cells)))
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in markup) + "</table>"


def _cell(text, span, column):
    indent = 12 * (len(text) - len(text.lstrip(">")))
    style = "text-align:right" if column else f"padding-left:{indent}pt"
    return f'<td colspan="{span}" style="{style}">{text.lstrip(">")}</td>'


def cover(form="10-K", period="fiscal year ended December 31, 2025"):
    return f"""<p>UNITED STATES SECURITIES AND EXCHANGE COMMISSION</p><p>FORM {form}</p>
        <p>For the {period}</p><p>Tidewater Maps, Inc.</p>
        <p>(Exact name of registrant as specified in its charter)</p>"""


def page(*parts, language="", **options):
    """A part with a "|" is a table, one that opens with "<" is markup, and any other prose."""
    body = [
        part if part.startswith("<") else table(part) if "|" in part else f"<p>{part}</p>"
        for part in parts
    ]
    markup = f'<html lang="{language}"><meta charset="utf-8"><body>{"".join(body)}</body></html>'
    return doc2dict.parse(markup.encode(), **options)


def values(document):
    """Each figure as printed, with its value and unit."""
    return {fact.text: (fact.value, fact.unit) for fact in document.facts()}


def periods(document):
    """Each figure as printed, with the end and the length of its period."""
    return {fact.text: (fact.end and str(fact.end), fact.months) for fact in document.facts()}
