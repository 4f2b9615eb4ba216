"""Answers that hold many runs. A long one is sent in pieces, so it takes little memory."""

from collections.abc import AsyncIterator, Iterable, Iterator, Mapping, Sequence
from urllib.parse import quote

from fastapi import Response
from fastapi.responses import StreamingResponse
from sqlalchemy import Engine

from isebench.api.dependencies import Services
from isebench.figures.baselines import SOFTWARE, Choice, Pairing
from isebench.figures.table import csv_chunks
from isebench.schema.run import Gain, Run
from isebench.schema.technology import Technology
from isebench.store import documents
from isebench.store.documents import View
from isebench.store.rows import RunRow, given_in, with_results

JSON = "application/json"
RUNS_AT_ONCE = 32
"""So many results are read at a time. One may hold 128 KiB of outputs."""

# Small enough that compressing a piece, which the event loop does, holds up no other request.
_PIECE_LENGTH = 256 * 1024


def json_response(document: str) -> Response:
    """Ready-made, because FastAPI would first validate thousands of runs a second time."""
    return Response(document, media_type=JSON)


def is_light(rows: Sequence[RunRow], view: View) -> bool:
    """Whether these runs, with their results, are so little work that they need no thread."""
    repeats_inputs = not view.summary and not all(row.listed for row in rows)
    length = sum(len(row.result or "") for row in rows)
    return not repeats_inputs and length < 4 * _PIECE_LENGTH


def rendered(
    engine: Engine,
    rows: Sequence[RunRow],
    view: View,
    pairs: Mapping[str, Pairing],
    gains: Mapping[str, Gain] | None = None,
) -> Iterator[str]:
    """Each run as JSON. It holds no connection while a slow client reads."""
    for start in range(0, len(rows), RUNS_AT_ONCE):
        with engine.connect() as connection:
            batch = with_results(connection, rows[start : start + RUNS_AT_ONCE])
            loaded = None if view.summary else given_in(connection, batch)
        for row in batch:
            yield documents.render(
                row, view, pairs.get(row.id), loaded, gain=(gains or {}).get(row.id)
            )


def summaries(engine: Engine, rows: Sequence[RunRow], technology: Technology | None) -> list[Run]:
    """All that a table needs of these runs. Their long inputs are references."""
    texts = rendered(engine, rows, View(summary=True, technology=technology), {})
    return list(map(Run.model_validate_json, texts))


def listing(head: str, name: str, items: Iterable[str]) -> Iterator[str]:
    """The parts of `documents.with_list`."""
    start = documents.with_list(head, name, []).removesuffix("]}")
    yield from (start[at : at + _PIECE_LENGTH] for at in range(0, len(start), _PIECE_LENGTH))
    for index, item in enumerate(items):
        yield from (",", item) if index else (item,)
    yield "]}"


async def pieces(services: Services, parts: Iterable[str]) -> AsyncIterator[str]:
    """The parts are made off the event loop, and other requests get a turn between two pieces."""
    remaining = iter(parts)
    while piece := await services.compute(_joined, remaining, _PIECE_LENGTH):
        yield piece


async def streamed(
    services: Services,
    parts: Iterable[str],
    media_type: str = JSON,
    headers: Mapping[str, str] | None = None,
    whole_below: int = _PIECE_LENGTH,
) -> Response:
    """So much is made before the status is sent, so that a fault gets a proper answer."""
    remaining = iter(parts)
    first = await services.compute(_joined, remaining, whole_below)
    if len(first) < whole_below:
        return Response(first, headers=headers, media_type=media_type)

    async def body() -> AsyncIterator[str]:
        yield first
        async for piece in pieces(services, remaining):
            yield piece

    return StreamingResponse(body(), headers=headers, media_type=media_type)


def _joined(parts: Iterator[str], least_length: int) -> str:
    taken, length = [], 0
    for part in parts:
        taken.append(part)
        if (length := length + len(part)) >= least_length:
            break
    return "".join(taken)


def csv_response(runs: Sequence[Run], name: str, against: Choice = SOFTWARE) -> Response:
    """For runs that are in memory, with their baselines among them."""
    headers = attachment(f"{name}.csv")
    return StreamingResponse(csv_chunks(runs, against), media_type="text/csv", headers=headers)


def attachment(filename: str) -> dict[str, str]:
    """A name that is not plain ASCII is given as RFC 6266 says."""
    encoded = quote(filename)
    name = f'filename="{filename}"' if encoded == filename else f"filename*=UTF-8''{encoded}"
    return {"Content-Disposition": f"attachment; {name}"}
