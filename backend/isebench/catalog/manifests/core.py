"""The shape of core.toml."""
# Ruff cannot see that these are Pydantic models, which copy their defaults.
# ruff: noqa: RUF012

from typing import Annotated, Any, get_args

from pydantic import Field, StringConstraints

from isebench.catalog.manifests.base import Feature, Id, Manifest, Mounted, PortFeature, Text, Xlen

Setting = Any
"""A parameter's value, as it is typed: a name, a number, true or false."""


class Edit(Manifest):
    file: str
    anchor: str
    replacement: str
    without_port: bool = False
    """Make it in the core that is synthesized without extensions too."""


class CoreModel(Manifest):
    package: str
    top: str
    package_sources: list[str]
    package_includes: list[str]
    sources: list[str]
    buses: str | None = None
    """The file that picks the signals whose toggles are counted."""
    defines: dict[str, str]
    parameters: dict[str, int]
    program_parameters: dict[str, int] = {}
    """Further ones, for a user's program that names performance counters or interrupts."""
    reset_address: int = 0x10_0080
    edits: list[Edit] = []


class StretchEdit(Edit):
    up_to: str | None = None
    """If given, the stretch from the anchor to just before this is replaced."""


class CoreShortcuts(Manifest):
    """Changes that make the model quicker and leave every cycle as it is."""

    substitutes: dict[str, str] = {}
    """Files of the package, each with the file of the core's folder that takes its place."""
    edits: list[StretchEdit] = []


class CoreSynthesis(Manifest):
    top: str
    package_sources: list[str] = []
    """The files of the package that synthesis needs beyond those of the model."""
    sources: list[str]
    headers: list[str]
    defines: dict[str, str]
    blocks: list[str]
    """Modules that are mapped on their own."""
    register_file: str
    held_inputs: dict[str, int] = {}
    """The values of inputs in gate-level simulation, which only an energy model needs."""


class CoreFirmware(Manifest):
    march: str
    mabi: str
    libgcc_march: str
    sources: list[str]
    linker_script: str


class Choice(Manifest):
    """One value of a parameter, and what follows from it."""

    value: int
    summary: str
    lacks: list[Feature] = []
    timing_modes: bool | None = None
    register_file: str | None = None
    defines: dict[str, str] = {}
    """Further macros, in simulation and in synthesis."""
    excludes: dict[str, str] = {}
    """Values of other parameters that it cannot go with."""
    because: str = ""


class Parameter(Manifest):
    summary: str
    values: dict[str, Choice]


class Preset(Mounted):
    """Another core's RTL, with other values for its parameters."""

    id: Id
    name: Annotated[Text, StringConstraints(min_length=1, max_length=48)]
    summary: Text
    preset_of: Id
    parameters: dict[str, Setting] = Field(min_length=1)


class Core(Mounted):
    """`folder` has the core's files. Those of a preset are its base's."""

    id: Id
    name: str
    summary: str
    xlen: Xlen
    features: list[Feature] = ["m", "c", "32-registers"]
    timing_modes: bool = False
    """Whether a spec's `data_independent_timing` has an effect on this core."""
    slow: bool = False
    """Its simulator takes minutes to build, so that waits for its first run, in a queue apart."""
    port_cycles: int = 0
    """What the core adds to a unit's own cycles, where the next instruction needs the result."""
    hides_port_cycles: bool = False
    """Whether a one-cycle instruction is spared them where the next does not need its result."""
    port_lacks: dict[PortFeature, str] = dict.fromkeys(
        get_args(PortFeature), "Its core.toml has no [port_lacks] to say what its port can do."
    )
    """What its port cannot give a unit, each with the reason."""
    firmware: CoreFirmware
    model: CoreModel
    shortcuts: CoreShortcuts = Field(default_factory=CoreShortcuts)
    synthesis: CoreSynthesis | None = None
    """Without this table, the core has neither an area nor an energy model."""
    counters: dict[str, str]
    buses: dict[str, str] = {}
    """Without them, the core has no energy model."""
    choices: dict[str, Parameter] = {}
    """The parameters that a preset can set."""
    parameters: dict[str, Setting] = {}
    """The name of the value of each of `choices`. `model.parameters` gets the numbers."""
    preset_of: str | None = None
    """The id of the core whose RTL a preset has."""
    preset_folder: str | None = None

    @property
    def home(self) -> str:
        """The folder of its own core.toml."""
        return self.preset_folder or self.folder
