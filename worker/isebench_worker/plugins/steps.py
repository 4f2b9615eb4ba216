"""A plug-in's checks as data: each step as it ends, with its faults at the author's lines."""

from collections.abc import Iterator

from isebench.catalog.diagnostics import diagnostics_of
from isebench.catalog.plugin import Plugin
from isebench.schema.check import CheckStep, Diagnostic
from isebench.schema.spec import DEFAULT_CORE
from isebench_worker.bench import Bench
from isebench_worker.plugins.check import Check, Passed, checks
from isebench_worker.runner.errors import RunError


def check_sources(bench: Bench, core: str | None = DEFAULT_CORE) -> Iterator[CheckStep]:
    """Of a bench from `Bench.with_sources`. With no `core`, all that `isebench check` does."""
    return steps_of(bench.catalog.plugins[-1], bench, core)


def steps_of(plugin: Plugin, bench: Bench, core: str | None = None) -> Iterator[CheckStep]:
    """Raises only what is no fault of the plug-in: `Cancelled`, or an `OSError`."""
    if plugin.problem:
        yield _failed("manifests", RunError(plugin.problem), plugin, bench)
        return
    yield CheckStep(name="manifests", ok=True, text="")
    errors: set[str] = set()
    for group in checks(plugin, bench, core):
        for check in group:
            step = _take(check, plugin, bench)
            # The editor is to mark a fault once, however many steps it fails.
            is_new = any(str(each) not in errors for each in step.diagnostics)
            errors.update(map(str, step.diagnostics))
            yield (
                step if step.ok or is_new else CheckStep(name=step.name, ok=False, text="As above.")
            )
            if not step.ok:
                break


def _take(check: Check, plugin: Plugin, bench: Bench) -> CheckStep:
    name, run = check
    try:
        found = run()
    except RunError as error:
        return _failed(name, error, plugin, bench)
    texts = found.warnings if isinstance(found, Passed) else ()
    warnings = [Diagnostic(severity="warning", message=text) for text in texts]
    return CheckStep(name=name, ok=True, text=str(found), diagnostics=warnings)


def _failed(name: str, error: RunError, plugin: Plugin, bench: Bench) -> CheckStep:
    text, log = (bench.catalog.as_typed(each) for each in (str(error), error.log))
    # The paths of an operator's plug-in start with its folder's name.
    start = "" if bench.catalog.host else f"{plugin.folder.name}/"
    found = diagnostics_of(text, {start + path for path in plugin.files}, log)
    found = [d.model_copy(update={"file": d.file and d.file.removeprefix(start)}) for d in found]
    return CheckStep(name=name, ok=False, text=text, diagnostics=found)
