"""Maps RTL to a library's cells, with Yosys in a child process. Netlists are cached."""

import sys
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from isebench.catalog.catalog import Catalog, PlatformCatalog
from isebench.catalog.manifests.core import Core, CoreSynthesis
from isebench.catalog.manifests.extension import Unit
from isebench.catalog.sources import Origin
from isebench.figures.calibration import UNIT_PORT
from isebench.schema.values.digest import digest_of
from isebench_worker.build.core_files import package_files
from isebench_worker.build.units import UnitLibrary, include_flags, unit_list, unit_sources
from isebench_worker.runner.cache import cached_build
from isebench_worker.runner.errors import ProgramFailed, RunError
from isebench_worker.runner.limits import TOOL_LIMITS, current_cancellation, limited
from isebench_worker.runner.process import call
from isebench_worker.runner.quarantine import users_cache
from isebench_worker.synthesis.buffering import MAX_FANOUT, buffered
from isebench_worker.synthesis.cells import Library
from isebench_worker.synthesis.netlist import CLOCK_GATE, Netlist, read_netlist

# Mapped for area, with no delay target. With `dch`, the order of the logic alone moves the area by
# hundreds of gate equivalents.
_ABC = "strash; dc2; amap -m"
_GATED_FROM = 4
_CLOCK_GATE_STUB = f"(* blackbox *) module {CLOCK_GATE}(input en, clk, output gclk); endmodule"
_RUN = "from pyosys import libyosys; libyosys.run_pass('script flow.ys')"


def flow() -> str:
    return (
        f"Yosys (pyosys {version('pyosys')}): read_slang; synth -flatten, but for the blocks that "
        f"no unit touches; clockgate -min_net_size {_GATED_FROM}; dfflibmap; abc ({_ABC}); "
        f"then buffers to a fan-out of {MAX_FANOUT}"
    )


@dataclass(frozen=True)
class Design:
    name: str
    top: str
    files: Mapping[str, bytes]
    arguments: Sequence[str]
    """For read_slang."""
    blocks: Sequence[str] = ()
    """Modules that are mapped on their own."""
    units: Sequence[tuple[PlatformCatalog, Unit]] = ()
    """Those in it. A user's is vetted before Yosys reads it."""


def synthesis_of(core: Core) -> CoreSynthesis:
    if core.synthesis is None:
        raise RunError(
            f"{core.name} is not synthesized, since its core.toml has no [synthesis] table. "
            f"`isebench area --core {core.id}` gives its units alone."
        )
    return core.synthesis


def core_design(catalog: Catalog, core: Core, extensions: Collection[str]) -> Design:
    """Without extensions, the core is its package's unedited RTL, and has no port either."""
    catalog = catalog.on(core.id)
    if unknown := sorted(set(extensions) - catalog.extensions.keys()):
        raise RunError(f"Cannot synthesize {unknown[0]}: there is no such extension here.")
    if reason := catalog.hardware.conflict(extensions):
        raise RunError(reason)
    units = catalog.hardware.units(extensions)
    model, synthesis = core.model, synthesis_of(core)
    own = [f"{core.folder}/{name}" for name in synthesis.sources]
    files = package_files(core, synthesis.package_sources, port=bool(units))
    includes = [f"package/{name}" for name in model.package_includes]
    if units:
        own += [UNIT_PORT, *unit_sources(units)]
        headers = [f"{core.folder}/{name}" for name in synthesis.headers]
        files |= {path: catalog.sources[path] for path in headers} | unit_list(units)
        for unit in units:
            files |= catalog.hardware.unit_files(unit)
        includes.append(core.folder)
    arguments = [
        *(f"-G{name}={value}" for name, value in model.parameters.items()),
        *(f"-D{name}={value}" for name, value in synthesis.defines.items()),
        f"-DISE_UNIT_COUNT={len(units)}",
        *(["-DISE_HAS_UNITS"] if units else []),
        *(f"-I{folder}" for folder in includes),
        *include_flags(units),
        *(f"package/{name}" for name in (*model.package_sources, *synthesis.package_sources)),
        *own,
    ]
    name = " + ".join([core.name, *(unit.name for unit in units)])
    return Design(
        name,
        synthesis.top,
        files | {p: catalog.sources[p] for p in own},
        arguments,
        synthesis.blocks,
        [(catalog, unit) for unit in units],
    )


def unit_design(catalog: PlatformCatalog, unit: Unit) -> Design:
    parameters = [f"-G{name}={value}" for name, value in unit.parameters.items()]
    arguments = [*parameters, *include_flags([unit]), *unit.sources]
    files = catalog.hardware.unit_files(unit)
    return Design(unit.name, unit.module, files, arguments, units=[(catalog, unit)])


def map_to_cells(design: Design, library: Library, cache_dir: Path, shuffle: int = 0) -> Netlist:
    """A `shuffle` other than 0 reorders the logic outside the blocks, to show mapping noise."""
    avoid = " ".join(f"-dont_use {name}" for name in library.unusable)
    commands = [
        *(f"setattr -mod -set keep_hierarchy 1 {module}*" for module in design.blocks),
        f"synth -flatten -noabc -top {design.top}",
        "read_verilog clock_gate.v",
        f"clockgate -pos {CLOCK_GATE} en:clk:gclk -min_net_size {_GATED_FROM}",
        "dffunmap",
        f"dfflibmap -liberty cells.lib {avoid}",
        f"abc -liberty cells.lib -script top.abc {avoid} {design.top}",
        f"abc -liberty cells.lib -script blocks.abc {avoid}",
        "setattr -mod -unset keep_hierarchy",
        "flatten",
        "opt_clean -purge",
        "rename -enumerate",
        f"write_blif -top {design.top} -gates -conn -impltf out/netlist.blif",
    ]
    support = {
        "cells.lib": library.text,
        "clock_gate.v": _CLOCK_GATE_STUB.encode(),
        "blocks.abc": _ABC.encode(),
        "top.abc": (f"strash; permute -S {shuffle}; {_ABC}" if shuffle else _ABC).encode(),
    }
    entry = run_yosys(design, commands, cache_dir, support)
    return buffered(read_netlist((entry / "netlist.blif").read_text(), library))


def run_yosys(
    design: Design, commands: Sequence[str], cache_dir: Path, support: Mapping[str, bytes]
) -> Path:
    """Read the design and run `commands`. Returns the folder with what they wrote to out/."""
    read = f"read_slang --keep-hierarchy --top {design.top} {' '.join(design.arguments)}"
    sources = {**design.files, **support, "flow.ys": "\n".join([read, *commands, ""]).encode()}

    def build(work: Path) -> None:
        for catalog, unit in design.units:
            UnitLibrary(catalog, unit, cache_dir).vet()
        try:
            with limited(TOOL_LIMITS, current_cancellation()):
                call([sys.executable, "-c", _RUN], work, what="Yosys")
        except ProgramFailed as error:
            # `call` would quote slang's "0 errors" when a later pass fails.
            cause = next((line for line in error.lines if "ERROR" in line), error.lines[-1])
            message = f"Yosys could not synthesize {design.name}: {cause}"
            raise RunError(message, error.log) from error

    key = digest_of(sources, version("pyosys"))
    is_users = any(unit.origin == Origin.USER for _, unit in design.units)
    builds = users_cache(cache_dir) if is_users else cache_dir
    return cached_build(builds / "netlists" / key[:24], sources, build)
