"""AES and its modes on the RTL: published examples, counter carries and the longest payloads."""

import pytest

from isebench_worker.bench import Conditions
from tools.depth import TEST_ALL

WORD_DESIGNS = ["xaesv1", "xaesv2", "xaesv5"]
DESIGNS = ["", "zbkb", "zknd+zkne", "xsboxaddr", "xsboxaddr+zbkb", "xaesv5+zbkb", *WORD_DESIGNS]
DESIGNS += [f"{design}-small" for design in WORD_DESIGNS]


def variants(core, styles, designs):
    return [
        pytest.param(
            {
                "core": core,
                "implementation": style,
                "extensions": design.split("+") if design else [],
            },
            id=f"{core}-{style}-{design or 'none'}",
        )
        for style in styles
        for design in designs
    ]


VARIANTS = [
    *variants("ibex", ["compact", "fast"], DESIGNS),
    *variants("ibex", ["bytewise"], ["", "zknd+zkne"]),
    *variants("ibex", ["constant-time"], ["", "zbkb", "zknd"]),
    *variants("cva6", ["compact", "fast"], ["", "zknd+zkne"]),
]
BLOCK_VARIANTS = [
    *VARIANTS,
    *variants("ibex", ["fast-one-table"], ["", "zbkb", "xsboxaddr"]),
    *variants("cva6", ["bytewise"], [""]),
]
each_variant = pytest.mark.parametrize("variant", VARIANTS if TEST_ALL else VARIANTS[::3])
each_mode_source = pytest.mark.parametrize("style", ["compact", "fast"])
each_direction = pytest.mark.parametrize("operation", ["encrypt", "decrypt"])


def counting(start, size):
    return bytes((start + i) % 256 for i in range(size)).hex()


APPENDIX_C = {
    128: "69c4e0d86a7b0430d8cdb78070b4c55a",
    192: "dda97ca4864cdfe06eaf70a0ec0d7191",
    256: "8ea2b7ca516745bfeafc49904b496089",
}
KEYED_VARIANTS = [
    pytest.param(*variant.values, bits, id=f"{bits}-{variant.id}")
    for variant in BLOCK_VARIANTS
    for bits in APPENDIX_C
]


