"""Compiles the hot modules with mypyc when a wheel is built. pyproject.toml holds everything else.

CARDSPEAK_COMPILE=0 never compiles, and CARDSPEAK_COMPILE=1 fails where it cannot. Otherwise a
machine that cannot compile gets the same source, interpreted. An editable install is never compiled.
"""

import ast
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

HOT = [
    "replay/*.py",
    "ingest/piece.py",
    "ingest/reading.py",
    "ingest/scraps.py",
    "ingest/splitting.py",
    "ingest/report.py",
    "ingest/rows.py",
    "ingest/identity.py",
    "ingest/clock.py",
    "ingest/formats/**/*.py",
    "warehouse/batch.py",
]
# Seldom run, and compiling them only makes the install slower.
COLD = [
    f"replay/{name}.py"
    for name in ("frames", "camera", "snapshot", "outcome", "captions", "boards", "wording")
]
OUR_PACKAGES = {"ingest", "replay", "warehouse"}


def imported_packages(path: Path) -> set[str]:
    names = []
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.append(node.module)
    return {name.partition(".")[0] for name in names}


def hot_modules() -> list[str]:
    """An isolated build has none of the libraries, so a module that imports one stays interpreted."""
    paths = {path for pattern in HOT for path in Path().glob(pattern)}
    return sorted(
        path.as_posix()
        for path in paths
        if path.name != "__init__.py"
        and path.as_posix() not in COLD
        and imported_packages(path) <= OUR_PACKAGES | sys.stdlib_module_names
    )


def can_build_extensions(scratch: Path) -> bool:
    """Tries it, since a compiler is of no use without a linker and Python's headers."""
    source = scratch / "probe.c"
    source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n")
    build = Distribution({"ext_modules": [Extension("probe", [str(source)])]}).get_command_obj("build_ext")
    build.build_lib = build.build_temp = str(scratch / "probe")
    try:
        build.ensure_finalized()
        build.run()
    except (BaseError, CCompilerError, OSError):
        return False
    return True


class BuildOnAllCores(build_ext):
    """setuptools compiles one extension's files one after another."""

    def build_extensions(self) -> None:
        compile_files = self.compiler.compile

        def compile_at_once(sources: list[str], *args: Any, **options: Any) -> list[str]:
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                built = pool.map(lambda source: compile_files([source], *args, **options), sources)
                return [path for paths in built for path in paths]

        # MSVC's wrapper sets itself up on first use, which threads cannot share.
        if self.compiler.compiler_type == "unix":
            self.compiler.compile = compile_at_once
        super().build_extensions()


def interpreted(reason: str) -> list[Extension]:
    if os.environ.get("CARDSPEAK_COMPILE") == "1":
        sys.exit(f"Cardspeak cannot be compiled: {reason}.")
    print(f"Cardspeak will run interpreted, and slower: {reason}.", file=sys.stderr)
    return []


def extensions(scratch: Path) -> list[Extension]:
    if os.environ.get("CARDSPEAK_COMPILE") == "0":
        return []
    if not can_build_extensions(scratch):
        return interpreted("it found no C compiler with Python's headers")

    from mypyc.build import mypycify

    # The libraries that cold modules import are absent here; `make lint` checks those modules.
    options = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    try:
        return mypycify(
            [*options, f"--cache-dir={scratch / 'cache'}", *hot_modules()],
            group_name="cardspeak",
            target_dir=str(scratch / "c"),
            opt_level="1",  # higher levels take twice as long to build, for next to no speed
            debug_level="0",
            multi_file=True,
        )
    except SystemExit:
        return interpreted("mypyc refused the source")


if "bdist_wheel" in sys.argv:
    # Built away from the checkout, so that no binary or deleted file outlives its source.
    with tempfile.TemporaryDirectory(prefix="cardspeak-") as folder:
        setup(
            ext_modules=extensions(Path(folder)),
            cmdclass={"build_ext": BuildOnAllCores},
            options={"build": {"build_base": f"{folder}/build"}},
        )
else:
    setup()
