"""Verilator's run-time library, which is the same for every core, and would be half of a build."""

import os
import shutil
from pathlib import Path

from isebench.schema.values.digest import digest_of
from isebench_worker.runner.cache import cached_build
from isebench_worker.runner.process import call
from isebench_worker.runner.tools import toolchain

# Only Verilator's makefile knows the library's files and flags, so it is given an empty model.
_SOURCES = {
    "top.sv": b'module top; import "DPI-C" function int f(); initial $write(f()); endmodule\n',
    "library.mk": b"library: $(VK_GLOBAL_OBJS)\n",
}


def add_runtime(objects: Path, optimization: str, waveforms: bool, cache_dir: Path) -> None:
    """Put its objects into a model's folder, where `make` then finds them up to date."""
    verilate = ["verilator", "--cc", "--exe", "--prefix", "Vtop", *["--trace-fst"] * waveforms]
    make = ["make", "-f", "Vtop.mk", "-f", "../library.mk", f"OPT_GLOBAL={optimization}", "library"]

    def build(work: Path) -> None:
        failure = "Verilator's library did not build"
        call([*verilate, "top.sv"], work, failure)
        call([*make, f"-j{os.cpu_count() or 1}"], work / "obj_dir", failure)
        for path in (work / "obj_dir").glob("*.o"):
            path.rename(work / "out" / path.name)

    key = digest_of(_SOURCES, verilate, make, toolchain().verilator, toolchain().host_compiler)
    entry = cached_build(cache_dir / "models" / f"runtime-{key[:24]}", _SOURCES, build)
    for path in entry.glob("*.o"):
        shutil.copy(path, objects)
