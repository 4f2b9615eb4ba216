"""Runs firmware on a model, and explains a run that does not come to its end."""

from collections.abc import Collection, Mapping
from threading import Event
from typing import Literal

from pydantic import BaseModel, ConfigDict

from isebench.domain.catalog import Catalog
from isebench_worker.pipeline.compile import Firmware
from isebench_worker.pipeline.errors import RunError
from isebench_worker.pipeline.harness import run_harness
from isebench_worker.pipeline.job import Job
from isebench_worker.pipeline.model import Model

_ILLEGAL_INSTRUCTION = 2
# The mcause values of the RISC-V privileged specification that can arise here.
_TRAPS = {
    1: "it jumped outside RAM, to {value:#x}",
    _ILLEGAL_INSTRUCTION: "illegal instruction {value:#010x}",
    3: "breakpoint (ebreak)",
    4: "misaligned load from {value:#x}, which this core does not support",
    5: "load from {value:#x}, outside RAM",
    6: "misaligned store to {value:#x}, which this core does not support",
    7: "store to {value:#x}, outside RAM",
    11: "environment call (ecall)",
}


class Node(BaseModel):
    parent: int
    address: int
    calls: int
    events: list[int]
    extension_words: dict[int, int]


class Report(BaseModel):
    """What rtl/sim/report.h prints."""

    model_config = ConfigDict(frozen=True, val_json_bytes="hex")

    outcome: Literal["halted", "trapped", "cycle_limit"]
    total_cycles: int
    pc: int
    trap_cause: int
    trap_value: int
    window: Literal["waiting", "open", "closed"]
    stack_bytes: int
    first_cycle: int
    """Of the window, counted from 1 after reset."""
    nodes: list[Node]
    addresses: list[tuple[int, int, int]]
    """Address, cycles and executions."""
    bus_toggles: list[int]
    unit_toggles: list[list[int]]
    """In the order of `units`."""
    units: list[str] = []
    console: bytes
    job: bytes
    cold_cycles: int | None = None
    """Of the first pass, where the start-up code makes two. All else is of the second."""
    cold_job: bytes | None = None


def simulate(
    model: Model,
    firmware: Firmware,
    function: str,
    job: Job,
    *,
    extensions: Collection[str],
    max_cycles: int,
    power_on_seed: int = 0,
    cancelled: Event | None = None,
    options: Mapping[str, object] | None = None,
) -> Report:
    """Measure the first call of `function`. Raises unless it returns and the firmware halts.

    `options` are further arguments of rtl/sim/main.cpp.
    """
    entry = firmware.image.address_of(function)
    arguments = {"elf": firmware.elf, "entry": entry, "job": job.address, "seed": power_on_seed}
    arguments |= {"max_cycles": max_cycles, **(options or {})}
    command = [str(model.executable()), *(f"{name}={value}" for name, value in arguments.items())]
    command += [f"unit={library.path()}" for library in model.libraries(extensions)]
    report = Report.model_validate_json(run_harness(command, job.memory, cancelled))
    report = report.model_copy(update={"units": [unit.id for unit in model.units(extensions)]})

    where = firmware.image.locate(report.pc)
    if report.outcome == "trapped":
        cause = _describe_trap(report, model.catalog, extensions)
        raise RunError(
            f"The firmware trapped at {where} in cycle {report.total_cycles:,}: {cause}."
        )
    if report.outcome == "cycle_limit":
        raise RunError(
            f"The firmware was still running at {where} after {max_cycles:,} cycles, the limit. "
            "If that is no endless loop, raise ISEBENCH_MAX_CYCLES."
        )
    if report.window != "closed":
        what = "calling" if report.window == "waiting" else "a proper return from"
        raise RunError(f"The firmware halted at {where} without {what} {function}.")
    return report


def _describe_trap(report: Report, catalog: Catalog, enabled: Collection[str]) -> str:
    text = _TRAPS.get(report.trap_cause, f"exception {report.trap_cause}")
    text = text.format(value=report.trap_value)
    found = catalog.decode(report.trap_value, enabled)
    if report.trap_cause == _ILLEGAL_INSTRUCTION and found:
        extension, mnemonic = found
        why = "its unit does not claim" if extension.id in enabled else "is not enabled"
        text += f", {mnemonic} of {extension.name}, which {why}"
    return text
