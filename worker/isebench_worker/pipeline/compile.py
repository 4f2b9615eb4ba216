"""Builds the firmware for one operation. Inputs come later, so a payload sweep compiles once."""

import json
import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from os.path import normpath
from pathlib import Path

from isebench.domain.catalog import Catalog
from isebench.domain.digest import digest_of
from isebench.domain.manifests import Core
from isebench.domain.profile import DISASSEMBLY, SOURCES
from isebench.domain.spec import RunSpec
from isebench_worker.pipeline.cache import cached_build
from isebench_worker.pipeline.disassembly import disassemble
from isebench_worker.pipeline.elf import Image, read_image
from isebench_worker.pipeline.own_code import measuring_code
from isebench_worker.pipeline.tools import GCC, call, toolchain

ELF = "firmware.elf"
MAP = "firmware.map"
_OPERATION_ELF = "operation.elf"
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
        return {
            name: (self.folder / name).read_bytes() for name in (ELF, DISASSEMBLY, MAP, SOURCES)
        }

    @property
    def image(self) -> Image:
        return _read_image(self.files[ELF])

    @property
    def operation_image(self) -> Image:
        """The measured function linked alone: all that it needs, and nothing of the driver's."""
        return _read_image((self.folder / _OPERATION_ELF).read_bytes())

    @property
    def log(self) -> str:
        return (self.folder / _LOG).read_text()


def compile_firmware(
    spec: RunSpec, catalog: Catalog, cache_dir: Path, extra_flags: Sequence[str] = ()
) -> Firmware:
    catalog, algorithm = catalog.on(spec.core), catalog.algorithms[spec.algorithm]
    operation = algorithm.operations[spec.operation]
    variants = catalog.variants(algorithm, spec.implementation, spec.extensions, operation.id)
    defines = {"OPERATION_" + re.sub(r"\W", "_", operation.id.upper()): 1, **algorithm.defines}
    for variant in variants:
        defines |= variant.defines
    own_driver = operation.driver.endswith(".c")
    driver = f"{_RUNTIME}/drivers/{operation.driver}.c"
    if own_driver:
        driver = f"{algorithm.folder}/{operation.driver}"
    sources = [path for v in variants for path in v.paths(v.sources)]
    includes = [
        *(path for v in variants for path in v.paths(v.includes)),
        *(v.folder for v in variants),
    ]
    # The whole of each manifest's folder that a path leads into.
    paths = (*sources, *includes, *([driver] if own_driver else []))
    folders = {"/".join(path.split("/")[:3]) for path in paths}
    return build_program(
        catalog,
        catalog.cores[spec.core],
        cache_dir,
        files=catalog.files_in(*folders),
        driver=driver,
        function=operation.function,
        sources=[*sources, *(f"{_RUNTIME}/{name}" for name in operation.runtime_sources)],
        includes=list(dict.fromkeys(includes)),
        extensions=sorted({name for variant in variants for name in variant.requires}),
        flags=[f"-{spec.optimization}", *(f"-D{k}={v}" for k, v in defines.items()), *extra_flags],
    )


def build_program(
    catalog: Catalog,
    core: Core,
    cache_dir: Path,
    *,
    files: Mapping[str, bytes],
    driver: str,
    function: str,
    sources: Sequence[str],
    includes: Sequence[str] = (),
    extensions: Sequence[str] = (),
    flags: Sequence[str] = (),
) -> Firmware:
    """Link `sources` with the runtime and a driver, whose `main` calls `function`."""
    units = [catalog.extensions[catalog.instruction_set(name)] for name in extensions]
    target = core.firmware
    march = "_".join([target.march, *(unit.id for unit in units if unit.ratified)])
    code_flags = [f"-march={march}", f"-mabi={target.mabi}", *_CODE_FLAGS, *flags]
    search = [f"-I{folder}" for folder in (*includes, *(u.folder for u in units), _RUNTIME)]

    shell = [*(f"{core.folder}/{name}" for name in target.sources), driver]
    operation = list(dict.fromkeys([*sources, f"{_RUNTIME}/bytes.c"]))
    objects = {source: source.replace("/", "-") + ".o" for source in (*shell, *operation)}
    link = [GCC, *code_flags[:2], "-nostdlib", "-T", f"{core.folder}/{target.linker_script}"]
    link.append("-Wl,--gc-sections,--no-warn-rwx-segments")
    linked = [*(objects[name] for name in operation), _libgcc(target.libgcc_march, target.mabi)]
    commands = [
        *(
            [GCC, *code_flags, *_WARNINGS, *search, *_noting_inputs(name), "-c", source, "-o", name]
            for source, name in objects.items()
        ),
        [*link, f"-Wl,-Map=out/{MAP}", *(objects[n] for n in shell), *linked, "-o", f"out/{ELF}"],
        [*link, f"-Wl,--entry={function}", *linked, "-o", f"out/{_OPERATION_ELF}"],
    ]

    def build(work: Path) -> None:
        log = [
            f"$ {shlex.join(c)}\n{call(c, work, 'The firmware did not build')}" for c in commands
        ]
        (work / "out" / _LOG).write_text("".join(log))
        (work / "out" / DISASSEMBLY).write_text(disassemble(work / "out" / ELF, catalog))
        read = " ".join(path.read_text() for path in sorted(work.glob("*.d"))).split()
        used = [name for name in dict.fromkeys([*sources, *map(normpath, read)]) if name in tree]
        texts = {name: tree[name].decode(errors="replace") for name in used}
        (work / "out" / SOURCES).write_text(json.dumps(texts, indent=2))

    support = catalog.files_in(_RUNTIME, core.folder, *(unit.folder for unit in units))
    tree = {
        path: data
        for path, data in {**support, **files}.items()
        if not path.endswith((".sv", ".svh", ".vlt", ".toml", ".py"))
    }
    encodings = {name: instruction.encoding for _, name, instruction in catalog.instructions()}
    key = digest_of(tree, commands, toolchain().compiler, encodings, measuring_code())
    return Firmware(cached_build(cache_dir / "firmware" / key[:24], tree, build), code_flags)


def _noting_inputs(output: str) -> list[str]:
    """Have the preprocessor and the assembler each list the files that it reads, in a .d file."""
    return ["-MMD", f"-Wa,--MD,{output}.as.d"]


@cache
def _libgcc(march: str, mabi: str) -> str:
    return call([GCC, f"-march={march}", f"-mabi={mabi}", "-print-libgcc-file-name"]).strip()
