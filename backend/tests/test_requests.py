"""What a request gives is used, or refused with the cause, or comes with a notice."""

import subprocess

import pytest

from isebench.catalog.manifests.toml_lines import line_of
from isebench.catalog.requests.hex import parse_hex
from isebench.catalog.requests.planning import plan
from isebench.catalog.requests.resolve import notices_of, resolve
from isebench.cli.documents import merge
from isebench.schema.errors import SpecError
from isebench.schema.matrix import Matrix
from isebench.schema.payload import parse_payload, payload_name, payload_text
from isebench.schema.spec import RunRequest, RunSpec

# With a run of equal lines, text that looks like hex, spaces, and a last line that is short.
DUMPED = b"abcdef0123456789" + bytes(48) + b"a  b|c \xff" + bytes(range(30, 60)) + b"ab"


@pytest.fixture
def notices(catalog):
    def of(**fields):
        request = RunRequest(**{"algorithm": "aes-128-ccm"} | fields)
        return " ".join(notices_of(request, resolve(request, catalog), catalog))

    return of


@pytest.mark.parametrize(
    "text",
    [
        "0000  61 62 63",
        "0000 61 62 63",
        "0000   61 62 63                                          abc\r\n",
        "00000000: 6162 63                                  abc",
        "00000000  61 62 63                                          |abc|\n00000003\n",
        "    0000 - 61 62 63                                          abc",
        "\t0x0000:  6162 63",
        "0010  61 62\n0012  63",
        "{0x61, 0x62, 0x63}",
        "static const uint8_t m[3] = {\n  0x61, /* a */ 0x62, // b\n  0x63,\n};",
        "[0x61, 0x62, 0X63]",
        r"\x61\x62\x63",
        r"b'\x61\x62\x63'",
        '"\\x61\\x62"\n"\\x63";',
        "61:62:63",
    ],
)
def test_pasted_bytes_are_read_as_their_tool_meant_them(text):
    assert parse_hex(text, "message") == "616263"


@pytest.mark.parametrize("options", ["-tx1", "-Ax -tx1", "-Ax -tx1z", "-v -tx1"])
def test_the_dumps_of_od_are_read_back(options):
    dump = subprocess.run(["od", *options.split()], input=DUMPED, capture_output=True, check=True)
    assert parse_hex(dump.stdout.decode(), "message") == DUMPED.hex()


@pytest.mark.parametrize(
    "text", ["00000000 00000001", "0000 0001\n0002 0003", "0000:0001", "a1b2c3 61 62"]
)
def test_words_that_only_resemble_a_dump_stay_data(text):
    assert parse_hex(text, "message") == "".join(text.replace(":", "").split())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0010  61 62 63", "could be an offset or data"),
        ("0000  61 62\n0010  63", "Is a line missing"),
        ("0000000 6261 0063\n0000003", "may be swapped"),
        ("0000  61 62  xy", "not hex"),
        ("{61, 62}", "could be decimal or hex"),
        ("{0x61626364}", "byte order"),
        (r"a\x62", "Escape every byte"),
    ],
)
def test_ambiguous_bytes_are_refused_with_the_cause(text, cause):
    with pytest.raises(SpecError, match=cause):
        parse_hex(text, "message")


def test_inputs_have_their_names_from_nists_files(spec):
    given = {"Key": "00" * 16, "IV": "01" * 12, "AAD": "02", "PT": "03"}
    assert list(spec("aes-128-gcm", inputs=given).inputs) == ["key", "nonce", "ad", "message"]
    assert spec(inputs={"Msg": "61"}) == spec(inputs={"message": "61"})
    with pytest.raises(SpecError, match="given twice"):
        spec(inputs={"Msg": "61", "message": "62"})


@pytest.mark.parametrize(
    ("name", "prefix", "content"),
    [
        ("m.hex", "", b"61 62\r\n63\r\n"),
        ("m.txt", "", "616263".encode("utf-16")),
        ("m.bin", "", b"abc"),
        ("m.txt", "raw:", b"abc"),
    ],
)
def test_an_input_comes_from_a_file(tmp_path, name, prefix, content):
    (tmp_path / name).write_bytes(content)
    request = merge(RunRequest, {"algorithm": ""}, {}, [f"message=@{prefix}{tmp_path / name}"])
    assert request.inputs == {"message": "616263"}


