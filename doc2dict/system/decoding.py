"""Turn bytes into text."""

# The guess at an undeclared encoding leans on where a page is from. With no such hint, a lone "£"
# in windows-1252 reads as a Polish "Ł". Nothing is fetched.
WESTERN_SITE = "https://example.us"


def decode(data: bytes) -> str:
    """Turn bytes into text as a browser would."""
    from w3lib.encoding import html_to_unicode

    return html_to_unicode(None, data, url=WESTERN_SITE)[1]
