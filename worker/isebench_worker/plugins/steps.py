"""A plug-in's checks as data: each step as it ends, with its faults at the author's lines."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from pydantic import TypeAdapter

from isebench.catalog.diagnostics import diagnostics_of
from isebench.catalog.plugin import Plugin
from isebench.catalog.user_sources import UserPlugin
from isebench.schema.check import CheckStep, Diagnostic
from isebench.schema.errors import SpecError
from isebench.schema.spec import DEFAULT_CORE
from isebench.schema.values.digest import digest_of
from isebench_worker.bench import Bench
from isebench_worker.plugins.check import (
    checks,
    extensions_of,
    firmware_checks,
    refusals_of,
    unit_checks,
)
from isebench_worker.plugins.findings import Check, Passed
from isebench_worker.runner.cache import cached_build, is_intact
from isebench_worker.runner.errors import RunError
from isebench_worker.runner.own_code import measuring_code
from isebench_worker.runner.quarantine import users_cache
from isebench_worker.runner.tools import toolchain
from isebench_worker.synthesis.run_area import area_of_run

_FIRMWARE = (".c", ".h", ".s", ".inc", "algorithm.toml")
_STEPS = TypeAdapter(list[CheckStep])
_KEPT = "steps.json"


def steps_of(plugin: Plugin, bench: Bench, cores: Sequence[str] = ()) -> Iterator[CheckStep]:
    """All that `isebench check` does. Raises only `Cancelled`, or a fault of the machine."""
    taker = _Taker(plugin, bench)
    if plugin.problem:
        yield taker.failed("manifests", RunError(plugin.problem))
    else:
        yield _manifests(plugin)
        yield from taker.take(checks(plugin, bench, cores))


def check_sources(bench: Bench, core: str = DEFAULT_CORE) -> Iterator[CheckStep]:
    """For someone who waits after each edit, with a bench from `Bench.with_sources`.

    It tries each variant in one run, at several lengths, and ends with the unit's area.
    """
    plugin = bench.catalog.plugins[-1]
    taker, extensions = _Taker(plugin, bench), extensions_of(plugin, bench.catalog.on(core))
    yield _manifests(plugin)
    if extensions or refusals_of(plugin, bench.catalog.on(core)):
        steps = taker.take(unit_checks(plugin, bench, [core]))
        yield from _remembered(steps, _entry_of_unit(plugin, bench, core))
    unit_is_sound = not taker.faults
    yield from taker.take(groups := list(firmware_checks(plugin, bench, [core], brief=True)))
    if not groups and unit_is_sound:
        name = bench.catalog.cores[core].name
        yield _warning("firmware", f"No variant of these sources is chosen in any run on {name}.")
    if unit_is_sound:
        yield from (_area(extension.id, bench, core) for extension in extensions)


def _manifests(plugin: Plugin) -> CheckStep:
    message = "It is not used. Only a plug-in of the server's operator can bring a core or a study."
    unused = plugin.unused_manifests if isinstance(plugin, UserPlugin) else []
    warnings = [Diagnostic(severity="warning", message=message, file=name) for name in unused]
    return CheckStep(name="manifests", ok=True, text="", diagnostics=warnings)


def _entry_of_unit(plugin: Plugin, bench: Bench, core: str) -> Path:
    """An edit of the firmware alone leaves it as it is."""
    files = {
        path: data for path, data in plugin.files.items() if not path.lower().endswith(_FIRMWARE)
    }
    host = bench.catalog.host or bench.catalog
    key = digest_of(files, host.digest, core, vars(toolchain()), measuring_code())
    return users_cache(bench.settings.cache_dir) / "checks" / key[:24]


def _remembered(steps: Iterable[CheckStep], entry: Path) -> Iterator[CheckStep]:
    """Only steps that all passed are kept, since a failure may be one of a limit."""
    if is_intact(entry):
        yield from _STEPS.validate_json((entry / _KEPT).read_bytes())
        return
    taken = []
    for step in steps:
        taken.append(step)
        yield step

    def keep(work: Path) -> None:
        (work / "out" / _KEPT).write_bytes(_STEPS.dump_json(taken))

    if all(step.ok for step in taken):
        cached_build(entry, {}, keep)


def _area(extension: str, bench: Bench, core: str) -> CheckStep:
    log: list[str] = []
    data, catalog = bench.calibrations[core].area, bench.catalog.on(core)
    added = area_of_run(data, [extension], catalog, bench.settings, log).added_ge
    if added is None:
        lacking = f"This server has no current area data for {catalog.platform.core.name}."
        return _warning("area", catalog.as_typed(log[0]) if log else lacking)
    text = f"about {added:,.0f} GE, from the unit synthesized alone"
    return CheckStep(name="area", ok=True, text=text, added_ge=added)


def _warning(name: str, text: str) -> CheckStep:
    warning = Diagnostic(severity="warning", message=text)
    return CheckStep(name=name, ok=True, text="nothing to show", diagnostics=[warning])


class _Taker:
    def __init__(self, plugin: Plugin, bench: Bench) -> None:
        self._plugin, self._catalog = plugin, bench.catalog
        self.faults: set[str] = set()

    def take(self, groups: Iterable[list[Check]]) -> Iterator[CheckStep]:
        for group in groups:
            for name, run in group:
                try:
                    found = run()
                except (RunError, SpecError) as error:
                    yield self.failed(name, error)
                    break
                texts = found.warnings if isinstance(found, Passed) else ()
                warnings = [Diagnostic(severity="warning", message=text) for text in texts]
                yield CheckStep(name=name, ok=True, text=str(found), diagnostics=warnings)

    def failed(self, name: str, error: RunError | SpecError) -> CheckStep:
        """A fault is marked once, however many steps it fails."""
        text = self._catalog.as_typed(str(error))
        log = self._catalog.as_typed(error.log) if isinstance(error, RunError) else ""
        # The paths of an operator's plug-in start with its folder's name.
        start = "" if self._catalog.host else f"{self._plugin.folder.name}/"
        found = diagnostics_of(text, {start + path for path in self._plugin.files}, log)
        if not (new := [each for each in found if str(each) not in self.faults]):
            return CheckStep(name=name, ok=False, text="As above.")
        self.faults.update(map(str, new))
        new = [d.model_copy(update={"file": d.file and d.file.removeprefix(start)}) for d in new]
        return CheckStep(name=name, ok=False, text=text, diagnostics=new)
