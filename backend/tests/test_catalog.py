"""The catalog comes from the folders alone."""

import pytest

from isebench.catalog.catalog import load_catalog
from isebench.schema.errors import ManifestError

ZKNE = "rtl/extensions/zkne/extension.toml"
CCM = "firmware/algorithms/aes-ccm/algorithm.toml"


def test_the_variant_that_uses_most_of_the_set_is_picked(catalog):
    sha = catalog.algorithms["sha-256"]
    assert catalog.firmware.used(sha, "fast", ["zkne"]) == []
    assert catalog.firmware.used(sha, "fast", ["zkne", "zknh"]) == ["zknh"]
    sets = [["zbb"], ["zbkb"], ["zknh"], ["zbb", "zknh"], ["zbkb", "zknh"]]
    assert catalog.firmware.useful_sets(sha, "fast") == sets


def test_removing_a_folder_removes_its_algorithms(catalog):
    files = {path: data for path, data in catalog.sources.items() if "/aes-ccm/" not in path}
    smaller = load_catalog(files)
    gone = catalog.algorithms.keys() - smaller.algorithms.keys()
    assert gone == {"aes-128-ccm", "aes-192-ccm", "aes-256-ccm"}
    assert smaller.digest != catalog.digest


def test_a_manifest_may_have_a_byte_order_mark_and_crlf(catalog):
    saved = b"\xef\xbb\xbf" + catalog.sources[CCM].replace(b"\n", b"\r\n")
    assert load_catalog({**catalog.sources, CCM: saved}).algorithms == catalog.algorithms


@pytest.mark.parametrize(
    ("path", "old", "new", "message"),
    [
        (ZKNE, 'id = "zkne"', "id = zkne", "extension.toml:1: Invalid value"),
        (ZKNE, "summary =", "sumary =", "extension.toml:3: sumary: There is no such field"),
        (ZKNE, 'id = "zkne"', 'id = "zbkb"', "the id zbkb is taken by rtl/extensions/zbkb"),
        (ZKNE, "ii10001", "ii1001", "An encoding is 32"),
        (
            ZKNE,
            "ii10001",
            "0101000",
            "zknh/extension.toml:\\d+: sha512sum0r overlaps aes32esi of Zkne",
        ),
        (ZKNE, "ise_zkne.sv", "other.sv", "the source other.sv is missing"),
        (CCM, '["aes"', '["des"', "there is no part des"),
        (CCM, 'kind = "aead"', 'kind = "cipher"', "The kinds are hash"),
        (CCM, "sizes.key_bytes = 16", "", "aes-128-ccm needs sizes.key_bytes"),
    ],
)
def test_a_faulty_manifest_is_named_with_its_fault(catalog, path, old, new, message):
    assert old.encode() in catalog.sources[path]
    with pytest.raises(ManifestError, match=message):
        load_catalog(
            {**catalog.sources, path: catalog.sources[path].replace(old.encode(), new.encode())}
        )
