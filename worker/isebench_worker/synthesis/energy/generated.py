"""Random instruction streams for the fit.

Firmware alone varies too little to tell the terms of the model apart, and does not exist yet for a
new unit. A stream needs nothing of a unit but its encodings.
"""

from collections.abc import Collection, Mapping, Sequence
from random import Random

from isebench.catalog.manifests.base import Feature
from isebench.catalog.manifests.extension import Instruction

BUFFER_BYTES = 256
DRIVER = """
#include "job.h"
void subject(const void *in, void *out);
int main(void) { subject(job.buffers[0].data, job.buffers[1].data); return 0; }
"""

# ra, sp, gp and tp are left alone, a0 and a1 hold the buffers, and t0 counts the passes.
_SAVED = [8, 9, *range(18, 28)]
_REGISTERS = [6, 7, 8, 9, *range(12, 32)]
_LENGTH, _PASSES = 160, 8

# How common each kind is on average, and its forms.
_NEED_M: list[tuple[float, list[str]]] = [
    (1, ["mul {d}, {s}, {t}", "mulh {d}, {s}, {t}", "mulhu {d}, {s}, {t}"]),
    (0.05, ["divu {d}, {s}, {t}", "rem {d}, {s}, {t}"]),
]
_KINDS = [
    (6, ["add {d}, {s}, {t}", "sub {d}, {s}, {t}"]),
    (8, ["xor {d}, {s}, {t}"]),
    (4, ["and {d}, {s}, {t}", "or {d}, {s}, {t}", "not {d}, {s}"]),
    (3, ["addi {d}, {s}, {small}", "andi {d}, {s}, 255", "mv {d}, {s}", "lui {d}, {upper}"]),
    (6, ["slli {d}, {s}, {shift}", "srli {d}, {s}, {shift}"]),
    (1, ["sll {d}, {s}, {t}", "sra {d}, {s}, {t}", "srai {d}, {s}, {shift}"]),
    (1, ["sltu {d}, {s}, {t}", "add {d}, {s}, {t}\nsltu {s}, {d}, {t}"]),
    (6, ["lw {d}, {word}(a0)"]),
    (2, ["lbu {d}, {byte}(a0)", "lhu {d}, {word}(a0)"]),
    (3, ["sw {s}, {word}(a1)"]),
    (1, ["sb {s}, {byte}(a1)", "sh {s}, {word}(a1)"]),
    *_NEED_M,
    (2, ["bltu {s}, {t}, 2f\nnop\n2:", "bnez {s}, 2f\n2:"]),
    (1, ["j 2f\nnop\nnop\n2:"]),
]
_KEEP_DENSE = ("add", "xor", "lw", "sw")
"""Each is the first form of a kind."""


