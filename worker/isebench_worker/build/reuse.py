"""Keeps a plug-in's object good through edits of the files that its source does not read."""

import json
import shutil
from collections.abc import Callable, Iterable
from os.path import normpath
from pathlib import Path

from isebench.schema.values.digest import digest_of
from isebench_worker.build.recipe import Step
from isebench_worker.runner.cache import cached_build, is_intact

READ = "read.txt"
"""In an object's folder: the files that the preprocessor and the assembler read for it."""
_LIST = "files.json"


def by_what_it_reads(
    step: Step, version: str, builds: Path, compile_it: Callable[[], Path]
) -> Path:
    """The folder of the step's object, which `compile_it` makes if any file that it read changed.

    A new file could be found in place of an old one, so all the files' names count too.
    """
    start = digest_of(step.command, version, sorted(step.files), step.files.get(step.source))

    def entry_for(read: Iterable[str]) -> Path:
        key = digest_of(start, {path: step.files[path] for path in read})
        return builds / f"same-{key[:24]}"

    def keep(work: Path) -> None:
        shutil.copytree(compile_it(), work / "out", dirs_exist_ok=True)

    listing = builds / f"reads-{start[:24]}"
    if is_intact(listing) and is_intact(
        entry := entry_for(json.loads((listing / _LIST).read_text()))
    ):
        return cached_build(entry, {}, keep)
    named = (compile_it() / READ).read_text()
    # A space or a $ in a path is escaped there, and the file would be missed.
    if not all(path.isascii() and not set(path) & set(" \t#$\\") for path in step.files):
        return compile_it()
    read = sorted(step.files.keys() & set(map(normpath, named.split())))
    cached_build(listing, {}, lambda work: _write(work / "out" / _LIST, read))
    return cached_build(entry_for(read), {}, keep)


def _write(path: Path, read: list[str]) -> None:
    path.write_text(json.dumps(read))
