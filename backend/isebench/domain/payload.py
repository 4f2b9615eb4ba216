"""Payloads: the named ones, those given by size, and the sizes that a run ends up with."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Discriminator, Field, Tag

from isebench.domain.errors import SpecError
from isebench.domain.kinds import Operation
from isebench.domain.manifests import Algorithm
from isebench.domain.names import pick
from isebench.domain.numbers import Count

MAX_PAYLOAD_BYTES = 64 * 1024

_Bytes = Annotated[Count | None, Field(exclude_if=lambda size: size is None)]


class PayloadSizes(BaseModel):
    """A payload by size. The last three apply only where the algorithm lets them vary."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    message_bytes: _Bytes = None
    ad_bytes: _Bytes = None
    nonce_bytes: _Bytes = None
    tag_bytes: _Bytes = None
    output_bytes: _Bytes = None


@dataclass(frozen=True)
class NamedPayload:
    name: str
    summary: str
    message_bytes: int
    ad_bytes: int


# The sizes are those of Gewehr's thesis (2024).
NAMED_PAYLOADS = {
    "zigbee": NamedPayload("Zigbee", "A full IEEE 802.15.4 frame", 86, 25),
    "ipv6": NamedPayload("IPv6", "A packet of the minimum IPv6 MTU", 1224, 40),
}

Payload = str | PayloadSizes


def _form(value: Any) -> str | None:
    forms = {
        str: "<text>",
        int: "<number>",
        float: "<number>",
        dict: "<sizes>",
        PayloadSizes: "<sizes>",
    }
    return forms.get(type(value))


PayloadRequest = Annotated[
    Annotated[str, Tag("<text>")]
    | Annotated[Count, Tag("<number>")]
    | Annotated[PayloadSizes, Tag("<sizes>")],
    Discriminator(
        _form,
        custom_error_type="payload_form",
        custom_error_message="Give a name such as zigbee, a number of bytes, or an object of sizes",
    ),
]

_SIZE = r"([0-9]{1,9}|[0-9]{1,3}(?:,[0-9]{3}){1,2})\s*(kib|k|b|bytes?)?"
_OTHER_SIZE = r"\s*/\s*(nonce|iv|tag|output)\s*=\s*([0-9]{1,9})"


def parse_payload(payload: str | int | PayloadSizes, field: str = "payload") -> Payload:
    """Read `Zigbee`, `100`, `1 KiB` or `100+8` (a message and its associated data).

    A size may be followed by others, as in `100+8/nonce=64/tag=12`.
    """
    if isinstance(payload, PayloadSizes):
        return payload
    pattern = rf"{_SIZE}(?:\s*\+\s*{_SIZE})?((?:{_OTHER_SIZE})*)"
    if match := re.fullmatch(pattern, str(payload).strip().lower()):
        message, ad = (
            digits and int(digits.replace(",", "")) * (1024 if unit in ("k", "kib") else 1)
            for digits, unit in (match.group(1, 2), match.group(3, 4))
        )
        others = {
            f"{name.replace('iv', 'nonce')}_bytes": int(digits)
            for name, digits in re.findall(_OTHER_SIZE, match[5])
        }
        return PayloadSizes(message_bytes=message, ad_bytes=ad, **others)
    try:
        return pick(str(payload), NAMED_PAYLOADS, field, "a payload")
    except SpecError as error:
        hint = "A size is written as 100, 1KiB or, with associated data, 100+8 or 100+8/nonce=8."
        raise SpecError(field, f"{error.message} {hint}") from None


def payload_label(payload: Payload | None) -> str:
    """`zigbee`, `100` or `100+8`: the form that `parse_payload` reads."""
    if not isinstance(payload, PayloadSizes):
        return payload or ""
    return str(payload.message_bytes) + (f"+{payload.ad_bytes}" if payload.ad_bytes else "")


def payload_text(payload: Payload | None) -> str:
    """The label, and any other sizes that it sets: `100+8/nonce=64`."""
    sizes = payload.model_dump() if isinstance(payload, PayloadSizes) else {}
    others = (part for part in ("nonce", "tag", "output") if f"{part}_bytes" in sizes)
    return "/".join([payload_label(payload), *(f"{p}={sizes[p + '_bytes']}" for p in others)])


def payload_name(payload: Payload) -> str:
    """`Zigbee` or `100+8 bytes`."""
    if isinstance(payload, str):
        return NAMED_PAYLOADS[payload].name
    return f"{payload_label(payload)} bytes"


def resolve_sizes(
    algorithm: Algorithm, operation: Operation, payload: Payload | None, inputs: Mapping[str, str]
) -> dict[str, int]:
    """Every size of a run: from its exact inputs, else its payload, else the default."""
    defaults = algorithm.default_sizes(operation)
    if isinstance(payload, str):
        sizes = {name: getattr(NAMED_PAYLOADS[payload], name) for name in operation.payload_sizes}
    else:
        stated = payload.model_dump() if payload else {}
        sizes = {name: size for name, size in stated.items() if size or name in defaults}
    fields = {name: f"payload.{name}" for name in sizes}
    for buffer, text in inputs.items():
        name, size = operation.size_of(buffer), len(text) // 2
        if sizes.setdefault(name, size) != size:
            raise SpecError(
                f"inputs.{buffer}",
                f"It has {size} bytes, but the payload has {name} = {sizes[name]}. "
                "Leave the payload out, and it follows the inputs.",
            )
        fields[name] = f"inputs.{buffer}"
    if operation.payload_sizes and "message_bytes" not in sizes:
        raise SpecError("payload.message_bytes", "This field is required.")

    for name, size in sizes.items():
        if problem := _size_problem(algorithm, operation, name, size):
            raise SpecError(fields[name], problem)
    if algorithm.max_message_bytes_by_nonce:
        sizes["nonce_bytes"] = _fitting_nonce(algorithm, sizes, fields)
    return defaults | sizes


def over_the_limit(size: int) -> str | None:
    too_large = size > MAX_PAYLOAD_BYTES
    return f"{size:,} bytes is over the limit of {MAX_PAYLOAD_BYTES:,}." if too_large else None


def _size_problem(algorithm: Algorithm, operation: Operation, name: str, size: int) -> str | None:
    if name not in operation.size_names:
        return f"{algorithm.name} has no {name}. Leave it out."
    if name in operation.payload_sizes:
        return over_the_limit(size)
    if size not in (rule := algorithm.sizes[name]).allowed:
        what = name.removesuffix("_bytes")
        return f"The {what} of {algorithm.name} has {rule.describe()}, not {size:,}."
    return None


def _fitting_nonce(
    algorithm: Algorithm, sizes: Mapping[str, int], fields: Mapping[str, str]
) -> int:
    """The nonce size as stated, or else the default, shortened if the message needs that."""
    rule, limits = algorithm.sizes["nonce_bytes"], algorithm.max_message_bytes_by_nonce
    fitting = [
        n for n in rule.allowed if sizes["message_bytes"] <= limits.get(n, MAX_PAYLOAD_BYTES)
    ]
    if not fitting:
        most = max(limits[n] for n in rule.allowed)
        raise SpecError(fields["message_bytes"], f"{algorithm.name} takes at most {most:,} bytes.")
    stated = sizes.get("nonce_bytes")
    if stated is None:
        return rule.default if rule.default in fitting else max(fitting)
    if stated not in fitting:
        raise SpecError(
            fields["nonce_bytes"],
            f"With a {stated}-byte nonce, {algorithm.name} takes at most {limits[stated]:,} bytes. "
            f"Use a nonce of {max(fitting)} bytes or fewer.",
        )
    return stated
