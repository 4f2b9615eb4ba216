"""`isebench profile`: a function of your own ELF file."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any

import typer

from isebench.catalog.catalog import Catalog
from isebench.catalog.requests.binaries import binary_notices, resolve_binary
from isebench.cli.binary_report import print_binary, print_console, printable
from isebench.cli.console import fail, messages
from isebench.cli.documents import merge
from isebench.cli.options import (
    AsJson,
    Extensions,
    Memory,
    Plugins,
    catalog_with,
    print_notices,
)
from isebench.cli.pricing import take_technology, with_pricing_flags
from isebench.figures.binary import CONSOLE, BinaryReport, binary_report
from isebench.figures.energy import repriced
from isebench.figures.profile import Profile, build_profile
from isebench.schema.binary import DEFAULT_FUNCTION, width_of
from isebench.schema.errors import SpecError
from isebench.schema.run import Stage
from isebench.schema.spec import DEFAULT_CORE, RunRequest, RunSpec
from isebench.schema.technology import Technology
from isebench_worker.analyses.binary import BinaryRun
from isebench_worker.bench import Bench
from isebench_worker.runner.errors import RunError

_SPELLINGS = {
    **{"binary": "FILE", "body": "FILE", "function": "--function", "core": "--core"},
    **{"extensions": "--ise", "memory_system": "--memory", "sources": "--sources"},
}


@with_pricing_flags
def profile(
    file: Annotated[
        Path,
        typer.Argument(exists=True, dir_okay=False, help="Linked for Ibex's simple system."),
    ],
    function: Annotated[str, typer.Option(help="Its first call is measured.")] = DEFAULT_FUNCTION,
    ise: Extensions = None,
    core: Annotated[str, typer.Option(help="The core to run it on.")] = DEFAULT_CORE,
    plugins: Plugins = None,
    as_json: AsJson = False,
    memory: Memory = None,
    constant_timing: Annotated[
        bool,
        typer.Option(
            "--constant-timing/--variable-timing",
            help="Switch data-independent timing on before the program starts, as `run` does.",
        ),
    ] = False,
    server: Annotated[
        str | None, typer.Option(metavar="URL", help="Store and run it there, and print its link.")
    ] = None,
    sources: Annotated[
        str | None,
        typer.Option(metavar="ID", help="With --server: stored sources, for their unit."),
    ] = None,
    **options: Any,
) -> None:
    """Measure a function of any bare-metal ELF file. Its output is not verified."""
    if server and plugins:
        raise SpecError("--plugins", "A server has its own plug-ins. Leave this or --server out.")
    if sources and not server:
        raise SpecError("--sources", "They are stored on a server. Add --server, or use --plugins.")
    technology = take_technology(options)
    data, catalog = file.read_bytes(), catalog_with(plugins)
    flags: dict[str, Any] = {"binary": sha256(data).hexdigest(), "function": function}
    flags |= {"core": core, "extensions": ise, "memory_system": memory}
    flags |= {"data_independent_timing": constant_timing, "sources": sources}
    with _in_flags():
        xlen, request = width_of(data, "binary"), merge(RunRequest, {}, flags, [])
        if server:
            spec, report = _on_server(server, request, data, as_json, technology)
        else:
            spec = resolve_binary(request, catalog, xlen)
            print_notices(binary_notices(request, spec, catalog))
            report = _here(spec, data, catalog, as_json, technology)
    if as_json:
        print(report.model_dump_json(indent=2))
    else:
        print_binary(report, spec, file.name, catalog)


@contextmanager
def _in_flags() -> Iterator[None]:
    try:
        yield
    except SpecError as error:
        raise SpecError(_SPELLINGS.get(error.field, error.field), error.message) from None


def _here(
    spec: RunSpec, data: bytes, catalog: Catalog, is_quiet: bool, technology: Technology | None
) -> BinaryReport:
    def announce(stage: Stage) -> None:
        if stage == Stage.BUILD_SIMULATOR:
            messages.print("Building a simulator or a unit that this program needs (only once) ...")

    run = BinaryRun(Bench.create(catalog=catalog, quick_start=True), spec, data, enter=announce)
    try:
        result = repriced(run.measure(), technology)
    except RunError as error:
        print_console("" if is_quiet else run.artifacts.get(CONSOLE, b"").decode())
        fail(printable(catalog.as_typed(str(error))))
    console = run.artifacts[CONSOLE].decode()
    return binary_report(spec, result, build_profile(result, run.artifacts), console)


def _on_server(
    server: str, request: RunRequest, data: bytes, is_quiet: bool, technology: Technology | None
) -> tuple[RunSpec, BinaryReport]:
    from isebench.cli.remote import client_of  # Here, since a local run needs no HTTP.

    with client_of(server) as client:
        client.upload_binary(data)
        run = client.submit_run(**request.model_dump(mode="json", exclude_unset=True))
        print_notices(run.notices)
        messages.print(run.url, soft_wrap=True)
        run, path, console = client.wait(run), f"/runs/{run.id}", ""
        if CONSOLE in run.artifacts:
            console = client.request("GET", f"{path}/artifacts/{CONSOLE}").text
        if run.result is None:
            print_console("" if is_quiet else console)
            fail(printable(run.error or f"The run was {run.status}."))
        measured = client.fetch(Profile, "GET", f"{path}/profile")
    return run.spec, binary_report(run.spec, repriced(run.result, technology), measured, console)
