"""Work out how an element looks, from its tag, its attributes, the style sheets and its parent."""

from __future__ import annotations

from typing import Any

import cython

from doc2dict.model.runs import Style
from doc2dict.readers.html.css import points_of, read_declaration, split_declarations
from doc2dict.readers.html.defaults import (
    BASE_SIZE,
    COUNTING,
    PRESENTATIONAL,
    SIGNS_AROUND,
    TABLE_TAGS,
    TAG_CSS,
    TAG_KINDS,
    Attributes,
    attribute_css,
    integer,
)

WORD_SPACE = cython.declare(cython.double, 2.0)  # points: a narrower gap is only kerning
# The declarations that were read lately. Documents share most of theirs.
KNOWN: dict[str, dict[str, Any]] = cython.declare(dict, {})
MOST_KNOWN = cython.declare(cython.int, 10_000)
LONGEST_KNOWN = cython.declare(cython.int, 200)  # characters
HALF_A_ROW = cython.declare(cython.double, 8.0)
LARGEST_SIZE = cython.declare(cython.double, 1000.0)  # nested relative sizes grow without bound
SMALLEST_SIZE = cython.declare(cython.double, 0.05)  # of text that has any
# https://html.spec.whatwg.org/multipage/tables.html#attributes-common-to-td-and-th-elements
MOST_COLUMNS_SPANNED = 1000
MOST_ROWS_SPANNED = 65534  # and a rowspan of 0 means all the rest
INLINE_KINDS = ("inline", "inline-block", "inline-flex")
ROOTS = ("html", "body")
VEILED = ("div", "section", "main", "article", "dd")
# Of the CSS that the shared cascade has resolved, with an allowance for each box. About 10 MB.
MOST_REMEMBERED = cython.declare(cython.int, 3_000_000)  # characters
BOX_SIZE = cython.declare(cython.int, 200)
COUNTER_KEYS = frozenset([*COUNTING, "before-content"])


@cython.no_gc
@cython.cclass
class Context:
    """What an element hands down to its children. Equal contexts are one object.

    `boxes` remembers the children seen so far: filings repeat a few of them thousands of times.
    """

    def __init__(
        self,
        style: Style,
        align: str = "left",
        text_indent: float = 0.0,
        visible: bool = True,
        newlines: bool = False,
        preformatted: bool = False,
        hint: str = "",
        level: int = 0,
        marker: str = "disc",
        inside: str = "",
    ) -> None:
        self.style = style
        self.align = align
        self.text_indent = text_indent
        self.visible = visible
        self.newlines = newlines  # a newline in the text breaks the line
        self.preformatted = preformatted  # it is in <pre>, where columns of spaces matter too
        self.hint = hint
        self.level = level
        self.marker = marker  # a list-style-type
        self.inside = inside  # how it arranges its children: "table", "row", "flex" or "stack"
        self.boxes: dict[object, Box] = {}


@cython.no_gc
@cython.cclass
class Box:
    """How one element is laid out.

    `kind` is "none", "inline", "break", "image", "drawn" (a control or a formula), "block", "pre",
    "list", "list-item", "beside" (a block with another to its right), "table", "head", "group",
    "foot", "row" or "cell".
    """

    def __init__(self, tag: str, kind: str, context: Context) -> None:
        self.tag = tag
        self.kind = kind
        self.context = context
        # The commonest kinds again, since the walk tests a flag much faster than a string.
        self.is_hidden = kind == "none"
        self.is_veiled = False  # it is a block that its own styles hide
        self.is_inline = kind == "inline"
        self.is_block = kind == "block"
        self.is_cell = kind == "cell"
        self.is_row = kind == "row"
        self.is_void = kind in ("break", "image", "drawn")
        self.is_link = tag == "a"
        self.is_icon = tag in ("svg", "i")  # or may be
        self.signs = SIGNS_AROUND.get(tag)
        self.is_header = tag == "th"
        self.is_rule = tag == "hr"
        self.has_parts = TABLE_TAGS.get(tag) == kind and not self.is_cell
        self.left = self.above = self.below = 0.0  # margin and padding together
        self.width = 0.0  # of an inline block
        self.colspan = self.rowspan = 1
        self.break_before = self.break_after = False
        self.space_before = self.space_after = False
        self.ruled = False  # it has a bottom border
        self.placed = False  # it stands at x and y, wherever it is in the markup
        self.x = self.y = 0.0
        self.frames = False  # the placed boxes within it are measured from its corner
        self.layout = False  # the author says that this table holds no data
        self.counting: dict[str, Any] | None = None  # its values, if it counts or draws a counter


