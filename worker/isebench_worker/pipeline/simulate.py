"""Runs firmware on a model, and explains a run that does not come to its end."""

from collections.abc import Collection, Mapping
from pathlib import Path
from threading import Event
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from isebench.catalog.catalog import PlatformCatalog
from isebench.schema.memory import MemorySystem
from isebench.schema.result import Accesses
from isebench_worker.build.elf import Image
from isebench_worker.build.firmware import Firmware
from isebench_worker.build.job import Job
from isebench_worker.build.simulator import Simulator
from isebench_worker.pipeline.causes import RAM, about_instruction, stack_overrun
from isebench_worker.runner.errors import RunError
from isebench_worker.runner.process import run_harness

_ILLEGAL_INSTRUCTION, _LOAD_FAULT, _STORE_FAULT = 2, 5, 7
# The mcause values of the RISC-V privileged specification that can arise here.
_TRAPS = {
    1: "it jumped outside RAM, to {value:#x}",
    _ILLEGAL_INSTRUCTION: "illegal instruction {value:#010x}",
    3: "breakpoint (ebreak)",
    4: "misaligned load from {value:#x}, which this core does not support",
    _LOAD_FAULT: "load from {value:#x}, outside RAM",
    6: "misaligned store to {value:#x}, which this core does not support",
    _STORE_FAULT: "store to {value:#x}, outside RAM",
    11: "environment call (ecall)",
}


class Node(BaseModel):
    parent: int
    address: int
    calls: int
    events: list[int]
    flash: list[int] = []
    """The memory system's counts. Empty if all are zero."""
    extension_words: dict[int, int]


class Report(BaseModel):
    """What rtl/sim/report.h prints."""

    model_config = ConfigDict(frozen=True, val_json_bytes="hex")

    outcome: Literal["halted", "trapped", "cycle_limit", "idle", "ran_on"]
    """The last two end only a user's own program."""
    total_cycles: int
    pc: int
    trap_cause: int
    trap_value: int
    window: Literal["waiting", "open", "closed"]
    stack_bytes: int
    entry_sp: int = 0
    sp: int = 0
    """At the end."""
    interrupts: int = 0
    """Within the window."""
    first_cycle: int
    """Of the window, counted from 1 after reset."""
    nodes: list[Node]
    addresses: list[tuple[int, int, int]]
    """Address, cycles and executions."""
    accesses: Accesses | None = None
    """All zero on a core with a 64-bit port."""
    bus_toggles: list[int]
    unit_toggles: list[list[int]]
    """In the order of `units`."""
    units: list[str] = []
    console: bytes
    job: bytes
    cold_cycles: int | None = None
    """Of the first pass, where there are two. All else is of the second."""
    cold_job: bytes | None = None

    def stack_overrun(self, image: Image) -> str | None:
        """What the stack ran into, as far as the window and the end show it."""
        if self.window == "waiting":
            return stack_overrun(image, self.sp, self.sp) if self.sp else None
        return stack_overrun(image, self.entry_sp - self.stack_bytes, self.entry_sp)


class Trapped(RunError):
    """The firmware met an exception. `cause` and `value` are the core's mcause and mtval."""

    ILLEGAL_INSTRUCTION = _ILLEGAL_INSTRUCTION

    def __init__(
        self, message: str, cause: int, value: int, lacks_extension: bool, what: str = ""
    ) -> None:
        super().__init__(message)
        self.what = what
        """The message without its subject."""
        self.cause, self.value = cause, value
        self.lacks_extension = lacks_extension
        """The instruction is one of an extension that is not enabled."""

    @property
    def is_illegal_instruction(self) -> bool:
        return self.cause == _ILLEGAL_INSTRUCTION

    @property
    def is_access_outside_ram(self) -> bool:
        return self.cause in (_LOAD_FAULT, _STORE_FAULT)


class StillRunning(RunError):
    """The firmware reached the cycle limit."""


