"""The two stages of a parse, with the lines between them as lists of lists of dicts."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from doc2dict.api.document import Document
from doc2dict.api.saved import read_grid
from doc2dict.errors import InputError
from doc2dict.mappings import MappingChoice
from doc2dict.model.cells import Grid
from doc2dict.model.lines import Image, Line, Reading
from doc2dict.model.runs import Run, Style
from doc2dict.readers import read_string
from doc2dict.structure import build_tree
from doc2dict.system.decoding import decode
from doc2dict.writers.nested import table_dict

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

Instruction = dict[str, Any]
Instructions = list[list[Instruction]]

POINTS_PER_PIXEL = 0.75
DEFAULT_PIXELS = 16
# Our own facts about a run and a line. An instruction has those that differ from the default.
STYLE_FIELDS = ("bold", "italic", "underline", "mono", "script", "color", "font")
LINE_FIELDS = (
    "page",
    "gap",
    "rows",
    "follows",
    "ends_early",
    "hint",
    "declared_level",
    "list_level",
    "anchors",
    "set_aside",
)
BLANK_LINE = Line("", [], 1)


def convert_html_to_instructions(root: str | bytes | LexborNode) -> Instructions:
    """Read HTML, or a node that `selectolax.lexbor` parsed, as a list of runs for each line."""
    if isinstance(root, str | bytes):
        reading = read_string(root if isinstance(root, str) else decode(root), "html")
    else:
        from doc2dict.readers.html import read_node

        reading = read_node(root)
    blocks = [_instructions(line) for part in reading.parts or [reading] for line in part.lines]
    if blocks and reading.metadata:
        blocks[0][0]["metadata"] = reading.metadata
    return blocks


def convert_instructions_to_dict(
    instructions_list: Instructions, mapping_dict: MappingChoice = "auto"
) -> dict[str, Any]:
    """Build the output dict from instructions, which you may have edited or made yourself."""
    return Document(build_tree(to_reading(instructions_list), mapping_dict)).to_dict()


def _instructions(line: Line) -> list[Instruction]:
    shared: Instruction = {}
    if line.align != "left":
        shared[f"text-{line.align}"] = True
    if line.indent:
        shared["left-indent"] = str(line.indent / POINTS_PER_PIXEL)
    if line.table is not None:
        runs = [_table_instruction(line.table) | shared]
    elif line.image is not None:
        runs = [{"image": {"src": line.image.src, "alt": line.image.alt}} | shared]
    else:
        runs = [_run_instruction(run) | shared for run in line.runs]
    for field in LINE_FIELDS:
        if (value := getattr(line, field)) != getattr(BLANK_LINE, field):
            runs[0][field] = value
    return runs


def _run_instruction(run: Run) -> Instruction:
    style = run.style
    instruction = {"text": run.text, "font-size": style.size / POINTS_PER_PIXEL}
    instruction |= {field: value for field in STYLE_FIELDS if (value := getattr(style, field))}
    if style.caps or run.text.isupper():
        instruction["all_caps"] = True
    elif run.text.istitle():
        instruction["proper_case"] = True
    if style.caps:
        instruction["caps"] = True
    if run.link:
        instruction["href"] = run.link
    return instruction


def _table_instruction(grid: Grid) -> Instruction:
    instruction = table_dict(grid)
    instruction["table"] = [[{"text": text} for text in row] for row in instruction.pop("data")]
    return instruction | ({"row_links": dict(grid.row_links)} if grid.row_links else {})


def to_reading(instructions: Instructions) -> Reading:
    lines: list[Line] = []
    metadata: dict[str, Any] = {}
    for number, block in enumerate(instructions):
        try:
            lines += _lines(block, lines[-1].page if lines else 1)
            metadata |= block[0].get("metadata", {}) if block else {}
        except (AttributeError, LookupError, TypeError, ValueError, OverflowError) as error:
            raise InputError(f"instructions, block {number}: {error!r}") from None
    reading = Reading("html", lines, lines[-1].page if lines else 1)
    reading.metadata = metadata
    return reading


def _lines(block: list[Instruction], page: int) -> list[Line]:
    """A block's text is one line, but for a table or an image in it, which is a line by itself."""
    lines: list[Line] = []
    for instruction in block:
        if not (lines and lines[-1].runs and "text" in instruction):
            lines.append(_empty_line(instruction, page))
        line = lines[-1]
        if "text" in instruction:
            line.runs.append(_run(instruction))
        elif "image" in instruction:
            src, alt = (instruction["image"].get(key) or "" for key in ("src", "alt"))
            line.image = Image(src, alt)
        else:
            rows = [[cell.get("text", "") for cell in row] for row in instruction["table"]]
            width = max(map(len, rows), default=0)
            data = [row + [""] * (width - len(row)) for row in rows]
            line.table = read_grid({**instruction, "data": data})
            for row, link in instruction.get("row_links", {}).items():
                for cell in line.table.rows[int(row)][:1]:
                    cell.link = link
    for line in lines:
        line.text = "".join([run.text for run in line.runs])
    return [own for own in lines if own.text.strip() or own.image or (own.table and own.table.data)]


def _empty_line(instruction: Instruction, page: int) -> Line:
    line = Line("", [], page)
    for field in LINE_FIELDS:
        if field in instruction:
            setattr(line, field, type(getattr(BLANK_LINE, field))(instruction[field]))
    line.last_page = line.page
    sides = [side for side in ("center", "right") if instruction.get(f"text-{side}")]
    line.align = sides[0] if sides else "left"
    line.indent = _points(instruction.get("left-indent", 0))
    return line


def _run(instruction: Instruction) -> Run:
    fields = {name: instruction[name] for name in (*STYLE_FIELDS, "caps") if name in instruction}
    style = Style(_points(instruction.get("font-size", DEFAULT_PIXELS)), **fields)
    return Run(instruction["text"], style, instruction.get("href", ""))


def _points(pixels: float | str) -> float:
    return round(float(pixels) * POINTS_PER_PIXEL, 6)  # rounding undoes the error of dividing
