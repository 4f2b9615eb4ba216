"""The compilers that firmware can be built with."""

from typing import NamedTuple


class Compiler(NamedTuple):
    name: str
    summary: str


DEFAULT_COMPILER = "gcc"
COMPILERS = {
    "gcc": Compiler(
        "GCC",
        "The system's RISC-V GCC. Version 12 emits Zba and Zbb from plain C, but no Zbkb.",
    ),
    "clang": Compiler(
        "Clang",
        "Clang 19 compiles the C, and emits Zbkb from it too. Assembly files, the linker and "
        "libgcc stay GNU's. A worker fetches it for the first run that asks.",
    ),
}
