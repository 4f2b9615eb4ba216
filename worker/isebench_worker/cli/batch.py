"""Measures many runs, on this machine or on a server, with a progress bar."""

import json
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from threading import Event

from pydantic import ValidationError

from isebench.domain.comparison import Comparison, Matrix
from isebench.domain.errors import SetupError, SpecError
from isebench.domain.run import Run, unstored_run
from isebench.domain.spec import RunSpec
from isebench.settings import Settings
from isebench_worker.cli.console import build_simulators, fail, messages, progress_bar
from isebench_worker.pipeline.bench import Bench


def run_here(bench: Bench, specs: Sequence[RunSpec]) -> list[Run]:
    """Threads suffice, because the compiler and the simulator are processes of their own."""
    build_simulators(bench)
    cancelled = Event()

    def measure(spec: RunSpec) -> Run:
        created_at = datetime.now(UTC)
        return unstored_run(spec, bench.run(spec, cancelled=cancelled), created_at)

    runs = []
    with progress_bar(len(specs)) as show, ThreadPoolExecutor((os.cpu_count() or 1) + 1) as pool:
        try:
            for run in pool.map(measure, specs):
                runs.append(run)
                show(len(runs))
        finally:
            cancelled.set()
    return runs


def run_on_server(server: str, matrix: Matrix) -> Comparison:
    import httpx

    base = (server if "://" in server else f"http://{server}").rstrip("/")
    token = Settings().token
    headers = {"Authorization": f"Bearer {token.get_secret_value()}"} if token else {}
    try:
        with httpx.Client(base_url=f"{base}/api/v1", headers=headers, timeout=60) as client:
            body = matrix.model_dump(mode="json", exclude_unset=True)
            reply = client.post("/comparisons", json=body)
            if reply.status_code == 422:
                raise SpecError(**reply.json()["errors"][0])
            if reply.status_code == 401:
                raise SetupError(f"{base} needs its token. Put that in ISEBENCH_TOKEN.")
            if reply.status_code in (403, 413, 429, 503):
                raise SetupError(f"{base} refused: {reply.json()['detail']}")
            comparison = Comparison.model_validate_json(reply.raise_for_status().content)
            messages.print(f"{base}/c/{comparison.id}")
            path = f"/comparisons/{comparison.id}"
            with (
                progress_bar(len(comparison.runs)) as show,
                client.stream("GET", f"{path}/events") as events,
            ):
                for line in events.iter_lines():
                    if line.startswith("data:"):
                        show(json.loads(line.removeprefix("data:"))["finished"])
            return Comparison.model_validate_json(client.get(path).raise_for_status().content)
    except httpx.HTTPStatusError as error:
        raise SetupError(f"{base} answered {error.response.status_code}. Is it ISEbench?") from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise SetupError(f"Cannot reach {base}: {error}.") from None
    except (ValidationError, json.JSONDecodeError, KeyError):
        raise SetupError(f"{base} did not answer as ISEbench does.") from None


def exit_if_any_failed(runs: Sequence[Run]) -> None:
    if lost := [run for run in runs if run.result is None]:
        cause = lost[0].error or f"It is {lost[0].status}."
        fail(f"{len(lost)} of {len(runs)} runs have no result. {lost[0].spec.algorithm}: {cause}")
