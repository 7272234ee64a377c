"""The MCP server, driven over standard input and output by the SDK's own client."""

import asyncio
import os
import random
import re
import shutil
import sys

import pdfs
import pytest
from mcp import Client, StdioServerParameters
from samples import EXAMPLES

from doc2dict import WorkerError
from doc2dict.server import library
from doc2dict.server.library import Library

# A section's title, the sentence in it that answers, and a question in other words.
ANSWERS = [
    (
        "Workforce",
        "We employed 412 people at the close of the year.",
        "How many employees are there?",
    ),
    (
        "Premises",
        "Our head office is leased until March 2031.",
        "When does the headquarters lease expire?",
    ),
    (
        "Litigation",
        "A former distributor sued us for breach of contract.",
        "Is anyone suing over a contract?",
    ),
    (
        "Dividends",
        "The board declared 14 cents on each share.",
        "What dividend did shareholders get?",
    ),
    (
        "Customers",
        "One grocer accounted for 23% of our sales.",
        "How concentrated is the customer base?",
    ),
    (
        "Suppliers",
        "All of our millstones come from a single quarry.",
        "Do they depend on one supplier?",
    ),
    ("Seasonality", "Demand peaks in the weeks after the harvest.", "Which season is the busiest?"),
    ("Borrowings", "The term loan matures in June 2029.", "When must the loan be repaid?"),
    (
        "Insurance",
        "Flood damage is covered up to nine million.",
        "Are they insured against flooding?",
    ),
    ("Patents", "Our sifting process is protected until 2036.", "When does the patent run out?"),
    ("Pensions", "The retirement plan was frozen in 2019.", "Is the pension scheme still open?"),
    ("Taxes", "Our effective rate fell to 19.4%.", "What share of profit goes in tax?"),
    ("Auditors", "The audit fee came to 310 thousand.", "What was the auditor paid?"),
    ("Emissions", "Carbon output dropped by a sixth.", "Did greenhouse gas emissions go down?"),
    (
        "Cybersecurity",
        "An intruder reached our billing system in May.",
        "Was there a hack or cybersecurity incident?",
    ),
    (
        "Competition",
        "Two national mills undercut our prices.",
        "Who do they compete with on price?",
    ),
    (
        "Acquisitions",
        "We bought a bakery for six million in cash.",
        "What did the bakery cost to acquire?",
    ),
    ("Backlog", "Unfilled orders stood at 88 tonnes.", "How large is the order book?"),
    (
        "Currency",
        "Forward contracts hedge half of our euro receipts.",
        "How is exchange rate risk hedged?",
    ),
    (
        "Research",
        "Trials of a gluten-free flour began in autumn.",
        "What new products is research working on?",
    ),
]
FILLER = "year company business results sales price risk cost share plan rate board market flour"
PAGES_A_SECTION = 3


def long_report():
    """Return a PDF of sixty pages, and the page of each answer."""
    chance, pages, places = random.Random(1), [], {}

    def sentence():
        return f"The {' '.join(chance.choices(FILLER.split(), k=9))} may change."

    for title, answer, _ in ANSWERS:
        places[answer] = len(pages) + chance.randint(1, PAGES_A_SECTION)
        for step in range(PAGES_A_SECTION):
            marks = [] if step else [pdfs.text(72, 70, title, 16, "B")]
            for number in range(4):
                rows = [sentence() for _ in range(4)]
                if number == 2 and len(pages) + 1 == places[answer]:
                    rows[3] = answer
                marks += pdfs.rows(72, 110 + 75 * number, rows)
            pages.append("".join(marks))
    return pdfs.build(*pages), places


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "docs").mkdir()
    shutil.copy(EXAMPLES / "annual-report.pdf", tmp_path / "docs")
    (tmp_path / "docs/long.pdf").write_bytes(long_report()[0])
    return tmp_path / "docs"


@pytest.fixture
def session(folder, environment):
    """Run a conversation with a server. Each call gives its content, or "ERROR" and the message."""

    def run(conversation):
        async def main():
            arguments = ["-m", "doc2dict", "mcp", str(folder)]
            server = StdioServerParameters(
                command=sys.executable, args=arguments, env=environment, cwd=folder
            )
            async with Client(server) as client:

                async def call(tool, **arguments):
                    result = await client.call_tool(tool, arguments)
                    [content] = result.content
                    return (
                        "ERROR " * result.is_error + content.text
                        if content.type == "text"
                        else content
                    )

                await conversation(call)

        asyncio.run(main())

    return run


