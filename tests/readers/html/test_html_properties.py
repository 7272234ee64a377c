"""What holds for any HTML."""

import re
from itertools import count

from hypothesis import given
from hypothesis import strategies as st

from doc2dict.readers.html import read_html

WRAPPERS = [
    "<div>{}</div>",
    "<b>{}</b>",
    "<center>{}<br></center>",
    "<ul><li>{}</li></ul>",
    '<div style="display:flex">{}</div>',
    '<div style="float:left;page-break-after:always">{}</div>',
    "<table><tr><td>(a)</td><td>{}</td></tr></table>",
    "<table><tr><td>{}</td></tr></table>",
    "<table><tr><td>@</td><td>$</td><td>1</td></tr><tr><td>@</td><td></td><td>2</td></table>{}",
]
# Each "@" becomes a word of its own.
documents = st.recursive(
    st.sampled_from([" @ ", " @&nbsp;@ ", "&nbsp;", '<i style="display:none">Word999</i>']),
    lambda inner: st.builds(str.format, st.sampled_from(WRAPPERS), st.lists(inner).map("".join)),
    max_leaves=12,
)


def with_words(template, wrapper="{}"):
    numbers = count()
    return re.sub("@", lambda _: wrapper.format(f"Word{next(numbers)}"), template)


def shown(html):
    return [line.table.data if line.table else line.text for line in read_html(html).lines]


@given(documents)
def test_every_visible_word_comes_out_once_and_in_order(template):
    words = re.findall(r"Word(\d+)", str(shown(with_words(template))))
    assert words == [str(number) for number in range(template.count("@"))]


@given(documents, st.sampled_from(["<span>{}</span>", "<font>{}</font>", "<ix:x>{}</ix:x><!---->"]))
def test_neutral_tags_change_nothing(template, wrapper):
    assert shown(with_words(template, wrapper)) == shown(with_words(template))


@given(documents)
def test_a_line_is_its_runs_with_single_spaces(template):
    for line in read_html(with_words(template)).lines:
        assert line.text == "".join(run.text for run in line.runs) == " ".join(line.text.split())
        assert line.text or line.table
