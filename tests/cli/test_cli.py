"""The command, run as a user runs it."""

import json
import os
import subprocess
import sys

import pytest

from doc2dict.cli import COMMANDS

REPORT = """<html><p>FORM 10-Q</p>
<h1>PART I</h1><h2>Item 1. Financial Statements</h2><p>Café sales rose.</p>
<h3>Profit/Loss</h3><p>We made a profit.</p>
<h2>Item 2. Discussion</h2><p>It went well.</p>
<h1>PART II</h1><h2>Item 1. Legal Proceedings</h2><p>None.</p>"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, modes or devices")


@pytest.fixture(autouse=True)
def report(tmp_path):
    path = tmp_path / "a.html"
    path.write_text(REPORT, encoding="utf-8")
    return path


def test_json_goes_to_standard_output_or_to_a_file(cli, tmp_path):
    printed = cli("parse", "a.html", "-m", "10-Q").stdout
    assert json.loads(printed)["metadata"]["mapping"] == "10-Q"
    result = cli("parse", "-", "-m", "10-Q", "-o", "new/é b.json", stdin=REPORT.encode())
    assert (result.returncode, result.stdout) == (0, "")
    assert (tmp_path / "new/é b.json").read_bytes().decode() == printed
    assert cli("parse", "new/é b.json").stdout == printed


def test_the_format_follows_the_output_name(cli, tmp_path):
    cli("parse", "a.html", "-m", "10-Q", "-s", "partii/item1", "-o", "legal.md")
    assert (tmp_path / "legal.md").read_text() == "# Item 1. Legal Proceedings\n\nNone.\n"


def test_every_match_of_every_section_is_written_once(cli):
    names = ["-s", "item1", "-s", "Profit/Loss", "-s", "item9"]
    result = cli("parse", "a.html", "-m", "10-Q", *names)
    titles = [node["title"] for node in json.loads(result.stdout)["document"].values()]
    assert titles == ["Item 1. Financial Statements", "Item 1. Legal Proceedings"]
    assert result.returncode == 0 and 'warning: no section "item9"' in result.stderr


def test_a_missing_section_lists_the_nearest_titles(cli):
    result = cli("parse", "a.html", "-m", "10-Q", "-s", "legal procedings")
    assert (result.returncode, result.stdout) == (2, "")
    assert 'closest titles: "Item 1. Legal Proceedings" (item1),' in result.stderr


def test_chunks_are_json_lines(cli):
    lines = cli("parse", "a.html", "-f", "chunks", "--max-size", 60).stdout.splitlines()
    chunks = [json.loads(line) for line in lines]
    assert len(chunks) > 2 and all(len(c["text"]) <= 60 and c["source"] == "a.html" for c in chunks)


def test_detail_adds_runs(cli):
    assert '"runs"' in cli("parse", "a.html", "--detail").stdout


def test_outline(cli):
    assert cli("outline", "a.html", "-m", "10-Q").stdout.splitlines()[-6:] == [
        "PART I  [parti]  p. 1",
        "├─ Item 1. Financial Statements  [item1]  p. 1",
        "│  └─ Profit/Loss  p. 1",
        "└─ Item 2. Discussion  [item2]  p. 1",
        "PART II  [partii]  p. 1",
        "└─ Item 1. Legal Proceedings  [item1]  p. 1",
    ]


def test_a_printed_mapping_works_as_a_file(cli):
    assert "10-K" in cli("mappings").stdout.splitlines()
    cli("mappings", "10-Q", "-o", "mine.toml")
    assert "[item2]" in cli("outline", "a.html", "-m", "mine.toml").stdout


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["missing.html"], 3, "missing.html: no such file"),
        (["a.html", "-m", "10-Z"], 2, "10-Z"),
        (["a.html", "--pages", "9"], 2, "page 9"),
        (["a.html", "a.html"], 2, "-o must be a folder or a .jsonl file"),
    ],
)
def test_an_error_is_one_line_and_leaves_the_output_alone(cli, tmp_path, arguments, status, words):
    (tmp_path / "out.json").write_text("precious")
    result = cli("parse", *arguments, "-o", "out.json")
    assert result.returncode == status
    assert len(result.stderr.splitlines()) == 1 and words in result.stderr
    assert (tmp_path / "out.json").read_text() == "precious"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.html", "out.json"]


def test_an_output_that_cannot_be_written(cli):
    result = cli("parse", "a.html", "-o", "a.html/out.json")
    assert result.returncode == 7 and len(result.stderr.splitlines()) == 1


@posix_only
@pytest.mark.parametrize("command", ["parse", "outline"])
def test_an_input_is_never_overwritten(cli, report, command):
    report.with_name("link.json").symlink_to(report)
    assert cli(command, "a.html", "-o", "link.json").returncode == 7
    assert report.read_text(encoding="utf-8") == REPORT


@posix_only
def test_replacing_a_file_keeps_its_mode_and_links_to_it(cli, tmp_path):
    private = tmp_path / "private.json"
    private.touch(mode=0o600)
    (tmp_path / "link.json").symlink_to(private)
    cli("parse", "a.html", "-o", "link.json")
    assert private.stat().st_size and private.stat().st_mode & 0o777 == 0o600


def test_output_is_utf8_under_any_locale(cli):
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "Café" in cli("parse", "a.html", "-f", "text", env=ascii_locale).stdout
    assert "└─" in cli("outline", "a.html", env=ascii_locale).stdout


@posix_only
@pytest.mark.parametrize("output", ["-", pytest.param("/dev/stdout", marks=posix_only)])
def test_a_closed_pipe_is_no_error(report, environment, output):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "doc2dict", "parse", "-q", report, "-o", output]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, env=environment)
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, b"")


def test_escape_sequences_and_markup_in_titles_and_names_do_nothing(cli):
    node = {"title": "[red]A\x1b[2J\x9b1m", "contents": {}}
    saved = json.dumps({"metadata": {"schema": 1}, "document": {"0": node}}).encode()
    results = [
        cli("outline", "-", stdin=saved),
        cli("parse", "-", "-f", "text", stdin=saved),
        cli("parse", "-", "-s", "other", stdin=saved),
        cli("parse", "[red]A\x1b[2J.html"),
    ]
    for printed in (result.stdout + result.stderr for result in results):
        assert "[red]A" in printed and "\x1b" not in printed and "\x9b" not in printed


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_examples(cli, command):
    assert f"  doc2dict {command} " in cli(command, "--help").stdout


def test_version_names_the_build(cli):
    assert cli("--version").stdout.endswith(("(compiled)\n", "(plain Python)\n"))


@posix_only
@pytest.mark.parametrize(("words", "status"), [("- <&-", 3), ("a.html >&-", 7)])
def test_a_closed_standard_stream_gets_one_line(tmp_path, environment, words, status):
    command = ["sh", "-c", f'"$0" -m doc2dict parse {words}', sys.executable]
    result = subprocess.run(command, capture_output=True, cwd=tmp_path, env=environment)
    assert (result.returncode, result.stderr[-11:]) == (status, b" is closed\n")


@posix_only
def test_a_batch_streams_to_a_device(cli):
    result = cli("parse", ".", "-o", "/dev/stdout")
    assert json.loads(result.stdout)["source"].endswith("a.html")


def test_what_saved_json_cannot_give_is_refused_with_the_reason(cli, tmp_path):
    cli("parse", "a.html", "-o", "a.jsonl")
    assert "saved without detail" in cli("parse", "a.jsonl", "--detail").stderr
    (tmp_path / "two.jsonl").write_bytes((tmp_path / "a.jsonl").read_bytes() * 2)
    assert "two.jsonl: JSON Lines; load one line" in cli("parse", "two.jsonl").stderr


@posix_only
def test_a_section_name_need_not_be_utf8(cli):
    result = cli("parse", "a.html", "-s", "parti", "-s", os.fsdecode(b"caf\xe9"))
    assert json.loads(result.stdout)["metadata"]["warnings"][-1]["code"] == "section_not_found"


def test_a_batch_that_wholly_fails_leaves_an_earlier_stream(cli, tmp_path):
    (tmp_path / "all.jsonl").write_text("earlier")
    result = cli("parse", ".", "-s", "mistyped", "-o", "all.jsonl")
    assert (result.returncode, result.stderr.count("0 written, 1 failed")) == (1, 1)
    assert (tmp_path / "all.jsonl").read_text() == "earlier"


def test_malformed_pages_fail_a_batch_once(cli, tmp_path):
    for name in ("a.html", "b.html"):
        (tmp_path / name).write_text("<p>Words.</p>")
    result = cli("parse", "a.html", "b.html", "--pages", "one")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
