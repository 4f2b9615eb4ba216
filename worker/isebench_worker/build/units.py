"""Builds each extension unit into a shared library, which the simulator of any core can load."""

import re
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from functools import cache, cached_property
from pathlib import Path

from isebench.catalog.catalog import PlatformCatalog
from isebench.catalog.manifests.extension import Unit
from isebench.catalog.sources import Origin
from isebench.schema.values.digest import digest_of
from isebench_worker.build.loops import refuse_loop_in_unit
from isebench_worker.build.port import check_wide_ports, shape_flags, shape_list
from isebench_worker.build.progress import building
from isebench_worker.runner.cache import cached_build, is_intact, write_tree
from isebench_worker.runner.errors import RunError
from isebench_worker.runner.limits import TOOL_LIMITS, limited
from isebench_worker.runner.own_code import measuring_code
from isebench_worker.runner.process import call
from isebench_worker.runner.quarantine import is_untrusted, users_cache, work_folder
from isebench_worker.runner.tools import toolchain, verilator_itself

_WRAPPER = "rtl/sim/loaded"
_LIBRARY = "unit.so"
_COMPILE = ("g++", "-std=c++17", "-O2", "-shared", "-fPIC", "-fno-semantic-interposition")
# Someone waits for a plug-in's unit after each edit.
_COMPILE_PLUGIN = tuple("-O1" if flag == "-O2" else flag for flag in _COMPILE)
_HEADER = "unit_prelude.h"
# Every unit's model has the same name, so each library must bind to its own.
_LINK = ("-Wl,-Bsymbolic", "-o", f"out/{_LIBRARY}")


class UnitLibrary:
    def __init__(self, catalog: PlatformCatalog, unit: Unit, cache_dir: Path) -> None:
        self._unit, self._cache_dir, self._catalog = unit, cache_dir, catalog

    @cached_property
    def _sources(self) -> dict[str, bytes]:
        wrapper = (f"{_WRAPPER}/unit.h", f"{_WRAPPER}/unit.cpp")
        own = self._catalog.hardware.unit_files(self._unit)
        return own | {path: self._catalog.sources[path] for path in wrapper}

    @cached_property
    def digest(self) -> str:
        """Of all that the library is built from."""
        unit, tools = self._unit, (toolchain().verilator, toolchain().host_compiler)
        flags = _COMPILE_PLUGIN if unit.is_plugin else _COMPILE
        declared = unit.port, unit.stateful, shape_flags(unit)
        key = digest_of(self._sources, _verilate(unit), declared, flags, _LINK, tools)
        return digest_of(key, measuring_code()) if self._is_untrusted else key

    @cached_property
    def _is_untrusted(self) -> bool:
        return self._unit.origin == Origin.USER or is_untrusted(self._sources)

    @cached_property
    def _entry(self) -> Path:
        cache_dir = users_cache(self._cache_dir) if self._is_untrusted else self._cache_dir
        return cache_dir / "units" / f"{self._unit.id}-{self.digest[:24]}"

    def is_built(self) -> bool:
        return is_intact(self._entry)

    def path(self) -> Path:
        """The library, built now if it is not in the cache."""
        return cached_build(self._entry, self._sources, self._build) / _LIBRARY

    def lint(self) -> None:
        """Raise on any warning."""
        self.vet()
        with work_folder(self._is_untrusted) as work:
            write_tree(work, self._sources)
            call([*self._verilator, "--lint-only", "-Wall"], work, "Lint failed", "Verilator")

    def vet(self) -> None:
        """Raise `SourceError` if a user's unit calls host code or reads files."""

        def build(work: Path) -> None:
            from isebench_worker.build.vetting.vet import vet  # Here, since few runs need it.

            vet(self._verilator, self._unit.sources, self._sources, work)
            (work / "out/vetted").touch()

        if self._is_untrusted:
            cached_build(self._entry.with_name(f"{self._entry.name}-vetted"), self._sources, build)

    @property
    def _verilator(self) -> list[str]:
        return [verilator_itself(), *_verilate(self._unit)[1:]]

    def _build(self, work: Path) -> None:
        unit, failure = self._unit, f"The {self._unit.name} unit did not build"
        steps = ["Translating the RTL to C++", "Compiling the C++"]
        self.vet()
        # A plug-in's unit may be anything, so it stays under the limits of the run that wants it.
        with (
            nullcontext() if unit.is_plugin else limited(TOOL_LIMITS),
            building(f"Building the {unit.name} unit", steps) as next_step,
        ):
            printed = call([*self._verilator, "--cc", "-Wno-fatal"], work, failure, "Verilator")
            refuse_loop_in_unit(unit, work, printed, _design(unit))
            check_wide_ports(unit, (work / "obj_dir/Vunit.h").read_text())
            next_step()
            generated = sorted((work / "obj_dir").glob("*.cpp"))
            whole = [f"{_WRAPPER}/unit.cpp", *(f"obj_dir/{path.name}" for path in generated)]
            (work / "whole.cpp").write_text("".join(f'#include "{name}"\n' for name in whole))
            flags = [*verilator_includes(), f"-DUNIT_HAS_STATE={int(unit.stateful)}"]
            flags.append(f"-DUNIT_IS_PIPELINED={int(_port_of(unit, work) == 'pipelined')}")
            flags += shape_flags(unit)
            if unit.is_plugin:
                flags = [*_COMPILE_PLUGIN, "-include", str(precompiled(self._cache_dir)), *flags]
            else:
                flags = [*_COMPILE, *flags]
            call([*flags, "whole.cpp", *_LINK], work, failure)


