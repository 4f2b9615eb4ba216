"""Gives a core the values of its named parameters, and makes a preset into a core of its own."""

from collections.abc import Callable, Collection, Mapping

from isebench.catalog.manifests.base import Feature
from isebench.catalog.manifests.core import Choice, Core, CoreFirmware, Parameter, Preset, Setting
from isebench.schema.errors import ManifestError
from isebench.schema.values.names import quote

Fault = Callable[..., ManifestError]
"""Makes the error of a problem, from it and the names that lead to its line."""


def configured(core: Core, changes: Mapping[str, Setting], fault: Fault) -> Core:
    """`core` is as its manifest has it. All that follows from a parameter is derived here."""
    names = _by_name(core, core.parameters, fault) | _by_name(core, changes, fault)
    if unset := sorted(core.choices.keys() - names.keys()):
        raise fault(f"{unset[0]} has no value.", "parameters")
    chosen = {key: core.choices[key].values[name] for key, name in names.items()}
    for key, choice in chosen.items():
        for other, name in choice.excludes.items():
            if names[other] == name:
                problem = f"{key} = {names[key]} cannot go with {other} = {name}. {choice.because}"
                raise fault(problem, "parameters", key)
    values = {key: choice.value for key, choice in chosen.items()}
    model = core.model.model_copy(update={"parameters": values | core.model.parameters})
    core = core.model_copy(update={"parameters": names, "model": model})
    for choice in chosen.values():
        core = _with(core, choice)
    return core


def from_preset(preset: Preset, base: Core, inherited: Mapping[str, Setting], fault: Fault) -> Core:
    """`inherited` are the values of the core that the preset names, which may be a preset too."""
    changes = _by_name(base, preset.parameters, fault)
    own = preset.model_dump(include={"id", "name", "summary", "origin"})
    core = configured(base, {**inherited, **changes}, fault)
    return core.model_copy(update=own | {"preset_of": base.id, "preset_folder": preset.folder})


def _by_name(core: Core, given: Mapping[str, Setting], fault: Fault) -> dict[str, str]:
    found: dict[str, str] = {}
    for typed, setting in given.items():
        key = next((key for key in core.choices if key.lower() == typed.strip().lower()), None)
        if key is None:
            known = f"It has {', '.join(core.choices)}." if core.choices else "It has none."
            problem = f"{core.name} has no parameter {typed} that a preset can set. {known}"
            raise fault(problem, "parameters", typed)
        if key in found:
            raise fault(f"{key} is given twice.", "parameters", typed)
        if (name := _name_of(core.choices[key], setting)) is None:
            values = core.choices[key].values
            known = "; ".join(f"{name} ({choice.summary})" for name, choice in values.items())
            shown = quote(setting) if isinstance(setting, str) else str(setting).lower()[:40]
            raise fault(f"{key} cannot be {shown}. Its values: {known}.", "parameters", typed)
        found[key] = name
    return found


def _name_of(parameter: Parameter, setting: Setting) -> str | None:
    """A value is given by its name, with or without its package as in `ibex_pkg::`, or number."""
    text = str(setting).strip().lower().rpartition("::")[2]
    values = parameter.values.items()
    return next((name for name, each in values if text in (name.lower(), str(each.value))), None)


def _with(core: Core, choice: Choice) -> Core:
    update: dict[str, object] = {}
    if choice.lacks:
        features = [feature for feature in core.features if feature not in choice.lacks]
        update = {"features": features, "firmware": _without(core.firmware, choice.lacks)}
    if choice.timing_modes is not None:
        update["timing_modes"] = choice.timing_modes
    update["model"] = core.model.model_copy(update={"defines": core.model.defines | choice.defines})
    if core.synthesis:
        changed = {
            "defines": core.synthesis.defines | choice.defines,
            "register_file": choice.register_file or core.synthesis.register_file,
        }
        update["synthesis"] = core.synthesis.model_copy(update=changed)
    return core.model_copy(update=update)


def _without(firmware: CoreFirmware, features: Collection[Feature]) -> CoreFirmware:
    letters: dict[Feature, tuple[str, str]] = {
        "m": ("m", ""),
        "c": ("c", ""),
        "32-registers": ("i", "e"),
    }
    changes = str.maketrans(dict(letters[each] for each in features if each in letters))
    isa, *others = firmware.march.split("_")
    update = {
        "march": "_".join([isa.translate(changes), *others]),
        "libgcc_march": firmware.libgcc_march.translate(changes),
        "mabi": firmware.mabi + "e" * ("32-registers" in features),
    }
    return firmware.model_copy(update=update)
