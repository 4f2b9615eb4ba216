"""Builds the firmware for one operation. Inputs come later, so a payload sweep compiles once."""

import json
import re
import shlex
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from os.path import normpath
from pathlib import Path

from isebench.catalog.catalog import Catalog, PlatformCatalog
from isebench.catalog.manifests.core import Core
from isebench.catalog.manifests.library import Library
from isebench.catalog.requests.sizes import resolve_sizes
from isebench.catalog.sources import is_plugin
from isebench.figures.bundle import MAKEFILE
from isebench.figures.profile import DISASSEMBLY, SOURCE_LINES, SOURCES
from isebench.schema.compilers import DEFAULT_COMPILER
from isebench.schema.spec import RunSpec
from isebench.schema.values.digest import digest_of
from isebench_worker.build.clang import clang_flags, clang_program, clang_version
from isebench_worker.build.disassembly import by_function, disassemble, source_lines
from isebench_worker.build.elf import Image, read_image
from isebench_worker.build.labels import loose_labels, with_functions
from isebench_worker.build.preprocessed import text_key
from isebench_worker.build.recipe import Recipe, Step
from isebench_worker.build.reuse import READ, by_what_it_reads
from isebench_worker.runner.cache import cached_build, write_tree
from isebench_worker.runner.errors import RunError
from isebench_worker.runner.own_code import measuring_code
from isebench_worker.runner.process import call
from isebench_worker.runner.quarantine import cache_for, is_quarantined
from isebench_worker.runner.tools import GCC, toolchain

ELF = "firmware.elf"
MAP = "firmware.map"
MAX_USERS_ELF_BYTES = 16 * 2**20
"""A run stores the file in the database. Only sections that are not loaded can make it so large."""
_OPERATION_ELF = "operation.elf"
_LOG = "build.log"
_OPERATION = "-DOPERATION_"
_RUNTIME = "firmware/runtime"
_LIBC = f"{_RUNTIME}/libc"
_KEEPING = "keeping.ld"

_CODE_FLAGS = ("-std=gnu11", "-ffreestanding", "-ffunction-sections", "-fdata-sections")
_WARNINGS = ("-Wall", "-Wextra", "-Wshadow", "-Wstrict-prototypes", "-Wvla")
_LINE_TABLES = "-g1"
"""They are not loaded, and GCC's code is the same with them."""

_read_image = lru_cache(maxsize=64)(read_image)


@dataclass(frozen=True)
class Firmware:
    folder: Path
    flags: Sequence[str]
    compiler: str = ""
    """The version of the one that compiled the C."""

    @property
    def elf(self) -> Path:
        return self.folder / ELF

    @cached_property
    def files(self) -> dict[str, bytes]:
        return {
            name: (self.folder / name).read_bytes()
            for name in (ELF, DISASSEMBLY, MAP, SOURCES, SOURCE_LINES, MAKEFILE)
        }

    @cached_property
    def image(self) -> Image:
        return _read_image(self.elf.read_bytes())

    @property
    def operation_image(self) -> Image:
        """The measured function linked alone: all that it needs, and nothing of the driver's."""
        return _read_image((self.folder / _OPERATION_ELF).read_bytes())

    @property
    def log(self) -> str:
        return (self.folder / _LOG).read_text()


