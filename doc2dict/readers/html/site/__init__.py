"""Tell a web page's content from the site around it.

`parts` measures the page's tree, with what `names` knows of its classes and phrases. `page` finds
its landmarks and cuts its lines into stretches, `features` describes each stretch, and `choosing`
weighs them and sets the site's aside.
"""

from __future__ import annotations

from selectolax.lexbor import LexborNode

START = 16_384  # bytes
SIGNS = (b"<nav", b"navbar", b"navigation", b"menu", b"viewport", b"og:url")


def may_have_site(markup: bytes, head: LexborNode) -> bool:
    """Is the tree worth measuring? A filing or a letter starts with nothing that a site needs.

    A script is no sign, since EDGAR adds one to the filings that it serves.
    """
    return head.css_first("link") is not None or starts_as_site(markup)


def starts_as_site(markup: bytes) -> bool:
    start = markup[:START].lower()
    return any(sign in start for sign in SIGNS)