def test_a_file_that_is_not_text_is_the_bytes_and_other_text_is_refused(tmp_path):
    (path := tmp_path / "image").write_bytes(bytes(range(256)))
    flags = RunRequest, {"algorithm": ""}, {}, [f"message=@{path}"]
    assert merge(*flags).inputs["message"] == bytes(range(256)).hex()
    path.write_text("hello")
    with pytest.raises(SpecError, match=r"is read as hex.*@raw:"):
        merge(*flags)


@pytest.mark.parametrize(
    ("text", "extensions"),
    [
        ("rv32imczkne", ["zkne"]),
        ("RV32IMC_Zkne_Zknh", ["zkne", "zknh"]),
        ("rv32i2p1_m2p0_c2p0_zicsr2p0_zmmul1p0_zkne1p0", ["zkne"]),
        ("rv32imc_zkt_zbkb1", ["zbkb"]),
        ("rv32imc_xaesv1", ["xaesv1"]),
        ("rv32imc_xaesv11p0", ["xaesv1"]),
        ("rv32imc_xaesv5-small", ["xaesv5-small"]),
        ("rv32imc+zkne zmmul", ["zkne"]),
        ("rv32imc_zba_zbb", ["zba", "zbb"]),
        ("rv32i2p1_m2p0_c2p0_zba1p0_zbb1p0", ["zba", "zbb"]),
    ],
)
def test_an_isa_string_that_fits_the_core_needs_no_notice(spec, notices, text, extensions):
    assert (spec(extensions=text).extensions, notices(extensions=text)) == (extensions, "")


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("rv32i_zbkb", "built and run as rv32imc_zbkb, with M, C,"),
        ("rv32imac_zkne", "as rv32imc_zkne, without A,"),
        ("rv32gc", "without A, F, D,"),
        ("rv32emc", "with I and without E"),
        ("rv32imc_zbs_zkne", "without Zbs"),
        ("rv32imc_zk", "without Zkr"),
    ],
)
def test_any_other_difference_from_the_core_has_a_notice(notices, text, notice):
    assert notice in notices(extensions=text)


def test_a_standard_extension_with_no_unit_of_that_width_has_a_notice(spec, notices):
    request = {"extensions": "rv64imc_zba_zbb_zkne", "core": "cva6"}
    assert spec(**request).extensions == ["zkne"]
    assert "without Zba, Zbb" in notices(**request)


def test_zkt_without_the_timing_mode_has_a_notice(notices):
    assert "switched off" in notices(extensions="zkt", data_independent_timing=False)


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"extensions": "rv64imac_zkne"}, "is RV64, and Ibex is RV32. Choose the core cva6"),
        ({"extensions": "rv32imc", "core": "cva6"}, "Choose the core ibex"),
        ({"extensions": "rv32imc_zknee"}, "Did you mean zkne"),
        ({"extensions": "rv32imy"}, "'y' in 'rv32imy' is not an extension"),
    ],
)
def test_an_isa_string_that_cannot_run_is_refused(spec, request_, cause):
    with pytest.raises(SpecError, match=cause):
        spec(**request_)


@pytest.mark.parametrize("group", ["zkn", "zks"])
def test_a_shorthand_has_the_same_members_on_every_core(spec, group):
    assert "zbkx" in spec(extensions=group).extensions
    assert spec(extensions=group, core="cva6").extensions == spec(extensions=group).extensions


def test_a_matrix_keeps_the_width_of_an_isa_string(catalog):
    matrix = Matrix(algorithms=["sha-256"], cores=["ibex", "cva6"], extension_sets=["rv64gc_zknh"])
    planned = plan(matrix, catalog)
    assert [s.core for s in planned.specs if s.extensions] == ["cva6"]
    assert [(cell.core, cell.extensions) for cell in planned.skipped] == [("ibex", ["zknh"])]
    assert "without A, F, D" in planned.notices[0]
    assert plan(planned.matrix, catalog).specs == planned.specs
    with pytest.raises(SpecError, match="Choose the core cva6"):
        plan(matrix.model_copy(update={"cores": []}), catalog)


