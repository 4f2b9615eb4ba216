"""The technology profiles that a server offers."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from isebench.figures.area import load_area
from isebench.figures.energy_model import load_model
from isebench.schema.errors import SetupError
from isebench.schema.spec import DEFAULT_CORE
from isebench.schema.technology import DEFAULT_TECHNOLOGY, Technology
from isebench.schema.values.names import pick


def load_technologies(calibration_dir: Path | None) -> list[Technology]:
    """The default, and two more that need no figure from elsewhere."""
    model, area = (
        load_model(DEFAULT_CORE, calibration_dir),
        load_area(DEFAULT_CORE, calibration_dir),
    )
    if area.longest_path_ns is None:
        raise SetupError(f"The area data of {DEFAULT_CORE} has no longest path.")
    core_only = DEFAULT_TECHNOLOGY.model_copy(
        update={
            "id": "core-only",
            "name": "Assumed core, without memory",
            "read_fj_per_bit": 0.0,
            "write_fj_per_bit": 0.0,
            "flash_fj_per_bit": 0.0,
            "cache_fj_per_bit": 0.0,
            "source": "The default with memory left out.",
        }
    )
    library = core_only.model_copy(
        update={
            "id": "library",
            "name": f"{model.provenance.library} as calibrated, without memory",
            "core_pj_per_cycle": round(model.reference_pj_per_cycle, 3),
            "clock_mhz": round(1000 / area.longest_path_ns, 1),
            "source": "The gate-level model without scaling, clocked at the base core's longest "
            "path. It leaves out glitches, wires and the clock tree.",
        }
    )
    return [DEFAULT_TECHNOLOGY, core_only, library]


def choose_technology(
    profiles: Sequence[Technology],
    name: str | None,
    changes: Mapping[str, float],
    field: str = "technology",
) -> Technology:
    """The named profile, or else the default, with some of its figures changed."""
    by_id = {profile.id: profile for profile in profiles}
    chosen = by_id[pick(name or DEFAULT_TECHNOLOGY.id, by_id, field, "a technology")]
    title = f"{chosen.name}; {', '.join(changes)} changed" if changes else chosen.name
    return chosen.model_copy(update={**changes, "name": title})
