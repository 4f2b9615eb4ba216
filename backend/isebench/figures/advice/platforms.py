"""The platforms that a request offers, each with what it costs in area."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from isebench.catalog.catalog import Catalog, PlatformCatalog
from isebench.catalog.requests.resolve import memory_on, pick_compiler, pick_core
from isebench.figures.area import AreaData, area_data
from isebench.figures.energy_model import EnergyModel, find_model
from isebench.figures.pricing.process import ProcessModel
from isebench.figures.speed import SpeedData, load_speed, still_true
from isebench.figures.unit_energy import Lookup, UnitEnergy, model_with, speed_with, uncovered
from isebench.schema.advice import AdviceRequest, PlatformRequest
from isebench.schema.errors import SpecError
from isebench.schema.memory import MemorySystem, memory_values
from isebench.schema.spec import RunSpec
from isebench.schema.technology import Technology

SRAM_GE, SRAM_BYTES = 19_300, 4096
"""The 4 kB SRAM macro of IHP's SG13G2 process, over the area of that library's smallest NAND2."""
SPEC_FIELDS = ("core", "memory_system", "compiler")
"""What a spec has of its platform."""


@dataclass(frozen=True, eq=False)
class Offer:
    """One platform. `request` has exact names."""

    request: PlatformRequest
    catalog: PlatformCatalog
    area: AreaData
    energy: EnergyModel | None
    """The default library's model. None also if the core lacks one in the process that is asked."""
    speed: SpeedData | None = None
    process: ProcessModel | None = None
    own_units: Sequence[UnitEnergy] = ()
    """Those of plug-ins that were calibrated on request."""

    @property
    def errors_percent(self) -> tuple[float, float] | None:
        """The mean and the worst of the model that prices it."""
        model = self.process.process if self.process else self.energy
        return (model.mean_error_percent, model.worst_error_percent) if model else None

    def with_own_units(self, calibrated: Lookup, folder: Path | None) -> "Offer":
        keys = uncovered(self.catalog, self.request.core, None, folder)
        if not (keys and self.energy and (units := calibrated(keys))):
            return self
        speed = self.speed and speed_with(self.speed, units)
        return replace(self, energy=model_with(self.energy, units), speed=speed, own_units=units)

    def priced_in(self, technology: Technology, folder: Path | None) -> "Offer":
        if not technology.is_process:
            return self
        if (model := find_model(self.catalog.platform.core, folder, technology.id)) is None:
            return replace(self, energy=None)
        process = ProcessModel.of(model_with(model, self.own_units))
        return replace(self, process=process.scaling(self.energy))

    @property
    def name(self) -> str:
        return RunSpec.model_construct(**self.spec_fields).platform_name(self.core_name)

    @property
    def memory(self) -> MemorySystem | None:
        return memory_values(self.request.memory_system)

    @property
    def cache_bytes(self) -> int:
        return self.memory.cache_bytes if self.memory else 0

    @property
    def core_name(self) -> str:
        return self.catalog.platform.core.name

    @property
    def core_ge(self) -> float | None:
        return self.area.core_ge

    @property
    def noise_ge(self) -> float | None:
        return self.area.noise_ge

    @property
    def cache_ge(self) -> float:
        given = self.request.cache_ge
        return round(self.cache_bytes * SRAM_GE / SRAM_BYTES) if given is None else given

    @property
    def spec_fields(self) -> dict[str, Any]:
        return {name: getattr(self.request, name) for name in SPEC_FIELDS}

    def added_to(self, first: "Offer") -> float:
        """Its core and cache, less those of `first`."""
        return (self.core_ge or 0) - (first.core_ge or 0) + self.cache_ge - first.cache_ge


def offers_of(
    request: AdviceRequest, catalog: Catalog, calibration_dir: Path | None
) -> list[Offer]:
    asked = request.platforms or [PlatformRequest(**_named_by_items(request))]
    offers: list[Offer] = []
    for index, each in enumerate(asked):
        try:
            offer = _offer(each, catalog, calibration_dir)
        except SpecError as error:
            where = f"platforms.{index}" if request.platforms else "workload"
            raise SpecError(f"{where}.{error.field}", error.message) from None
        if any(offer.spec_fields == other.spec_fields for other in offers):
            raise SpecError(f"platforms.{index}", f"{offer.name} is given twice.")
        offers.append(offer)
    _check_items(request, offers, catalog)
    _check_comparable(request, offers)
    return offers


def _offer(request: PlatformRequest, catalog: Catalog, folder: Path | None) -> Offer:
    core = pick_core(request.core, catalog)
    exact = {
        "core": core.id,
        "memory_system": memory_on(core, request.memory_system),
        "compiler": pick_compiler(request.compiler),
    }
    offer = Offer(
        request=request.model_copy(update=exact),
        catalog=catalog.on(core.id),
        area=area_data(catalog, core.id, folder),
        speed=still_true(load_speed(core.id, folder), catalog),
        energy=find_model(core, folder),
    )
    if request.cache_ge and not offer.cache_bytes:
        raise SpecError("cache_ge", "This memory system has no cache. Leave its area out.")
    return offer


def _named_by_items(request: AdviceRequest) -> dict[str, Any]:
    """An item may be a spec that was copied whole, with its platform."""
    stated = (
        (name, getattr(item, name)) for item in request.workload[::-1] for name in SPEC_FIELDS
    )
    return {name: value for name, value in stated if value is not None}


def _check_items(request: AdviceRequest, offers: Sequence[Offer], catalog: Catalog) -> None:
    for index, item in enumerate(request.workload):
        for name in (name for name in SPEC_FIELDS if getattr(item, name) is not None):
            field = f"workload.{index}.{name}"
            try:
                own = _offer(PlatformRequest(**{name: getattr(item, name)}), catalog, None)
            except SpecError as error:
                raise SpecError(field, error.message) from None
            if any(own.spec_fields[name] != offer.spec_fields[name] for offer in offers):
                raise SpecError(
                    field,
                    "All items run on one chip. Leave it out here, and list the platforms to "
                    "choose from in `platforms`.",
                )


def _check_silicon(offers: Sequence[Offer]) -> None:
    for offer in offers:
        if not (offer.speed and offer.speed.sram):
            raise SpecError(
                "max_silicon_um2",
                f"{offer.core_name} has no total silicon, since there is no mapping for speed of "
                "its RTL with an SRAM macro. Leave the limit out, or that core.",
            )
    if len({offer.speed.library_digest for offer in offers if offer.speed}) > 1:
        raise SpecError("max_silicon_um2", "These cores were mapped in different cell libraries.")


def _check_comparable(request: AdviceRequest, offers: Sequence[Offer]) -> None:
    several_cores = len({offer.request.core for offer in offers}) > 1
    for index, offer in enumerate(offers):
        if several_cores and offer.core_ge is None:
            raise SpecError(
                f"platforms.{index}.core",
                f"{offer.core_name} has no synthesized area, so it cannot be weighed against "
                "another core. Ask about it alone, or synthesize it with `isebench area`.",
            )
    if request.max_silicon_um2 is not None:
        _check_silicon(offers)
    if request.goal == "energy" and offers[0].energy is None:
        raise SpecError(
            "goal",
            f"{offers[0].core_name} has no energy model, and gains are counted from the first "
            "platform. Put a core that has one first, such as ibex, or choose the goal cycles.",
        )
