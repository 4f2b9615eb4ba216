"""Measures a function of any bare-metal ELF file. Nothing checks what it computes."""

import io
import tempfile
from collections.abc import Collection
from hashlib import sha256
from pathlib import Path
from typing import Literal

from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile
from pydantic import Field

from isebench.catalog.manifests.core import Core
from isebench.figures.profile import Profile, profile_of
from isebench.schema.errors import SpecError
from isebench.schema.result import Energy, Figures, Symbol
from isebench.schema.values.names import nearest, quote
from isebench_worker.build.disassembly import disassemble, source_lines
from isebench_worker.build.elf import Image
from isebench_worker.build.firmware import ELF, Firmware
from isebench_worker.build.job import Job
from isebench_worker.pipeline import measure
from isebench_worker.pipeline.simulate import StillRunning, Trapped, simulate
from isebench_worker.pipeline.workbench import Workbench
from isebench_worker.runner.errors import RunError
from isebench_worker.runner.tools import toolchain

# As in rtl/sim/bus.h: the memory map of Ibex's simple system, with a second MiB of RAM.
_RAM = range(0x10_0000, 0x30_0000)
_RESET = _RAM.start + 0x80
_TIMER = range(0x3_0000, 0x3_0400)
_FLOAT_ABI = 0x6


class BinaryReport(Figures):
    verified: Literal[False] = False
    file_digest: str = Field(description="SHA-256 of the ELF file.")
    function: str
    core: str
    extensions: list[str]
    simulator: str
    cycles: int
    instructions: int
    counters: dict[str, int]
    executed_code_bytes: int = Field(description="The sizes of the functions that ran.")
    stack_bytes: int
    energy: Energy
    console: str
    profile: Profile


def profile_binary(
    bench: Workbench, data: bytes, function: str, core: Core, extensions: Collection[str]
) -> BinaryReport:
    """Of the first call of `function`. The program must go on to halt."""
    _check_fits(data, core)
    model, catalog = bench.models[core.id], bench.catalog.on(core.id)
    with tempfile.TemporaryDirectory(prefix="isebench-binary-") as folder:
        firmware = Firmware(Path(folder), [])
        firmware.elf.write_bytes(data)
        _check_function(firmware.image, function)
        try:
            report = simulate(
                model,
                firmware,
                function,
                Job(_RAM.start, b"", {}, ()),
                extensions=extensions,
                max_cycles=bench.settings.max_cycles,
            )
        except RunError as error:
            raise RunError(f"{error}{_advice(error)}") from error
        listing = disassemble(Path(folder, ELF), catalog, extensions)
        lines = source_lines(Path(folder, ELF), listing)

    tree = measure.call_tree(report, firmware.image, core, catalog)
    counters = measure.all_counters(tree, core, catalog, extensions)
    activity = measure.activity(report, core, catalog, extensions)
    ran = {node.function for node in tree}
    symbols: list[Symbol] = [s for s in measure.symbol_sizes(firmware.image) if s.name in ran]
    return BinaryReport(
        file_digest=sha256(data).hexdigest(),
        function=function,
        core=core.id,
        extensions=list(extensions),
        simulator=toolchain().verilator,
        cycles=counters["cycles"],
        instructions=counters["instructions"],
        counters=counters,
        executed_code_bytes=sum(symbol.bytes for symbol in symbols),
        stack_bytes=report.stack_bytes,
        energy=bench.calibrations[core.id].price(counters, activity, report.units),
        console=report.console.decode(errors="replace"),
        profile=profile_of(
            tree, symbols, listing, [list(cost) for cost in report.addresses], lines
        ),
    )


def _check_fits(data: bytes, core: Core) -> None:
    try:
        elf = ELFFile(io.BytesIO(data))
        segments = [s for s in elf.iter_segments("PT_LOAD") if s["p_memsz"]]
        problem = _mismatch(elf, core)
    except ELFError as error:
        whole = data.startswith(b"\x7fELF")
        cause = f"It is cut short or damaged: {error}." if whole else "It is not an ELF file."
        raise SpecError("FILE", cause) from error
    if problem:
        raise SpecError("FILE", problem)
    ram = f"RAM is {_RAM.start:#x} to {_RAM.stop - 1:#x}"
    spans = [range(s["p_paddr"], s["p_paddr"] + s["p_memsz"]) for s in segments]
    if outside := next((s for s in spans if s.start not in _RAM or s[-1] not in _RAM), None):
        raise SpecError("FILE", f"It is linked for {outside.start:#x} to {outside[-1]:#x}. {ram}.")
    if not any(_RESET in span for span in spans):
        raise SpecError("FILE", f"It has no code at {_RESET:#x}, where the core starts.")


def _mismatch(elf: ELFFile, core: Core) -> str | None:
    if elf["e_machine"] != "EM_RISCV":
        return f"It is built for {elf.get_machine_arch()}, not RISC-V."
    if elf.elfclass != core.xlen:
        target = f"-march={core.firmware.march} -mabi={core.firmware.mabi}"
        return f"It is RV{elf.elfclass}, and {core.name} is RV{core.xlen}. Build it with {target}."
    if elf["e_flags"] & _FLOAT_ABI:
        return f"It needs floating-point registers, which {core.name} does not have."
    if elf["e_type"] != "ET_EXEC":
        return "It is an object file or a shared library. Link it into a bare-metal program."
    if elf.get_section_by_name(".symtab") is None:
        return "It has no symbols, so the function cannot be found. Do not strip it."
    return None


def _check_function(image: Image, name: str) -> None:
    named = [symbol for symbol in image.symbols if symbol.name == name]
    if len({symbol.address for symbol in named}) > 1:
        raise SpecError("--function", f"Several files have a static {name}. Rename the one meant.")
    if not named:
        functions = [symbol.name for symbol in image.symbols if symbol.is_function]
        hint = f" Did you mean {' or '.join(near)}?" if (near := nearest(name, functions)) else ""
        message = f"The file has no symbol {quote(name)}.{hint}"
        raise SpecError("--function", f"{message} A function that was inlined has no symbol.")


def _advice(error: RunError) -> str:
    if isinstance(error, StillRunning):
        return " A program ends by writing 1 to 0x20008."
    if isinstance(error, Trapped) and error.lacks_extension:
        return " Enable it with --ise."
    if isinstance(error, Trapped) and error.is_access_outside_ram and error.value in _TIMER:
        return " The simple system's timer is not modelled, and there are no interrupts."
    return ""