def compile_firmware(
    spec: RunSpec,
    catalog: Catalog,
    cache_dir: Path,
    extra_flags: Sequence[str] = (),
    keeping: str = "",
) -> Firmware:
    catalog, algorithm = catalog.for_spec(spec), catalog.algorithms[spec.algorithm]
    operation = algorithm.operations[spec.operation]
    sizes = resolve_sizes(algorithm, operation, spec.payload, spec.inputs)
    variants = catalog.firmware.variants(
        algorithm, spec.implementation, spec.extensions, operation.id, sizes
    )
    defines: dict[str, int | str]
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
        files=catalog.sources.files_in(*folders, *[algorithm.folder] * algorithm.is_plugin),
        driver=driver,
        function=operation.function,
        sources=[*sources, *(f"{_RUNTIME}/{name}" for name in operation.runtime_sources)],
        includes=list(dict.fromkeys(includes)),
        extensions=sorted({name for variant in variants for name in variant.requires}),
        flags=[f"-{spec.optimization}", *(f"-D{k}={v}" for k, v in defines.items()), *extra_flags],
        by_operation=any(
            v.is_plugin if v.by_operation is None else v.by_operation for v in variants
        ),
        compiler=spec.compiler,
        with_libc=algorithm.is_plugin or any(variant.is_plugin for variant in variants),
        # Someone else's code is not ours to tidy, so it gets only the compiler's own warnings.
        warnings=() if isinstance(variants[0], Library) else _WARNINGS,
        keeping=keeping,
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
    by_operation: bool = True,
    compiler: str = DEFAULT_COMPILER,
    with_libc: bool = False,
    warnings: Sequence[str] = _WARNINGS,
    keeping: str = "",
) -> Firmware:
    """Link `sources` with the runtime and a driver, whose `main` calls `function`.

    Unless `by_operation`, only the driver sees the macro OPERATION_*. `keeping` is a linker script
    with what else the operation alone must have.
    """
    catalog = catalog.on(core.id)
    units = [catalog.extensions[catalog.hardware.instruction_set(name)] for name in extensions]
    target = core.firmware
    march = "_".join([target.march, *(unit.id for unit in units if unit.ratified)])
    if "misaligned-access" not in core.features:
        flags = [*flags, "-DALIGNED_ACCESS_ONLY"]
    support = [f"{_RUNTIME}/bytes.c", *([] if "m" in core.features else [f"{_RUNTIME}/multiply.S"])]
    code_flags = [f"-march={march}", f"-mabi={target.mabi}", *_CODE_FLAGS, *flags]
    libc = [f"{_LIBC}/string.c", f"{_LIBC}/stdlib.c"] if with_libc else []
    folders = (*includes, *(u.folder for u in units), *([_LIBC] if libc else []), _RUNTIME)
    search = [f"-I{folder}" for folder in folders]
    runtime = _buildable(catalog.sources.files_in(_RUNTIME, core.folder))
    given = {**catalog.sources.files_in(*(unit.folder for unit in units)), **files}
    # A user's manifest is enough, since it sets paths and flags.
    tree, builds = runtime | _buildable(given), cache_for(cache_dir, given)
    is_clang = compiler == "clang"
    version = clang_version(cache_dir) if is_clang else toolchain().compiler

    def step(source: str) -> Step:
        """With only the flags that bear on the source, so that other programs share its object."""
        own, is_runtime = [*code_flags, *search], source in runtime
        if is_runtime:
            general = (f for f in flags if not f.startswith("-D") or f.startswith(_OPERATION))
            own = [f"-march={target.march}", code_flags[1], *_CODE_FLAGS, *general, search[-1]]
        if source != driver and (is_runtime or not by_operation):
            own = [flag for flag in own if not flag.startswith(_OPERATION)]
        own = [*own, _LINE_TABLES, *(_WARNINGS if is_runtime else warnings)]
        reads = runtime if is_runtime else tree
        if is_clang and source.endswith(".c"):
            return Step(source, [*clang_flags(core.xlen), *own], reads, clang_program(cache_dir))
        return Step(source, own, reads)

    recipe = Recipe(
        function=function,
        shell=[step(f"{core.folder}/{name}") for name in target.sources] + [step(driver)],
        operation=[step(source) for source in dict.fromkeys([*sources, *support, *libc])],
        target=code_flags[:2],
        linker_script=f"{core.folder}/{target.linker_script}",
        libgcc_target=[f"-march={target.libgcc_march}", code_flags[1]],
        keeping=[_KEEPING] if keeping else [],
    )

    def build(work: Path) -> None:
        log, read = [], [*sources]
        write_sources = cache(lambda: write_tree(work, tree))
        for each in (*recipe.shell, *recipe.operation):
            folder = _compile(each, version, builds, work, write_sources)
            shutil.copy(folder / each.output, work)
            log.append((folder / _LOG).read_text())
            read += (folder / READ).read_text().split()
        for command in recipe.links(f"out/{ELF}", f"out/{MAP}", f"out/{_OPERATION_ELF}"):
            log.append(_logged(command, work))
        if is_quarantined(work) and (work / "out" / ELF).stat().st_size > MAX_USERS_ELF_BYTES:
            raise RunError(
                f"The firmware's file has over {MAX_USERS_ELF_BYTES >> 20} MiB, the limit."
            )
        elf, used = work / "out" / ELF, dict.fromkeys([*map(normpath, read), recipe.linker_script])
        texts = {name: tree[name].decode(errors="replace") for name in used if name in tree}
        disassembly = _disassembly(elf, catalog, extensions, function)
        if loose_labels(_read_image((alone := work / "out" / _OPERATION_ELF).read_bytes())):
            _disassembly(alone, catalog, extensions, function)
        outputs = {
            _LOG: "".join(log),
            DISASSEMBLY: disassembly,
            SOURCE_LINES: json.dumps(source_lines(elf, disassembly), separators=(",", ":")),
            SOURCES: json.dumps(texts, indent=2),
            MAKEFILE: recipe.makefile(_read_image(elf.read_bytes()).address_of("job")),
        }
        write_tree(work / "out", {name: text.encode() for name, text in outputs.items()})

    tools = toolchain().compiler, version, catalog.decoder.encodings_digest, measuring_code()
    key = digest_of(tree, recipe.makefile(0), tools, keeping)
    script = {recipe.linker_script: tree[recipe.linker_script], _KEEPING: keeping.encode()}
    folder = cached_build(builds / "firmware" / key[:24], script, build)
    return Firmware(folder, code_flags, version)


