"""Compile every module that has a .pxd file beside it, or none of them.

The modules are ordinary Python, so a machine without a C compiler still gets a working package.
Set DOC2DICT_PLAIN=1 to ask for that build.
"""

import gc
import multiprocessing
import os
import re
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import BaseError, CCompilerError

# Fused multiply-add would round differently from the plain build.
FLAGS = [] if sys.platform == "win32" else ["-g0", "-ffp-contract=off"]
if FLAGS:  # Cython writes a few of these, and from version 14 GCC takes them for errors
    FLAGS.append("-Wno-incompatible-pointer-types")
if sys.platform == "linux":
    FLAGS.append("-fno-plt")  # much of the work is calls into Python, and this shortens each
# -O1 compiles in half the time. Only these modules, which loop over every byte or tag, gain by -O2.
HOTTEST = ("markup", "shorthand", "walk", "flow", "forest")
MACROS = [("CYTHON_COMPRESS_STRINGS", "0")]  # or each import would have to unpack its strings
# The code for pickling is long, so only the modules whose records are copied ask for it.
DIRECTIVES = {
    "language_level": 3,
    "binding": False,
    "auto_pickle": False,
    "emit_code_comments": False,
}
SUPPORT = "doc2dict._support"  # Cython's own helpers, compiled once and not into every module
CORES = os.cpu_count() or 1
# A worker that is not forked would have to import this script, which a build front end hides.
WORKERS = CORES if multiprocessing.get_start_method() == "fork" else 0


class AllOrNothing(build_ext):
    """Compiled modules share the layout of their records, so half a build cannot run."""

    def run(self):
        self.parallel = self.parallel or CORES
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
            print(f"doc2dict: not compiled ({error}); using plain Python", file=sys.stderr)
            for extension in self.extensions:
                built = Path(self.build_lib, self.get_ext_filename(extension.name))
                built.unlink(missing_ok=True)
            self.extensions = []


class WithoutCython(build_py):
    """The compiler knows its types only by `import cython`, which then would need it installed."""

    def build_module(self, module, module_file, package):
        target, copied = super().build_module(module, module_file, package)
        source, ours = Path(target).read_bytes(), b"from doc2dict import uncompiled as cython"
        Path(target).write_bytes(re.sub(rb"(?m)^import cython\b", ours, source))
        return target, copied


def flags_for(name):
    return FLAGS and [*FLAGS, "-O2" if name.rpartition(".")[2] in HOTTEST else "-O1"]


def extensions():
    if os.environ.get("DOC2DICT_PLAIN"):
        return []
    from Cython.Build import cythonize

    sources = sorted(path.with_suffix(".py") for path in Path("doc2dict").rglob("*.pxd"))
    files = {SUPPORT: [], **{".".join(path.with_suffix("").parts): [str(path)] for path in sources}}
    modules = [
        Extension(name, own, define_macros=MACROS, extra_compile_args=flags_for(name))
        for name, own in files.items()
    ]
    gc.disable()  # a fifth of the time of translation
    return cythonize(
        modules,
        nthreads=WORKERS,
        build_dir="build/cython",
        compiler_directives=DIRECTIVES,
        shared_utility_qualified_name=SUPPORT,
        quiet=True,
    )


if __name__ == "__main__":
    setup(ext_modules=extensions(), cmdclass={"build_ext": AllOrNothing, "build_py": WithoutCython})