def stream(
    random: Random,
    instructions: Mapping[str, Instruction],
    features: Collection[Feature] = ("m", "32-registers"),
    function: str = "subject",
    first: Sequence[Instruction] = (),
    dense: bool = False,
) -> str:
    """`function(in, out)`: a loop with its own mix of instructions, `instructions` among them.

    `first` are those that clear a unit's state. They run once, with operands of zero.
    A `dense` stream keeps its registers full of random bits, as a cipher or a long number does.
    """
    kinds = [kind for kind in _KINDS if "m" in features or kind not in _NEED_M]
    if dense:
        kinds = [kind for kind in kinds if kind[1][0].split()[0] in _KEEP_DENSE]
    registers = [number for number in _REGISTERS if "32-registers" in features or number < 16]
    weights = [usual * random.gammavariate(0.6, 1) for usual, _ in kinds]
    # Real kernels dwell on one kind: multiplications in long numbers, loads in table look-ups.
    if random.random() < 0.5:
        (favourite,) = random.choices(range(len(kinds)), [min(usual, 1) for usual, _ in kinds])
        weights[favourite] += random.random() * sum(weights) / 2
    share = random.uniform(0.1, 0.8) if instructions else 0
    listed = list(instructions.values())
    # They also use a few of a unit's instructions, in bursts, and with operands that stay.
    liking = [random.gammavariate(0.5, 1) for _ in listed]
    bursts, repeats, stays = (random.random() * 0.9 for _ in range(3))
    instruction, is_units, t = None, False, 0
    pool = random.sample(registers, random.randint(5, len(registers)))
    chained, in_place = random.random(), random.random()

    body, previous = [], pool[0]
    for _ in range(_LENGTH):
        s = previous if random.random() < chained * 0.7 else random.choice(pool)
        d = s if random.random() < in_place else random.choice(pool)
        if t in (0, s) or random.random() > stays / 2:
            t = random.choice([other for other in pool if other != s])
        previous = d
        if random.random() > bursts:
            is_units = random.random() < share
        if is_units:
            if instruction is None or random.random() > repeats:
                (instruction,) = random.choices(listed, liking)
            immediate = random.getrandbits(32) & instruction.bits("i")
            if instruction.immediates:
                immediate %= instruction.immediates * (
                    instruction.bits("i") & -instruction.bits("i")
                )
            fields = {"d": d << 7, "s": s << 15, "t": t << 20}
            if instruction.bits("r"):
                fields["r"] = random.choice(pool) << 27
            if instruction.pair:
                # `_REGISTERS` are whole pairs.
                fields["d"] = (d & ~1) << 7
            operands = sum(value & instruction.bits(name) for name, value in fields.items())
            body.append(f".word {instruction.match | immediate | operands:#x}")
        else:
            form = random.choice(random.choices(kinds, weights)[0][1])
            byte = random.randrange(BUFFER_BYTES)
            body.append(
                form.format(
                    **{name: f"x{number}" for name, number in {"d": d, "s": s, "t": t}.items()},
                    small=random.randint(-32, 31),
                    upper=random.getrandbits(20),
                    shift=random.randint(1, 31),
                    byte=byte,
                    word=byte & ~3,
                )
            )

    has_pairs = any(each.pair for each in instructions.values())
    saved = [number for number in _SAVED if number in pool or (has_pairs and number ^ 1 in pool)]
    lines = [
        '#include "assembly.h"',
        f"function {function}",
        "addi sp, sp, -48",
        *(f"sw x{number}, {4 * slot}(sp)" for slot, number in enumerate(saved)),
        *(f".word {each.match:#x}" for each in first),
        f"li t0, {_PASSES}",
        "1:",
        # Loaded again in each pass, since AND and the shifts wear a value down to zero.
        *(f"lw x{number}, {4 * number}(a0)" for number in pool),
        *body,
        "addi t0, t0, -1",
        "bnez t0, 1b",
        *(f"sw x{number}, {4 * number}(a1)" for number in pool),
        *(f"lw x{number}, {4 * slot}(sp)" for slot, number in enumerate(saved)),
        "addi sp, sp, 48",
        "ret",
        f"end_function {function}",
    ]
    return "\n".join([*lines, ""])


def chooser(functions: Sequence[str]) -> str:
    """A driver for many streams. The job's second buffer is a byte that says which to call."""
    return f"""
#include "job.h"
typedef void stream(const void *in, void *out);
stream {", ".join(functions)};
static stream *const streams[] = {{{", ".join(functions)}}};
int main(void) {{
    streams[job.buffers[1].data[0]](job.buffers[0].data, job.buffers[2].data);
    return 0;
}}
"""


def stream_input(random: Random, dense: bool = False) -> bytes:
    """Mostly full words, as in a cipher. At times narrow ones, as in indices and bytes."""
    bits = 32 if dense else random.choice([8, 16, 32, 32, 32])
    words = (random.getrandbits(bits) for _ in range(BUFFER_BYTES // 4))
    return b"".join(word.to_bytes(4, "little") for word in words)
