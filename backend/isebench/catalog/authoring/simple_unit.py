"""A simple unit: its extension.toml gives each instruction an encoding and one expression.

Its module, its header and a manifest that names them are generated. Its model is not, since one
made from the same expression would check nothing.
"""
# Ruff cannot see that these are Pydantic models, which copy their defaults.
# ruff: noqa: RUF012

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

from pydantic import Field, PositiveInt, ValidationInfo, field_validator, model_validator

from isebench.catalog.authoring.simple_header import (
    C_HEAD,
    OPERANDS,
    PAIR_HEAD,
    assembler_macro,
    c_macro,
    immediate_bits,
)
from isebench.catalog.authoring.toml_text import assignments, instruction_line
from isebench.catalog.manifests.base import Id, Manifest, Name, Text
from isebench.catalog.manifests.bounds import MAX_MANIFEST_BYTES
from isebench.catalog.manifests.extension import Instruction
from isebench.catalog.manifests.user_toml import locate, read_toml, validate
from isebench.schema.errors import ManifestError
from isebench.schema.values.text import decode

MANIFEST = "extension.toml"
_MOST_INSTRUCTIONS = 64

_Lines = Iterator[tuple[str, int]]
"""Generated lines, each with the line of the manifest that it comes from."""


class _Instruction(Instruction):
    cycles: PositiveInt = 1
    result: Text = Field(min_length=1)

    @field_validator("cycles")
    @classmethod
    def _takes_one(cls, cycles: int, info: ValidationInfo) -> int:
        """The fields before it are in `info`."""
        port = info.data.get("pair", False) * (1 + info.data.get("reads_destination", False))
        if cycles != 1 + port:
            more = f", and the port {port} more for its pair" * bool(port)
            raise ValueError(
                f"An expression takes one cycle{more}. For more, write the module yourself"
            )
        return cycles

    @model_validator(mode="after")
    def _has_its_cycles(self) -> Self:
        """In place of the base's check: a manifest need not state them."""
        vars(self)["cycles"] = 1 + self.pair_cycles
        return self

    @model_validator(mode="after")
    def _has_its_operands(self) -> Self:
        if not (self.bits("d") and self.bits("s")) or self.bits("i") & 0xFFF:
            raise ValueError(
                "The encoding of a simple unit has ddddd for rd, sssss for rs1, and a fixed opcode"
            )
        if self.bits("r") and not self.bits("t"):
            raise ValueError("An encoding with rrrrr for rs3 has ttttt for rs2 too")
        code = re.sub(r"//.*", "", self.result)
        if not self.reads_destination and re.search(r"\brd\b", code):
            raise ValueError("The result uses rd, which needs reads_destination = true")
        for letter, operand in OPERANDS.items():
            if not self.bits(letter) and re.search(rf"\b{operand}\b", code):
                raise ValueError(f"The result uses {operand}, but the encoding has no {letter}")
        if code.rstrip().endswith(";"):
            raise ValueError("The result is one expression, with no semicolon after it")
        if (self.immediates or 0) > 2 ** self.bits("i").bit_count():
            raise ValueError("`immediates` is more than the encoding's i bits can hold")
        return self


class _Unit(Manifest):
    id: Id
    name: Text = ""
    summary: Text = "A unit of one expression for each instruction."
    standard: Text = "None: an experiment"
    conflicts: dict[Id, str] = {}
    instructions: dict[Name, _Instruction] = Field(max_length=_MOST_INSTRUCTIONS)


@dataclass(frozen=True)
class Generated:
    files: Mapping[str, bytes]
    lines: Mapping[str, list[int]]
    """For each file, the line of the manifest that each of its lines comes from."""

    def in_manifest(self, message: str, folder: str) -> str:
        """The message, with each place in a generated file of `folder` as one in the manifest."""

        def place(found: re.Match[str]) -> str:
            lines = self.lines[found[1]]
            return f"{folder}/{MANIFEST}:{lines[min(int(found[2]), len(lines)) - 1]}"

        names = "|".join(map(re.escape, self.lines))
        pattern = rf"{re.escape(folder)}/({names}):(\d{{1,9}})(:\d+)?"
        return re.sub(pattern, place, message) if names else message


NOTHING = Generated({}, {})


def generate(files: Mapping[str, bytes], path: str = MANIFEST) -> Generated:
    """For a plug-in's files. Raises `ManifestError`, which calls the manifest `path`."""
    if MANIFEST not in files:
        return NOTHING
    generated = _generate(bytes(files[MANIFEST]), path)
    for name in generated.files.keys() & files.keys() - {MANIFEST}:
        problem = f"{name} is generated from this manifest. Delete or rename the file of that name."
        raise ManifestError(f"{locate(path, files[MANIFEST], 'id')}: {problem}")
    return generated


