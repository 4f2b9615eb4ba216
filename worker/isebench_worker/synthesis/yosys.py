"""Maps RTL to a library's cells, with Yosys in a child process. Netlists are cached."""

import sys
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from isebench.catalog.catalog import Catalog, PlatformCatalog
from isebench.catalog.manifests.core import Core, CoreSynthesis
from isebench.catalog.manifests.extension import Unit
from isebench.catalog.sources import Origin
from isebench.figures.calibration import port_files
from isebench.memo import package_version
from isebench.schema.values.digest import digest_of
from isebench_worker.build.core_files import package_files
from isebench_worker.build.port import port_defines
from isebench_worker.build.units import UnitLibrary, include_flags, unit_list, unit_sources
from isebench_worker.runner.cache import cached_build, is_intact
from isebench_worker.runner.errors import ProgramFailed, RunError
from isebench_worker.runner.limits import TOOL_LIMITS, current_cancellation, limited
from isebench_worker.runner.process import call
from isebench_worker.runner.quarantine import is_untrusted, users_cache
from isebench_worker.synthesis.buffering import MAX_FANOUT, buffered
from isebench_worker.synthesis.cells import Library
from isebench_worker.synthesis.netlist import CLOCK_GATE, Netlist, read_netlist
from isebench_worker.synthesis.parts import join, split, without_place, without_positions

# Mapped for area, with no delay target. With `dch`, the order of the logic alone moves the area by
# hundreds of gate equivalents.
_ABC = "strash; dc2; amap -m"
_SYNTH = ("synth -flatten -noabc",)
_GATED_FROM = 4
_GATING = (
    "read_verilog clock_gate.v",
    f"clockgate -pos {CLOCK_GATE} en:clk:gclk -min_net_size {_GATED_FROM}",
    "dffunmap",
)
_CLOCK_GATE_STUB = f"(* blackbox *) module {CLOCK_GATE}(input en, clk, output gclk); endmodule"
# Yosys leaves a copy of each library in its temporary folder.
_RUN = (
    "import os; os.environ['TMPDIR'] = os.getcwd(); "
    "from pyosys import libyosys; libyosys.run_pass('script flow.ys')"
)


