"""The commands that build one program: to run here, and as the Makefile of a bundle."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from isebench.figures.bundle import JOB
from isebench_worker.build.clang import CLANG
from isebench_worker.runner.process import call
from isebench_worker.runner.tools import CROSS, GCC

_LINK_FLAGS = ("-nostdlib", "-Wl,--gc-sections,--no-warn-rwx-segments")

_MAKEFILE = """\
FUNCTION = {function}
CROSS ?= {cross}
CLANG ?= {clang}
ISEBENCH ?= isebench

TARGET = {target}
LIBGCC := $(shell $(CROSS)gcc {libgcc_target} -print-libgcc-file-name)
SHELL_OBJECTS = {shell}
OBJECTS = {operation}
SOURCES := $(shell find firmware rtl -type f)

.PHONY: all measure clean
all: firmware.elf libfirmware.a

firmware.elf: $(SHELL_OBJECTS) $(OBJECTS) job.o
\t$(CROSS)gcc $(TARGET) {link} -Wl,--section-start=.job={job_address:#x} $^ $(LIBGCC) -o $@

libfirmware.a: $(OBJECTS)
\t$(CROSS)ar rcs $@ $^

job.o: {job}
\tprintf '.section .job, "awR"\\n.incbin "$<"\\n' | $(CROSS)gcc $(TARGET) -x assembler -c - -o $@

measure: firmware.elf
\t$(ISEBENCH) profile $< --function $(FUNCTION) --core $(CORE) --ise $(ISE) \\
\t\t$(addprefix --memory ,$(filter-out ideal,$(MEMORY))) $(FLAGS)

clean:
\trm -f *.o firmware.elf libfirmware.a
"""


@dataclass(frozen=True)
class Step:
    source: str
    flags: Sequence[str]
    files: Mapping[str, bytes]
    """All that it may read."""
    program: str = GCC
    """GCC, or the path of Clang."""

    @property
    def output(self) -> str:
        return self.source.replace("/", "-") + ".o"

    @property
    def command(self) -> list[str]:
        return [self.program, *self.flags, "-c", self.source, "-o", self.output]


@dataclass(frozen=True)
class Recipe:
    function: str
    shell: Sequence[Step]
    """The start-up code and the driver."""
    operation: Sequence[Step]
    target: Sequence[str]
    linker_script: str
    libgcc_target: Sequence[str]
    keeping: Sequence[str] = ()
    """Further linker scripts for the operation alone."""

    def links(self, program: str, linker_map: str, operation_alone: str) -> list[list[str]]:
        link = [GCC, *self.target, *self._link_flags]
        shell = [step.output for step in self.shell]
        rest = [*(step.output for step in self.operation), _libgcc(*self.libgcc_target)]
        # The function, or one that it calls, may be in the driver's file.
        alone = [
            f"-Wl,--entry=0,--undefined={self.function}",
            *(f"-T{each}" for each in self.keeping),
        ]
        alone += [*rest[:-1], shell[-1], rest[-1]]
        return [
            [*link, f"-Wl,-Map={linker_map}", *shell, *rest, "-o", program],
            [*link, *alone, "-o", operation_alone],
        ]

    def makefile(self, job_address: int) -> str:
        head = _MAKEFILE.format(
            function=self.function,
            cross=CROSS,
            clang=CLANG,
            target=shlex.join(self.target),
            libgcc_target=shlex.join(self.libgcc_target),
            shell=" ".join(step.output for step in self.shell),
            operation=" ".join(step.output for step in self.operation),
            link=shlex.join(self._link_flags),
            job=JOB,
            job_address=job_address,
        )
        rules = (
            f"{step.output}: $(SOURCES)\n\t{'$(CROSS)gcc' if step.program == GCC else '$(CLANG)'} "
            f"{shlex.join(step.command[1:])}\n"
            for step in (*self.shell, *self.operation)
        )
        return "\n".join([head, *rules])

    @property
    def _link_flags(self) -> list[str]:
        return [*_LINK_FLAGS, "-T", self.linker_script]


@cache
def _libgcc(*target: str) -> str:
    return call([GCC, *target, "-print-libgcc-file-name"]).strip()
