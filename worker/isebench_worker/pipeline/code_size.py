"""What counts as an operation's code: all that it names, and all that it ran through a pointer."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from isebench.catalog.catalog import Catalog
from isebench_worker.build.elf import Image
from isebench_worker.build.firmware import MAP, compile_firmware
from isebench_worker.pipeline.prepare import Prepared
from isebench_worker.pipeline.simulate import Report

# A long section's name has a line of its own.
_INPUT_SECTION = re.compile(
    r"^ (\.\S+)\s+0x([0-9a-f]+) +0x([0-9a-f]+) (?:.*\.a\((.+)\)|(.+\.o))$", re.MULTILINE
)


def operation_image(run: Prepared, report: Report, catalog: Catalog, cache_dir: Path) -> Image:
    """The measured function linked alone. If more than that ran, it is linked again with that."""
    firmware = run.firmware
    if not _lacks_code(firmware.operation_image, firmware.image, (n.address for n in report.nodes)):
        return firmware.operation_image
    executed = [address for address, _, executions in report.addresses if executions]
    script = _keeping_script(firmware.files[MAP].decode(errors="replace"), executed)
    return compile_firmware(run.spec, catalog, cache_dir, keeping=script).operation_image


def _lacks_code(operation: Image, program: Image, executed: Iterable[int]) -> bool:
    """Whether the function, linked alone, lacks one of the functions that start at `executed`."""
    ran = {program.function_at(address) for address in executed}
    linked = Counter(symbol.name for symbol in operation.symbols if symbol.is_function)
    return bool(Counter(symbol.name if symbol else "" for symbol in ran) - linked)


def _keeping_script(linker_map: str, executed: Sequence[int]) -> str:
    """A linker script that keeps each input section in which one of these sorted addresses lies.

    It comes after the core's, which still decides where they go.
    """
    kept = []
    placed = linker_map.partition("Linker script and memory map")[2]
    for section, start, size, member, file in _INPUT_SECTION.findall(placed):
        first = bisect_left(executed, int(start, 16))
        ran = first < len(executed) and executed[first] - int(start, 16) < int(size, 16)
        if ran and not section.startswith((".debug", ".riscv")):
            kept.append(
                f'KEEP(*:{member}("{section}"))' if member else f'KEEP("{file}"("{section}"))'
            )
    return "SECTIONS { .kept : {\n" + "\n".join(kept) + "\n} }\n"