def test_twenty_questions_are_answered_with_their_pages(session):
    places = long_report()[1]

    async def conversation(call):
        for title, answer, question in ANSWERS:
            found = await call("search", path="long.pdf", query=question)
            read = len(found)
            # An agent that sees a promising heading reads on, a page at a time.
            first = int(re.search(rf"page (\d+).*{title}", found)[1])
            for page in range(first, first + PAGES_A_SECTION):
                if answer in found:
                    break
                found = await call("read", path="long.pdf", pages=str(page))
                read += len(found)
            cited = re.findall(r"page (\d+)", found[: found.index(answer)])[-1]
            assert int(cited) == places[answer] and read < 6000, question

    session(conversation)


def test_each_tool(session):
    async def conversation(call):
        assert await call("list_documents") == "annual-report.pdf\nlong.pdf"
        path = "annual-report.pdf"
        risks = re.search(
            r"#(\d+) Item 1A.* \(pages \d-\d, [\d,]+ chars\)", await call("outline", path=path)
        )
        by_id = await call("read", path=path, section=int(risks[1]))
        assert by_id == await call("read", path=path, section="item1a") and "<!-- page" in by_id
        row = re.search(
            r"#(\d+).*\n(?:.+\n)*Cost of sales \|",
            await call("search", path=path, query="cost of sales"),
        )
        assert 'Cost of sales,"(4,630)"' in await call("table", path=path, id=int(row[1]))
        assert "cost_of_revenue,4630000,USD,2025-12-31,12" in await call("financials", path=path)
        assert (await call("page_image", path=path, page=2)).mime_type == "image/jpeg"
        assert "no page 99" in await call("page_image", path=path, page=99)

        whole, offset = "", 0
        while offset is not None:
            part = await call("read", path="long.pdf", offset=offset)
            more = re.search(r"offset=(\d+)\.\]$", part)
            assert len(part) < 20_000 and part.startswith("<!-- page")
            whole, offset = whole + part, more and int(more[1])
        assert all(whole.count(answer) == 1 for _, answer, _ in ANSWERS)

    session(conversation)


def test_it_stays_within_its_folder_and_outlives_a_bad_file(session, folder):
    secret = folder.parent / "secret.txt"
    secret.write_text("Secret words.")
    (folder / "link.txt").symlink_to(secret)
    (folder / "up").symlink_to(folder.parent)
    (folder / "bad.pdf").write_text("%PDF-1.4 cut")
    os.mkfifo(folder / "pipe.txt")
    before = sorted(folder.parent.rglob("*"))

    async def conversation(call):
        assert await call("list_documents") == "annual-report.pdf\nbad.pdf\nlong.pdf"
        for path in (
            "../secret.txt",
            str(secret),
            "link.txt",
            "up/secret.txt",
            "pipe.txt",
            "\0",
            "",
        ):
            assert "no such document" in await call("read", path=path)
        assert re.match("ERROR.*damaged", await call("outline", path="bad.pdf"))
        assert "Workforce" in await call("outline", path="long.pdf")

    session(conversation)
    assert sorted(folder.parent.rglob("*")) == before


def test_a_document_is_parsed_again_only_if_it_changes_or_was_dropped(folder, monkeypatch):
    monkeypatch.setattr(library, "MOST_CACHED", 1)
    shelf = Library([str(folder)], "never", None, None)
    (folder / "a.txt").write_text("Rye.")
    first = shelf.document("a.txt")
    assert shelf.document("./a.txt") is first
    (folder / "a.txt").write_text("Barley.")
    assert shelf.document("a.txt").text == "Barley.\n"
    shelf.document("annual-report.pdf")
    assert [path.name for path in shelf.cache] == ["annual-report.pdf"]


def test_a_slow_file_is_given_up(folder):
    shelf = Library([str(folder)], "never", None, 1e-4)
    with pytest.raises(WorkerError, match="timed out"):
        shelf.document("long.pdf")
    shelf.timeout = None
    assert shelf.document("annual-report.pdf").find("item1a") is not None
