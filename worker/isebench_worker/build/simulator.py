"""Builds the simulator of a platform. It loads the units of a run, or has them built in."""

import os
import tempfile
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from threading import Event

from isebench.catalog.catalog import PlatformCatalog
from isebench.catalog.manifests.core import Core
from isebench.catalog.manifests.extension import Unit
from isebench.catalog.platform import Platform
from isebench.catalog.sources import Origin
from isebench.schema.spec import DEFAULT_CORE
from isebench.schema.values.digest import digest_of
from isebench_worker.build.core_files import package_files
from isebench_worker.build.loops import refuse_loop_in_core
from isebench_worker.build.pgo import train
from isebench_worker.build.port import port_defines, widest_defines
from isebench_worker.build.progress import building
from isebench_worker.build.runtime import add_runtime
from isebench_worker.build.units import (
    UnitLibrary,
    include_flags,
    is_pipelined,
    unit_list,
    unit_sources,
    verilator_includes,
)
from isebench_worker.runner.cache import cached_build, is_intact, write_tree
from isebench_worker.runner.limits import TOOL_LIMITS, limited
from isebench_worker.runner.process import call
from isebench_worker.runner.quarantine import users_cache
from isebench_worker.runner.sandbox import TMPFILE
from isebench_worker.runner.tools import toolchain

_HARNESS = "rtl/sim"
# The model is mostly single bytes and well-predicted branches, which these two passes only slow.
_FAST = "-O2 -flto -fno-tree-slp-vectorize -fno-if-conversion"
_MAKE = ("AR=gcc-ar", "RANLIB=gcc-ranlib", "VM_PARALLEL_BUILDS=0")


