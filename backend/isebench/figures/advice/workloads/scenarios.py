"""The workloads to start from. Each is a file in `examples`."""

from functools import cache
from importlib.resources import files

import tomli

from isebench.schema.advice import AdviceRequest, Scenario

_IN_ORDER = (
    *("zigbee-sensor", "thread-sensor", "matter-commissioning"),
    *("secure-boot", "secure-boot-pq", "tls13", "tls13-hybrid"),
)


def scenario_file(scenario_id: str) -> str:
    """A workload's file as any other, so that a user can start from a copy."""
    return (files(__package__) / "examples" / f"{scenario_id}.toml").read_text("utf-8")


@cache
def scenarios() -> dict[str, Scenario]:
    return {scenario_id: _scenario(scenario_id) for scenario_id in _IN_ORDER}


def _scenario(scenario_id: str) -> Scenario:
    request = AdviceRequest.model_validate(tomli.loads(scenario_file(scenario_id)))
    return Scenario(
        id=scenario_id,
        name=request.title,
        summary=request.description,
        references=request.references,
        request=request,
    )
