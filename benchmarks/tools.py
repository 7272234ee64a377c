"""The tools that are measured, each in an environment and a process of its own."""

import json
import os
import resource
import shutil
import subprocess
import sys
import venv
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

WORKERS = Path(__file__).parent / "workers"
EXAMPLES = Path(__file__).parent.parent / "examples"
WARM_UPS = {
    ".html": EXAMPLES / "annual-report.html",
    ".pdf": EXAMPLES / "annual-report.pdf",
    ".txt": EXAMPLES / "quarterly-report.txt",
}

KINDS = {".html": "html", ".txt": "text", ".pdf": "pdf", ".docx": "word", ".pptx": "slides"}
KINDS[".xlsx"] = "sheets"

ENVIRONMENTS = {
    "doc2dict-0.7.3": ["doc2dict==0.7.3", "pypdfium2==4.30.1"],  # it fails with other versions
    "html-to-markdown": ["html-to-markdown==3.21.2"],
    "liteparse": ["liteparse==2.21.1"],
    "pdf-inspector": ["pdf-inspector==1.27.1"],
    "pdf-oxide": ["pdf-oxide==0.3.78"],
    "tabula-py": ["--no-deps", "tabula-py==2.11.0"],  # for the jar of tabula-java in it
    "trafilatura": ["trafilatura==2.4.0"],
    "markitdown": ["markitdown[docx,pptx,xlsx]==0.1.10"],
    "anydoc": ["firecrawl-anydoc==0.2.5"],
    "edgartools": ["edgartools==6.6.0"],
    "pymupdf4llm": ["pymupdf4llm==2.2"],
}


class Tool(NamedTuple):
    name: str
    adapter: str  # a function in workers/adapters.py
    environment: str = ""  # none: the one that runs the benchmark
    scores: tuple[str, ...] = ()  # the only ones that it aims at, if not all


OURS = Tool("doc2dict", "ours")
EARLIER = Tool("doc2dict 0.7.3", "earlier_doc2dict", "doc2dict-0.7.3")
FLOOR = Tool("PDFium, loading pages and text", "pdfium_floor")
TO_MARKDOWN = Tool("html-to-markdown 3.21.2", "html_to_markdown", "html-to-markdown")
OFFICE_PEERS = [
    Tool("firecrawl-anydoc 0.2.5", "anydoc", "anydoc"),
    Tool("markitdown 0.1.10", "markitdown", "markitdown"),
]
PEERS = {
    "html": [EARLIER, TO_MARKDOWN],
    "web": [TO_MARKDOWN, Tool("trafilatura 2.4.0", "trafilatura", "trafilatura")],
    "text": [EARLIER],
    **dict.fromkeys(["word", "slides", "sheets"], OFFICE_PEERS),
    "scan": [Tool("liteparse 2.21.1, with OCR", "liteparse_ocr", "liteparse")],
    "pdf": [
        EARLIER,
        Tool("liteparse 2.21.1", "liteparse", "liteparse"),
        Tool("pdf-inspector 1.27.1", "pdf_inspector", "pdf-inspector"),
        Tool("pdf-oxide 0.3.78", "pdf_oxide", "pdf-oxide"),
    ],
}
# The most accurate peers, which take minutes where the others take seconds.
SLOW_PEERS = {
    "html": [
        Tool("edgartools 6.6.0", "edgartools", "edgartools"),
        Tool("edgartools, reports", "edgartools_items", "edgartools", ("items",)),
        Tool("edgartools, frames", "edgartools_tables", "edgartools", ("facts", "figures")),
    ],
    "pdf": [Tool("pymupdf4llm 2.2 (a neural model)", "pymupdf4llm", "pymupdf4llm")],
}


class Document(NamedTuple):
    path: Path
    form: str = ""  # given to the peers that need it; doc2dict gets the bytes alone

    @property
    def kind(self):
        return self.form if self.form in ("web", "scan") else KINDS[self.path.suffix]


