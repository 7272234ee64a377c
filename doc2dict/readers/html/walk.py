"""Visit each node once, in order and without recursion, and tell the flow what it shows."""

from __future__ import annotations

from typing import Any

import cython
from selectolax.lexbor import LexborNode

from doc2dict.errors import LimitError
from doc2dict.limits import MAX_DEPTH
from doc2dict.model.cells import Cell
from doc2dict.model.lines import Line, Reading, Traits
from doc2dict.model.tagging import Tagging
from doc2dict.readers.html.cascade import Box, Cascade, Context, take_cascade
from doc2dict.readers.html.counters import Counters, Numbering
from doc2dict.readers.html.defaults import PRESENTATIONAL, integer
from doc2dict.readers.html.drawn import icon_name
from doc2dict.readers.html.flow import Flow, is_blank, join_beside
from doc2dict.readers.html.guards import TOO_DEEP
from doc2dict.readers.html.layout_tables import add_table
from doc2dict.readers.html.markup import PLACE
from doc2dict.readers.html.shorthand import MARK, NO_ATTRIBUTES, Shared, Step
from doc2dict.readers.html.tables import Table
from doc2dict.readers.html.veils import SHOWN, is_panel

BLANK_ROW = cython.declare(cython.double, 6.0)  # points: about what a spacer row is given
LONGEST_UNDERLINED = cython.declare(cython.int, 120)  # characters: about one printed row
NOTED: set[str] = cython.declare(set, {"id", "ix", "colspan", "rowspan", *PRESENTATIONAL})
SHOW_NOTHING: set[str] = cython.declare(set, {"-comment", "path", "use", "circle", "rect"})


def read_lines(
    root: LexborNode, sheets: Any, folds: list[list[Step]] | None, trail: Any, tagging: Tagging
) -> Reading:
    """`sheets` are the document's `Sheets`, and `trail` a `Trail` to fill; either may be None."""
    walk = Walk(sheets, folds)
    walk.tagging = tagging
    if trail is not None:
        walk.note_element, walk.origins, walk.hidden = trail.enter, trail.origins, trail.hidden
        walk.flow.note_line = walk.note_line
    walk.run(root)
    walk.flow.note_line = None  # which would be a cycle
    walk.cascade.close()
    walk.flow.number_pages()
    lines = walk.flow.lines
    reading = Reading("html", lines, lines[-1].page if lines else 1)
    typeset = bool(lines) and lines[0].box is not None
    reading.traits = Traits(typeset, unstruck=not walk.cascade.may_strike)
    return reading


@cython.final
@cython.no_gc
@cython.cclass
class Frame:
    """An open element. There is one for each depth, used again by the elements at that depth."""

    node: Any
    box: Box
    start: cython.Py_ssize_t  # how many lines there were when it opened
    indent: float  # the flow's, to be restored
    attributes: dict[str, Any]
    element: object  # its place in the trail, once it has a line
    gap: float  # these three are kept for a cell only
    margin: float
    page: cython.int
    beside: cython.Py_ssize_t  # the first line of its last child, if that has room to its right
    placed: list[Any] | None  # its placed descendants that have text
    holder: cython.Py_ssize_t  # the depth of the element that its placed children are measured from


