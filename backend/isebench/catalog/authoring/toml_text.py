"""Lines of a generated manifest, in the layout that the built-in ones have."""

import json
from collections.abc import Mapping

from isebench.catalog.manifests.extension import Instruction


def assignments(fields: Mapping[str, object]) -> list[str]:
    """A field without a value is left out."""
    return [f"{key} = {_value(v)}" for key, v in fields.items() if v not in (None, "", [], {})]


def instruction_line(mnemonic: str, instruction: Instruction) -> str:
    names = dict.fromkeys(["encoding", "cycles", *Instruction.model_fields])
    fields = {name: getattr(instruction, name) or None for name in names}
    return f"{_value(mnemonic)} = {{ {', '.join(assignments(fields))} }}"


def _value(value: object) -> str:
    """JSON's strings, numbers, booleans and arrays are TOML's too."""
    if isinstance(value, Mapping):
        return f"{{ {', '.join(f'{_value(key)} = {_value(v)}' for key, v in value.items())} }}"
    return json.dumps(value, ensure_ascii=False)