@dataclass
class Bench:
    """The settings of one run, and the means to measure with."""

    scratch: Path
    peers: Path | None  # where their environments are kept; None leaves the peers out
    repeat: int = 3
    scale: float = 1.0  # of the generated documents
    documents: Path | None = None
    corpus: Path | None = None
    slow_peers: bool = False
    record: bool = False  # make the scores the new floors
    charts: dict[str, str] = field(default_factory=dict)  # SVG by file name
    pages: dict[str, int] = field(default_factory=dict)  # of each file that doc2dict has read

    def rivals(self, kind, with_slow=False):
        return PEERS[kind] + (SLOW_PEERS.get(kind, []) if with_slow else []) if self.peers else []

    def python(self, environment):
        """Return an environment's interpreter, installing it first if need be."""
        if not environment:
            return sys.executable
        folder, wanted = self.peers / environment, ENVIRONMENTS[environment]
        python, receipt = folder / "bin" / "python", folder / "installed.txt"
        if not receipt.exists() or receipt.read_text().split() != wanted:
            print(f"installing {environment}", file=sys.stderr)
            venv.create(folder, symlinks=True)
            pip = [sys.executable, "-m", "pip", "--quiet", "--python", python, "install"]
            subprocess.run([*pip, *wanted], check=True, env=self.variables(environment))
            receipt.write_text(" ".join(wanted))
        return python

    def variables(self, environment="", plain=False):
        variables = dict(os.environ)
        variables.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its byte code
        if environment:  # or our package could stand in for its earlier namesake
            variables.pop("PYTHONPATH", None)
        if plain:
            variables["PYTHONPATH"] = str(self.plain_copy())
        return variables

    def plain_copy(self):
        """Copy the installed package without its compiled modules."""
        target = self.scratch / "plain"
        if not target.exists():
            home = self.output("-c", "import doc2dict; print(*doc2dict.__path__)")
            shutil.copytree(home, target / "doc2dict", ignore=shutil.ignore_patterns("*.so"))
        return target

    def output(self, *arguments):
        return self.run([sys.executable, *arguments], self.variables()).decode().strip()

    def run(self, command, variables, stdin=""):
        """Some peers chatter on standard error, so that is shown only when a command fails."""
        done = subprocess.run(
            command, input=stdin.encode(), cwd=self.scratch, env=variables, capture_output=True
        )
        if done.returncode:
            raise SystemExit(f"{' '.join(map(str, command))} failed:\n{done.stderr.decode()}")
        return done.stdout

    def work(self, script, job, environment="", plain=False):
        command = [self.python(environment), WORKERS / script]
        output = self.run(command, self.variables(environment, plain), json.dumps(job, default=str))
        return json.loads(output.splitlines()[-1])

    def convert(self, tool, documents, trees=None, plain=False, written=".json", warm_up=None):
        """Run a tool once over documents of one kind. Given a folder, write its results there."""
        if trees:
            trees.mkdir(parents=True, exist_ok=True)
        # The smallest document stands in where there is no example of its format.
        smallest = min((document.path for document in documents), key=os.path.getsize)
        warm_up = warm_up or smallest
        warm_up = sorted({WARM_UPS.get(document.path.suffix, warm_up) for document in documents})
        job = {"adapter": tool.adapter, "warm_up": warm_up, "documents": documents}
        job |= {"trees": trees, "written": written}
        result = self.work("convert.py", job, tool.environment, plain)
        self.pages |= result["pages"]
        for failure in result["failures"]:
            print(f"{tool.name} failed on {failure}", file=sys.stderr)
        return result

    def time_command(self, *command, plain=False):
        """Return the least CPU time of a command, its start and its child processes included."""
        times = []
        variables = self.variables(plain=plain)
        for _ in range(self.repeat + 1):  # the first may write Python's byte code
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            self.run(command, variables)
            times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
        return min(times)

    def time_doc2dict(self, *arguments, plain=False):
        return self.time_command(sys.executable, "-m", "doc2dict", *arguments, plain=plain)


def table(header, rows):
    """Format a Markdown table, with its figures aligned right."""
    rules = ["---", *["---:"] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in [header, rules, *rows])
