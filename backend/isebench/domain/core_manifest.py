"""The shape of core.toml."""
# Ruff cannot see that these are Pydantic models, which copy their defaults.
# ruff: noqa: RUF012

from isebench.domain.manifest_base import Id, Manifest, Xlen


class Edit(Manifest):
    file: str
    anchor: str
    replacement: str


class CoreModel(Manifest):
    package: str
    top: str
    package_sources: list[str]
    package_includes: list[str]
    sources: list[str]
    buses: str
    """The file that picks the signals whose toggles are counted."""
    defines: dict[str, str]
    parameters: dict[str, int]
    edits: list[Edit] = []


class CoreSynthesis(Manifest):
    top: str
    package_sources: list[str]
    """Beyond the model's."""
    sources: list[str]
    headers: list[str]
    defines: dict[str, str]
    blocks: list[str]
    """Modules that are mapped on their own."""
    register_file: str
    held_inputs: dict[str, int]


class CoreFirmware(Manifest):
    march: str
    mabi: str
    libgcc_march: str
    sources: list[str]
    linker_script: str


class Core(Manifest):
    folder: str
    id: Id
    name: str
    summary: str
    xlen: Xlen
    slow: bool = False
    """Its simulator takes minutes to build, so that waits for its first run, in a queue apart."""
    firmware: CoreFirmware
    model: CoreModel
    synthesis: CoreSynthesis
    counters: dict[str, str]
    buses: dict[str, str]
