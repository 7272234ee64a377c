"""The hiding classes of well-known style frameworks, for a page that links one. None is fetched.

A class that shows the element again in a desktop window, such as `d-md-block`, undoes the hiding.
"""

from __future__ import annotations

from selectolax.lexbor import LexborNode

from doc2dict.patterns import lazy

HIDING = {
    "bootstrap": """.hidden,.hidden-lg,.hidden-xs-up,.d-xl-none,.d-lg-none:not([class*=d-xl-]),
        .d-none:not([class*=d-sm-],[class*=d-md-],[class*=d-lg-],[class*=d-xl-]),
        .d-md-none:not([class*=d-lg-],[class*=d-xl-]),.visible-xs:not([class*=visible-lg])""",
    "tailwind": r""".hidden:not([class*=":"]),.xl\:hidden,.lg\:hidden:not([class*="xl:"]),
        .md\:hidden:not([class*="lg:"],[class*="xl:"])""",
    "foundation": ".hide,.hide-for-large,.show-for-small-only,.show-for-medium-only",
    "bulma": ".is-hidden,.is-hidden-desktop,.is-hidden-tablet",
    "uikit": ".uk-hidden",
}
# The framework itself, perhaps with a version, and not a plug-in such as "bootstrap-icons.css".
_FILE = lazy(rf"({'|'.join(HIDING)})(?:[-.@]?v?\d[\d.]*)?(?:\.min)?\.css(?:$|\?)")


def framework_sheets(head: LexborNode) -> list[tuple[LexborNode, bytes]]:
    """Return each <link> to a framework, with a sheet to stand in for it."""
    links = [(link, link.attributes.get("href") or "") for link in head.css("link[rel=stylesheet]")]
    files = [(link, _FILE.match(address, address.rfind("/") + 1)) for link, address in links]
    return [(link, f"{HIDING[file[1]]}{{display:none}}".encode()) for link, file in files if file]
