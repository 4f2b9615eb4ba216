"""KMAC128 on the RTL: NIST's samples, and every length that has an encoding of its own."""

import pytest

from isebench_worker.bench import Conditions

SETS = ([], ["zbkb"], ["xkeccak"], ["xsha3"])
BUILDS = [(style, extensions) for style in ("compact", "fast") for extensions in SETS]
each_style = pytest.mark.parametrize("style", ["compact", "fast"])
RATE = 168
APPLICATION = b"My Tagged Application"
# Of NIST's KMAC_samples.pdf: the message's length, the customization string and the tag.
SAMPLES = [
    (4, b"", "e5780b0d3ea6f7d3a429c5706aa43a00fadbd7d49628839e3187243f456ee14e"),
    (4, APPLICATION, "3b1fba963cd8b0b59e8c1a6d71888b7143651af8ba0a7070c0979e2811324aa5"),
    (200, APPLICATION, "1f5b4e6cca02209e0dcb5ca635b89a15e271ecc760071dfd805faa38f9729230"),
]


@pytest.mark.parametrize(("style", "extensions"), BUILDS, ids=str)
def test_the_samples_of_nist(measure, style, extensions):
    for size, customization, tag in SAMPLES:
        inputs = {"key": bytes(range(0x40, 0x60)), "message": bytes(range(size))}
        result = measure(
            algorithm="kmac128",
            implementation=style,
            extensions=extensions,
            inputs={n: v.hex() for n, v in (inputs | {"customization": customization}).items()},
        )
        assert result.outputs == {"tag": tag}


def permutations(result):
    return sum(node.calls for node in result.profile if node.function == "keccak_permute")


@each_style
@pytest.mark.parametrize(("name", "head"), [("key", 5), ("customization", 11)])
def test_a_string_that_just_fills_its_block_takes_no_further_one(measure, style, name, head):
    """From 32 bytes its length takes two bytes to encode, and from 8,192 three."""
    for size, blocks in [
        (0, 1),
        (31, 1),
        (32, 1),
        (RATE - head, 1),
        (RATE - head + 1, 2),
        (8192, 49),
    ]:
        given = {name: bytes(i % 251 for i in range(size)).hex()}
        skew = Conditions(misalignment={name: size % 3})
        request = {"algorithm": "kmac128", "implementation": style, "extensions": "zbkb"}
        assert permutations(measure(skew, **request, payload=0, inputs=given)) == blocks + 2


@each_style
def test_the_padding_and_the_tag_at_the_end_of_a_block(measure, style):
    """A tag's length takes two bytes to encode, or three from 32 bytes. The suffix follows it."""
    for message, tag, count in [
        *((RATE - 3, 4, 3), (RATE - 2, 31, 4), (RATE - 4, 32, 3), (RATE - 2, 33, 4)),
        *((0, RATE, 3), (0, RATE + 1, 4)),
    ]:
        skew = Conditions(misalignment={"message": 1, "tag": tag % 4})
        result = measure(
            skew, algorithm="kmac128", implementation=style, payload=f"{message}/tag={tag}"
        )
        assert (len(result.outputs["tag"]), permutations(result)) == (2 * tag, count)


@each_style
def test_words_and_blocks_that_end_anywhere_on_xkeccak(fault_of, style):
    """Its sponge gathers words across calls. The first key and customization just fill a block."""
    for at in range(8):
        sizes = {"key": RATE - 5 + at, "customization": RATE - 11 - at}
        given = {name: bytes(range(size)).hex() for name, size in sizes.items()}
        skew = Conditions(misalignment={"key": at % 4, "message": at // 2, "tag": at % 3})
        request = {"algorithm": "kmac128", "implementation": style, "extensions": ["xkeccak"]}
        payload = f"{RATE - 6 + at}/tag={RATE - 4 + at}"
        assert fault_of(skew, **request, payload=payload, inputs=given) is None
