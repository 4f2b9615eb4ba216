"""Advice: which chip to build for a workload."""

import asyncio
import base64
import binascii
from typing import Annotated, Any

from fastapi import APIRouter, Body, HTTPException, Query, Request, Response
from fastapi.openapi.models import Example

from isebench.api import replies
from isebench.api.advisor import Advisor, posed
from isebench.api.dependencies import Id, Services, ServicesDep, Wait, found
from isebench.api.problems import documented
from isebench.figures.advice import report
from isebench.figures.advice.answer import advise
from isebench.figures.advice.workloads.files import read_workload
from isebench.figures.advice.workloads.scenarios import scenarios
from isebench.figures.table import file_name
from isebench.schema.advice import Advice, AdviceRequest, Scenario, WorkloadFile
from isebench.schema.errors import SpecError
from isebench.schema.run import Status
from isebench.store import advice

router = APIRouter(prefix="/advice", tags=["advice"], responses=documented(422))

_EXAMPLES = {
    "sensor": Example(
        summary="The quickest chip for a sensor within 2,000 GE",
        value={
            "title": "Sensor",
            "budget_ge": 2000,
            "workload": [
                {"algorithm": "aes-128-ccm", "implementation": "fast", "count": 5000},
                {"algorithm": "sha-256", "payload": "ipv6", "count": 100},
            ],
        },
    )
}
_FILE = Example(value={"name": "sensor.csv", "text": "algorithm,count\naes-128-ccm,5000\n"})
_REPORTS: dict[str, Any] = {
    kind.media_type: {"schema": {"type": "string"}} for kind in report.FORMATS.values()
} | {replies.JSON: {"schema": {"$ref": "#/components/schemas/Advice"}}}
# A report needs nothing but itself, and a user's text in it can never run.
_REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"


@router.post(
    "",
    status_code=202,
    response_model=Advice,
    response_description="Some runs are queued or running.",
    responses={200: {"model": Advice, "description": "It is finished."}},
)
async def submit_advice(
    body: Annotated[AdviceRequest, Body(openapi_examples=_EXAMPLES)],
    request: Request,
    services: ServicesDep,
    wait: Wait = 0,
) -> Response:
    """Store a question and queue the runs that it lacks. Its page is `/a/{id}`.

    If every run is stored already, the answer comes at once.
    """
    question = await posed(services, body)
    first = await services.compute(advise, question, [], {})
    advice_id, submission = await services.store(advice.submit, question, first, services.terms)
    await services.wake(submission)
    advisor: Advisor = request.app.state.advisor
    await asyncio.wait([advisor.start(advice_id, question)], timeout=max(wait, 1))
    answer = await _awaited(services, advice_id, wait)
    reply = replies.json_response(answer.model_dump_json())
    reply.headers["Location"] = f"/api/v1/advice/{advice_id}"
    reply.status_code = 200 if answer.status.finished else 202
    return reply


@router.get("/scenarios")
async def list_scenarios() -> list[Scenario]:
    """Workloads to start from."""
    return list(scenarios().values())


@router.post("/workload", response_model=AdviceRequest)
async def read_workload_file(
    file: Annotated[WorkloadFile, Body(openapi_examples={"csv": _FILE})], services: ServicesDep
) -> Response:
    """Read a TOML, JSON or CSV file into a request with exact names. Nothing is stored or queued.

    The reply has only the fields that the file gives, and each item's operation and payload.
    """
    if (file.base64 is None) == (file.text is None):
        raise SpecError("body", "Give the file either as `base64` or as `text`.")
    try:
        data = base64.b64decode(file.base64 or "", validate=True)
    except (binascii.Error, ValueError):
        raise SpecError("base64", "This is not base64.") from None
    data = data or (file.text or "").encode(errors="replace")
    read = await services.compute(read_workload, file.name, data, services.catalog)
    return replies.json_response(read.model_dump_json(exclude_unset=True))


@router.get("/{id}", response_model=Advice, responses=documented(404))
async def get_advice(
    advice_id: Id,
    services: ServicesDep,
    wait: Wait = 0,
    exact_area: Annotated[
        bool, Query(description="With `wait`, also wait for the best chip's synthesis.")
    ] = False,
) -> Response:
    """Its progress, and then its answer. Once finished, only `exact_area` ever changes."""
    answer = await _awaited(services, advice_id, wait, exact_area)
    return replies.json_response(answer.model_dump_json())


@router.post("/{id}/cancel", response_model=Advice, responses=documented(404))
async def cancel_advice(advice_id: Id, services: ServicesDep) -> Response:
    """Cancel it and its runs, unless it is finished. A run that another shares goes on there."""
    await services.store(advice.cancel, advice_id)
    return replies.json_response((await _awaited(services, advice_id)).model_dump_json())


@router.get(
    "/{id}/report",
    response_class=Response,
    responses={200: {"content": _REPORTS}, **documented(404, 409)},
)
async def get_advice_report(
    advice_id: Id,
    request: Request,
    services: ServicesDep,
    format: report.Format = "html",
    download: Annotated[bool, Query(description="If false, a browser shows it in place.")] = True,
    wait: Wait = 0,
) -> Response:
    """The whole report as one file."""
    answer = await _awaited(services, advice_id, wait)
    if answer.status != Status.SUCCEEDED:
        state = "has failed" if answer.status == Status.FAILED else f"is {answer.status}"
        raise HTTPException(409, f"This advice {state}, so it has no report.")
    text = await services.compute(report.render, answer, format, str(request.base_url))
    kind, headers = report.FORMATS[format], {"Content-Security-Policy": _REPORT_POLICY}
    if download:
        headers |= replies.attachment(file_name(answer.title, kind.suffix))
    return Response(text, headers=headers, media_type=kind.media_type)


async def _awaited(
    services: Services, advice_id: str, wait: float = 0, with_area: bool = False
) -> Advice:
    await services.wait_for(lambda c: advice.is_settled(c, advice_id, with_area), wait)
    return found(await services.store(advice.get, advice_id), "advice")