@dataclass(frozen=True)
class Simulator:
    catalog: PlatformCatalog
    core: Core
    cache_dir: Path
    parameters: Mapping[str, int] = field(default_factory=dict)
    """Values that replace the manifest's."""
    random_power_on: bool = False
    """Let the harness's seed set every flip-flop before reset. Slower."""
    built_in: Sequence[Unit] = ()
    """Units that are part of the model, as on a chip. Such a model loads no others."""
    waveforms: bool = False
    shortcuts: bool = True
    """Without them, a model is slower, and shows that they change no figure."""
    quick_start: bool = False
    """Until `optimise` has run, take a build that is made sooner and simulates more slowly."""

    @cached_property
    def platform(self) -> Platform:
        return Platform.of(self.core, self.parameters)

    @property
    def flags(self) -> list[str]:
        unknowns = "unique" if self.random_power_on else "fast"
        return [
            *("-O3", "--x-assign", unknowns, "--x-initial", unknowns),
            # Later versions check `unique case` unless told not to, and 5.006 knows the flag.
            "--no-assert",
            *(["--trace-fst", "--trace-structs"] if self.waveforms else []),
            *(f"-G{name}={value}" for name, value in self.platform.parameters.items()),
        ]

    def units(self, extensions: Collection[str]) -> list[Unit]:
        """In the order in which the harness reports on them."""
        return list(self.built_in) or self.catalog.hardware.units(extensions)

    def libraries(self, extensions: Collection[str]) -> list[UnitLibrary]:
        return [] if self.built_in else [self.every_library[u.id] for u in self.units(extensions)]

    def is_built(self, extensions: Collection[str] = ()) -> bool:
        return is_intact(self._best_at_hand()[0]) and all(
            unit.is_built() for unit in self.libraries(extensions)
        )

    def executable(self) -> Path:
        """The simulator, built now if it is not in the cache."""
        entry, build = self._best_at_hand()
        return cached_build(entry, self._sources, build) / "simulator"

    def is_optimised(self) -> bool:
        """Whether `optimise` has nothing to do."""
        return not self._is_worth_optimising or is_intact(self._entry)

    def optimise(self, cancelled: Event | None = None) -> None:
        """Make the build that takes the quick one's place. Both give the same reports."""
        if self._is_worth_optimising:
            build = partial(self._build_optimised, cancelled=cancelled)
            cached_build(self._entry, self._sources, build, cancelled)

    def build(self, extensions: Collection[str] = ()) -> None:
        """All that a run with these extensions needs."""
        # The units first: another process is often at work on the simulator already.
        for library in self.libraries(extensions):
            library.path()
        self.executable()

    def lint(self, harness: bool = True) -> None:
        """Raise on any warning about our own RTL, or about the harness."""
        strict = ["-std=c++17", "-fsyntax-only", "-Wall", "-Wextra", "-Wshadow", "-Werror"]
        main = f"{_HARNESS}/main.cpp"
        with tempfile.TemporaryDirectory() as folder:
            write_tree(work := Path(folder), self._sources)
            verilate = ["verilator", "--cc", "--prefix", "Vtop", "-Wall", *self._arguments]
            call(verilate, work, "Lint failed")
            if harness:
                call(["g++", *strict, *verilator_includes(), main], work, "Lint failed")

    @cached_property
    def every_library(self) -> dict[str, UnitLibrary]:
        units = self.catalog.hardware.every_unit.items()
        return {name: UnitLibrary(self.catalog, unit, self.cache_dir) for name, unit in units}

    @cached_property
    def _entry(self) -> Path:
        tools = toolchain()
        made_with = _FAST, tools.verilator, tools.host_compiler
        key = digest_of(self.platform.digest, self._sources, self._command, made_with)
        cache_dir = users_cache(self.cache_dir) if self._is_sandboxed else self.cache_dir
        return cache_dir / "models" / f"{self.core.id}-{key[:24]}"

    @property
    def _is_sandboxed(self) -> bool:
        return any(unit.origin == Origin.USER for unit in self.built_in)

    @property
    def _is_worth_optimising(self) -> bool:
        """The others run less or are large, so a short build matters more."""
        is_special = self.random_power_on or self.waveforms or self.built_in
        return self.core.id == DEFAULT_CORE and not is_special

    def _best_at_hand(self) -> tuple[Path, Callable[[Path], None]]:
        """The cache's entry that a run takes, and what builds it."""
        if not self._is_worth_optimising:
            return self._entry, self._build_plainly
        if self.quick_start and not is_intact(self._entry):
            return self._entry.with_name(f"{self._entry.name}-quick"), self._build_plainly
        return self._entry, self._build_optimised

    @limited(TOOL_LIMITS)
    def _build_plainly(self, work: Path) -> None:
        title = f"Building the {self.core.name} simulator{' for waveforms' * self.waveforms}"
        with building(title, ["Translating the RTL to C++", "Compiling the C++"]) as next_step:
            self._verilate(work)
            next_step()
            # A quick build is for the first start, when not even Verilator's library is at hand.
            library = "-O0" if self._is_worth_optimising else "-O1"
            self._make(work, "-O0" if self.random_power_on else "-O1", library)
        # In the sandbox, the linker cannot make it executable.
        (work / "obj_dir/simulator").rename(work / "out/simulator").chmod(0o755)

    def _build_optimised(self, work: Path, cancelled: Event | None = None) -> None:
        """Compiles twice: a profile of the first build makes the second about a quarter quicker."""
        objects, waited_for = work / "obj_dir", not self.quick_start
        title = f"{'Building' if waited_for else 'Optimising'} the {self.core.name} simulator"
        steps = ["Translating the RTL to C++", "Compiling it with counters"]
        steps += ["Counting where sample runs spend their time", "Compiling it for speed"]
        with limited(TOOL_LIMITS, cancelled), building(title, steps, waited_for) as next_step:
            self._verilate(work)
            next_step()
            self._make(work, f"{_FAST} -fprofile-generate")
            next_step()
            train(objects / "simulator", self.catalog, self.core, self.cache_dir)
            next_step()
            for pattern in ("main.o", "Vtop*.o", "*.a", "*.gch"):
                for stale in objects.glob(pattern):
                    stale.unlink()
            self._make(work, f"{_FAST} -fprofile-use")
        (objects / "simulator").rename(work / "out/simulator")

    def _verilate(self, work: Path) -> None:
        printed = call(self._command, work, self._failure)
        # A model with units built in has no RTL that other builds have not checked.
        if not self.built_in:
            refuse_loop_in_core(self.catalog, self.core, work, printed)

    def _make(self, work: Path, flags: str, library_flags: str = "-O1") -> None:
        command = ["make", f"-j{os.cpu_count() or 1}", "-f", "Vtop.mk", *_MAKE]
        command += [f"OPT_FAST={flags}", f"OPT_GLOBAL={library_flags}"]
        add_runtime(work / "obj_dir", library_flags, self.waveforms, self.cache_dir)
        # The units' libraries take Verilator's run-time library from the simulator.
        call([*command, f"USER_LDFLAGS={flags} -rdynamic"], work / "obj_dir", self._failure)

    @property
    def _failure(self) -> str:
        return f"The {self.core.name} simulator did not build"

    @property
    def _command(self) -> list[str]:
        return [
            *("verilator", "--cc", "--exe", "--prefix", "Vtop", "-o", "simulator"),
            # Another Verilator may warn of other things. That is for `lint` to mind, not a user.
            "-Wno-fatal",
            *self._arguments,
            f"{_HARNESS}/main.cpp",
            *[TMPFILE.name] * self._is_sandboxed,
        ]

    @property
    def _arguments(self) -> list[str]:
        model, units = self.core.model, self.built_in
        own = [f"{self.core.folder}/{name}" for name in model.sources]
        includes = [f"package/{name}" for name in model.package_includes]
        substitutes = self.core.shortcuts.substitutes if self.shortcuts else {}
        wide = port_defines(units) if units else widest_defines(self.core)
        return [
            *self.flags,
            *("--top-module", model.top),
            *(f"-D{name}={value}" for name, value in model.defines.items()),
            *(f"-D{port.upper()}_COUNT={len(on_it)}" for port, on_it in self._ports.items()),
            *wide,
            *include_flags(units),
            *(f"-I{folder}" for folder in (*includes, self.core.folder, _HARNESS)),
            # A waiver applies only to the files that follow it.
            *(name for name in own if name.endswith(".vlt")),
            *(
                f"{self.core.folder}/{substitutes[name]}"
                if name in substitutes
                else f"package/{name}"
                for name in model.package_sources
            ),
            *unit_sources(units),
            *[f"{_HARNESS}/{'' if units else 'loaded/'}ise_shapes.sv"] * bool(wide),
            *(
                f"{_HARNESS}/{port}s.sv" if on_it else f"{_HARNESS}/loaded/{port}s.sv"
                for port, on_it in self._ports.items()
            ),
            *(name for name in own if not name.endswith(".vlt")),
        ]

    @cached_property
    def _ports(self) -> dict[str, list[Unit]]:
        """The built-in units on each of the two ports in rtl/sim."""
        pipelined = [unit for unit in self.built_in if is_pipelined(self.catalog, unit)]
        plain = [unit for unit in self.built_in if unit not in pipelined]
        return {"ise_unit": plain, "ise_pipelined_unit": pipelined}

    @cached_property
    def _sources(self) -> dict[str, bytes]:
        ours = self.catalog.sources.files_in(_HARNESS, self.core.folder)
        for unit in self.built_in:
            ours |= self.catalog.hardware.unit_files(unit)
        for port, units in self._ports.items():
            ours |= unit_list(units, port)
        return {
            **{
                path: data
                for path, data in ours.items()
                if path.startswith(_HARNESS) or path.endswith((".sv", ".svh", ".vlt"))
            },
            **({TMPFILE.name: TMPFILE.read_bytes()} if self._is_sandboxed else {}),
            **package_files(self.core, shortcuts=self.shortcuts),
        }
