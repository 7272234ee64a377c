"""Where each line stood in the page's tree, for telling a site's furniture from its content."""

from __future__ import annotations

from doc2dict.model.lines import Line
from doc2dict.readers.html.defaults import Attributes


class Trail:
    """What the walk leaves behind when asked to. An element is known by its place in `elements`."""

    def __init__(self) -> None:
        # Each shown element's tag, attributes and parent, in the order in which they open.
        self.elements: list[tuple[str, Attributes, int]] = []
        # The element that each line starts in, even if it then became part of a table or a line.
        self.origins: dict[Line, int] = {}