@cython.final
@cython.cclass
class Walk:
    flow: Flow
    cascade: Cascade
    match: Any  # of the sheets, if there are any
    folds: list[list[Step]] | None
    tags: dict[int, str]  # the names that go with Lexbor's numbers
    frames: list[Frame]
    depth: cython.Py_ssize_t
    attributes: dict[str, Any]  # of the element that was last resolved
    tables: list[Table]
    last_table: Table | None
    lists: list[Any]
    counters: Any
    icon: str  # the name of one in the open cell
    tagging: Tagging | None
    first_tagged: cython.Py_ssize_t  # of its numbers in the open cell or placed box, or -1
    last_tagged: cython.Py_ssize_t
    note_element: Any  # in the trail, if one is wanted
    hidden: list[Any]  # likewise
    origins: dict[Line, object]  # likewise
    inner: cython.Py_ssize_t  # the depth, with an element that is being closed
    noted: cython.Py_ssize_t  # so many of the open elements are in the trail

    def __init__(self, sheets: Any, folds: list[list[Step]] | None) -> None:
        self.flow = Flow()
        self.cascade = take_cascade()
        self.match = None if sheets is None else sheets.match
        self.folds = folds
        self.tagging, self.first_tagged = None, -1
        self.tags, self.frames, self.tables, self.lists = {}, [], [], []
        self.depth = self.inner = self.noted = 0
        self.attributes = NO_ATTRIBUTES
        self.icon = ""
        self.counters = self.last_table = self.note_element = None

    @cython.cfunc
    def run(self, root: Any) -> None:
        flow = self.flow
        outermost = Box("", "block", self.cascade.root())
        outermost.frames = True
        frame = self._push(None, outermost)
        node = root
        while True:
            box = self._visit(node, frame.box)
            if box is not None and not box.is_hidden:
                child = node.first_child
                if self._enter(node, box, child is None):
                    node, frame = child, self.frames[self.depth - 1]
                    continue
            while True:
                if self.depth == 1:
                    flow.end_block(0.0)
                    self.flow.end_preformatted()
                    if frame.placed is not None:
                        self._arrange_placed(frame)
                    return
                node = node.next
                if node is not None:
                    break
                node = frame.node
                frame = self._leave(frame)

    @cython.cfunc
    def _visit(self, node: Any, parent: Box) -> Box | None:
        """Return an element's box and take note of its attributes, or else pass on any text."""
        context = parent.context
        text: str | None = node.text_content
        if text is not None:
            if self.folds is not None and MARK in text:
                self._unfold(node, text.split(MARK), self.folds)
            elif not (parent.has_parts and is_blank(text)):
                self.flow.add_text(text, context)
            return None
        tag_id = node.tag_id
        tag: str | None = self.tags.get(tag_id)
        if tag is None:
            tag = self.tags[tag_id] = (node.tag or "-comment").lower()
        if tag in SHOW_NOTHING:
            comment: str = node.comment_content or ""
            if comment.startswith(PLACE) and comment[1:].isdecimal():
                self.flow.place = int(comment[1:10])
            return None
        self.attributes = node.attributes
        matched: str = ""
        if self.match is not None:
            matched = self.match(node, tag, self.attributes, self.depth)
        box = self._look_up(tag, matched, context)
        if box.is_veiled and self.note_element is not None:
            if is_panel(node, self.attributes):
                self.attributes["style"] = (self.attributes.get("style") or "") + SHOWN
                return self._look_up(tag, matched, context)
            self.hidden.append(node)
        return box

    @cython.cfunc
    def _unfold(self, node: Any, texts: list[str], folds: list[list[Step]]) -> None:
        """Visit the folds within a text node, which stands in for each of their elements."""
        frame: Frame = self.frames[self.depth - 1]
        at: cython.Py_ssize_t = 0
        while True:
            if texts[at]:
                self.flow.add_text(texts[at], frame.box.context)
            if at == len(texts) - 1:
                return
            steps: list[Step] = folds[int(texts[at + 1])]
            at += 2
            hidden: cython.int = 0  # how many of the open elements are passed over
            index: cython.Py_ssize_t
            for index in range(len(steps)):
                step: Any = steps[index]
                if step is True:
                    step, at = texts[at], at + 1
                if type(step) is str:
                    if not hidden:
                        self.flow.add_text(step, frame.box.context)
                elif hidden:
                    hidden += isinstance(step, Shared) - (step is None)
                elif step is None:
                    frame = self._leave(frame)
                elif isinstance(step, Shared):
                    box = self._box_of(step, frame.box.context)
                    if not box.is_hidden and self._enter(node, box, steps[index + 1] is None):
                        frame = self.frames[self.depth - 1]
                    else:
                        hidden = 1
                elif step < 0:
                    self.flow.place = ~step
                else:
                    self._note_tag(step)

    @cython.cfunc
    def _box_of(self, shared: Shared, context: Context) -> Box:
        self.attributes = shared.attributes
        if shared.context is not context:
            if "id" in shared.attributes:  # an anchor is noted each time
                return self._look_up(shared.name.tag, "", context)
            known = shared.boxes.get(context) if shared.boxes else None
            if known is None:
                known = self._look_up(shared.name.tag, "", context)
                if shared.context is not None:  # most tags are met in one context only
                    shared.boxes = shared.boxes or {shared.context: shared.box}
                    shared.boxes[context] = known
            shared.context, shared.box = context, known
        box: Box = shared.box
        return box

    @cython.cfunc
    def _look_up(self, tag: str, matched: str, context: Context) -> Box:
        """A box is worked out only the first time that its like is met."""
        attributes = self.attributes
        key: object = attributes.get("style")
        if len(attributes) > (key is not None):
            for name, value in attributes.items():
                if name in NOTED:
                    if name == "ix":
                        self._note_tag(integer(value or "", 0))
                    elif name != "id":
                        key = (key, name, value)
                    elif value:
                        self.flow.anchors.append(value)
        key = tag if key is None and not matched else (tag, key, matched)
        box: Box | None = context.boxes.get(key)
        if box is None:
            box = context.boxes[key] = self.cascade.resolve(context, tag, attributes, matched)
        return box

    @cython.cfunc
    def _push(self, node: Any, box: Box) -> Frame:
        if self.depth == len(self.frames):
            if self.depth > MAX_DEPTH:
                raise LimitError(TOO_DEEP)
            self.frames.append(Frame())
        frame: Frame = self.frames[self.depth]
        if box.frames:
            frame.holder = self.depth
        else:
            parent: Frame = self.frames[self.depth - 1]
            frame.holder = parent.holder
        self.depth = self.inner = self.depth + 1
        frame.node, frame.box, frame.attributes = node, box, self.attributes
        frame.start = len(self.flow.lines)
        frame.indent = self.flow.indent
        frame.beside, frame.placed = -1, None
        return frame

    def note_line(self, line: Line) -> None:
        """Put a line in the trail, with its elements. Those that hold none are never named."""
        frame: Frame = self.frames[max(self.noted - 1, 0)]
        element = frame.element if self.noted else 0
        while self.noted < self.inner:
            frame = self.frames[self.noted]
            element = frame.element = self.note_element(frame.box.tag, frame.attributes, element)
            self.noted += 1
        self.origins.setdefault(line, element)

    @cython.cfunc
    def _enter(self, node: Any, box: Box, is_empty: cython.bint) -> cython.bint:
        """Open an element, or else deal with it whole. Return whether it is open."""
        flow = self.flow
        if box.break_before:
            self.flow.page_break()
        if box.is_inline:
            if box.space_before:
                flow.space = True
                flow.lead += box.left + box.width if is_empty else box.left
            if self.note_element is not None and (box.is_link or "class" in self.attributes):
                flow.seam = True
            if box.is_link:
                if name := self.attributes.get("name"):
                    flow.anchors.append(name)
                flow.link = (self.attributes.get("href") or "").strip()
            elif box.is_icon and self.tables:
                self.icon = self.icon or icon_name(node, self.attributes)
            elif box.signs is not None:
                flow.add_text(box.signs[0], box.context)
            frame = self._push(node, box)
        elif box.is_cell:
            if is_empty and not box.break_after and box.counting is None:
                table: Table = self.tables[-1]
                table.skip_cell(box, self.attributes)
                return False
            frame = self._push(node, box)
            frame.gap, frame.margin, frame.page, self.icon = flow.gap, flow.margin, flow.page, ""
            flow.indent = box.left
        elif box.is_void:
            flow.add_void(node, box, self.attributes)
            return False
        else:
            if flow.verbatim:
                flow.interrupt_preformatted(box)
            flow.end_block(box.above)
            self._enter_block(node, box)
            frame = self._push(node, box)
            flow.indent += box.left
        if box.counting is not None:
            self.counters = self.counters or Counters(flow, self.lists)
            self.counters.enter(box, self.depth - 1)
        if is_empty:
            self._leave(frame)
        return not is_empty

    @cython.cfunc
    def _enter_block(self, node: Any, box: Box) -> None:
        table: Table
        if box.is_block:
            if box.is_rule and not self.tables:
                self.flow.rules.append(len(self.flow.lines))
        elif box.is_row:
            table = self.tables[-1]
            table.start_row()
        elif box.kind == "table":
            self.first_tagged = -1  # they were in a sentence
            self.tables.append(Table(box.layout, self.flow.indent + box.left))
        elif box.kind in ("head", "group", "foot"):
            table = self.tables[-1]
            table.start_group(box.kind)
        elif box.kind == "pre":
            self.flow.pre = node
        elif box.kind == "list":
            self.lists.append(Numbering(node, self.attributes))
            self.flow.list_level += 1
        elif box.kind == "list-item":
            numbering: Numbering = self.lists[-1] if self.lists else Numbering(node, NO_ATTRIBUTES)
            marker = numbering.next(box.context.marker, self.attributes.get("value"))
            self.flow.add_marker(marker, box.context)

    @cython.cfunc
    def _leave(self, frame: Frame) -> Frame:
        """Close an element, and return its parent."""
        self.depth -= 1
        flow = self.flow
        box = frame.box
        if self.counters is not None:
            self.counters.leave(box, self.depth)
        if box.is_inline:
            if box.signs is not None:
                flow.add_text(box.signs[1], box.context)
            if box.space_after:
                flow.space = True
            if box.is_link:
                flow.link = ""
        else:
            flow.end_block(box.below)
            flow.indent = frame.indent
            if frame.placed is not None:
                self._arrange_placed(frame)
            if box.is_cell:
                self._leave_cell(frame)
            elif box.is_row:
                table: Table = self.tables[-1]
                flow.gap += BLANK_ROW if table.row is None else 0.0
                table.end_row()
            else:
                self._leave_block(frame)
        if box.break_after:
            self.flow.page_break()
        self.inner, self.noted = self.depth, min(self.noted, self.depth)
        return self.frames[self.depth - 1]

    @cython.cfunc
    def _leave_cell(self, frame: Frame) -> None:
        flow = self.flow
        flow.end_preformatted()
        if self.icon and len(flow.lines) == frame.start:
            flow.add_image({"alt": self.icon}, frame.box.context)
        if len(flow.lines) == frame.start and flow.page == frame.page:
            flow.gap, flow.margin = frame.gap, frame.margin  # a blank beside text is not above it
        table: Table = self.tables[-1]
        has_text: cython.bint = len(flow.lines) > frame.start
        table.add_cell(frame.box, frame.attributes, flow.lines, frame.start)
        if self.first_tagged >= 0 and has_text and table.row is not None:
            cell: Cell = table.row.cells[-1]
            cell.tags = self._take_tags()

    @cython.cfunc
    def _leave_block(self, frame: Frame) -> None:
        flow = self.flow
        box = frame.box
        if not box.is_block:
            self._leave_special(box.kind)
        if len(flow.lines) == frame.start:
            return
        if box.ruled and len(flow.lines) == frame.start + 1 and not self.tables:
            line: Line = flow.lines[-1]  # a border under a short line looks like an underline
            for run in line.runs if len(line.text) <= LONGEST_UNDERLINED else ():
                run.style = self.cascade.underlined(run.style)
        parent: Frame = self.frames[self.depth - 1]
        if box.placed:
            self._set_aside(frame, self.frames[parent.holder])
        elif parent.beside >= 0 and parent.beside == frame.start - 1:
            frame.start -= join_beside(flow.lines, parent.beside)
        parent.beside = frame.start if not box.is_block and box.kind == "beside" else -1

    @cython.cfunc
    def _leave_special(self, kind: str) -> None:
        if kind == "table":
            table: Table = self.tables.pop()
            add_table(table, self.last_table, self.flow.lines)
            self.last_table = table
            for line in self.flow.lines[table.start :] if self.note_element is not None else ():
                self.note_line(line)
        elif kind == "pre":
            self.flow.end_preformatted()
        elif kind == "list":
            self.lists.pop()
            self.flow.list_level -= 1
        elif kind == "list-item":
            self.flow.marker = None

    @cython.cfunc
    def _note_tag(self, index: cython.Py_ssize_t) -> None:
        self.first_tagged = index if self.first_tagged < 0 else self.first_tagged
        self.last_tagged = index

    @cython.cfunc
    def _take_tags(self) -> object:
        first, self.first_tagged = self.first_tagged, -1
        return (self.tagging, first, self.last_tagged) if first >= 0 and self.tagging else None

    @cython.cfunc
    def _set_aside(self, frame: Frame, holder: Frame) -> None:
        """Keep a placed box's lines until the element that it is measured from has closed."""
        lines = self.flow.lines
        if holder.placed is None:
            holder.placed = []
        box = frame.box
        holder.placed.append((frame.start, box.y, box.x, lines[frame.start :], self._take_tags()))
        del lines[frame.start :]

    @cython.cfunc
    def _arrange_placed(self, holder: Frame) -> None:
        from doc2dict.readers.html.positioned import put_back

        if put_back(holder.placed or [], self.flow.lines, holder.start) and not self.tables:
            self.flow.page_break()