def generate_if_sound(files: Mapping[str, bytes]) -> Generated:
    try:
        return generate(files) if len(files.get(MANIFEST, b"")) <= MAX_MANIFEST_BYTES else NOTHING
    except ManifestError:
        return NOTHING


def result_signal(mnemonic: str) -> str:
    """The one in the generated module that has the value of the instruction's expression."""
    return f"{mnemonic.replace('.', '_')}_result"


@lru_cache(maxsize=16)
def _generate(data: bytes, path: str) -> Generated:
    table = read_toml(path, data)
    if not _is_simple(table):
        return NOTHING
    for key in (key for key in table if key.strip().lower() in ("module", "sources")):
        problem = f"a unit has either `{key}` or a `result` for each instruction, not both."
        raise ManifestError(f"{locate(path, data, key)}: {problem}")
    writer = _Writer(validate(_Unit, path, data, table), path, data)
    written = {
        MANIFEST: list(writer.manifest()),
        f"{writer.module}.sv": list(writer.module_text()),
        f"{writer.symbol}.h": list(writer.header()),
    }
    return Generated(
        {name: "".join(f"{t}\n" for t, _ in lines).encode() for name, lines in written.items()},
        {name: [number for _, number in lines] for name, lines in written.items()},
    )


def _is_simple(table: dict[str, Any]) -> bool:
    def field(of: object, name: str) -> object:
        entries = of.items() if isinstance(of, dict) else ()
        return next((value for key, value in entries if key.strip().lower() == name), None)

    listed = field(table, "instructions")
    return isinstance(listed, dict) and any(field(i, "result") is not None for i in listed.values())


_MODULE_HEAD = """\
// Generated from extension.toml.
module {module} (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        en_i,
  input  logic [31:0] instr_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,{ports}
  output logic        claim_o,
  output logic        done_o,
  output logic [31:0] result_o
);
  function automatic logic [31:0] ror(logic [31:0] word_in, logic [31:0] places);
    return 32'({{word_in, word_in}} >> (places & 31));
  endfunction

  function automatic logic [31:0] rol(logic [31:0] word_in, logic [31:0] places);
    return ror(word_in, -places);
  endfunction

  logic [{last}:0] claims;
  assign claim_o = |claims;
  assign done_o  = en_i & claim_o;

  // Zero while another instruction runs, so that nothing below toggles.
  logic [31:0] rs1, rs2;
  assign rs1 = {{32{{done_o}}}} & rs1_i;
  assign rs2 = {{32{{done_o}}}} & rs2_i;{operands}

  logic unused;
  assign unused = ^{{clk_i, rst_ni, rs1, rs2{unused}}};

{results}"""


