"""`isebench.Client`: runs, comparisons and advice on a server."""

import base64
import time
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypeVar
from urllib.parse import quote, urlsplit

from pydantic import BaseModel, RootModel

from isebench.client.connection import PASSING_STATUSES, Connection
from isebench.client.errors import ApiError, ClientError, Failed, Notice, StillRunning, Unreachable
from isebench.client.progress import OnProgress, Progress, showing
from isebench.client.replies import Advice, Comparison, Run
from isebench.schema.advice import AdviceRequest, Scenario
from isebench.schema.binary import Binary
from isebench.schema.matrix import Matrix
from isebench.schema.run import Status
from isebench.schema.spec import RunRequest, RunSpec
from isebench.schema.technology import FIGURES
from isebench.schema.values.names import pick

Job = TypeVar("Job", Run, Comparison, Advice)
Fields = Mapping[str, Any]

_POLL_SECONDS = 1
_OUTAGE = "The server does not answer. Waiting for it to come back."


class _RunPage(BaseModel):
    items: list[Run]
    next_cursor: str | None


class Client(Connection):
    """A server's API, typed. `run`, `compare` and `advise` submit, and wait for the answer.

    Each takes a request's fields as keywords, as a mapping or a model, or both. The server checks
    them. Keywords win. `run` and `compare` also take `technology` and its figures, such as
    `sleep_uw`, and price what they return by them.
    """

    patience_seconds: float = 300
    """How long the server may be away during a wait."""

    def run(
        self,
        spec: RunRequest | RunSpec | Fields | None = None,
        /,
        *,
        timeout: float | None = None,
        progress: Progress = None,
        **fields: Any,
    ) -> Run:
        """A run with its result. Raises `Failed` if it ends without one."""
        pricing = _take_pricing(fields)
        submitted = self.fetch(Run, "POST", Run.ROUTE, json=_merged(spec, fields), params=pricing)
        run = self._waited(submitted, pricing, timeout, progress)
        _warn(run.notices)
        _require_success(run)
        return run

    def compare(
        self,
        matrix: Matrix | Fields | None = None,
        /,
        *,
        timeout: float | None = None,
        progress: Progress = None,
        **fields: Any,
    ) -> Comparison:
        """Every combination beside its baseline. A `Notice` warns of any without a result."""
        pricing = _take_pricing(fields)
        body = _merged(matrix, fields)
        submitted = self.fetch(Comparison, "POST", Comparison.ROUTE, json=body, params=pricing)
        comparison = self._waited(submitted, pricing, timeout, progress)
        _warn([*comparison.notices, *_gaps(comparison)])
        return comparison

    def advise(
        self,
        request: AdviceRequest | Fields | Path | str | None = None,
        /,
        *,
        timeout: float | None = None,
        progress: Progress = None,
        **fields: Any,
    ) -> Advice:
        """The best chip for a workload, which may be in a TOML, JSON or CSV file.

        `best` is None if nothing fits. Raises `Failed` if the advice ends without an answer.
        """
        submitted = self.submit_advice(request, **fields)
        advice = self.wait(submitted, timeout=timeout, progress=progress)
        _warn(advice.notices)
        _require_success(advice)
        return advice

    def submit_run(
        self, spec: RunRequest | RunSpec | Fields | None = None, /, **fields: Any
    ) -> Run:
        return self.fetch(Run, "POST", Run.ROUTE, json=_merged(spec, fields))

    def submit_comparison(
        self, matrix: Matrix | Fields | None = None, /, **fields: Any
    ) -> Comparison:
        return self.fetch(Comparison, "POST", Comparison.ROUTE, json=_merged(matrix, fields))

    def submit_advice(
        self, request: AdviceRequest | Fields | Path | str | None = None, /, **fields: Any
    ) -> Advice:
        if isinstance(request, Path | str):
            request = self.read_workload(request)
        return self.fetch(Advice, "POST", Advice.ROUTE, json=_merged(request, fields))

    def read_workload(self, path: Path | str) -> AdviceRequest:
        """A TOML, JSON or CSV file, as the server reads it."""
        file = Path(path).expanduser()
        body = {"name": file.name, "base64": base64.b64encode(file.read_bytes()).decode()}
        return self.fetch(AdviceRequest, "POST", f"{Advice.ROUTE}/workload", json=body)

    def scenarios(self) -> list[Scenario]:
        return self.fetch(RootModel[list[Scenario]], "GET", f"{Advice.ROUTE}/scenarios").root

    def scenario(self, id: str) -> AdviceRequest:
        """A scenario's request, to give to `advise`."""
        requests = {scenario.id: scenario.request for scenario in self.scenarios()}
        return requests[pick(id, requests, "scenario", "a scenario")]

    def report(
        self, advice: Advice, format: Literal["html", "markdown", "latex", "json"] = "html"
    ) -> str:
        path = f"{_path(Advice, advice.id)}/report"
        return self.request("GET", path, params={"format": format}).text

    def get_advice(self, id: str, **params: Any) -> Advice:
        """By its id or its link. `wait=60, exact_area=True` waits for the chip's synthesis."""
        return self.fetch(Advice, "GET", _path(Advice, id), params=params)

    def get_run(self, id: str, **params: Any) -> Run:
        """By its id or its link. `params` are the route's, such as `technology`."""
        return self.fetch(Run, "GET", _path(Run, id), params=params)

    def get_comparison(self, id: str, **params: Any) -> Comparison:
        """By its id or its link. `params` are the route's, such as `baseline` or `clock_mhz`."""
        return self.fetch(Comparison, "GET", _path(Comparison, id), params=params)

    def runs(self, **filters: Any) -> Iterator[Run]:
        """Every stored run that passes the filters of `GET /runs`."""
        cursor = None
        while True:
            page = self.fetch(_RunPage, "GET", Run.ROUTE, params=filters | {"cursor": cursor})
            yield from page.items
            if (cursor := page.next_cursor) is None:
                return

    def upload_binary(self, elf: Path | str | bytes) -> str:
        """Stores an ELF file, given by its path or its bytes. Returns the id for `binary`."""
        data = elf if isinstance(elf, bytes) else Path(elf).read_bytes()
        headers = {"Content-Type": "application/octet-stream"}
        return self.fetch(Binary, "POST", "/binaries", content=data, headers=headers).id

    def calibrate(self, extensions: str | Sequence[str], **fields: Any) -> dict[str, Any]:
        """Fits the energy of each plug-in's unit in a set, and waits. Later runs include it.

        `fields` are `core` and `sources`. Raises `Failed` if a unit gets no result.
        """
        names = [extensions] if isinstance(extensions, str) else list(extensions)
        reply = self.request("POST", "/calibrations", json={"extensions": names, **fields}).json()
        while any(not Status(each["status"]).finished for each in reply["units"]):
            path = f"/calibrations/{quote('+'.join(names), '')}"
            reply = self.request("GET", path, params=fields | {"wait": _POLL_SECONDS}).json()
        for each in (each for each in reply["units"] if each["result"] is None):
            cause = each["error"] or f"It was {each['status']}."
            raise Failed(f"{each['unit']} was not calibrated. {cause}", each["unit"])
        return dict(reply)

    def catalog(self) -> dict[str, Any]:
        """The algorithms, extensions and cores that the server offers."""
        return dict(self.request("GET", "/catalog").json())

    def artifact(self, run: Run, name: str) -> bytes:
        """One of `run.artifacts`, such as the ELF file."""
        return self.request("GET", f"{_path(Run, run.id)}/artifacts/{quote(name, '')}").content

    def cancel(self, job: Job) -> Job:
        return self.fetch(type(job), "POST", f"{_path(type(job), job.id)}/cancel")

    def retry(self, comparison: Comparison) -> Comparison:
        """Queues its failed and cancelled runs again."""
        return self.fetch(Comparison, "POST", f"{_path(Comparison, comparison.id)}/retry")

    def wait(self, job: Job, *, timeout: float | None = None, progress: Progress = None) -> Job:
        """The job once it has finished, in whatever way. A restart of the server is waited out."""
        with showing(progress) as show:
            if job.finished:
                show(*_counts(job))
                return job
            finished: Job = self.follow(type(job), job.id, show, timeout)
        notices = list(dict.fromkeys([*job.notices, *finished.notices]))
        return finished.model_copy(update={"notices": notices})

    def _waited(self, job: Job, pricing: Fields, timeout: float | None, progress: Progress) -> Job:
        """`job` is priced already, and waiting reads it as it is stored."""
        finished = self.wait(job, timeout=timeout, progress=progress)
        if job.finished or not pricing:
            return finished
        priced = self.fetch(type(job), "GET", _path(type(job), job.id), params=pricing)
        return priced.model_copy(update={"notices": finished.notices})

    def follow(
        self, kind: type[Job], id: str, show: OnProgress, timeout: float | None = None
    ) -> Job:
        """As `wait`, for a job of which only the id is at hand."""
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        path, link, lost_at = _path(kind, id), f"{self.url}{kind.PAGE}/{id}", None
        while True:
            seconds = round(max(0, min(_POLL_SECONDS, deadline - time.monotonic())), 3)
            try:
                # Events spare sending every run again and again, but cannot end at a deadline.
                if kind is Comparison and timeout is None and lost_at is None:
                    for event in self.events(f"{path}/events?summary=true"):
                        show(event["finished"], event["total"])
                # This loop does the waiting, and tells of an outage at once.
                job = self.fetch(kind, "GET", path, params={"wait": seconds}, retry=False)
            except (Unreachable, ApiError) as error:
                if isinstance(error, ApiError) and error.status not in PASSING_STATUSES:
                    raise
                if lost_at is None:
                    lost_at = time.monotonic()
                    self._tell(_OUTAGE)
                if time.monotonic() - lost_at >= self.patience_seconds:
                    raise Unreachable(
                        f"{self.url} has not answered for {self.patience_seconds:g} s. {error} "
                        f"The runs are kept, at {link}"
                    ) from None
                time.sleep(seconds)
            else:
                lost_at = None
                show(*_counts(job))
                if job.finished:
                    return job
            if time.monotonic() >= deadline:
                raise StillRunning(f"Not finished after {timeout:g} s. It goes on, at {link}", id)


