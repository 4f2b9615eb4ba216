"""The spec of a run of a user's own ELF file."""

from isebench.catalog.catalog import Catalog
from isebench.catalog.manifests.core import Core
from isebench.catalog.requests.extensions import extensions_on, read_set
from isebench.catalog.requests.resolve import check_sources, memory_on, pick_core
from isebench.catalog.user_sources import attributed
from isebench.schema.binary import BINARY, CALL, DEFAULT_FUNCTION
from isebench.schema.compilers import DEFAULT_COMPILER
from isebench.schema.errors import SpecError
from isebench.schema.spec import RunRequest, RunSpec

_COMPILED = "A binary is compiled already."
_OWN_INPUTS = "A binary brings its own inputs."
_OWN_CODE = "A binary brings its own code."
# What each field of a request may be beside its default, and why it cannot be more.
_FIXED: dict[str, tuple[object, str]] = {
    "algorithm": (BINARY, _OWN_CODE),
    "operation": (CALL, "Name what to measure in `function`."),
    "implementation": (BINARY, _OWN_CODE),
    "optimization": ("", _COMPILED),
    "compiler": (DEFAULT_COMPILER, _COMPILED),
    "payload": (None, _OWN_INPUTS),
    "inputs": ({}, _OWN_INPUTS),
    "seed": (0, _OWN_INPUTS),
    "timing_check": (False, "ISEbench does not know a binary's secrets, so it cannot vary them."),
    "waveform": (None, "A waveform is offered only for a verified run."),
}


def resolve_binary(request: RunRequest, catalog: Catalog, xlen: int) -> RunSpec:
    """`xlen` is the file's. Unless asked for, data-independent timing stays off, as at reset."""
    for name, (allowed, reason) in _FIXED.items():
        if name in request.model_fields_set and getattr(request, name) not in (allowed, None):
            raise SpecError(name, f"{reason} Leave `{name}` out.")
    check_sources(request.sources, catalog)
    core = pick_core(request.core, catalog)
    check_width(xlen, core, catalog, "core")
    is_asked = "data_independent_timing" in request.model_fields_set
    spec = RunSpec(
        algorithm=BINARY,
        operation=CALL,
        implementation=BINARY,
        payload=None,
        extensions=extensions_on(core, request.extensions, catalog),
        core=core.id,
        memory_system=memory_on(core, request.memory_system),
        optimization="",
        data_independent_timing=is_asked and request.data_independent_timing,
        inputs={},
        binary=request.binary,
        function=request.function or DEFAULT_FUNCTION,
        without_area=request.without_area,
    )
    return attributed(spec, catalog)


def binary_notices(request: RunRequest, spec: RunSpec, catalog: Catalog) -> list[str]:
    view = catalog.for_spec(spec)
    core, found = view.platform.core, read_set(request.extensions, catalog).notices(view)
    if spec.data_independent_timing and not core.timing_modes:
        found.append(f"{core.name} has one timing mode, so the choice of mode has no effect on it.")
    if request.sources and not spec.sources:
        found.append("The sources have no part in this run: none of their units is enabled.")
    return found


def check_width(xlen: int, core: Core, catalog: Catalog, field: str) -> None:
    if xlen != core.xlen:
        others = " or ".join(each.id for each in catalog.cores.values() if each.xlen == xlen)
        target = f"-march={core.firmware.march} -mabi={core.firmware.mabi}"
        message = f"The file is RV{xlen}, and {core.name} is RV{core.xlen}."
        raise SpecError(field, f"{message} Run it on {others}, or build it with {target}.")
