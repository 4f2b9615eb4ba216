"""Small plug-ins that work, as places to start."""

import itertools
import re
from pathlib import Path

from isebench.catalog.catalog import Catalog
from isebench.schema.errors import SpecError
from isebench.schema.values.names import fold, quote

TEMPLATES = Path(__file__).parent / "templates"
KINDS = {
    "unit": ("Simple instruction", "An encoding and one expression, at work in ChaCha20."),
    "extension": ("Unit in SystemVerilog", "Your own module, with any latency."),
    "wide": ("Unit with three sources", "A module on the third read port, which is charged."),
    "stateful": ("Unit with state", "A module that keeps a word between its instructions."),
    "library": ("Your own library", "Your C code for a built-in algorithm, as the baseline."),
    "algorithm": ("Hash", "A new hash, with its oracle in Python."),
    "mac": ("MAC", "A new MAC, with its oracle in Python."),
    "kdf": ("Key derivation", "A new KDF, with its oracle in Python."),
    "signature": ("Signature", "A new signature scheme, with its oracle in Python."),
    "key-agreement": ("Key agreement", "A new key agreement, with its oracle in Python."),
}
"""The folders of `TEMPLATES`, each with a name and a summary."""
UNITS = ("unit", "extension", "wide", "stateful")
"""The kinds that are an extension."""
# Custom-3, custom-2, custom-1 and custom-0, which the base ISA leaves free.
_CUSTOM_OPCODES = (0x7B, 0x5B, 0x2B, 0x0B)
_OPCODE_AND_FUNCT3 = 0x707F


def from_template(kind: str, name: str, catalog: Catalog) -> tuple[str, dict[str, bytes]]:
    """The id, and the files. `kind` is one of `KINDS`."""
    name = name.strip()
    identifier = re.sub(r"[\s_-]+", "-", name.lower())
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", identifier) or len(identifier) > 32:
        message = "is not a name. Use up to 32 letters, digits and hyphens, and a letter first."
        raise SpecError("name", f"{quote(name)} {message}")
    taken = [*catalog.algorithms, *catalog.manifests.parts]
    if kind == "library":
        taken = catalog.style_ids
    if kind in UNITS:
        taken = [
            *catalog.every_extension,
            *catalog.groups,
            "none",
            "base",
            "baseline",
            "software",
        ]
    if fold(identifier) in map(fold, taken):
        raise SpecError("name", f"{identifier} is taken. Choose another name.")

    values = {"id": identifier, "name": name, "symbol": identifier.replace("-", "_")}
    if kind in UNITS:
        values |= _free_encoding(catalog)

    def fill(text: str) -> str:
        return re.sub(r"@(\w+)@", lambda found: values[found[1]], text)

    templates = sorted((TEMPLATES / kind).iterdir())
    return identifier, {fill(path.stem): fill(path.read_text()).encode() for path in templates}


def _free_encoding(catalog: Catalog) -> dict[str, str]:
    """A whole funct3 of a custom opcode, so that there is room for more instructions."""
    used = [each for view in catalog.platforms for _, _, each in view.decoder.instructions()]
    for opcode, funct3 in itertools.product(_CUSTOM_OPCODES, range(8)):
        word = funct3 << 12 | opcode
        if all((word ^ each.match) & each.mask & _OPCODE_AND_FUNCT3 for each in used):
            return {
                "opcode": f"{opcode:#04x}",
                "opcode_bits": f"{opcode:07b}",
                "funct3": str(funct3),
                "funct3_bits": f"{funct3:03b}",
            }
    raise SpecError("name", "The other plug-ins have taken every funct3 of the custom opcodes.")
