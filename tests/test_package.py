"""The shape of the package: its names, its layers and what importing it costs."""

import ast
import os
import re
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from conftest import ROOT, stale_extensions

import doc2dict


def python(environment, code, folder):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=environment, cwd=folder, capture_output=True, text=True)


def test_imports_run_one_way(environment):
    code = "from importlinter.cli import lint_imports; exit(lint_imports(no_cache=True))"
    result = python(environment, code, ROOT)
    assert result.returncode == 0, result.stdout + result.stderr


def test_parsing_html_loads_no_heavy_library(environment, tmp_path):
    code = "import sys, doc2dict; doc2dict.parse(b'<p>Hi</p>').to_json(); print(*sys.modules)"
    loaded = set(python(environment, code, tmp_path).stdout.split())
    assert "selectolax" in loaded
    assert not loaded & {"pypdfium2", "numpy", "typer", "rich", "pandas", "PIL"}


def test_every_public_name_exists_and_is_known_to_type_checkers():
    module = ast.parse(Path(doc2dict.__file__).read_text())
    declared = {node.asname for node in ast.walk(module) if isinstance(node, ast.alias)}
    assert declared - {None} == set(doc2dict.__all__)
    assert all(getattr(doc2dict, name) for name in doc2dict.__all__)


def test_an_extension_older_than_its_source_is_noticed(tmp_path):
    extension = tmp_path / f"walk{EXTENSION_SUFFIXES[0]}"
    for path in (tmp_path / "walk.py", tmp_path / "walk.pxd", extension):
        path.touch()
    assert stale_extensions(tmp_path) == []
    os.utime(extension, (0, 0))
    assert stale_extensions(tmp_path) == [extension]


def test_the_stand_in_for_cython_has_all_that_the_sources_use():
    """Annotations are never evaluated, and what is for the compiler alone is under a condition."""
    from doc2dict import uncompiled

    used = set()
    for path in Path(doc2dict.__file__).parent.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        used.update(re.findall(r"(?:@|= |(?<=declare\())cython\.(\w+)", source))
        if re.search(r"(?m)^import cython", source):
            assert "from __future__ import annotations" in source, path
            assert path.with_suffix(".pxd").exists(), path
    assert {"cfunc", "declare", "double"} <= used <= set(dir(uncompiled))


def test_a_lazy_pattern_is_compiled_only_when_it_is_used():
    from doc2dict.patterns import lazy

    lazy("(")  # which is no pattern
    word = lazy("rye", re.IGNORECASE)
    assert word.pattern == "rye" and word.search("Oats, Rye").start() == 6
    assert word.sub("oats", "RYE") == "oats"
