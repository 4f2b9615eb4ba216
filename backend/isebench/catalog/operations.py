"""An operation of an algorithm, and the role of each of its buffers."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from pydantic import ConfigDict, with_config

from isebench.schema.payload import MAX_PAYLOAD_BYTES


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class Buffer:
    """Inputs, verification, the timing check and the builder's fields all read these roles."""

    size: str = ""
    """The name of the size that the buffer has. By default its own name, then `_bytes`."""
    label: str = ""
    """What a page calls the buffer. By default, its name."""
    aliases: tuple[str, ...] = ()
    """Its names in the standards' test vectors, which a request may use."""
    secret: bool = False
    """A timing check varies a secret, or else the secrets that it derives from."""
    derives_from: tuple[str, ...] = ()
    """The inputs that it is worked out from, unless it is given."""
    made_by: str = ""
    """The oracle's operation that works it out, for an oracle without `derive_inputs`."""
    authenticates: bool = False
    """The operation checks this input, and rejects a wrong one."""
    untrusted: bool = False
    """Another party sends this input, and timing must not show whether it was tampered with."""


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class Operation:
    id: str
    driver: str
    """What calls it: a name in firmware/runtime/drivers, or a .c file in the algorithm's folder."""
    function: str
    """The firmware function whose call is measured."""
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    """The driver finds its buffers in this order: inputs, then outputs. One may be both."""
    payload_sizes: tuple[str, ...] = ()
    """The sizes that a payload sets. Without any, the operation has no message."""
    also_takes: tuple[str, ...] = ()
    """Inputs that a spec may give, from which those of the firmware are worked out."""
    optional: bool = False
    """An algorithm offers this operation only if its manifest says so."""
    secrets: tuple[str, ...] | None = None
    """A short form: these inputs are secret, and no others, whatever `buffers` says."""
    own_sizes: tuple[str, ...] = ()
    """A short form: these buffers have sizes of their own, whatever `buffers` says."""
    parts: tuple[str, ...] = ()
    """The parts that this operation links, if they differ from the algorithm's."""
    runtime_sources: tuple[str, ...] = ()
    """Further files of firmware/runtime that this operation links."""
    checks_key: bool = False
    """The operation refuses a malformed key, with a status other than 0 and all outputs zero."""
    buffers: Mapping[str, Buffer] = field(default_factory=dict, hash=False)
    """The declared roles, by the buffer's name. `buffer` gives them complete."""
    max_message_bytes: int = MAX_PAYLOAD_BYTES
    """The longest message that may be generated from a seed."""
    least_cycles: int = 0
    """A floor on its cycles. A run is refused at once if this is over the cycle limit."""
    form_of: str = ""
    """An operation that has the same outputs, and of which this one measures a part."""
    least_cycles_with: Mapping[str, int] = field(default_factory=dict, hash=False)
    """A lower floor for the runs that enable an extension, by its id."""

    def __post_init__(self) -> None:
        """Completes the roles, after which `secrets` names those that a timing check varies."""
        if isinstance(self.secrets, _FromRoles):
            object.__setattr__(self, "secrets", None)
        varied = self.varied_secrets
        if self.secrets is None:
            object.__setattr__(self, "secrets", _FromRoles(varied))

    def floor(self, extensions: Iterable[str]) -> int:
        """The fewest cycles that a run with these extensions can take."""
        lower = (self.least_cycles_with.get(name, self.least_cycles) for name in extensions)
        return min([self.least_cycles, *lower])

    def buffer(self, name: str) -> Buffer:
        return self._complete_buffers[name]

    @property
    def oracle_operation(self) -> str:
        """The oracle's operation that this one is verified against."""
        return self.form_of or self.id

    @property
    def takes(self) -> tuple[str, ...]:
        """The names that a spec's `inputs` may have."""
        return self.inputs + self.also_takes

    @property
    def varied_secrets(self) -> list[str]:
        """The inputs that a timing check draws anew. Derived secrets follow from these."""
        roles = ((name, self.buffer(name)) for name in self.takes)
        return [name for name, role in roles if role.secret and not role.derives_from]

    @property
    def authenticator(self) -> str | None:
        """The input that the operation checks, such as a tag or a signature."""
        return next((name for name in self.inputs if self.buffer(name).authenticates), None)

    def sources_of(self, name: str) -> set[str]:
        """All inputs that this one is worked out from, directly or not."""
        return self.needed(given=(), wanted=[name]) - {name}

    def needed(self, given: Collection[str], wanted: Collection[str] | None = None) -> set[str]:
        """The inputs that have an effect: the firmware's, and the sources of those not given."""
        found, waiting = set(), list(self.inputs if wanted is None else wanted)
        while waiting:
            if (name := waiting.pop()) not in found:
                found.add(name)
                waiting += () if name in given else self.buffer(name).derives_from
        return found

    def size_of(self, buffer: str) -> str:
        known = self._complete_buffers.get(buffer)
        return known.size if known else size_name(buffer)

    def output_sizes(self, sizes: Mapping[str, int]) -> dict[str, int]:
        """The size of each output buffer, given a run's sizes."""
        return {name: sizes[self.size_of(name)] for name in self.outputs}

    @cached_property
    def size_names(self) -> list[str]:
        return list(dict.fromkeys(buffer.size for buffer in self._complete_buffers.values()))

    @cached_property
    def _complete_buffers(self) -> dict[str, Buffer]:
        complete = {}
        for name in (*self.inputs, *self.outputs, *self.also_takes):
            role = self.buffers.get(name) or _undeclared(name, self)
            sources = tuple(each for each in role.derives_from if each in self.takes)
            complete[name] = replace(
                role,
                size=role.size if role.size and name not in self.own_sizes else f"{name}_bytes",
                label=role.label or name,
                secret=role.secret if self.secrets is None else name in self.secrets,
                derives_from=() if name in (self.secrets or ()) else sources,
            )
        return complete


class _FromRoles(tuple[str, ...]):
    """Secrets that nobody stated, so that a copy with other roles works out its own."""


def size_name(buffer: str) -> str:
    """The size of a buffer whose role is not declared: `nonce_bytes` for `nonce`."""
    shared = {"ciphertext": "message", "plaintext": "message", "digest": "output"}
    return f"{shared.get(buffer, buffer)}_bytes"


_PUBLIC_BY_CUSTOM = {"nonce", "ad", "salt", "info", "context", "ek", "pk", "peer_pk", "signature"}


def _undeclared(name: str, operation: Operation) -> Buffer:
    """The role that a name implied before roles could be declared, for plug-ins of that time.

    Any other input counts as secret, so that no timing check passes without having varied a key.
    """
    is_sealed = name in ("ciphertext", "tag") and "ciphertext" in operation.inputs
    is_derived = is_sealed or (name in ("tag", "dk") and bool(operation.also_takes))
    sources = (each for each in operation.takes if each not in ("ciphertext", "tag", "dk"))
    return Buffer(
        size=size_name(name),
        secret=name not in {*_PUBLIC_BY_CUSTOM, "ciphertext", "tag"},
        derives_from=tuple(sources) if is_derived else (),
        made_by="encrypt" if is_sealed else "",
        authenticates=name == "tag",
        untrusted=name == "ciphertext",
    )
