"""A resumed run never loses, doubles or trusts what it should not."""

import gzip
import json
import os
import random
import signal

import pytest
from batch.test_batch import listing, make, needs_pipes, started, wait_for

from doc2dict.api.conversion import Conversion
from doc2dict.batch.stream_file import StreamFile
from doc2dict.errors import OutputError

RESUME = "--skip-existing"


def sources(path):
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [json.loads(line)["source"] for line in data.splitlines()]


def write_all(stream, most=None):
    for path in list(stream.missing)[:most]:
        stream.write(path, "".join(f'{{"source":"{path}","row":{row}}}\n' for row in range(3)))


@pytest.mark.parametrize("seed", range(20))
def test_runs_that_are_cut_off_anywhere_lose_and_double_nothing(tmp_path, monkeypatch, seed):
    chance = random.Random(seed)
    monkeypatch.chdir(tmp_path)
    output, names = chance.choice(["x.jsonl", "x.jsonl.gz"]), list("abcdef")
    make(tmp_path, *names)
    first = StreamFile(output, Conversion(), names[:2], resume=False)
    write_all(first)
    first.finish()
    for _ in range(4):
        stream = StreamFile(output, Conversion(), names[2:], resume=True)
        whole = stream.partial.stat().st_size
        write_all(stream, chance.randrange(3))
        os.truncate(stream.partial, chance.randint(whole, stream.partial.stat().st_size))
    stream = StreamFile(output, Conversion(), names[2:], resume=True)
    write_all(stream)
    stream.finish()
    assert sorted(sources(tmp_path / output)) == sorted(names * 3)


@pytest.mark.parametrize("seed", range(10))
def test_a_damaged_gzip_file_is_refused_and_kept(tmp_path, monkeypatch, seed):
    chance = random.Random(seed)
    monkeypatch.chdir(tmp_path)
    stream = StreamFile("x.jsonl.gz", Conversion(), list("abc"), resume=False)
    write_all(stream)
    stream.finish()
    data = stream.target.read_bytes()
    at = chance.randrange(20, len(data) // 3 - 1)
    damaged = [data[:at], data[:at] + b"\xff" * 9 + data[at + 9 :], b"My notes\n"][seed % 3]
    stream.target.write_bytes(damaged)
    with pytest.raises(OutputError, match="cannot be resumed"):
        StreamFile("x.jsonl.gz", Conversion(), ["d"], resume=True)
    assert stream.target.read_bytes() == damaged and not stream.partial.exists()


def test_a_stream_is_resumed_from_any_folder_with_one_input_or_an_edited_one(cli, tmp_path):
    a, _, _ = make(tmp_path, "in/a.htm", "in/b.htm", "c.htm")
    cli("parse", "in", "-o", "x.jsonl")
    assert "0 written, 2 already" in cli("parse", tmp_path / "in", "-o", "x.jsonl", RESUME).stderr
    cli("parse", "c.htm", "-o", "x.jsonl", RESUME)
    a.write_text("<p>Changed</p>")
    assert "1 written, 1 already" in cli("parse", "in", "-o", "x.jsonl", RESUME).stderr
    assert sources(tmp_path / "x.jsonl") == ["in/b.htm", "c.htm", "in/a.htm"]
    assert "Changed" in (tmp_path / "x.jsonl").read_text()


@pytest.mark.parametrize("other", ["facts", "parse -f text", "parse -m none", "parse --detail"])
def test_a_stream_from_other_options_is_refused(cli, tmp_path, other):
    make(tmp_path, "in/a.htm")
    cli("parse", "in", "-o", "x.jsonl")
    before = (tmp_path / "x.jsonl").read_bytes()
    result = cli(*other.split(), "in", "-o", "x.jsonl", RESUME)
    assert result.returncode == 7 and "other options" in result.stderr
    assert (tmp_path / "x.jsonl").read_bytes() == before


def test_a_folder_is_parsed_afresh_for_other_options_or_an_edited_input(cli, tmp_path):
    a, _ = make(tmp_path / "in", "a.htm", "b.htm")
    cli("parse", "in", "-o", "out")
    assert "2 written" in cli("parse", "in", "-o", "out", "--detail", RESUME).stderr
    a.write_text("<p>Changed</p>")
    os.utime(a, (0, 0))
    assert "1 written, 1 already" in cli("parse", "in", "-o", "out", "--detail", RESUME).stderr


def test_a_panel_stays_when_every_input_fails(cli, tmp_path):
    (tmp_path / "bad").mkdir()
    (tmp_path / "bad/a.pdf").write_bytes(b"%PDF-1.4")
    (tmp_path / "panel.csv").write_text("good")
    assert cli("facts", "bad", "-o", "panel.csv").returncode == 1
    assert (tmp_path / "panel.csv").read_text() == "good"


@needs_pipes
def test_a_closed_terminal_leaves_no_temporary_file(tmp_path, environment):
    make(tmp_path, "a.htm")
    os.mkfifo(tmp_path / "slow.htm")
    arguments = "a.htm", "slow.htm", "-o", "panel.csv"
    with started(tmp_path, environment, *arguments, name="facts") as process:
        wait_for(lambda: list(tmp_path.glob("*.tmp")))
        process.send_signal(signal.SIGHUP)
        process.wait(60)
    assert listing(tmp_path) == ["a.htm"]


@pytest.mark.parametrize(
    "command",
    [
        "parse -o p.csv",
        "parse -f text -o p.json",
        "parse a.htm -o p.xlsx",
        "tables -o t.docx",
        "tables -o t.xlsx.gz",
        "visualize -o v.json",
        "outline -o p.csv",
        "mappings -o p.json",
    ],
)
def test_a_name_that_promises_another_format_is_refused(cli, tmp_path, command):
    make(tmp_path, "a.htm")
    assert cli(*command.split(), "a.htm").returncode == 2
    assert os.listdir(tmp_path) == ["a.htm"]  # noqa: PTH208


def test_one_output_is_skipped_only_if_the_same_options_made_it(cli, tmp_path):
    (tmp_path / "a.htm").write_text(
        "<h1>Rye</h1><p>Sown in May.</p><h1>Oats</h1><p>Sown in June.</p>"
    )

    def run(section, *flags):
        assert cli("parse", "a.htm", "-o", "a.md", "-s", section, *flags).returncode == 0
        return (tmp_path / "a.md").read_text().split()[1], (tmp_path / "a.md").stat().st_ino

    first = run("Rye", "--skip-existing")
    assert run("Rye", "--skip-existing") == first
    assert run("Oats", "--skip-existing")[0] == "Oats"
    run("Rye")
    assert run("Oats", "--skip-existing")[0] == "Oats"
