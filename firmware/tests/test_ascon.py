"""Ascon on the RTL: published vectors, long payloads, every optimisation level, and size."""

import pytest

STYLES = ["compact", "fast"]
EXTENSION_SETS = [[], ["xascon"], ["zbkb"], ["xascon", "zbkb"]]
QUICKEST = {"implementation": "fast", "extensions": ["xascon", "zbkb"]}

AEADS = {
    "ascon-128": ("ascon_v12.json", "Ascon-128"),
    "ascon-aead128": ("ascon_sp800_232.json", "Ascon-AEAD128"),
}
HASHES = {
    "ascon-hash": ("ascon_v12.json", "Ascon-Hash"),
    "ascon-xof": ("ascon_v12.json", "Ascon-Xof"),
    "ascon-hash256": ("ascon_sp800_232.json", "Ascon-Hash256"),
    "ascon-xof128": ("ascon_sp800_232.json", "Ascon-XOF128"),
}
VARIANTS = [
    {"implementation": style, "extensions": extensions}
    for style in STYLES
    for extensions in EXTENSION_SETS
]


def shared_out(vectors, name, section):
    """Each vector with one variant, in turn, so that every vector and every variant runs."""
    cases = vectors(name)[section]
    assert len(cases) >= len(VARIANTS)
    return [(case, VARIANTS[index % len(VARIANTS)]) for index, case in enumerate(cases)]


@pytest.mark.parametrize("algorithm", AEADS)
def test_aead_vectors(algorithm, vectors, measure):
    for case, variant in shared_out(vectors, *AEADS[algorithm]):
        context = {name: case[name] for name in ("key", "nonce", "ad")}
        sealed = {"ciphertext": case["ct"][:-32], "tag": case["ct"][-32:]}
        request = {"algorithm": algorithm, **variant}
        assert measure(**request, inputs=context | {"message": case["pt"]}).outputs == sealed
        opened = measure(**request, operation="decrypt", inputs=context | sealed)
        assert opened.outputs == {"plaintext": case["pt"]}


@pytest.mark.parametrize("algorithm", HASHES)
def test_hash_vectors(algorithm, vectors, measure):
    for case, variant in shared_out(vectors, *HASHES[algorithm]):
        payload = {"message_bytes": len(case["msg"]) // 2, "output_bytes": len(case["md"]) // 2}
        inputs = {"message": case["msg"]}
        result = measure(algorithm=algorithm, payload=payload, inputs=inputs, **variant)
        assert result.outputs == {"digest": case["md"]}


@pytest.mark.parametrize(
    ("algorithm", "operation", "payload"),
    [
        ("ascon-aead128", "encrypt", {"message_bytes": 65536, "ad_bytes": 4099}),
        ("ascon-128", "decrypt", {"message_bytes": 4101, "ad_bytes": 2051}),
        ("ascon-xof128", "hash", {"message_bytes": 4103, "output_bytes": 4099}),
    ],
)
def test_long_payloads(algorithm, operation, payload, measure):
    assert measure(algorithm=algorithm, operation=operation, payload=payload, **QUICKEST).verified


@pytest.mark.parametrize("style", STYLES)
def test_every_length_of_a_partial_block(style, measure):
    for length in range(16, 32):
        payload = {"message_bytes": length, "ad_bytes": 47 - length}
        request = {"algorithm": "ascon-aead128", "implementation": style, "payload": payload}
        for operation in ("encrypt", "decrypt"):
            assert measure(**request, operation=operation).verified


@pytest.mark.parametrize("optimization", ["O0", "O3"])
@pytest.mark.parametrize("algorithm", ["ascon-128", "ascon-xof128", "ascon-p6"])
def test_the_c_sources_at_other_optimisation_levels(algorithm, optimization, measure):
    assert measure(algorithm=algorithm, extensions=["zbkb"], optimization=optimization).verified


def test_the_compact_hash_with_xascon_fits_its_budget(measure):
    memory = measure(algorithm="ascon-hash", extensions=["xascon"]).memory
    assert memory.code_bytes + memory.static_bytes + memory.stack_bytes <= 1088
