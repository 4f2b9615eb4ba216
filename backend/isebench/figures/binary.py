"""The report on a function of a user's own ELF file, measured here or on a server."""

from typing import Literal

from pydantic import Field

from isebench.figures.profile import Profile
from isebench.schema.memory import IDEAL, MemorySystem
from isebench.schema.result import Energy, Figures, Result
from isebench.schema.spec import RunSpec

CONSOLE = "console.txt"
FUNCTIONS = "functions.json"
"""The names of the file's functions, as a list."""
UNVERIFIED = "Unverified: nothing checked what the function computed."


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
    static_bytes: int | None = Field(
        None, description="The constants and variables of the whole file."
    )
    data_independent_timing: bool = Field(
        False, description="It was switched on before the program's first instruction."
    )
    memory_system: str | MemorySystem = IDEAL
    cold_cycles: int | None = Field(None, description="With a cache, of the first of two runs.")
    unused_extensions: list[str] = Field([], description="Enabled, but never executed.")
    notes: list[str] = Field([], description="What a reader should know of this run.")


def binary_report(spec: RunSpec, result: Result, profile: Profile, console: str) -> BinaryReport:
    assert spec.function
    return BinaryReport(
        file_digest=result.provenance.firmware_digest,
        function=spec.function,
        core=spec.core,
        extensions=spec.extensions,
        simulator=result.provenance.simulator,
        cycles=result.cycles,
        instructions=result.instructions,
        counters=result.counters,
        executed_code_bytes=result.memory.code_bytes,
        stack_bytes=result.memory.stack_bytes,
        energy=result.energy,
        console=console,
        profile=profile,
        static_bytes=result.memory.static_bytes,
        data_independent_timing=spec.data_independent_timing,
        memory_system=spec.memory_system,
        cold_cycles=result.cold_cycles,
        unused_extensions=result.unused_extensions,
        notes=result.notes,
    )
