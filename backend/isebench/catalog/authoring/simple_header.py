"""The instructions of a simple unit for C and assembly."""

from collections.abc import Mapping

from isebench.catalog.manifests.extension import Instruction

OPERANDS = {"s": "rs1", "t": "rs2", "r": "rs3", "i": "imm"}
C_HEAD = """\
#else
#include <stdint.h>

/* A name of its own for each result, so that one instruction can stand in another's operand. */
#define ISE_RESULT(number) ISE_RESULT_OF(number)
#define ISE_RESULT_OF(number) ise_result_##number"""
PAIR_HEAD = "#define ISE_PART(name, part) name##part"


def _operands(instruction: Instruction) -> list[str]:
    return [name for letter, name in OPERANDS.items() if instruction.bits(letter)]


def _insn(instruction: Instruction, names: Mapping[str, str]) -> str:
    """The `.insn` line. `names` says how it refers to `rd`, `rs1`, `rs2`, `rs3` and `imm`."""

    def field(lowest: int, width: int) -> str:
        mask = 2**width - 1
        if not instruction.bits("i") >> lowest & mask:
            return hex(instruction.match >> lowest & mask)
        word = f"({instruction.match:#x}+(({names['imm']})<<{immediate_bits(instruction)[1]}))"
        return f"0+(({word}>>{lowest})&{mask:#x})"

    head = f"{field(0, 7)}, {field(12, 3)}"
    if instruction.bits("r"):
        registers = ", ".join(names[each] for each in ("rd", "rs1", "rs2", "rs3"))
        return f".insn r4 {head}, {field(25, 2)}, {registers}"
    if instruction.bits("t"):
        return f".insn r {head}, {field(25, 7)}, {names['rd']}, {names['rs1']}, {names['rs2']}"
    # The assembler takes these twelve bits as a signed number.
    return f".insn i {head}, {names['rd']}, {names['rs1']}, 0+(({field(20, 12)})^0x800)-0x800"


def assembler_macro(name: str, instruction: Instruction) -> list[str]:
    operands, count = ["rd", *_operands(instruction)], len(instruction.immediate_values)
    check = [
        f"    .if ((\\imm) < 0) || ((\\imm) >= {count})",
        f'    .error "The imm of {name} is from 0 to {count - 1}"',
        "    .endif",
    ]
    line = _insn(instruction, {each: f"\\{each}" for each in operands})
    body = [*(check if "imm" in operands else []), f"    {line}"]
    return [f".macro {name} {', '.join(operands)}", *body, ".endm"]


def c_macro(name: str, instruction: Instruction) -> list[str]:
    """A macro, since `imm` must be a constant at every optimisation level."""
    operands, count = _operands(instruction), len(instruction.immediate_values)
    line = _insn(instruction, {each: f"%{n}" for n, each in enumerate(["rd", *operands])})
    inputs = ", ".join('"i"(imm)' if o == "imm" else f'"r"((uint32_t)({o}))' for o in operands)
    check = f'_Static_assert((imm) >= 0 && (imm) < {count}, "imm is from 0 to {count - 1}");'
    old, mode = (" = (old)", "+") if instruction.reads_destination else ("", "=")
    body = [f"uint32_t rd{old};", f'__asm__("{line}" : "{mode}r"(rd) : {inputs});', "rd;"]
    if instruction.pair:
        body = _with_pair(instruction, operands)
    body = [*([check] if "imm" in operands else []), *body]
    parameters = ", ".join(["old"] * instruction.reads_destination + operands)
    return [
        "",
        f"#define {name}({parameters}) {name}_into(ISE_RESULT(__COUNTER__), {parameters})",
        f"#define {name}_into(rd, {parameters}) \\",
        "    __extension__({ \\",
        *(f"        {statement} \\" for statement in body),
        "    })",
    ]


def _with_pair(instruction: Instruction, operands: list[str]) -> list[str]:
    """A compiler has no constraint for an even register, so the pair is always a4 and a5.

    The operands are worked out first, since a call among them would overwrite those two.
    """
    sources = [name for name in operands if name != "imm"]
    line = _insn(instruction, {"rd": "%0"} | {o: f"%{n}" for n, o in enumerate(operands, 2)})
    inputs = ", ".join('"i"(imm)' if o == "imm" else f'"r"(ISE_PART(rd, _{o}))' for o in operands)
    low, high, was = "ISE_PART(rd, _low)", "ISE_PART(rd, _high)", "ISE_PART(rd, _old)"
    reads, mode = instruction.reads_destination, "+" if instruction.reads_destination else "="
    return [
        *(f"const uint32_t ISE_PART(rd, _{name}) = ({name});" for name in sources),
        *[f"const uint64_t {was} = (old);"] * reads,
        f'register uint32_t {low} __asm__("a4"){f" = (uint32_t){was}" * reads};',
        f'register uint32_t {high} __asm__("a5"){f" = (uint32_t)({was} >> 32)" * reads};',
        f'__asm__("{line}" : "{mode}r"({low}), "{mode}r"({high}) : {inputs});',
        f"(uint64_t){high} << 32 | {low};",
    ]


def immediate_bits(instruction: Instruction) -> tuple[int, int]:
    """The highest and the lowest."""
    mask = instruction.bits("i")
    return mask.bit_length() - 1, (mask & -mask).bit_length() - 1