class Cascade:
    """Resolves elements, making each distinct style and context once."""

    def __init__(self) -> None:
        self.styles: dict[tuple[Any, ...], Style] = {}
        self.may_strike = False  # one of those is struck through
        self.contexts: dict[tuple[Any, ...], Context] = {}
        self.values: dict[object, dict[str, Any]] = {}  # by a tag and its CSS, or what is of use
        self.size = 0

    def root(self) -> Context:
        """Return what the outermost element inherits."""
        return self._context((self._style_of((BASE_SIZE, *[False] * 5, 0, 0, "", False)),))

    def close(self) -> None:
        """Leave it for the next document, which will have much the same CSS, unless it is full."""
        if self.size < MOST_REMEMBERED:
            SPARE[:] = [self]
            return
        for context in self.contexts.values():
            context.boxes.clear()  # they refer to each other, and would wait for the collector

    def underlined(self, s: Style) -> Style:
        return self._style_of(
            (s.size, s.bold, s.italic, True, s.caps, s.mono, s.script, s.color, s.font, s.struck)
        )

    def resolve(self, parent: Context, tag: str, attributes: dict[str, Any], matched: str) -> Box:
        """`matched` holds the declarations of the style sheets' rules, in the cascade's order."""
        css: str = matched + (attributes.get("style") or "")
        if not PRESENTATIONAL.isdisjoint(attributes):
            css = attribute_css(tag, attributes) + css
        values = self._values(tag, css)
        self.size += len(css) + BOX_SIZE
        role = attributes.get("role")
        colspan, rowspan = attributes.get("colspan"), attributes.get("rowspan")
        key = (id(values), role, colspan, rowspan)
        box: Box | None = parent.boxes.get(key)
        if box is not None:
            return box
        kind = _kind(tag, values, parent.inside)
        style = self._style(parent.style, values, kind)
        box = parent.boxes[key] = Box(tag, kind, self._inherit(parent, style, values, kind))
        if not COUNTER_KEYS.isdisjoint(values):
            box.counting = values
        _measure(box, values, parent)
        if colspan or rowspan:
            box.colspan = min(max(integer(colspan, 1), 1), MOST_COLUMNS_SPANNED)
            box.rowspan = min(max(integer(rowspan, 1) or MOST_ROWS_SPANNED, 1), MOST_ROWS_SPANNED)
        is_unseen: cython.bint = box.is_hidden or (parent.visible and not box.context.visible)
        box.is_veiled = is_unseen and tag in VEILED
        box.layout = role in ("presentation", "none")
        box.is_icon |= role == "img"
        return box

    def _values(self, tag: str, css: str) -> dict[str, Any]:
        """Many styles differ only in what is of no use, and so give the same object."""
        values = self.values.get((tag, css))
        if values is None:
            useful = _useful(TAG_CSS.get(tag, "") + css, tag in TABLE_TAGS)
            values = self.values.get((tag, useful))
            if values is None:
                values = self.values[tag, useful] = _merged(useful)
                _keep_shown(tag, values)
            self.values[tag, css] = values
        return values

    def _style(self, parent: Style, values: dict[str, Any], kind: str) -> Style:
        size: float = parent.size
        if values.get("size") is not None:
            size = _round(_points(values, "size", size))
        if "scale" in values and values.get("position") == "absolute":
            size = _round(size * (values["scale"] or 1))
        if not size and "has-size" in values:
            size = parent.size or BASE_SIZE
        underline = values.get("underline") or (kind == "inline" and values.get("ruled"))
        caps = parent.caps
        if values.get("uppercase") or values.get("small-caps"):
            caps = True
        elif values.get("uppercase") is not None:
            caps = False
        font, mono = values.get("family") or (parent.font, parent.mono)
        script = parent.script
        if kind == "inline":
            script = _script(values, size < parent.size, size) or script
        return self._style_of(
            (
                size,
                _own(values, "bold", parent.bold),
                _own(values, "italic", parent.italic),
                parent.underline or bool(underline),  # a child cannot take its parent's line away
                caps,
                mono,
                script,
                _own(values, "color", parent.color),
                font,
                parent.struck or bool(values.get("struck") or values.get("deleted")),
            )
        )

    def _inherit(self, parent: Context, style: Style, values: dict[str, Any], kind: str) -> Context:
        align, text_indent = parent.align, parent.text_indent
        if kind != "inline":  # these two belong to the block
            align = _own(values, "align", align)
            if values.get("text-indent") is not None:
                text_indent = _points(values, "text-indent", style.size)
        preformatted = kind == "pre" or (
            parent.preformatted and kind != "cell" and "level" not in values
        )
        return self._context(
            (
                style,
                align,
                text_indent,
                _own(values, "visible", parent.visible),
                _own(values, "newlines", parent.newlines),
                preformatted,
                _own(values, "hint", parent.hint),
                _own(values, "level", parent.level),
                _own(values, "marker", parent.marker),
                _arrangement(values, kind, parent),
            )
        )

    def _style_of(self, fields: tuple[Any, ...]) -> Style:
        style = self.styles.get(fields)
        if style is None:
            style = self.styles[fields] = Style(*fields)
            self.may_strike = self.may_strike or style.struck
        return style

    def _context(self, fields: tuple[Any, ...]) -> Context:
        context = self.contexts.get(fields)
        if context is None:
            context = self.contexts[fields] = Context(*fields)
        return context