def _disassembly(elf: Path, catalog: PlatformCatalog, enabled: Sequence[str], function: str) -> str:
    """It also gives the file's bare labels the type and size of functions."""
    text, image = disassemble(elf, catalog, enabled), _read_image(data := elf.read_bytes())
    if not any(symbol.is_label for symbol in image.symbols):
        return text
    data, image = with_functions(data, image, text, [function])
    elf.write_bytes(data)
    return by_function(text, image)


def _buildable(files: Mapping[str, bytes]) -> dict[str, bytes]:
    others = (".sv", ".svh", ".vlt", ".toml", ".py", ".md")
    return {path: data for path, data in files.items() if not path.endswith(others)}


def _compile(
    step: Step, version: str, cache_dir: Path, work: Path, write_sources: Callable[[], None]
) -> Path:
    """In the program's folder, which gets its sources only if some object is not in the cache."""

    # The preprocessor and the assembler each list the files that it reads.
    lists = [work / f"{step.output}.{tool}.d" for tool in ("c", "as")]
    has_plugin = any(map(is_plugin, step.files))

    def build(own: Path) -> None:
        write_sources()
        is_shared = step.program == GCC and step.source.endswith(".c") and not has_plugin
        if not (is_shared and (text := text_key(step, toolchain().compiler, work))):
            compile_into(own)
            return
        alike = cached_build(cache_dir / "firmware" / f"text-{text[:24]}", {}, compile_into)
        for name in (step.output, READ):
            shutil.copy(alike / name, own / "out")
        printed = (alike / _LOG).read_text().partition("\n")[2]
        (own / "out" / _LOG).write_text(f"$ {shlex.join(step.command)}\n{printed}")

    def compile_into(own: Path) -> None:
        listing = ["-MD", "-MF", lists[0].name]
        listing += [f"-Wa,--MD,{lists[1].name}"] if step.program == GCC else []
        # Without the folder's name in it, a program has the same digest wherever it is built.
        relative = f"-fdebug-prefix-map={work.resolve()}=."
        (own / "out" / _LOG).write_text(_logged(step.command, work, [*listing, relative]))
        (own / "out" / READ).write_text(" ".join(p.read_text() for p in lists if p.exists()))
        shutil.move(work / step.output, own / "out")

    key = digest_of(
        step.files, step.command, toolchain().compiler if step.program == GCC else version
    )
    compile_it = partial(cached_build, cache_dir / "firmware" / f"object-{key[:24]}", {}, build)
    # Clang does not list what its assembler reads.
    if step.program == GCC and has_plugin:
        return by_what_it_reads(step, version, cache_dir / "firmware", compile_it)
    return compile_it()


def _logged(command: Sequence[str], work: Path, unlogged: Sequence[str] = ()) -> str:
    printed = call([*command, *unlogged], work, "The firmware did not build", what="The compiler")
    return f"$ {shlex.join(command)}\n{printed}"