def flow() -> str:
    return (
        f"Yosys (pyosys {package_version('pyosys')}): read_slang; synth -flatten, but for the "
        f"blocks that no unit touches; clockgate -min_net_size {_GATED_FROM}; dfflibmap; "
        f"abc ({_ABC}); then buffers to a fan-out of {MAX_FANOUT}"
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


@dataclass(frozen=True)
class Part:
    """A block of an elaborated design, or what is left of it without its blocks."""

    design: Design
    name: str
    """Its module's, then `$` and its place in the design."""
    top: str
    rtlil: bytes

    @property
    def module(self) -> str:
        return self.name.partition("$")[0]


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
        own += [*port_files(units), *unit_sources(units)]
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
        *port_defines(units),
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


def _avoiding(library: Library) -> str:
    return " ".join(f"-dont_use {name}" for name in library.unusable)


def map_in_one_pass(design: Design, library: Library, cache_dir: Path, shuffle: int = 0) -> Netlist:
    """For every figure in gate equivalents. Its steps stay as they are, since those are quoted.

    A `shuffle` other than 0 reorders the logic outside the blocks, to show mapping noise.
    """
    avoid = _avoiding(library)
    commands = [
        *(f"setattr -mod -set keep_hierarchy 1 {module}*" for module in design.blocks),
        f"synth -flatten -noabc -top {design.top}",
        *_GATING,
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
    entry = run_once(design, commands, cache_dir, support)
    return buffered(read_netlist((entry / "netlist.blif").read_text(), library))


def map_to_cells(design: Design, library: Library, cache_dir: Path, shuffle: int = 0) -> Netlist:
    """The same steps part by part, for energy. A further chip of a core takes a third as long."""
    return buffered(read_netlist(mapped_blif(design, library, cache_dir, shuffle), library))


def mapped_blif(design: Design, library: Library, cache_dir: Path, shuffle: int = 0) -> str:
    """The flat netlist, mapped for area and not yet buffered."""
    blifs = {}
    for part in parts_of(design, cache_dir):
        reorder = f"strash; permute -S {shuffle}; " if shuffle and part.name == design.top else ""
        blifs[part.name] = map_part(part, library, cache_dir, reorder + _ABC)
    return join(blifs, design.top)


def parts_of(design: Design, cache_dir: Path) -> list[Part]:
    """Elaborates the design. All later steps are keyed on what this gives, not on the sources."""
    rtlil = _elaborated(design, cache_dir)
    texts = split(rtlil, design.top, lambda module: module.partition("$")[0] in design.blocks)
    placeless = {name: without_place(name, text) for name, text in texts.items()}
    return [Part(design, name, top, text.encode()) for name, (top, text) in placeless.items()]


def map_part(
    part: Part,
    library: Library,
    cache_dir: Path,
    abc: str,
    synth: Sequence[str] = _SYNTH,
    constraints: str = "",
) -> str:
    """Its BLIF. What `synth` gives is kept too, and serves every library and script for ABC."""
    gating = [*_GATING, "write_rtlil out/gates.il"]
    stub = {"clock_gate.v": _CLOCK_GATE_STUB.encode()}
    gates = (run_on(part, [*synth, *gating], cache_dir, stub) / "gates.il").read_bytes()
    avoid = _avoiding(library)
    mapping = [
        f"dfflibmap -liberty cells.lib {avoid}",
        f"abc -liberty cells.lib -script map.abc {avoid}"
        + " -constr ports.txt" * bool(constraints),
        "opt_clean -purge",
        "rename -enumerate",
        "write_blif -gates -conn -impltf out/netlist.blif",
    ]
    support = {
        "cells.lib": library.text,
        "map.abc": abc.encode(),
        "ports.txt": constraints.encode(),
    }
    entry = run_on(replace(part, rtlil=gates), mapping, cache_dir, support)
    return (entry / "netlist.blif").read_text()


def run_on(
    part: Part, commands: Sequence[str], cache_dir: Path, support: Mapping[str, bytes]
) -> Path:
    """Read the part and run `commands`. Returns the folder with what they wrote to out/."""
    script = ["read_rtlil part.il", f"hierarchy -top {part.top}", *commands]
    return _run(part.design, script, {"part.il": part.rtlil, **support}, cache_dir)


def run_once(
    design: Design, commands: Sequence[str], cache_dir: Path, support: Mapping[str, bytes]
) -> Path:
    """As `run_yosys`, but not again for other sources that elaborate to the same."""
    script = [_read(design), *commands]
    key = without_positions(_elaborated(design, cache_dir)).encode(), commands, support
    return _run(design, script, {**design.files, **support}, cache_dir, key)


def run_yosys(
    design: Design, commands: Sequence[str], cache_dir: Path, support: Mapping[str, bytes]
) -> Path:
    """Read the design's sources and run `commands`. Returns the folder as `run_on` does."""
    return _run(design, [_read(design), *commands], {**design.files, **support}, cache_dir)


def _read(design: Design) -> str:
    return f"read_slang --keep-hierarchy --top {design.top} {' '.join(design.arguments)}"


def _elaborated(design: Design, cache_dir: Path) -> str:
    entry = run_yosys(design, ["write_rtlil out/design.il"], cache_dir, {})
    return (entry / "design.il").read_text(errors="replace")


def _run(
    design: Design,
    script: Sequence[str],
    files: Mapping[str, bytes],
    cache_dir: Path,
    key: object = None,
) -> Path:
    """`key` is all that the outcome depends on. By default, the script and the files."""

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

    sources = {**files, "flow.ys": "\n".join([*script, ""]).encode()}
    entry = Path("netlists", digest_of(key or sources, package_version("pyosys"))[:24])
    is_users = is_untrusted(design.files) or any(u.origin == Origin.USER for _, u in design.units)
    # A user's chip takes the core's blocks from the shared cache, and never adds to it.
    if is_users and not is_intact(cache_dir / entry):
        cache_dir = users_cache(cache_dir)
    return cached_build(cache_dir / entry, sources, build)
