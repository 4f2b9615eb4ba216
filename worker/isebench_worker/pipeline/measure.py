"""Turns the harness's report and the ELF file into named figures."""

from collections.abc import Collection

from isebench.domain.catalog import Catalog
from isebench.domain.manifests import Core
from isebench.domain.result import Memory
from isebench_worker.pipeline.elf import Image
from isebench_worker.pipeline.errors import RunError
from isebench_worker.pipeline.simulate import Report


def count_events(report: Report, core: Core) -> dict[str, int]:
    return dict(zip(core.counters, report.events, strict=False))


def count_instructions(
    report: Report, catalog: Catalog, enabled: Collection[str]
) -> dict[str, int]:
    """How often each instruction of the enabled extensions ran."""
    counts = {name: 0 for unit in enabled for name in catalog.extensions[unit].instructions}
    for word, count in report.extension_words.items():
        if (found := catalog.decode(word)) is None:
            raise RunError(f"A unit executed {word:#010x}, which no manifest lists. It must trap.")
        counts[found[1]] += count
    return counts


def footprint(report: Report, image: Image) -> Memory:
    """`image` is the operation linked alone."""
    sizes = image.section_sizes
    return Memory(
        code_bytes=sizes.get(".text", 0),
        static_bytes=sum(sizes.get(name, 0) for name in (".rodata", ".data", ".bss")),
        stack_bytes=report.stack_bytes,
    )
