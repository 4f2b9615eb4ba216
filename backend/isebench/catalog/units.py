"""Chooses the hardware units that serve a set of extensions."""

import itertools
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from isebench.catalog.manifests.base import PortFeature
from isebench.catalog.manifests.core import Core
from isebench.catalog.manifests.extension import Extension, Hardware, Unit
from isebench.catalog.sources import Sources

_NEEDS: dict[PortFeature, str] = {
    "third-source": "{} has a third source",
    "reads-destination": "{} reads its destination",
    "register-pair": "{} writes a register pair",
    "pipelined": "its unit has the pipelined port",
    "plain-state": "its unit keeps state on the plain port",
}


def refusal(extension: Extension, core: Core) -> str | None:
    """Why the core's port cannot take an extension of its own width, if so."""
    for feature, mnemonic in extension.needs.items():
        if reason := core.port_lacks.get(feature):
            need = _NEEDS[feature].format(mnemonic)
            return f"{extension.name} cannot run on {core.name}, because {need}. {reason}"
    return None


@dataclass(frozen=True)
class UnitChooser:
    extensions: Mapping[str, Extension]
    """Those that have a unit for the platform."""
    sources: Sources

    @cached_property
    def every_unit(self) -> dict[str, Unit]:
        """Each extension's own unit, then those that several extensions share."""
        extensions = self.extensions.values()
        units = [self._unit(e, e, []) for e in extensions]
        units += [
            self._unit(e, s, s.together_with)
            for e in extensions
            for s in e.shared
            if self.extensions.keys() >= {*s.together_with}
        ]
        return {unit.id: unit for unit in units}

    def units(self, extensions: Collection[str]) -> list[Unit]:
        """The hardware for a set. Where units can be shared, the one that serves most is."""
        chosen, _ = choose_units(self.every_unit, extensions)
        return [self.every_unit[name] for name in chosen]

    def unit_files(self, unit: Unit) -> dict[str, bytes]:
        """The unit's sources, and the headers beside them."""
        nearby = self.sources.files_in(*{path.rpartition("/")[0] for path in unit.sources})
        return {p: data for p, data in nearby.items() if p in unit.sources or p.endswith(".svh")}

    def instruction_set(self, extension: str) -> str:
        """The id by which firmware requires an extension: `xaesv1` for `xaesv1-small`."""
        found = self.extensions.get(extension)
        return (found and found.alternative_to) or extension

    def providers(self, instruction_set: str) -> list[str]:
        """The extensions that execute an instruction set."""
        return [name for name in self.extensions if self.instruction_set(name) == instruction_set]

    def conflict(self, extensions: Collection[str]) -> str | None:
        """Why these extensions cannot be on one chip, if so."""
        found = (
            why for one, other, why in self._conflicts if one in extensions and other in extensions
        )
        return next(found, None)

    @cached_property
    def _conflicts(self) -> list[tuple[str, str, str]]:
        """Each pair that cannot be on one chip, and why. A matrix asks about thousands of sets."""
        found = []
        for one, other in itertools.permutations(sorted(self.extensions), 2):
            a, b = self.extensions[one], self.extensions[other]
            if self.instruction_set(one) == self.instruction_set(other):
                why = f"{a.name} and {b.name} are two units for the same instructions. Pick one."
                found.append((one, other, why))
            elif reason := a.conflicts.get(self.instruction_set(other)):
                found.append((one, other, f"{a.name} conflicts with {b.name}: {reason}"))
        return found

    def _unit(self, owner: Extension, hardware: Hardware, others: list[str]) -> Unit:
        members = sorted([owner.id, *others])
        listed = (i for name in members for i in self.extensions[name].instructions.values())
        return Unit(
            id="+".join(members),
            name="+".join(self.extensions[name].name for name in members),
            extensions=members,
            origin=owner.origin,
            module=hardware.module,
            sources=owner.paths(hardware),
            parameters=hardware.parameters,
            # A plug-in may be older than this field.
            port=hardware.port or (None if owner.is_plugin else "plain"),
            stateful=hardware.stateful,
            wide=[each for each in listed if each.needs],
        )


def choose_units(
    unit_ids: Collection[str], extensions: Collection[str]
) -> tuple[list[str], set[str]]:
    """The ids of the units that serve a set, and the extensions that none of them serves."""
    left, chosen = set(extensions), []
    for unit in sorted(unit_ids, key=lambda unit: -unit.count("+")):
        if left.issuperset(members := unit.split("+")):
            left.difference_update(members)
            chosen.append(unit)
    return sorted(chosen), left
