"""Builds the firmware for one operation. Inputs come later, so a payload sweep compiles once."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path, PurePosixPath

from isebench.domain.catalog import Catalog
from isebench.domain.digest import digest_of
from isebench.domain.manifests import Core
from isebench.domain.spec import RunSpec
from isebench_worker.pipeline.cache import cached_build
from isebench_worker.pipeline.elf import Image, read_image
from isebench_worker.pipeline.tools import CROSS, GCC, call, toolchain

ELF = "firmware.elf"
MAP = "firmware.map"
DISASSEMBLY = "disassembly.txt"
_LOG = "build.log"
_RUNTIME = "firmware/runtime"

_CODE_FLAGS = ("-std=gnu11", "-ffreestanding", "-ffunction-sections", "-fdata-sections")
_WARNINGS = ("-Wall", "-Wextra", "-Wshadow", "-Wstrict-prototypes", "-Wvla")

_read_image = lru_cache(maxsize=64)(read_image)


@dataclass(frozen=True)
class Firmware:
    folder: Path
    flags: Sequence[str]

    @property
    def elf(self) -> Path:
        return self.folder / ELF

    @cached_property
    def files(self) -> dict[str, bytes]:
        return {name: (self.folder / name).read_bytes() for name in (ELF, DISASSEMBLY, MAP)}

    @property
    def image(self) -> Image:
        return _read_image(self.files[ELF])

    @property
    def log(self) -> str:
        return (self.folder / _LOG).read_text()


def compile_firmware(
    spec: RunSpec, catalog: Catalog, cache_dir: Path, extra_flags: Sequence[str] = ()
) -> Firmware:
    algorithm = catalog.algorithms[spec.algorithm]
    variants = catalog.variants(algorithm, spec.implementation, spec.extensions)
    used = catalog.used(algorithm, spec.implementation, spec.extensions)
    folders = list(dict.fromkeys(variant.folder for variant in variants))
    defines = {f"OPERATION_{spec.operation.upper().replace('-', '_')}": 1, **algorithm.defines}
    return build_program(
        catalog,
        catalog.cores[spec.core],
        cache_dir,
        files=catalog.files_in(*folders),
        driver=f"{_RUNTIME}/drivers/{algorithm.kind}.c",
        sources=[f"{v.folder}/{name}" for v in variants for name in v.sources],
        includes=[*(f"{v.folder}/{name}" for v in variants for name in v.includes), *folders],
        extensions=used,
        flags=[f"-{spec.optimization}", *(f"-D{k}={v}" for k, v in defines.items()), *extra_flags],
    )


def build_program(
    catalog: Catalog,
    core: Core,
    cache_dir: Path,
    *,
    files: Mapping[str, bytes],
    driver: str,
    sources: Sequence[str],
    includes: Sequence[str] = (),
    extensions: Sequence[str] = (),
    flags: Sequence[str] = (),
) -> Firmware:
    """Link `sources` with the runtime and a driver, whose `main` is kept out of the footprint."""
    units = [catalog.extensions[name] for name in extensions]
    target = core.firmware
    march = "_".join([target.march, *(unit.id for unit in units if unit.ratified)])
    code_flags = [f"-march={march}", f"-mabi={target.mabi}", *_CODE_FLAGS, *flags]
    search = [f"-I{folder}" for folder in (*includes, *(u.folder for u in units), _RUNTIME)]

    # The linker script tells the start-up code and the driver by their objects' names.
    objects = {f"{PurePosixPath(name).stem}.o": f"{core.folder}/{name}" for name in target.sources}
    objects["driver.o"] = driver
    for source in (*sources, f"{_RUNTIME}/bytes.c"):
        objects["-".join(PurePosixPath(source).with_suffix(".o").parts[-2:])] = source
    commands = [
        [GCC, *code_flags, *_WARNINGS, *search, "-pipe", "-c", source, "-o", name]
        for name, source in objects.items()
    ]
    commands.append(
        [
            *(GCC, *code_flags[:2], "-nostdlib", "-T", f"{core.folder}/{target.linker_script}"),
            f"-Wl,--gc-sections,--no-warn-rwx-segments,-Map=out/{MAP}",
            *(*objects, _libgcc(target.libgcc_march, target.mabi), "-o", f"out/{ELF}"),
        ]
    )

    def build(work: Path) -> None:
        log = [
            f"$ {shlex.join(c)}\n{call(c, work, 'The firmware did not build')}" for c in commands
        ]
        (work / "out" / _LOG).write_text("".join(log))
        (work / "out" / DISASSEMBLY).write_text(call([f"{CROSS}objdump", "-d", ELF], work / "out"))

    support = catalog.files_in(_RUNTIME, core.folder, *(unit.folder for unit in units))
    tree = {
        path: data
        for path, data in {**support, **files}.items()
        if not path.endswith((".sv", ".svh", ".vlt", ".toml", ".py"))
    }
    key = digest_of(tree, commands, toolchain().compiler)
    return Firmware(cached_build(cache_dir / "firmware" / key[:24], tree, build), code_flags)


@cache
def _libgcc(march: str, mabi: str) -> str:
    return call([GCC, f"-march={march}", f"-mabi={mabi}", "-print-libgcc-file-name"]).strip()
