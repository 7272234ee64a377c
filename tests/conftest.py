"""Shared fixtures, and a guard against testing an out-of-date build."""

import os
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import pytest
from hypothesis import settings

import doc2dict

PACKAGE = Path(doc2dict.__file__).parent
ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT))  # for training/; last, so that the installed package is the one tested

pytest_plugins = ["visualize.browsers"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def stale_extensions(package):
    """Extensions older than their source. Python would import them and ignore the edit."""
    return [
        extension
        for extension in sorted(package.rglob(f"*{EXTENSION_SUFFIXES[0]}"))
        if not extension.name.startswith("_support.")  # Cython's own, which has no source
        and any(
            not source.exists() or source.stat().st_mtime > extension.stat().st_mtime
            for source in (
                extension.with_name(extension.name.split(".")[0] + suffix)
                for suffix in (".py", ".pxd")
            )
        )
    ]


def pytest_sessionstart():
    in_checkout = PACKAGE.parent.resolve() == ROOT.resolve()
    if in_checkout and (stale := stale_extensions(PACKAGE)):
        names = ", ".join(str(path.relative_to(PACKAGE)) for path in stale)
        raise pytest.UsageError(
            f"out of date: {names}. Run `python setup.py build_ext --inplace`, or delete them."
        )


@pytest.fixture(scope="session")
def environment():
    """Variables under which a child process imports the package that is being tested."""
    return {**os.environ, "PYTHONPATH": str(PACKAGE.parent)}


@pytest.fixture
def cli(tmp_path, environment):
    """Run the real command in `tmp_path`. Its output comes back as text, line ends untouched."""

    def run(*arguments, stdin=b"", env=None):
        result = subprocess.run(
            [sys.executable, "-m", "doc2dict", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            cwd=tmp_path,
            env={**environment, **(env or {})},
            timeout=120,
        )
        result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
        return result

    return run
