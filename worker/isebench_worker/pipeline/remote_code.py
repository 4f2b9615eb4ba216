"""Asks a plug-in's model or oracle in a process of its own, which for a user's is sandboxed.

The reply is JSON, and is held to a schema before anything reads it.
"""

import json
import sys
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from isebench.catalog.sources import Origin, Sources
from isebench.schema.check import Diagnostic
from isebench.schema.values.digest import digest_of
from isebench_worker.oracles import Inputs, Oracle, Outputs, Sizes
from isebench_worker.runner.cache import cached_build, write_tree
from isebench_worker.runner.errors import RunError, SourceError
from isebench_worker.runner.limits import Limits, current_cancellation, current_limits, limited
from isebench_worker.runner.process import run_process
from isebench_worker.runner.quarantine import cache_for
from isebench_worker.runner.sandbox.grants import python_path

LIMITS = Limits(seconds=30, memory_mb=2048, adjustable=False)
"""For one call. The settings may lower them."""
_NO_VALUE = "It gave a value of the wrong type, or ended without one."
# PostgreSQL stores no NUL in a text.
_PRINTABLE = r"^[^\x00]*$"
_GUEST = Path(__file__).with_name("guest.py")


class _Fault(BaseModel):
    message: str = Field(max_length=1000, pattern=_PRINTABLE)
    line: int | None = Field(None, ge=0, lt=2**31)
    column: int | None = Field(None, ge=0, lt=2**31)


class _Failure(BaseModel):
    fault: _Fault


class _Description(BaseModel):
    description: str = Field(max_length=500, pattern=_PRINTABLE)
    operations: list[str]
    derives_inputs: bool


class _Outputs(BaseModel):
    model_config = ConfigDict(val_json_bytes="hex")

    outputs: dict[str, bytes] | None = None
    unusable: str | None = Field(None, max_length=500, pattern=_PRINTABLE)


class Step(NamedTuple):
    """One instruction, for a model."""

    mnemonic: str
    operands: Sequence[int]
    imm: int


class ExpectedOfSequence(BaseModel):
    lines: dict[str, int]
    """Of each instruction's function."""
    operands: list[list[int]]
    """As the model's `legal_operands` left them."""
    results: list[int | str]


class Expected(BaseModel):
    """What a model gives."""

    line: int
    """Of its function."""
    pairs: list[tuple[int, ...]]
    """The operands, as its `legal_operands` left them."""
    results: list[int | str]
    """The immediates vary fastest. What is not a number is given as its `repr`."""


Reply = TypeVar("Reply", bound=BaseModel)


@dataclass(frozen=True)
class RemoteCode:
    """A Python file of the catalog. It may import its neighbours and the built-in models."""

    sources: Sources
    path: str
    cache_dir: Path

    def model(
        self,
        mnemonic: str,
        pairs: Sequence[Sequence[int]],
        immediates: Sequence[int],
        first: Sequence[Step] = (),
    ) -> Expected:
        """Each call loads the model afresh, as a reset would, and then gives it `first`."""
        return self._ask(Expected, "model", mnemonic, pairs, immediates, first)

    def sequence(self, steps: Sequence[Step], first: Sequence[Step] = ()) -> ExpectedOfSequence:
        return self._ask(ExpectedOfSequence, "sequence", steps, first)

    def oracle(self, attribute: str) -> Oracle:
        found = self._ask(_Description, "describe", attribute)
        return Oracle(
            f"the user's own oracle ({found.description})",
            {name: partial(self._operate, attribute, name) for name in found.operations},
            partial(self._derive, attribute) if found.derives_inputs else None,
        )

    def _operate(self, attribute: str, name: str, inputs: Inputs, sizes: Sizes) -> Outputs | None:
        return self._ask(_Outputs, "operate", attribute, name, _hex(inputs), dict(sizes)).outputs

    def _derive(self, attribute: str, name: str, inputs: Inputs, given: Collection[str]) -> Outputs:
        reply = self._ask(_Outputs, "derive", attribute, name, _hex(inputs), sorted(given))
        if reply.unusable is not None:
            raise ValueError(reply.unusable)
        return reply.outputs or {}

    def _ask(self, shape: type[Reply], task: str, *arguments: object) -> Reply:
        outer = current_limits() or LIMITS
        seconds, memory_mb = (
            min(LIMITS.seconds, outer.seconds),
            min(LIMITS.memory_mb, outer.memory_mb),
        )
        request = {"task": task, "path": self.path, "arguments": arguments, "seconds": seconds}
        # A second more, in which the guest can still say where it was.
        limits = replace(LIMITS, seconds=seconds + 1, memory_mb=memory_mb)
        with limited(limits, current_cancellation()):
            printed = _run(
                self._folder(), self.path, json.dumps(request | {"python_path": python_path()})
            )
        try:
            return shape.model_validate_json(printed)
        except ValidationError:
            raise SourceError([Diagnostic(file=self.path, message=_NO_VALUE)]) from None

    def _folder(self) -> Path:
        """A cached build, so that the process can read it and not write to it."""
        files = self._files
        entry = cache_for(self.cache_dir, files) / "python" / digest_of(files)[:24]
        return cached_build(entry, {}, lambda work: write_tree(work / "out", files))

    @cached_property
    def _files(self) -> dict[str, bytes]:
        home = "/".join(self.path.split("/")[:3])
        return {
            path: data
            for path, data in self.sources.files_in(home, "rtl/extensions").items()
            if path.endswith(".py")
            and (path.startswith(f"{home}/") or self.sources.origin_of(path) == Origin.BUILT_IN)
        }


@lru_cache(maxsize=16)
def _run(folder: Path, path: str, request: str) -> bytes:
    """A run asks its oracle the same more than once, as do the runs of a comparison."""
    command = [sys.executable, "-I", "-S", "-B", "-X", "utf8", str(_GUEST)]
    try:
        printed = run_process(command, "It", cwd=folder, stdin=request.encode()).output
    except RunError as error:
        raise SourceError([Diagnostic(file=path, message=str(error))]) from error
    if not printed.startswith(b'{"fault"'):
        return printed
    # Raised, and so not remembered: it may have met the limit of time only on a busy machine.
    try:
        fault = _Failure.model_validate_json(printed).fault
    except ValidationError:
        fault = _Fault(message=_NO_VALUE)
    raise SourceError([Diagnostic(file=path, **dict(fault))])


def _hex(inputs: Inputs) -> dict[str, str]:
    return {name: data.hex() for name, data in inputs.items()}