SPARE: list[Cascade] = cython.declare(list, [])  # one at most, which no walk is using


def take_cascade() -> Cascade:
    try:
        return SPARE.pop()
    except IndexError:
        return Cascade()


def width_of(attributes: Attributes) -> float:
    """Return the width in points that a cell asks for, or 0."""
    values = _merged(_useful(attributes.get("style") or "", False))
    width = values.get("width") or attributes.get("width")
    return points_of(width.strip(), BASE_SIZE) if width else 0.0


@cython.cfunc
def _useful(css: str, is_table_part: cython.bint) -> tuple[str, ...]:
    """Return the declarations that say something of use, in the order in which they apply."""
    is_plain: cython.bint = "/*" not in css and "\\" not in css  # a semicolon is what it seems
    if is_plain and "display" in css:  # an open bracket or string takes in the rest
        is_plain = css.count("(") == css.count(")") and not (css.count("'") | css.count('"')) % 2
    pieces: list[str] = css.split(";") if is_plain else split_declarations(css)
    if "!" in css:
        pieces.sort(key=lambda piece: "!" in piece)
    useful: list[str] = []
    for piece in pieces:
        own = _values_of(piece)
        if own and not (is_table_part and "width" in own):  # a cell's is read on demand
            useful.append(piece)
    return tuple(useful)


@cython.cfunc
def _keep_shown(tag: str, values: dict[str, Any]) -> None:
    """What hides a whole page waits for a script, and what is not understood hides nothing."""
    if tag in ROOTS:
        values["visible"] = values["has-size"] = True
    if values.get("display") == "revert" or (tag in ROOTS and values.get("display") == "none"):
        own = _merged(_useful(TAG_CSS.get(tag, ""), False))
        values["display"] = own.get("display") if tag != "dialog" else "block"


