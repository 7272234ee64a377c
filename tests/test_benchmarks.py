"""The benchmarks run, on tiny documents and without their peers."""

import os
import runpy
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from conftest import ROOT

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the benchmarks need getrusage")


def benchmark(*arguments, environment):
    command = [sys.executable, "-m", "benchmarks", "--no-peers", "--repeat", "1", *arguments]
    result = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_generated_documents_are_timed_without_failures(environment):
    printed = benchmark("speed", "--scale", "0.01", environment=environment)
    ours = [row.split(" | ") for row in printed.splitlines() if row.startswith("| doc2dict |")]
    assert [row[-2:] for row in ours] == [["1.00", "0 |"]] * 2


def test_a_corpus_is_scored_into_the_manual(tmp_path, environment):
    suite = tmp_path / "tables"
    (suite / "truth").mkdir(parents=True)
    shutil.copy(ROOT / "examples" / "annual-report.pdf", suite)
    truth = '{"readings": [[{"data": [["Trail maps", "$3,920"], ["Harbor charts", "1,380"]]}]]}'
    (suite / "truth" / "annual-report.json").write_text(truth)
    page = tmp_path / "benchmarks.md"
    shutil.copy(ROOT / "docs" / "benchmarks.md", page)
    printed = benchmark("accuracy", "--corpus", tmp_path, "--update", page, environment=environment)
    [row] = [row for row in printed.splitlines() if row.startswith("| doc2dict |")]
    assert row.endswith(" | 1.000 |")  # recall
    assert row in page.read_text(encoding="utf-8")
    assert ElementTree.parse(tmp_path / "accuracy-and-speed.svg").findall(".//{*}circle")


def test_a_score_that_falls_below_its_record_is_named(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    fallen = runpy.run_module("benchmarks.floors")["fallen"]
    recorded = {"tree": 0.9, "order": 0.98, "tagged_wrong": 0.01}
    assert not list(fallen("pdf", recorded, {"tree": 0.95, "order": 0.979, "tagged_wrong": 0}))
    assert list(fallen("pdf", recorded, {"tree": 0.8, "order": 0.98, "tagged_wrong": 0.02})) == [
        "pdf tree: 0.8, where 0.9 is recorded",
        "pdf tagged_wrong: 0.02, where 0.01 is recorded",
    ]
