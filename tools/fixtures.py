"""Writes what Python's rules give for many cases, for the tests that hold the dashboard to them.

python -m tools.fixtures   rewrites frontend/src/features/comparison/model/fixtures.json

The runs and areas are made up, so that the file changes only when a rule does.
"""

import json
import random
from itertools import combinations, product
from typing import Any, TypeVar

from pydantic import BaseModel

from isebench import resources
from isebench.cli.numbers import figure, times
from isebench.figures.area import AreaData, AreaFigure, UnitArea, area_of
from isebench.figures.baselines import Choice, baselines_of
from isebench.figures.gains import gains_of
from isebench.figures.medians import median_cycles, over_seeds
from isebench.figures.table import file_name
from isebench.schema.memory import PRESETS, memory_name, memory_text, parse_memory
from isebench.schema.payload import NAMED_PAYLOADS, parse_payload, payload_name, payload_text
from isebench.schema.result import Provenance, Result
from isebench.schema.run import Run, Status
from isebench.schema.spec import RunSpec
from isebench.schema.values.numbers import read_number
from tools import advice_fixtures, price_fixtures

FILE = resources.ROOT / "frontend/src/features/comparison/model/fixtures.json"

Model = TypeVar("Model", bound=BaseModel)
Cases = list[dict[str, Any]]

_SETS = ((), ("zbkb",), ("zbkb", "zkne"))
_STYLES = {"compact": "Os", "fast": "O2"}
_SEEDS = range(4)


def _partial(model: type[Model], **fields: Any) -> Model:
    """With only the fields that a rule reads."""
    return model.model_construct(**fields)


def _payloads() -> Cases:
    texts = (
        "0 1 100 100+8 0+8 2048 100+8/tag=8 64/nonce=64/tag=12 output=64 1/output=1 zigbee/tag=4"
    )
    payloads = [parse_payload(text) for text in (*texts.split(), *NAMED_PAYLOADS)]
    return [
        {
            "payload": payload if isinstance(payload, str) else payload.model_dump(),
            "text": payload_text(payload),
            "name": payload_name(payload),
        }
        for payload in payloads
    ]


def _memories() -> Cases:
    texts = "ws=1 ws=0/prefetch line=32/cache=512 cached-flash/tables=ram ws=3/cache=4k"
    memories = [parse_memory(text) for text in (*PRESETS, *texts.split())]
    return [
        {
            "memory": memory if isinstance(memory, str) else memory.model_dump(),
            "text": memory_text(memory),
            "name": memory_name(memory),
        }
        for memory in memories
    ]


def _areas(synthesized: bool, port_ge: int | None = None) -> dict[str, Any]:
    """With shared units that overlap, a conflict, and a unit that the data lacks."""
    alone = {"a": 10, "b": 20, "c": 40, "d": 80, "b+c": 50, "a+b": 25, "c+d": 90, "b+c+d": 99}
    listed = {"": 0, "a": 11, "c": 44, "a+b": 27, "a+c": 53} if synthesized else {"": 0}
    sets = [
        _partial(
            AreaFigure,
            extensions=[name for name in key.split("+") if name],
            added_ge=ge,
            estimated=False,
        )
        for key, ge in listed.items()
    ]
    units = {
        name: _partial(
            UnitArea, ge=ge, reads_third=name in ("c", "d"), writes_pair=name in ("a", "d")
        )
        for name, ge in alone.items()
    }
    wide = {"read_port_ge": 3, "pair_port_ge": 1}
    data = _partial(
        AreaData,
        units=units,
        sets=sets,
        conflicts={"a+d": "No."},
        core_ge=None,
        port_ge=port_ge,
        **wide,
    )
    cases = []
    for members in (some for size in range(5) for some in combinations("abcde", size)):
        area = area_of(data, members)
        cases.append([members, area and {"ge": area.added_ge, "estimated": area.estimated}])
    return {
        "units": {name: unit.model_dump(exclude_unset=True) for name, unit in units.items()},
        **wide,
        "sets": [{"extensions": each.extensions, "added_ge": each.added_ge} for each in sets],
        "conflicts": data.conflicts,
        "port_ge": port_ge,
        "cases": cases,
    }