def test_bytes_that_no_operation_takes_are_refused_and_those_that_some_take_noted(catalog):
    given = {"message": "616263"}
    for fields in ({"algorithms": ["ml-kem-768"]}, {"operations": ["compress"]}):
        with pytest.raises(SpecError, match="not an input of any of these operations"):
            plan(Matrix(**{"algorithms": ["sha-256"]} | fields, inputs=given), catalog)
    planned = plan(Matrix(algorithms=["sha-256", "ml-kem-768"], inputs=given), catalog)
    assert planned.title == "SHA-256, ML-KEM-768, some on given bytes"
    assert planned.notices == ["ML-KEM-768 keygen takes no message, and runs without that."]


def test_a_seed_beside_the_key_that_it_would_make_has_a_notice(notices):
    inputs = {"d": "00" * 32, "ek": "00" * 800}
    assert "no use of the given d" in notices(
        algorithm="ml-kem-512", operation="encaps", inputs=inputs
    )


@pytest.mark.parametrize(
    ("typed", "text", "name"),
    [
        ("Zigbee / Tag = 4", "zigbee/tag=4", "Zigbee, 4-byte tag"),
        ("802.15.4", "ieee802154", "IEEE 802.15.4"),
        ("100+8/tag=8/iv=7", "100+8/nonce=7/tag=8", "100+8 bytes, 7-byte nonce, 8-byte tag"),
        ("1 MiB", "1048576", "1048576 bytes"),
        ("output=64", "output=64", "64-byte output"),
    ],
)
def test_a_payload_has_one_text_that_reads_back_and_one_name(typed, text, name):
    payload = parse_payload(typed)
    assert (payload_text(payload), payload_name(payload)) == (text, name)
    assert parse_payload(text) == payload


@pytest.mark.parametrize(
    ("payload", "sizes"),
    [("zigbee/tag=4", [86, 25, 4]), ("ieee802154", [100, 21, 4]), ("ble/tag=8", [251, 1, 8])],
)
def test_a_named_payload_brings_its_tag_and_takes_options(measure, payload, sizes):
    result = measure(algorithm="aes-128-ccm", extensions="zkne", payload=payload)
    assert [result.sizes[f"{name}_bytes"] for name in ("message", "ad", "tag")] == sizes


def test_an_option_at_its_default_leaves_the_spec_as_it_was(spec, notices):
    assert spec("aes-128-ccm", payload="zigbee/tag=16") == spec("aes-128-ccm")
    assert "keeps its own 16" in notices(algorithm="ascon-128", payload="ble")


def test_a_spec_keeps_a_field_that_it_does_not_know_in_its_digest(spec):
    newer = RunSpec.model_validate(spec().model_dump() | {"wait_states": 3})
    assert newer.digest() != spec().digest()
    assert newer.baseline().model_dump()["wait_states"] == 3


MANIFEST = """\
[shared]
kind = "hash"  # id = "one"
[[algorithms]]
id = "one"
[algorithms.operations.sign]
driver = "x.c"
[[algorithms]]
id = "two"
Rate-Bytes = 0
sizes = { a = 1 }
parts = [
  "one",
  "../other/two.c",
]
"""


@pytest.mark.parametrize(
    ("steps", "line"),
    [
        (("algorithms", 0, "operations", "sign", "driver"), 6),
        (("algorithms", 1, "rate_bytes"), 9),
        (("algorithms", 1, "sizes", "a"), 10),
        (("algorithms", 1, "parts", 1), 13),
        (("algorithms", 1, "kind"), 2),
        (("algorithms", 0, "parts"), 3),
        (("id", "two"), 8),
        (("two.c",), 13),
    ],
)
def test_a_fault_in_a_manifest_is_found_at_its_line(steps, line):
    assert line_of(MANIFEST, steps) == line
