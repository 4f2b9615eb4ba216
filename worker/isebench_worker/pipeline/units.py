"""Builds each extension unit into a shared library, which the simulator of any core can load."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from isebench.domain.catalog import Catalog
from isebench.domain.digest import digest_of
from isebench.domain.manifests import Unit
from isebench_worker.pipeline.cache import cached_build, is_intact, write_tree
from isebench_worker.pipeline.tools import call, toolchain

_WRAPPER = "rtl/sim/loaded"
_LIBRARY = "unit.so"
_COMPILE = ("g++", "-std=c++17", "-O2", "-shared", "-fPIC", "-fno-semantic-interposition")
# Every unit's model has the same name, so each library must bind to its own.
_LINK = ("-Wl,-Bsymbolic", "-o", f"out/{_LIBRARY}")


class UnitLibrary:
    def __init__(self, catalog: Catalog, unit: Unit, cache_dir: Path) -> None:
        self._unit, self._is_pipelined = unit, is_pipelined(catalog, unit)
        self._sources = catalog.unit_files(unit) | {
            path: catalog.files[path] for path in (f"{_WRAPPER}/unit.h", f"{_WRAPPER}/unit.cpp")
        }
        tools = toolchain().verilator, toolchain().host_compiler
        key = digest_of(self._sources, self._verilate, _COMPILE, _LINK, tools)
        self._entry = cache_dir / "units" / f"{unit.id}-{key[:24]}"

    def is_built(self) -> bool:
        return is_intact(self._entry)

    def path(self) -> Path:
        """The library, built now if it is not in the cache."""
        return cached_build(self._entry, self._sources, self._build) / _LIBRARY

    def lint(self, work: Path) -> None:
        """Raise on any warning. `work` is an empty folder."""
        write_tree(work, self._sources)
        call([*self._verilate, "--lint-only", "-Wall"], work, "Lint failed")

    @property
    def _verilate(self) -> list[str]:
        unit = self._unit
        return [
            *("verilator", "--prefix", "Vunit", "--top-module", unit.module, "--flatten"),
            *("-O3", "--x-assign", "fast", "--x-initial", "fast", "--no-assert"),
            *(f"-G{name}={value}" for name, value in unit.parameters.items()),
            *include_flags([unit]),
            *unit.sources,
        ]

    def _build(self, work: Path) -> None:
        failure = f"The {self._unit.name} unit did not build"
        call([*self._verilate, "--cc", "-Wno-fatal"], work, failure)
        generated = sorted((work / "obj_dir").glob("*.cpp"))
        # Verilator keeps the last value of a signal only if something waits for its edge.
        has_state = "__Vtrig" in (work / "obj_dir/Vunit___024root.h").read_text()
        whole = [f"{_WRAPPER}/unit.cpp", *(f"obj_dir/{path.name}" for path in generated)]
        (work / "whole.cpp").write_text("".join(f'#include "{name}"\n' for name in whole))
        flags = [*verilator_includes(), f"-DUNIT_HAS_STATE={int(has_state)}"]
        flags.append(f"-DUNIT_IS_PIPELINED={int(self._is_pipelined)}")
        call([*_COMPILE, *flags, "whole.cpp", *_LINK], work, failure)


@cache
def verilator_includes() -> list[str]:
    include = call(["verilator", "--getenv", "VERILATOR_ROOT"]).strip() + "/include"
    return [f"-isystem{folder}" for folder in (include, f"{include}/vltstd", "obj_dir")]


def is_pipelined(catalog: Catalog, unit: Unit) -> bool:
    """Whether it has the ports of rtl/sim/ise_pipelined_units.sv."""
    return any(re.search(rb"\bsettled_i\b", catalog.files[path]) for path in unit.sources)


def include_flags(units: Iterable[Unit]) -> list[str]:
    return list(dict.fromkeys(f"-I{path.rpartition('/')[0]}" for path in unit_sources(units)))


def unit_sources(units: Iterable[Unit]) -> list[str]:
    """Each once, though units may share a file."""
    return list(dict.fromkeys(path for unit in units for path in unit.sources))


def unit_list(units: Iterable[Unit], port: str = "ise_unit") -> dict[str, bytes]:
    """The file from which rtl/sim/ise_units.sv, or the other port, instantiates the units."""
    lines = []
    for index, unit in enumerate(units):
        values = ", ".join(f".{name}({value})" for name, value in unit.parameters.items())
        module = f"{unit.module} #({values})" if values else unit.module
        instance = "u_" + unit.id.replace("-", "_").replace("+", "_")
        lines.append(f"`{port.upper()}({module}, {instance}, {index})\n")
    return {f"rtl/sim/{port}_list.svh": "".join(lines).encode()}