def _take_pricing(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: fields.pop(name) for name in ("technology", *FIGURES) if name in fields}


def _merged(document: BaseModel | Fields | None, fields: Fields) -> dict[str, Any]:
    if isinstance(document, BaseModel):
        document = document.model_dump(mode="json", exclude_unset=True)
    if not isinstance(document, Mapping | None):
        raise TypeError(
            f"A request is a mapping or a model, not a {type(document).__name__}. "
            'Or name its fields, as in run(algorithm="sha-256").'
        )
    return {**(document or {}), **fields}


def _path(kind: type[Job], id_or_link: str) -> str:
    if not (id := urlsplit(id_or_link.strip()).path.strip("/.").rpartition("/")[2]):
        raise ClientError(f"{id_or_link!r} is neither an id nor a link to one.")
    return f"{kind.ROUTE}/{quote(id, '')}"


def _counts(job: Run | Comparison | Advice) -> tuple[int, int]:
    if isinstance(job, Advice):
        return job.progress.finished, job.progress.total
    runs = job.runs if isinstance(job, Comparison) else [job]
    return sum(run.finished for run in runs), len(runs)


def _require_success(job: Run | Advice) -> None:
    if job.status != Status.SUCCEEDED:
        raise Failed(f"{job.error or f'It was {job.status}.'} See {job.url}", job.id)


def _gaps(comparison: Comparison) -> Iterator[str]:
    for reason in dict.fromkeys(cell.reason for cell in comparison.skipped):
        yield f"Left out: {reason}"
    if lost := [run for run in comparison.runs if run.result is None]:
        cause = lost[0].error or f"It was {lost[0].status}."
        count = f"{len(lost)} of {len(comparison.runs)} runs"
        yield f"{count} have no result. {lost[0].spec.algorithm}: {cause}"


def _warn(notices: Iterable[str]) -> None:
    for notice in notices:
        warnings.warn(notice, Notice, stacklevel=3)
