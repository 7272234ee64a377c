"""What a plain install must do. Each wheel runs these, with nothing but pytest beside it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parent.parent / "examples"
# The plain install has no numpy, and None in `sys.modules` makes its import fail.
COMMAND = "import sys; sys.modules['numpy'] = None; from doc2dict import cli; {}cli.main()"


def run(folder, *arguments, before=""):
    command = [sys.executable, "-c", COMMAND.format(before), *map(str, arguments)]
    result = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    return result


def test_the_build_is_the_one_that_was_asked_for(tmp_path):
    version = run(tmp_path, "--version").stdout
    builds = (
        [os.environ["DOC2DICT_BUILD"]] if "DOC2DICT_BUILD" in os.environ else ["compiled", "plain"]
    )
    assert any(build in version for build in builds)


@pytest.mark.parametrize("name", ["annual-report.html", "annual-report.pdf"])
@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["parse", "--section", "item1a", "-f", "markdown"], "Risk Factors"),
        (["outline"], "[item7]"),
        (["tables"], "Cost of sales"),
        (["facts"], "-4630000"),
        (["visualize", "--stage", "lines", "-o", "-"], "<!DOCTYPE html>"),
    ],
)
def test_each_command_runs_without_an_extra(tmp_path, name, arguments, expected):
    assert expected.lower() in run(tmp_path, *arguments, EXAMPLES / name).stdout.lower()


def test_a_template_needs_no_extra(tmp_path):
    pdf, template = EXAMPLES / "statement.pdf", EXAMPLES / "statement.toml"
    assert "Interest" in run(tmp_path, "split", pdf, "--template", template).stdout


@pytest.mark.parametrize(
    ("is_compiled", "flags", "notes"), [(False, [], 1), (False, ["-q"], 0), (True, [], 0)]
)
def test_a_long_run_says_once_that_it_is_not_compiled(tmp_path, is_compiled, flags, notes):
    before = f"cli.IS_COMPILED, cli.LONG_RUN = {is_compiled}, 0; "
    result = run(tmp_path, "parse", EXAMPLES / "handbook.html", *flags, before=before)
    assert result.stderr.count("plain Python") == notes