def _run(name: str, spec: dict[str, Any], cycles: int | None, environment: str) -> Run:
    origin = _partial(Provenance, environment_digest=environment)
    fixed = {"algorithm": "aes", "operation": "encrypt", "payload": "zigbee", "core": "ibex"}
    return _partial(
        Run,
        id=name,
        status=Status.SUCCEEDED if cycles else Status.FAILED,
        spec=RunSpec.model_validate(fixed | {"data_independent_timing": True, "inputs": {}} | spec),
        result=_partial(Result, cycles=cycles, provenance=origin) if cycles else None,
    )


def _comparison(seed: int) -> dict[str, Any]:
    """With equal cycles, failures, missing cells and a second toolchain."""
    draw = random.Random(seed).random
    made: list[tuple[str, dict[str, Any], int | None, str]] = []
    for (style, level), extensions in product(_STYLES.items(), _SETS):
        environment, is_left_out = "old" if draw() < 0.2 else "new", draw() < 0.1
        for number in () if is_left_out else _SEEDS:
            spec = {"implementation": style, "optimization": level, "extensions": list(extensions)}
            cycles = None if draw() < 0.05 else 100 * (1 + int(5 * draw()))
            made.append((f"r{len(made)}", spec | {"seed": number}, cycles, environment))
    runs = [_run(*each) for each in made]
    views = []
    for extensions, style in product(_SETS, ("", *_STYLES)):
        baselines = baselines_of(runs, Choice(extensions, style))
        rows = [
            [
                row.median and row.median.id,
                row.cycles[:1] and [row.cycles[0], row.cycles[-1]],
                row.speedup,
            ]
            for row in over_seeds(runs, baselines)
        ]
        ids = [baselines[run.id].id if run.id in baselines else None for run in runs]
        view = {"set": extensions, "style": style, "baselines": ids, "rows": rows}
        views.append(view | _gains(runs, Choice(extensions, style)))
    by_run = [{"run": run.id} | _gains(runs, Choice(run=run.id)) for run in runs[::7]]
    return {"runs": made, "views": views, "byRun": by_run}


def _gains(runs: list[Run], against: Choice) -> dict[str, Any]:
    """Of each run, and of each row of medians."""
    rows = over_seeds(runs, baselines_of(runs, against))
    each, of_rows = gains_of(runs, against), gains_of(runs, against, median_cycles(rows))
    found = (
        [each.get(run.id) for run in runs],
        [of_rows.get(r.median.id) if r.median else None for r in rows],
    )
    factors = ([gain and [gain.software, gain.extension] for gain in gains] for gains in found)
    return dict(zip(("gains", "medianGains"), factors, strict=True))


def generate() -> dict[str, Any]:
    values = (0, 0.000414, 0.0996, 0.125, 0.9996, 1, 2.5, 9.996, 419.64, 1234567.25)
    typed = "2400|2,400|2 400|2.400|0,125|2,4|1.234,5|1,234.5|2.4e3|.5|+3|-3|1,00,0|nan|0x10|"
    titles = ("AES-128-CCM on Zigbee?", "Größe ≤ 2 kB", "../..", "比较 \u00b5s", "word " * 30)
    return {
        "advice": advice_fixtures.cases(),
        "payloadNames": {key: payload.name for key, payload in NAMED_PAYLOADS.items()},
        "payloads": _payloads(),
        "memoryPresets": [{"id": k, "values": v and v.model_dump()} for k, v in PRESETS.items()],
        "memories": _memories(),
        "areas": [_areas(True), _areas(False), _areas(True, port_ge=7)],
        "comparisons": [_comparison(seed) for seed in range(4)],
        **price_fixtures.cases(),
        "printed": [[v, figure(v), figure(v, 1), figure(v, 2), times(v)] for v in values],
        "typed": [[text, read_number(text)] for text in typed.split("|")],
        "fileNames": [[title, file_name(title, "csv")] for title in titles],
    }


def render() -> str:
    """One line for each rule."""
    lines = (f"{json.dumps(name)}: {json.dumps(cases)}" for name, cases in generate().items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


if __name__ == "__main__":
    FILE.write_text(render())
