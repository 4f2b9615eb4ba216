"""`isebench push`: a plug-in's folder to a server, which checks it and measures it."""

import json
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Table

from isebench.catalog.authoring.folder import read_folder, to_zip
from isebench.cli.console import fail, messages, print_table, results, step
from isebench.figures.area import AreaFigure, area_of
from isebench.figures.synthesis import AreaReport
from isebench.schema.errors import SetupError, SpecError
from isebench.schema.playground import StoredSources, Trial, TrialRequest, TrialRow
from isebench.schema.spec import DEFAULT_CORE

if TYPE_CHECKING:
    from isebench.client.client import Client

_WAIT_SECONDS = 30


def push(
    folder: Annotated[
        Path, typer.Argument(exists=True, metavar="DIR", help="A plug-in, or a zip file of one.")
    ],
    server: Annotated[str, typer.Option(metavar="URL", help="Its address.")] = "127.0.0.1:8000",
    check: Annotated[
        bool, typer.Option(help="Have the server check it, and measure it beside its rivals.")
    ] = True,
    algorithm: Annotated[str | None, typer.Option(help="One that the plug-in is part of.")] = None,
    operation: Annotated[str | None, typer.Option(help="By default, the first.")] = None,
    style: Annotated[str | None, typer.Option(help="By default, the plug-in's first.")] = None,
    payload: Annotated[str | None, typer.Option(help="By default, zigbee.")] = None,
    core: Annotated[str, typer.Option(help="The core to check and measure it on.")] = DEFAULT_CORE,
    memory: Annotated[str | None, typer.Option(help="A memory system, such as flash.")] = None,
    compiler: Annotated[str | None, typer.Option(help="gcc or clang.")] = None,
    exact_area: Annotated[
        bool, typer.Option("--exact-area", help="Also wait for the synthesis of the core with it.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the id, link and trial.")] = False,
) -> None:
    """Store a plug-in on a server, and print its id and link. Exits with 1 if anything is wrong."""
    from isebench.cli.remote import client_of

    choice = TrialRequest(
        algorithm=algorithm,
        operation=operation,
        implementation=style,
        payload=payload,
        core=core,
        memory_system=memory,
        compiler=compiler,
    ).model_dump(exclude_defaults=True)
    if (choice or exact_area) and not check:
        raise SpecError(
            "--no-check", "Nothing is measured, so leave out the options that say what."
        )
    try:
        cleaned = read_folder(folder)
    except OSError as error:
        raise SpecError("DIR", f"{error.filename} cannot be read: {error.strerror}.") from None
    except SpecError as error:
        raise SpecError("DIR", error.message) from None
    for notice in cleaned.notices:
        messages.print(notice, style="yellow")
    trial, exact = None, None
    with client_of(server) as client:
        archive, kind = to_zip("plugin", cleaned.files), {"Content-Type": "application/zip"}
        stored = client.fetch(StoredSources, "POST", "/sources/zip", content=archive, headers=kind)
        link, path = f"{client.url}/play/{stored.id}", f"/sources/{stored.id}/check"
        if not as_json:
            results.print(f"{stored.id}\n{link}")
        if check and not stored.diagnostics:
            with messages.status("Checking and measuring"):
                trial = client.fetch(Trial, "POST", path, json=choice)
                while not trial.finished:
                    trial = client.fetch(
                        Trial, "GET", path, params=choice | {"wait": _WAIT_SECONDS}
                    )
        if trial and exact_area and not _faults(stored, trial):
            with step("Synthesizing the core with the unit"):
                exact = _exact_area(client, trial)
    if as_json:
        document = stored.model_dump(mode="json", include={"id", "name", "diagnostics"})
        document |= {"url": link, "trial": trial and trial.model_dump(mode="json")}
        document["exact_area"] = exact and exact.model_dump(mode="json")
        typer.echo(json.dumps(document, indent=2))
    elif trial:
        _show(trial)
        if exact:
            results.print(f"Exact area of {'+'.join(exact.extensions)}: {exact.added_ge:,.0f} GE")
    if faults := _faults(stored, trial):
        fail("\n".join(faults))


def _exact_area(client: "Client", trial: Trial) -> AreaFigure:
    """Of the first of the user's sets."""
    own = (row.spec for row in trial.rows if row.role == "yours" and row.spec.extensions)
    if (spec := next(own, None)) is None:
        raise SpecError("--exact-area", "None of the plug-in's runs has an extension.")
    where = {"core": spec.core, "sources": trial.sources}
    client.request("POST", "/area", json=where | {"extensions": spec.extensions})
    while True:
        report = client.fetch(AreaReport, "GET", "/area", params=where)
        if (figure := area_of(report, spec.extensions)) and not figure.estimated:
            return figure
        for job in report.syntheses:
            if job.extensions == spec.extensions and job.status.finished:
                raise SetupError(job.error or f"The synthesis was {job.status}.")
        time.sleep(1)


def _show(trial: Trial) -> None:
    if trial.check:
        steps = trial.check.steps
        results.print(f"\n{sum(each.ok for each in steps)} of {len(steps)} checks passed.")
        for warning in dict.fromkeys(str(d) for each in steps if each.ok for d in each.diagnostics):
            messages.print(warning, style="yellow")
    if subject := trial.subject:
        results.print(f"{subject.algorithm_name} {subject.operation}")
        table = Table("", "Code", "Style", box=None)
        for heading in ("Cycles", "Speed-up", "Memory, bytes", "Added area, GE"):
            table.add_column(heading, justify="right")
        table.add_column("Depends on a secret")
        for row in trial.rows:
            table.add_row(row.role, row.name, row.spec.implementation, *_figures(row))
        print_table(table)
    if any(r.run and r.run.result and r.run.result.provenance.user_oracle for r in trial.rows):
        results.print("The oracle is yours too, so no independent one verified your runs.")
    for notice in trial.notices:
        messages.print(notice)


def _figures(row: TrialRow) -> list[str]:
    if not (row.run and (result := row.run.result)):
        return [row.run.status if row.run else "-"]
    area, timing = row.area or result.area, result.timing_check
    ge = "-" if area.added_ge is None else f"{area.added_ge:,.0f}{' (estimate)' * area.estimated}"
    seen = ("cycles", "cold_cycles", "instructions", "addresses") if timing else ()
    leaks = [n.replace("_", " ") for n in seen if (o := getattr(timing, n)) and not o.equal]
    return [
        f"{result.cycles:,}",
        f"{row.speedup:.2f}x" if row.speedup else "-",
        "-" if result.memory.total_bytes is None else f"{result.memory.total_bytes:,}",
        ge,
        (", ".join(leaks) or "none seen") if timing else "no secret",
    ]


def _faults(stored: StoredSources, trial: Trial | None) -> list[str]:
    faults = list(map(str, stored.diagnostics))
    if trial and (check := trial.check):
        faults += [str(d) for each in check.steps if not each.ok for d in each.diagnostics]
        faults += [str(each) for row in trial.rows for each in row.diagnostics]
        if check.passed is None:
            faults.append(check.error or f"The check was {check.status}.")
    return list(dict.fromkeys(faults))