@pytest.mark.parametrize(("variant", "bits"), KEYED_VARIANTS if TEST_ALL else KEYED_VARIANTS[::7])
def test_fips_197_appendix_c(measure, variant, bits):
    """From the edition of 2001."""
    ciphertext = APPENDIX_C[bits]
    key, plaintext = counting(0, bits // 8), "00112233445566778899aabbccddeeff"
    request = {"algorithm": f"aes-{bits}", **variant}
    sealed = measure(**request, inputs={"key": key, "message": plaintext}).outputs
    assert sealed == {"ciphertext": ciphertext}
    opened = measure(**request, operation="decrypt", inputs={"key": key, **sealed}).outputs
    assert opened == {"plaintext": plaintext}


@each_variant
def test_sp_800_38a_example_f_5_1(measure, variant):
    """Its first two blocks."""
    inputs = {
        "key": "2b7e151628aed2a6abf7158809cf4f3c",
        "nonce": counting(0xF0, 16),
        "message": "6bc1bee22e409f96e93d7e117393172a ae2d8a571e03ac9c9eb76fac45af8e51",
    }
    result = measure(algorithm="aes-128-ctr", inputs=inputs, **variant)
    assert result.outputs == {
        "ciphertext": "874d6191b620e3261bef6864990db6ce9806f66b7970fdff8617187bb9fffdff"
    }


@each_variant
@pytest.mark.parametrize(
    ("nonce_bytes", "ad_bytes", "ciphertext", "tag"),
    [
        (7, 8, "7162015b", "4dac255d"),
        (8, 16, "d2a1f0e051ea5f62081a7792073d593d", "1fc64fbfaccd"),
        (12, 20, "e3b201a9f5b71a7a9b1ceaeccd97e70b6176aad9a4428aa5", "484392fbc1b09951"),
    ],
)
def test_sp_800_38c_examples_1_to_3(measure, variant, nonce_bytes, ad_bytes, ciphertext, tag):
    message_bytes = len(ciphertext) // 2
    inputs = {
        "key": counting(0x40, 16),
        "nonce": counting(0x10, nonce_bytes),
        "ad": counting(0, ad_bytes),
        "message": counting(0x20, message_bytes),
    }
    payload = {
        "message_bytes": message_bytes,
        "ad_bytes": ad_bytes,
        "nonce_bytes": nonce_bytes,
        "tag_bytes": len(tag) // 2,
    }
    result = measure(algorithm="aes-128-ccm", inputs=inputs, payload=payload, **variant)
    assert result.outputs == {"ciphertext": ciphertext, "tag": tag}


def run_with_zkne(fault_of, algorithm, style, conditions=None, **request):
    assert (
        fault_of(
            conditions, algorithm=algorithm, implementation=style, extensions=["zkne"], **request
        )
        is None
    )


@pytest.mark.parametrize("style", ["compact", "fast", "constant-time"])
@pytest.mark.parametrize("ones", range(1, 17))
def test_the_counter_carries_across_every_byte(fault_of, style, ones):
    """The carry comes after the last block, before the partial one, and amid whole ones."""
    inputs = {"nonce": "5a" * (16 - ones) + "ff" * (ones - 1) + "fe"}
    extensions = [] if style == "constant-time" else ["zkne"]
    request = {"algorithm": "aes-128-ctr", "implementation": style, "extensions": extensions}
    for size in (32, 37, 69):
        assert fault_of(**request, inputs=inputs, payload=size) is None


@pytest.mark.parametrize("design", [*WORD_DESIGNS, "xsboxaddr"])
def test_each_designs_cached_rounds_serve_every_last_byte_and_a_carry(fault_of, design):
    request = {"implementation": "fast", "extensions": [design]}
    payload = {"message_bytes": 4200}
    inputs = {"nonce": "5a" * 11 + "fffffffff9"}
    assert fault_of(algorithm="aes-192-ctr", inputs=inputs, payload=payload, **request) is None
    assert fault_of(algorithm="aes-128-ccm", payload=payload | {"ad_bytes": 40}, **request) is None


@each_mode_source
def test_the_longest_ctr_message(fault_of, style):
    inputs = {"nonce": "ff" * 14 + "f803"}
    run_with_zkne(fault_of, "aes-128-ctr", style, inputs=inputs, payload={"message_bytes": 65536})


@each_mode_source
@each_direction
@pytest.mark.parametrize("message_bytes", [254 * 16 + 1, 255 * 16, 255 * 16 + 1, 256 * 16, 8200])
def test_the_ccm_counter_passes_255(fault_of, style, operation, message_bytes):
    payload = {"message_bytes": message_bytes, "ad_bytes": 0}
    run_with_zkne(fault_of, "aes-128-ccm", style, operation=operation, payload=payload)


@pytest.mark.parametrize("extensions", [[], ["zbkb"]])
def test_the_ccm_counter_passes_255_with_four_tables(fault_of, extensions):
    payload = {"message_bytes": 4200, "ad_bytes": 0}
    request = {"implementation": "fast", "extensions": extensions, "payload": payload}
    assert fault_of(algorithm="aes-128-ccm", **request) is None


@each_mode_source
@pytest.mark.parametrize(
    ("message_bytes", "ad_bytes", "nonce_bytes"),
    [(65535, 0, 13), (65536, 0, 12), (1, 65279, 13), (1, 65280, 13), (1, 65536, 13)],
)
def test_the_longest_ccm_payloads(fault_of, style, message_bytes, ad_bytes, nonce_bytes):
    """From 65,280 bytes on, the length of the associated data takes six bytes."""
    payload = {"message_bytes": message_bytes, "ad_bytes": ad_bytes, "nonce_bytes": nonce_bytes}
    run_with_zkne(fault_of, "aes-128-ccm", style, payload=payload)


@each_mode_source
@each_direction
def test_every_partial_block_nonce_and_tag_size(fault_of, style, operation):
    for n in range(1, 33):
        payload = {
            "message_bytes": n,
            "ad_bytes": n,
            "nonce_bytes": 7 + n % 7,
            "tag_bytes": 4 + 2 * (n // 2 % 7),
        }
        skew = Conditions(misalignment={"nonce": n % 4, "ad": n // 4 % 4, "tag": n % 3})
        run_with_zkne(fault_of, "aes-128-ccm", style, skew, operation=operation, payload=payload)


@each_mode_source
@pytest.mark.parametrize("tag_bytes", [4, 6, 10, 14])
def test_every_byte_of_a_short_tag_is_checked(measure, style, tag_bytes):
    request = {
        "algorithm": "aes-128-ccm",
        "implementation": style,
        "extensions": ["zkne"],
        "payload": {"message_bytes": 5, "ad_bytes": 0, "tag_bytes": tag_bytes},
    }
    sealed = measure(**request).outputs
    for byte in range(tag_bytes):
        tag = f"{int(sealed['tag'], 16) ^ 1 << 8 * byte:0{2 * tag_bytes}x}"
        result = measure(**request, operation="decrypt", inputs=sealed | {"tag": tag})
        assert result.tag_valid is False


@pytest.mark.parametrize(
    ("style", "extensions", "table_bytes"),
    [
        ("compact", [], 1024),
        ("fast", [], 4096 + 256),
        ("fast-one-table", [], 1024),
        ("bytewise", [], 256),
        ("compact", ["zkne"], 0),
        ("fast", ["zkne"], 0),
    ],
)
def test_a_block_links_only_the_table_of_its_style(measure, style, extensions, table_bytes):
    result = measure(algorithm="aes-128", implementation=style, extensions=extensions)
    assert result.memory.static_bytes == table_bytes


@pytest.mark.parametrize(
    "variant",
    variants("cva6", ["compact", "fast"], ["", "zknd+zkne"])
    + variants("cva6", ["constant-time"], [""]),
)
@pytest.mark.parametrize("offset", [1, 4])
def test_a_core_that_traps_on_misaligned_loads_takes_any_key(fault_of, variant, offset):
    skew = Conditions(misalignment={"key": offset})
    for operation in ("encrypt", "decrypt"):
        assert fault_of(skew, algorithm="aes-192", operation=operation, **variant) is None


@pytest.mark.parametrize("style", ["compact", "fast", "fast-one-table"])
@pytest.mark.parametrize(("operation", "unit"), [("encrypt", "zkne"), ("decrypt", "zknd")])
def test_an_aes_unit_is_preferred_to_any_help_for_tables(measure, style, operation, unit):
    request = {"algorithm": "aes-128", "operation": operation, "implementation": style}
    result = measure(**request, extensions=[unit, "xsboxaddr", "zbkb"])
    assert result.unused_extensions == ["xsboxaddr", "zbkb"]


@pytest.mark.parametrize("level", ["O0", "O3"])
@pytest.mark.parametrize(
    "variant",
    [
        *variants("ibex", ["compact"], ["", "zknd", "xsboxaddr+zbkb", *WORD_DESIGNS]),
        *variants("cva6", ["compact"], ["", "zknd"]),
    ][:: 1 if TEST_ALL else 4],
)
def test_the_inverse_verifies_at_other_optimisation_levels(fault_of, variant, level):
    assert fault_of(algorithm="aes-256", operation="decrypt", optimization=level, **variant) is None