@limited(TOOL_LIMITS)
def precompiled(cache_dir: Path) -> Path:
    """Verilator's header, which takes the compiler longer to read than a whole unit."""

    def build(work: Path) -> None:
        (work / "out" / _HEADER).write_text('#include "verilated.h"\n')
        command = [*_COMPILE_PLUGIN, *verilator_includes(), "-x", "c++-header", "-c"]
        call([*command, f"out/{_HEADER}", "-o", f"out/{_HEADER}.gch"], work)

    key = digest_of(_COMPILE_PLUGIN, toolchain().verilator, toolchain().host_compiler)
    return cached_build(cache_dir / "units" / f"header-{key[:24]}", {}, build) / _HEADER


def _verilate(unit: Unit) -> list[str]:
    return [
        *("verilator", "--prefix", "Vunit", "--top-module", unit.module, "--flatten"),
        *("-O3", "--x-assign", "fast", "--x-initial", "fast", "--no-assert"),
        *_design(unit),
    ]


def _design(unit: Unit) -> list[str]:
    parameters = (f"-G{name}={value}" for name, value in unit.parameters.items())
    return [*parameters, *include_flags([unit]), *unit.sources]


def _port_of(unit: Unit, verilated_in: Path) -> str:
    """The port that the manifest declares, held against the inputs of the parsed module."""
    inputs = re.findall(r"VL_IN\d*\(&(\w+),", (verilated_in / "obj_dir/Vunit.h").read_text())
    port = "pipelined" if "settled_i" in inputs else "plain"
    if unit.port not in (None, port):
        has = "has" if port == "pipelined" else "lacks"
        raise RunError(
            f'The manifest of {unit.name} needs port = "{port}": {unit.module} {has} the input '
            "settled_i of rtl/sim/ise_pipelined_units.sv."
        )
    return port


@cache
def verilator_includes() -> list[str]:
    include = call(["verilator", "--getenv", "VERILATOR_ROOT"]).strip() + "/include"
    return [f"-isystem{folder}" for folder in (include, f"{include}/vltstd", "obj_dir")]


def is_pipelined(catalog: PlatformCatalog, unit: Unit) -> bool:
    """Whether the unit has the ports of rtl/sim/ise_pipelined_units.sv."""
    if unit.port:
        return unit.port == "pipelined"
    with work_folder(unit.origin == Origin.USER) as work:
        write_tree(work, catalog.hardware.unit_files(unit))
        call([*_verilate(unit), "--cc", "-Wno-fatal"], work, f"The {unit.name} unit did not build")
        return _port_of(unit, work) == "pipelined"


def include_flags(units: Iterable[Unit]) -> list[str]:
    return list(dict.fromkeys(f"-I{path.rpartition('/')[0]}" for path in unit_sources(units)))


def unit_sources(units: Iterable[Unit]) -> list[str]:
    """Each once, though units may share a file."""
    return list(dict.fromkeys(path for unit in units for path in unit.sources))


def unit_list(units: Sequence[Unit], port: str = "ise_unit") -> dict[str, bytes]:
    """The file from which rtl/sim/ise_units.sv, or the other port, instantiates the units."""
    lines, macro = [], port.upper()
    for index, unit in enumerate(units):
        values = ", ".join(f".{name}({value})" for name, value in unit.parameters.items())
        module = f"{unit.module} #({values})" if values else unit.module
        instance = "u_" + unit.id.replace("-", "_").replace("+", "_")
        if any(each.wide for each in units):
            macro = "ISE_PAIR_UNIT" if unit.writes_pair else "ISE_UNIT_OF_WIDE_CHIP"
        lines.append(f"`{macro}({module}, {instance}, {index})\n")
    return {f"rtl/sim/{port}_list.svh": "".join(lines).encode()} | shape_list(units)