@cython.cfunc
def _merged(declarations: tuple[str, ...]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for declaration in declarations:
        values.update(_values_of(declaration))
    return values


@cython.cfunc
def _values_of(declaration: str) -> dict[str, Any]:
    values: dict[str, Any] | None = KNOWN.get(declaration)
    if values is None:
        if len(KNOWN) > MOST_KNOWN:
            KNOWN.clear()
        values = read_declaration(declaration)
        if len(declaration) < LONGEST_KNOWN:
            KNOWN[declaration] = values
    return values


@cython.cfunc
def _own(values: dict[str, Any], key: str, inherited: Any) -> Any:
    value = values.get(key)
    return inherited if value is None else value


@cython.cfunc
def _points(values: dict[str, Any], key: str, em: float) -> float:
    length = values.get(key)
    if length is None:
        return 0.0
    points: float = length[0]
    ems: float = length[1]
    return points + ems * em


@cython.cfunc
def _round(size: float) -> float:
    """To a twentieth of a point, so that 10pt and 13.33px are one size."""
    if size <= 0:
        return 0.0
    return min(max((size * 20 + 0.5) // 1 / 20, SMALLEST_SIZE), LARGEST_SIZE)


@cython.cfunc
def _script(values: dict[str, Any], smaller: cython.bint, size: float) -> cython.int:
    script: cython.int = values.get("script") or 0
    if script == 2:  # aligned with the top of the line, which raises only smaller text
        return 1 if smaller else 0
    if not script and values.get("position") == "relative":
        lift: float = _points(values, "bottom", size) - _points(values, "top", size)
        if abs(lift) > size / 5:
            return 1 if lift > 0 else -1
    return script


@cython.cfunc
def _kind(tag: str, values: dict[str, Any], inside: str) -> str:
    kind: str = values.get("display") or "inline"
    if kind == "none" or _is_off_screen(values):
        return "none"
    if tag in TABLE_TAGS:  # a sheet may stack the cells for a small screen; they are still cells
        kind = TABLE_TAGS[tag]
    if tag in TAG_KINDS:
        return TAG_KINDS[tag]
    if kind == "cell":
        return kind if inside == "row" else "beside"
    if kind in ("row", "head", "group", "foot"):
        return kind if inside == "table" else "block"
    if kind == "contents":
        return "inline"
    if _is_placed(values) and kind != "table":
        return "block"
    if kind == "block" and values.get("verbatim") and _is_code_font(tag, values):
        return "pre"
    if kind in ("flex", "grid") or (inside == "stack" and kind in INLINE_KINDS):
        return "block"
    if kind == "block" and (inside == "flex" or values.get("float")):
        return "beside"
    if kind == "block" and _points(values, "margin-bottom", BASE_SIZE) <= -HALF_A_ROW:
        return "beside"  # it pulls the next block up to its own row
    return "inline" if kind in INLINE_KINDS else kind


@cython.cfunc
def _is_code_font(tag: str, values: dict[str, Any]) -> cython.bint:
    """Courier is also the font of typed documents, whose rows are to be joined."""
    font, mono = values.get("family") or ("", False)
    return tag == "code" or (mono and not font.startswith("courier"))


@cython.cfunc
def _arrangement(values: dict[str, Any], kind: str, parent: Context) -> str:
    """Each child of a flex or grid container is a box of its own, whatever its `display`."""
    if kind in ("table", "head", "group", "foot"):
        return "table"
    if kind == "row":
        return kind
    display: str = values.get("display") or ""
    if display == "contents":
        return parent.inside if parent.inside in ("flex", "stack") else ""
    if display not in ("flex", "grid", "inline-flex", "row"):
        return ""
    stacks: cython.bint = display == "grid" or bool(values.get("stacked"))
    is_one_line: cython.bint = kind == "inline" or bool(parent.level or values.get("level"))
    return "stack" if stacks and not is_one_line else "flex"


@cython.cfunc
def _is_placed(values: dict[str, Any]) -> cython.bint:
    if values.get("position") != "absolute" or values.get("left") is None:
        return False
    return values.get("top") is not None or values.get("bottom") is not None


@cython.cfunc
def _is_off_screen(values: dict[str, Any]) -> cython.bint:
    """Pages hide text from the eye, and keep it for screen readers, by moving it far away."""
    if values.get("position") != "absolute":
        return False
    return min(_points(values, "left", 12), _points(values, "top", 12)) < -700


@cython.cfunc
def _measure(box: Box, values: dict[str, Any], parent: Context) -> None:
    em: float = box.context.style.size
    box.left = _points(values, "margin-left", em) + _points(values, "padding-left", em)
    box.break_before = bool(values.get("break-before"))
    box.break_after = bool(values.get("break-after"))
    if box.kind == "inline":
        right: float = _points(values, "margin-right", em) + _points(values, "padding-right", em)
        if values.get("display") in ("inline-block", "inline-flex"):
            box.width = points_of(values.get("width") or values.get("min-width") or "", em)
        apart: cython.bint = parent.inside in ("flex", "stack") or box.width >= WORD_SPACE
        apart = apart or values.get("position") == "absolute" or bool(values.get("float"))
        apart = apart or box.tag in ("li", "dt", "dd")  # generated content parts these in a row
        box.space_before = apart or box.left >= WORD_SPACE
        box.space_after = apart or right >= WORD_SPACE
        return
    box.above = _points(values, "margin-top", em) + _points(values, "padding-top", em)
    box.below = _points(values, "margin-bottom", em) + _points(values, "padding-bottom", em)
    box.ruled = bool(values.get("ruled"))
    box.frames = box.kind == "cell" or values.get("position") in ("relative", "absolute")
    if _is_placed(values) and not box.kind.startswith(("cell", "row")):
        box.placed = True
        box.x = _points(values, "left", em)
        box.y = _points(values, "top", em)
        if values.get("top") is None:
            box.y = -_points(values, "bottom", em) - em
