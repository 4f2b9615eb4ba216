"""The module and the header that are generated for a simple unit, on the real core."""

import pytest

from isebench.catalog.authoring.naming import described
from isebench.catalog.user_sources import with_sources
from isebench.schema.errors import ManifestError
from isebench_worker.plugins.steps import check_sources

# Between them: an immediate in funct7, one of twelve bits, one in funct3, and none.
MANIFEST = """\
id = "xmix"

[instructions."mix.xr"]
encoding = "00iiiii ttttt sssss 000 ddddd 1111011"
immediates = 20
result = "ror(rs1 ^ rs2, imm)"

[instructions."mix.addu"]
encoding = "iiiiiii iiiii sssss 001 ddddd 1111011"
result = '''
rs1 // and a comment
  + imm'''

[instructions."mix.shift"]
encoding = "0000000 ttttt sssss 1ii ddddd 1111011"
result = "rs1 << imm ^ rs2"

[instructions."mix.swap"]
encoding = "1000000 00001 sssss 010 ddddd 1111011"
result = "{rs1[15:0], rs1[31:16]}"
"""
MODEL = """\
M = 2**32 - 1
def mix_xr(a, b, n): return ((a ^ b) >> n | (a ^ b) << 32 - n) & M
def mix_addu(a, b, n): return (a + n) & M
def mix_shift(a, b, n): return (a << n ^ b) & M
def mix_swap(a, b, n): return (a << 16 | a >> 16) & M
"""
ALGORITHM = """\
[[algorithms]]
id = "mix"
name = "Mix"
kind = "hash"
summary = "Each instruction, from C and from assembly."
standard = "None"
oracle = "oracle.ORACLE"
parts = ["mix"]
sizes = { output_bytes = 4 }

[[parts.mix]]
styles = ["compact"]
sources = ["plain.c"]

[[parts.mix]]
styles = ["compact"]
requires = ["xmix"]
sources = ["mix.c", "again.S"]
"""
HASH = """\
#include "hash.h"
%s
void hash(uint8_t *digest, size_t size, const uint8_t *message, size_t n) {
    (void)message, (void)n;
    const uint32_t x = %s;
    for (size_t i = 0; i < size; i++) digest[i] = (uint8_t)(x >> 8 * i);
}
"""
AGAIN = """\
#include "assembly.h"
#include "xmix.h"
function again
    mix_xr a0, a0, a1, 19
    mix_addu a0, a0, 0x800 + 1
    mix_shift a0, a0, a1, 3
    mix_swap a0, a0
    ret
end_function again
"""


def files(manifest=MANIFEST, model=MODEL):
    exec(MODEL, ours := {})
    x, (xr, addu, shift, swap) = 7, (ours[f"mix_{n}"] for n in ("xr", "addu", "shift", "swap"))
    for _ in range(2):
        x = swap(shift(addu(xr(x, 9, 19), 0, 0x801), 9, 3), 0, 0)
    in_c = "again(mix_swap(mix_shift(mix_addu(mix_xr(7, 9, 19), 0x801), 9, 3)), 9)"
    texts = {
        "extension.toml": manifest,
        "algorithm.toml": ALGORITHM,
        "model.py": model,
        "oracle.py": "from isebench_worker.oracles import Oracle\nORACLE = Oracle('a constant', "
        f"{{'hash': lambda *_: {{'digest': {x.to_bytes(4, 'little')!r}}}}})",
        "plain.c": HASH % ("", f"{x}u"),
        "mix.c": HASH % ('#include "xmix.h"\nuint32_t again(uint32_t, uint32_t);', in_c),
        "again.S": AGAIN,
    }
    return {path: text.encode() for path, text in texts.items() if text}


def test_every_shape_of_encoding_works_and_a_wrong_result_is_at_its_own_line(bench):
    wrong = files(model=MODEL.replace("a << n ^ b", "a << n | b"))
    steps = list(check_sources(bench.with_sources(wrong)))
    (failed,) = (step for step in steps if not step.ok)
    (fault,) = failed.diagnostics
    assert (failed.name, fault.file, fault.line) == ("mix.shift: model", "extension.toml", 16)
    assert any(step.name.startswith("mix/hash/compact/xmix") for step in steps)

    steps = list(check_sources(bench.with_sources(files(model=""))))
    warnings = {each.message for step in steps for each in step.diagnostics}
    assert all(step.ok for step in steps)
    assert any(each.startswith("Without model.py") for each in warnings)


def test_the_generated_files_can_be_taken_over(catalog):
    folder = described(files())
    ordinary = {path: text.encode() for path, text in (folder.files | folder.generated).items()}
    simple, taken = (with_sources(catalog, each) for each in (files(), ordinary))
    assert (described(ordinary).generated, taken.digest) == ({}, simple.digest)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("rs1[31:16]}", "rs2[31:16]}", ":18: .*uses rs2, but the encoding has no t"),
        ("rs2, imm)", "rs2, imm);", ":3: .*no semicolon"),
        ("immediates = 20", "immediates = 33", ":3: .*more than the encoding"),
        ("immediates = 20", "cycles = 2", ":5: .*takes one cycle"),
        ("010 ddddd", "010 00000", ":18: .*ddddd for rd"),
        ("010 ddddd", "001 ddddd", ":19: mix.swap overlaps mix.addu"),
        ('"xmix"', '"xmix"\nmodule = "m"', ":2: a unit has either"),
        ("mix.swap", "mix_xr", ":18: a mnemonic"),
        ('result = "rs1 <<', 'reslut = "rs1 <<', ":16: .*no such field"),
    ],
)
def test_a_fault_of_the_manifest_is_at_its_line(catalog, old, new, fault):
    with pytest.raises(ManifestError, match=f"^extension.toml{fault}"):
        with_sources(catalog, files(MANIFEST.replace(old, new)))
