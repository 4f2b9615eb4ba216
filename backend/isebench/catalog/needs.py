"""Says which feature a core lacks for the firmware that a request asks for."""

from collections.abc import Collection, Iterable

from isebench.catalog.catalog import PlatformCatalog
from isebench.catalog.manifests.algorithm import Algorithm, Variant
from isebench.catalog.manifests.base import Feature

_NAMES: dict[Feature, str] = {
    "m": "a multiplier (M)",
    "c": "compressed instructions (C)",
    "32-registers": "32 registers",
    "misaligned-access": "misaligned access",
}


def why_not_style(
    catalog: PlatformCatalog, algorithm: Algorithm, operation: str, style: str
) -> str:
    """For a style that the core could run with more features, and cannot."""
    widest = catalog.firmware_of_width
    wanted = widest.variants(algorithm, style, (), operation)
    parts = zip(widest.parts_of(algorithm, style, operation), wanted, strict=True)
    blocked = [v for part, v in parts if not catalog.firmware.usable(part, style, ())]
    reason = f"The style {style} of {algorithm.name} {_lack(catalog, blocked or wanted)}"
    if styles := catalog.firmware.styles(algorithm, operation):
        return f"{reason} That core runs: {', '.join(styles)}."
    return reason


def why_unused(
    catalog: PlatformCatalog,
    algorithm: Algorithm,
    operation: str,
    style: str,
    enabled: Collection[str],
) -> str | None:
    """If some enabled extensions go unused only because the core cannot run their firmware."""
    widest, arguments = catalog.firmware_of_width, (algorithm, style, enabled, operation)
    wanted = [v for v in widest.variants(*arguments) if catalog.platform.lacks(v)]
    if not wanted:
        return None
    lost = sorted({*widest.used(*arguments)} - {*catalog.firmware.used(*arguments)})
    sets = set(map(catalog.hardware.instruction_set, lost))
    if not (blocked := [variant for variant in wanted if sets.intersection(variant.requires)]):
        return None
    subject = f"The {style} code of {algorithm.name} for {catalog.set_name(lost)}"
    return f"{subject} {_lack(catalog, blocked)}"


def _lack(catalog: PlatformCatalog, variants: Iterable[Variant]) -> str:
    platform = catalog.platform
    blocked = [variant for variant in variants if platform.lacks(variant)]
    lacking = {feature for variant in blocked for feature in platform.lacks(variant)}
    names = " and ".join(name for feature, name in _NAMES.items() if feature in lacking)
    if any(set(variant.needs) - platform.features for variant in blocked):
        return f"needs {names}, which {platform.core.name} lacks."
    return (
        f"is taken to need {names}, which {platform.core.name} lacks, because it is assembly "
        "whose variant declares no `needs`."
    )
