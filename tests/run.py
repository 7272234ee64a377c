"""Install doc2dict and what its tests need into .venv-test, and run the tests there.

    python tests/run.py [--build compiled|plain] [pytest's arguments]

The package is built afresh each time, so the tests never see an out-of-date extension.
"""

import argparse
import os
import platform
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv-test"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0], allow_abbrev=False)
    parser.add_argument(
        "--build",
        choices=["compiled", "plain"],
        help="insist on this build; by default it is compiled where there is a C compiler",
    )
    options, pytest_arguments = parser.parse_known_args()
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    if options.build == "plain":
        variables["DOC2DICT_PLAIN"] = "1"

    def run(program, *arguments, **settings):
        result = subprocess.run(
            [PROGRAMS / program, *arguments], cwd=ROOT, env=variables, **settings
        )
        if result.returncode:
            sys.exit(result.returncode)
        return result.stdout

    settings = ENVIRONMENT / "pyvenv.cfg"
    is_ours = (
        settings.exists() and f"version = {platform.python_version()}\n" in settings.read_text()
    )
    if not (is_ours and any(PROGRAMS.glob("pip*"))):
        venv.create(ENVIRONMENT, with_pip=True, clear=True)
    print(f"Building doc2dict in {ENVIRONMENT.name}; compiling takes a few minutes.", flush=True)
    run("python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", ".[test]")
    version = run("doc2dict", "--version", stdout=subprocess.PIPE, text=True)
    print(version, end="", flush=True)
    if options.build and options.build not in version:
        sys.exit(f"The {options.build} build was asked for.")
    run("pytest", *pytest_arguments)


if __name__ == "__main__":
    main()
