"""Outputs and messages that go somewhere unusual are not lost, and destroy nothing."""

import gzip
import json
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pdfs
import pytest
from samples import EXAMPLES

import doc2dict
from doc2dict import cli as command

needs_shell = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")


@pytest.fixture
def inputs(tmp_path):
    for name in ("a.htm", "b.htm", "2026/c.htm"):
        path = tmp_path / "in" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"<h1>One</h1><p>This is {name}.</p><h1>Two</h1><p>More.</p>")
    return tmp_path / "in"


@pytest.fixture
def shell(tmp_path, environment):
    def run(line):
        line = line.replace("doc2dict", f"'{sys.executable}' -m doc2dict")
        return subprocess.run(["sh", "-c", line], cwd=tmp_path, env=environment).returncode

    return run


def sources(data):
    return [json.loads(line)["source"][3:] for line in data.splitlines()]


@needs_shell
@pytest.mark.parametrize("ending", ["2>&1 | true", "2>&-"])
def test_the_output_is_written_though_nobody_reads_the_messages(shell, inputs, tmp_path, ending):
    (inputs / "0.pdf").touch()
    shell(f"doc2dict parse in -o out.jsonl {ending}")
    assert sources((tmp_path / "out.jsonl").read_bytes()) == ["a.htm", "b.htm", "2026/c.htm"]


@needs_shell
@pytest.mark.parametrize("source", ["in/a.htm", "in"])
def test_standard_output_by_its_name_is_added_to(shell, inputs, tmp_path, source):
    (tmp_path / "log").write_text("earlier\n")
    assert shell(f"doc2dict parse {source} -q -o /dev/stdout >> log") == 0
    assert (tmp_path / "log").read_text().startswith("earlier\n{")


def test_documents_in_the_output_folder_are_read_and_outputs_are_not(cli, inputs):
    for _ in range(2):
        assert "3 written" in cli("parse", "in", "-o", "in/2026", "-f", "text").stderr
    assert "c.htm" in (inputs / "2026/2026/c.htm.txt").read_text()


@pytest.mark.parametrize(
    "arguments",
    [
        ["parse", "in/a.htm", "--skip-existing", "-o", "x" * 300 + ".json"],
        ["parse", "in", "-o", "x" * 300],
        ["parse", "in", "-o", "x" * 300 + ".jsonl"],
        ["tables", EXAMPLES / "annual-report.html", "-o", "x" * 300 + ".csv"],
    ],
)
def test_an_overlong_output_name_is_one_line(cli, inputs, arguments):
    result = cli(*arguments)
    assert (result.returncode, result.stderr.count("\n")) == (7, 1)


def test_an_output_that_ends_in_gz_is_compressed(cli, inputs, tmp_path):
    cli("parse", "in/a.htm", "-o", "a.md.gz")
    assert gzip.decompress((tmp_path / "a.md.gz").read_bytes()).startswith(b"# One")
    cli("parse", "in/a.htm", "-o", "a.json.gz")
    assert "a.htm" in doc2dict.load(tmp_path / "a.json.gz").text


@pytest.mark.parametrize("ending", [".jsonl", ".jsonl.gz"])
@pytest.mark.parametrize("kept", [0.3, 0.8, 1])
def test_a_stream_that_was_cut_anywhere_is_resumed(cli, inputs, tmp_path, ending, kept):
    unpack = gzip.decompress if ending.endswith("gz") else bytes
    output = tmp_path / f"all{ending}"
    arguments = ["parse", "in", "-f", "chunks", "--max-size", 30, "-j", 1, "-o", output]
    cli(*arguments)
    whole = output.read_bytes()
    output.unlink()
    (tmp_path / f"all.partial{ending}").write_bytes(whole[: int(len(whole) * kept)])
    assert cli(*arguments, "--skip-existing").returncode == 0
    assert unpack(output.read_bytes()) == unpack(whole)
    assert not list(tmp_path.glob("*partial*"))


def test_a_finished_stream_takes_only_the_new_inputs(cli, inputs, tmp_path):
    cli("parse", "in", "-o", "all.jsonl")
    (inputs / "d.htm").write_text("<p>New.</p>")
    result = cli("parse", "in", "-o", "all.jsonl", "--skip-existing")
    assert "1 written, 3 already there" in result.stderr
    assert sources((tmp_path / "all.jsonl").read_bytes())[2:] == ["2026/c.htm", "d.htm"]


def test_a_batch_outlives_the_callers_pool():
    pages = [f"<p>Page {n}</p>".encode() for n in range(5)]
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        results = doc2dict.parse_many(pages, pool, jobs=1, max_in_flight=2)
        first = next(results)
        assert pool.submit(os._exit, 1).exception()
        texts = [result.document.text.strip() for result in (first, *results)]
    assert texts == [f"Page {n}" for n in range(5)]


def test_running_out_of_memory_is_one_line(inputs, monkeypatch, capsys):
    def exhausted(*arguments):
        raise MemoryError

    monkeypatch.setattr("doc2dict.api.parsing.build_tree", exhausted)
    monkeypatch.setattr("gc.freeze", lambda: None)
    with pytest.raises(SystemExit) as exit:
        command.main(["parse", str(inputs / "a.htm")])
    assert exit.value.code == 6
    assert capsys.readouterr().err == "doc2dict: there is not enough memory to read the document\n"


@pytest.mark.parametrize("flags", ["--page 2", "-pages 2", "-p=2", "-pages=2"])
def test_tabula_takes_flags_as_tabula_does(cli, tmp_path, flags):
    (tmp_path / "a.pdf").write_bytes(pdfs.build(pdfs.text(72, 90, "one"), pdfs.text(72, 90, "two")))
    assert cli("tabula", *flags.split(), "a.pdf").stdout.strip() == "two"


def test_tabula_finds_nothing_in_a_scan_and_succeeds(cli, tmp_path):
    (tmp_path / "scan.pdf").write_bytes(pdfs.build(pdfs.picture(0, 0, 612, 792)))
    result = cli("tabula", "--guess", "scan.pdf")
    assert (result.returncode, result.stdout) == (0, "")