def simulate(
    model: Simulator,
    firmware: Firmware,
    function: str,
    job: Job,
    *,
    extensions: Collection[str],
    max_cycles: int,
    power_on_seed: int = 0,
    cancelled: Event | None = None,
    options: Mapping[str, object] | None = None,
    memory: MemorySystem | None = None,
) -> Report:
    """Measure the first call of `function`. Raises unless it returns and the firmware halts.

    `options` are further arguments of rtl/sim/main.cpp. A list repeats its argument.
    """
    report = run_to_end(
        model,
        firmware.elf,
        firmware.image.address_of(function),
        job,
        extensions=extensions,
        max_cycles=max_cycles,
        cancelled=cancelled,
        options={"seed": power_on_seed, **(options or {})},
        memory=memory,
    )
    where = firmware.image.locate(report.pc)
    if report.outcome == "trapped":
        raise explain_trap(report, firmware.image, model.catalog, extensions)
    if report.outcome == "cycle_limit":
        advice = "If that is no endless loop, raise ISEBENCH_MAX_CYCLES."
        raise StillRunning(
            f"The firmware was still running at {where} after {max_cycles:,} cycles, the limit. "
            f"{report.stack_overrun(firmware.image) or advice}"
        )
    if report.window != "closed":
        what = "calling" if report.window == "waiting" else "a proper return from"
        raise RunError(f"The firmware halted at {where} without {what} {function}.")
    return report


def run_to_end(
    model: Simulator,
    elf: Path,
    entry: int,
    job: Job,
    *,
    extensions: Collection[str],
    max_cycles: int,
    cancelled: Event | None,
    options: Mapping[str, object],
    memory: MemorySystem | None,
) -> Report:
    """The harness's report, however the program ended."""
    arguments = {"elf": elf, "entry": entry, "job": job.address, "seed": 0}
    arguments |= {"max_cycles": max_cycles, **options}
    if memory:
        arguments |= memory.model_dump() | {"prefetch": int(memory.prefetch)}
    command = [str(model.executable())]
    for name, value in arguments.items():
        command += [f"{name}={each}" for each in (value if isinstance(value, list) else [value])]
    command += [f"unit={library.path()}" for library in model.libraries(extensions)]
    try:
        report = Report.model_validate_json(printed := run_harness(command, job.memory, cancelled))
    except ValidationError:
        first = printed.decode(errors="replace").partition("\n")[0][:300]
        raise RunError(f"The simulator printed something besides its report: {first}") from None
    return report.model_copy(update={"units": [unit.id for unit in model.units(extensions)]})


def explain_trap(
    report: Report,
    image: Image,
    catalog: PlatformCatalog,
    enabled: Collection[str],
    subject: str = "The firmware",
) -> Trapped:
    cause, value, lacks_extension = report.trap_cause, report.trap_value, False
    text = _TRAPS.get(cause, f"exception {cause}").format(value=value)
    # What the stack has overwritten is no instruction of the program's.
    advice = report.stack_overrun(image)
    if cause == _STORE_FAULT and value in RAM:
        text = f"store to {value:#x}, which is in flash"
    elif cause == _ILLEGAL_INSTRUCTION and (found := catalog.decoder.decode(value, enabled)):
        extension, mnemonic = found
        lacks_extension = extension.id not in enabled
        why = "is not enabled" if lacks_extension else "its unit does not claim"
        if not lacks_extension and extension.instructions[mnemonic].pair and value >> 7 & 1:
            why = f"needs an even register for its pair, not x{value >> 7 & 31}"
        what = f"{mnemonic} of {extension.name}"
        text += f", {catalog.decoder.describe(value) if lacks_extension else what}, which {why}"
    elif cause == _ILLEGAL_INSTRUCTION and (found := catalog.refused_decoder.decode(value)):
        text, advice = f"{text}, {found[1]} of {found[0].name}", catalog.refusals[found[0].id]
    elif cause == _ILLEGAL_INSTRUCTION and not advice:
        what, advice = about_instruction(value, catalog.platform.core)
        text += f", {what}"
    what = f"trapped at {image.locate(report.pc)} in cycle {report.total_cycles:,}: {text}."
    what += f" {advice}" if advice else ""
    return Trapped(f"{subject} {what}", cause, value, lacks_extension, what)