class _Writer:
    def __init__(self, unit: _Unit, path: str, data: bytes) -> None:
        self._unit, self._path, self._data = unit, path, data
        self.symbol = unit.id.replace("-", "_")
        self.module = f"ise_{self.symbol}"
        self._typed = decode(data).split("\n")
        self._top = self._line("id")
        self._functions: dict[str, str] = {}
        for mnemonic in unit.instructions:
            function = mnemonic.replace(".", "_")
            if (
                not re.fullmatch(r"[a-z][a-z0-9_]*", function)
                or function in self._functions.values()
            ):
                problem = (
                    "a mnemonic has letters, digits, dots and _, and differs in more than dots."
                )
                raise ManifestError(f"{locate(path, data, 'instructions', mnemonic)}: {problem}")
            self._functions[mnemonic] = function

    def manifest(self) -> _Lines:
        unit = self._unit
        fields = unit.model_dump(exclude={"instructions"}) | {"name": unit.name or unit.id}
        for key, value in fields.items():
            yield from ((text, self._line(key)) for text in assignments({key: value}))
        hardware = {"ratified": False, "module": self.module, "sources": [f"{self.module}.sv"]}
        lines = assignments(hardware | {"port": "plain", "stateful": False})
        yield from self._shell("\n".join([*lines, "", "[instructions]"]))
        for mnemonic, instruction in unit.instructions.items():
            yield instruction_line(mnemonic, instruction), self._line_in(mnemonic, "encoding")

    def module_text(self) -> _Lines:
        results = list(map(result_signal, self._functions))
        listed = self._unit.instructions.values()
        pairs = [name for name, each in zip(results, listed, strict=True) if each.pair]
        yield from self._shell(self._head(results, pairs))
        for index, (mnemonic, each) in enumerate(self._unit.instructions.items()):
            pattern = re.sub("[dstri]", "?", each.encoding.replace(" ", "_"))
            claim = f"instr_i ==? 32'b{pattern}"
            lines = ["", f"  if (1) begin : {self._functions[mnemonic]}_block"]
            if each.bits("i"):
                high, low = immediate_bits(each)
                lines += ["    logic [31:0] imm;", f"    assign imm = 32'(instr_i[{high}:{low}]);"]
                lines += ["    logic unused_imm;", "    assign unused_imm = ^imm;"]
                claim += f" && imm < {each.immediates}" if each.immediates else ""
            if each.reads_destination:
                high, value = (63, "{rs3_high, rs3}") if each.pair else (31, "rs3")
                lines += [f"    logic [{high}:0] rd;", f"    assign rd = {value};"]
                lines += ["    logic unused_rd;", "    assign unused_rd = ^rd;"]
            lines.append(f"    assign claims[{index}] = {claim};")
            yield from ((text, self._line_in(mnemonic, "encoding")) for text in lines)
            yield from self._expression(mnemonic, results[index])
        yield "", self._top
        first_result = self._start_of_result(next(iter(self._functions)))
        outputs = {"result_o": [name + "[31:0]" * (name in pairs) for name in results]}
        if pairs:
            outputs["result_high_o"] = [f"{name}[63:32]" * (name in pairs) for name in results]
        for output, values in outputs.items():
            terms = (f"{{32{{en_i & claims[{i}]}}}} & {v}" for i, v in enumerate(values) if v)
            joined = "\n                  | ".join(terms)
            yield from ((t, first_result) for t in f"  assign {output} = {joined};".split("\n"))
        yield "endmodule", first_result

    def _head(self, results: list[str], pairs: list[str]) -> str:
        """`pairs` are those of the results that have 64 bits."""
        listed = self._unit.instructions.values()
        further = ["rs3"] * any(len(each.operands) > 2 for each in listed)
        further += ["rs3_high"] * any(each.pair and each.reads_destination for each in listed)
        ports = [f"input  logic [31:0] {name}_i," for name in further]
        ports += ["output logic [31:0] result_high_o,"] * bool(pairs)
        by_top_bit = {31: [name for name in results if name not in pairs], 63: pairs}
        return _MODULE_HEAD.format(
            module=self.module,
            last=len(results) - 1,
            ports="".join(f"\n  {port}" for port in ports),
            operands="".join(
                f"\n  logic [31:0] {name};\n  assign {name} = {{32{{done_o}}}} & {name}_i;"
                for name in further
            ),
            unused="".join(f", {name}" for name in further),
            results="\n".join(
                f"  logic [{top}:0] {', '.join(names)};"
                for top, names in by_top_bit.items()
                if names
            ),
        )

    def _start_of_result(self, mnemonic: str) -> int:
        """A string of several lines may start on the line after its quotes."""
        start = self._line_in(mnemonic, "result")
        text = self._unit.instructions[mnemonic].result.partition("\n")[0]
        return next((n for n, t in enumerate(self._typed, 1) if n >= start and text in t), start)

    def _expression(self, mnemonic: str, result: str) -> _Lines:
        lines = self._unit.instructions[mnemonic].result.split("\n")
        first, typed = self._start_of_result(mnemonic), self._typed
        yield f"    assign {result} =", first
        for number, text in enumerate(lines, first):
            yield f"      {text}", min(number, len(typed))
        last = min(first + len(lines) - 1, len(typed))
        yield from ((text, last) for text in ("    ;", "  end"))

    def header(self) -> _Lines:
        guard = f"ISE_{self.symbol.upper()}_H"
        title = "/* Generated from extension.toml. An `imm` must be a constant. */"
        yield from self._shell(f"{title}\n#ifndef {guard}\n#define {guard}\n\n#ifdef __ASSEMBLER__")
        yield from self._for_each(assembler_macro)
        yield from self._shell(C_HEAD)
        if any(each.pair for each in self._unit.instructions.values()):
            yield from self._shell(PAIR_HEAD)
        yield from self._for_each(c_macro)
        yield from self._shell("#endif\n#endif")

    def _for_each(self, write: Callable[[str, _Instruction], list[str]]) -> _Lines:
        for mnemonic, each in self._unit.instructions.items():
            lines = write(self._functions[mnemonic], each)
            yield from ((text, self._line_in(mnemonic, "encoding")) for text in lines)

    def _shell(self, text: str) -> _Lines:
        return ((line, self._top) for line in text.split("\n"))

    def _line_in(self, mnemonic: str, field: str) -> int:
        return self._line("instructions", mnemonic, field)

    def _line(self, *steps: str) -> int:
        return _line(self._data, steps)


@lru_cache(maxsize=4 * _MOST_INSTRUCTIONS)
def _line(data: bytes, steps: tuple[str, ...]) -> int:
    return int(locate("", data, *steps).lstrip(":"))
