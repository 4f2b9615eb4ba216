"""What a run's firmware executes on."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from isebench.catalog.manifests.algorithm import Variant
from isebench.catalog.manifests.base import Feature, Xlen
from isebench.catalog.manifests.core import Core
from isebench.memo import remembered
from isebench.schema.values.digest import digest_of


def takes_memory_system(core: Core) -> bool:
    """rtl/sim/memory_ports.sv, behind which flash is modelled, is 32 bits wide."""
    return core.xlen == 32


@dataclass(frozen=True)
class Platform:
    """A core with values for its parameters.

    A spec's memory system is no part of it: one simulator and one firmware serve them all.
    """

    core: Core
    parameters: Mapping[str, int]

    @classmethod
    def of(cls, core: Core, changes: Mapping[str, int] | None = None) -> Self:
        """With the parameters of the core's manifest, apart from `changes`."""
        return cls(core, {**core.model.parameters, **(changes or {})})

    @property
    def xlen(self) -> Xlen:
        return self.core.xlen

    @cached_property
    def features(self) -> frozenset[Feature]:
        return frozenset(self.core.features)

    @property
    def isa(self) -> str:
        """The base ISA that firmware is built for, such as `rv32imc`."""
        base = "i" if "32-registers" in self.features else "e"
        return f"rv{self.xlen}{base}" + "".join(each for each in "mc" if each in self.features)

    @cached_property
    def digest(self) -> str:
        """Covers the manifest and the parameters. `Sources` covers the core's files."""
        manifest = remembered(lambda: self.core.model_dump(mode="json"), repr(self.core))
        return digest_of(manifest, dict(self.parameters))

    def can_run(self, variant: Variant) -> bool:
        return self.xlen in variant.xlens and not self.lacks(variant)

    def lacks(self, variant: Variant) -> frozenset[Feature]:
        """A plug-in's assembly that declares no needs is taken to be for an I base with M."""
        needs = frozenset(variant.needs)
        is_silent = variant.is_plugin and "needs" not in variant.model_fields_set
        if is_silent and any(name.lower().endswith(".s") for name in variant.sources):
            needs = frozenset(("m", "32-registers"))
        return needs - self.features
