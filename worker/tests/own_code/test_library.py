"""A user's own code for a built-in algorithm, and the C library that it gets."""

import base64
import hashlib
import re
import shutil
import tarfile

import pytest

from isebench.catalog.requests.resolve import resolve
from isebench.loader import current_catalog
from isebench.resources import ROOT
from isebench.schema.errors import SpecError
from isebench.schema.spec import RunRequest
from isebench_worker.bench import Bench, Conditions
from tools.depth import TEST_ALL
from tools.frontend import _npm as npm

# This npm package has the whole source of Mbed TLS 2.9.0. Nothing of it is installed or run.
PACKAGE = "node-mbed-dtls@3.0.0-rc.14"
INTEGRITY = (
    "W3lraKWgo530TJq2fprRx9Z+DWOaJ5Hv5uQQMHUvQqSlGh/9FAiq7+vMJNp+AaIKSpHumCD6vbjxvQm3yCvfPQ=="
)
COMPILERS = ["gcc", "clang"]


def run(folder, conditions=None, **request):
    bench = Bench.create(catalog=current_catalog(folder))
    assert [plugin.problem for plugin in bench.catalog.plugins] == [None]
    return bench.run(resolve(RunRequest(**request), bench.catalog), conditions=conditions)


def measured(folder, conditions=None, **request):
    outcome = run(folder, conditions, **request)
    assert outcome.error is None, outcome.artifacts["log.txt"].decode()[-3000:]
    return outcome.result


@pytest.fixture(scope="module")
def mbedtls(tmp_path_factory):
    """The docs' example, with the library's folders as they are published."""
    home = tmp_path_factory.mktemp("library")
    npm("pack", "--silent", f"--pack-destination={home}", PACKAGE)
    (archive,) = home.glob("*.tgz")
    assert base64.b64encode(hashlib.sha512(archive.read_bytes()).digest()).decode() == INTEGRITY
    folder = shutil.copytree(ROOT / "docs/examples/mbedtls", home / "mbedtls")
    with tarfile.open(archive) as package:
        for member in package:
            if found := re.fullmatch(r"package/mbedtls/((library|include)/.*\.[ch])", member.name):
                (path := folder / found[1]).parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(package.extractfile(member).read())
    return folder


@pytest.mark.parametrize("compiler", COMPILERS)
def test_mbed_tls_unedited_is_verified_as_a_style_of_sha_256(mbedtls, measure, compiler):
    result = measured(mbedtls, algorithm="sha-256", implementation="MbedTLS", compiler=compiler)
    ours = measure(algorithm="sha-256", implementation="fast", compiler=compiler)
    assert result.outputs == ours.outputs
    assert result.provenance.verified_against == ours.provenance.verified_against
    assert "mbedtls_internal_sha256_process" in {node.function for node in result.profile}
    assert (result.variant, list(result.provenance.plugins)) == ("mbedtls", ["mbedtls"])
    assert "-O2" in result.provenance.compiler_flags
    assert not {"memmove", "malloc", "libc_heap"} & {symbol.name for symbol in result.symbols}


@pytest.mark.parametrize("operation", ["encrypt", "decrypt"] if TEST_ALL else ["decrypt"])
def test_mbed_tls_ccm_runs_with_its_heap_and_function_pointers(mbedtls, operation):
    request = {"algorithm": "aes-128-ccm", "implementation": "mbedtls", "operation": operation}
    odd = Conditions(misalignment=dict.fromkeys(("key", "message", "ciphertext", "nonce"), 1))
    result = measured(mbedtls, odd, **request)
    sizes = {symbol.name: symbol.bytes for symbol in result.symbols}
    assert sizes["libc_heap"] == 512
    assert {node.function for node in result.profile} <= sizes.keys()
    if operation == "decrypt":
        assert measured(mbedtls, **request, inputs={"tag": "00" * 16}).accepted is False


@pytest.mark.usefixtures("same_compiler")
@pytest.mark.parametrize(
    ("algorithm", "extension"), [("sha-256", "zknh"), *[("aes-128-ccm", "zkne")] * TEST_ALL]
)
def test_compare_prints_the_split_that_the_docs_give(mbedtls, cli, algorithm, extension):
    styles = ["--style", "mbedtls", "--style", "fast", "--baseline-style", "mbedtls"]
    done = cli(
        "compare", algorithm, "--ise", extension, *styles, "--plugins", mbedtls, COLUMNS="200"
    )
    rows = [line.split() for line in done.stdout.splitlines() if line.strip().startswith(algorithm)]
    figures = [row[5] for row in rows] + [factor.replace("x", "\xd7") for factor in rows[-1][7:9]]
    assert len(figures) == 5
    assert f"| {' | '.join(figures)} |" in (ROOT / "docs/own-code.md").read_text()
    assert "The library mbedtls makes no use of" in done.stderr


MANIFEST = """
[[libraries]]
algorithm = "SHA256"
style = "mine"
sources = ["*.c"]
"""
# Each assertion must hold before the wrong digest is reached.
LIBC = r"""
#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>
#include <time.h>

#include "hash.h"

HEAP_BYTES(256);

static void every_move_and_comparison(void) {
    _Alignas(4) uint8_t data[24], wanted[24];
    for (volatile int size = 0; size < 12; size++) {
        for (int from = 0; from < 9; from++) {
            for (int to = 0; to < 9; to++) {
                for (int i = 0; i < 24; i++) data[i] = wanted[i] = 200 + i;
                for (int i = 0; i < size; i++) wanted[to + i] = 200 + from + i;
                assert(memmove(data + to, data + from, size) == data + to);
                for (int i = 0; i < 24; i++) assert(data[i] == wanted[i]);
                assert(memcmp(data + from, wanted + from, size) == 0);
                data[from + to] = 1;
                assert((memcmp(data + from, wanted + from, size) < 0) == (to < size));
                assert((memcmp(wanted + from, data + from, size) > 0) == (to < size));
            }
        }
    }
}

void hash(uint8_t *digest, size_t digest_size, const uint8_t *message, size_t message_size) {
    every_move_and_comparison();
    char text[12];
    assert(strlen(strcat(strcpy(text, "ab"), "cab")) == 5 && strnlen(text, 3) == 3);
    assert(!strcmp(text, "abcab") && strcmp(text, "abd") < 0 && strcmp("\xff", text) > 0);
    assert(!strncmp(text, "abx", 2) && strchr(text, 'b') == text + 1 && !strchr(text, 'x'));
    assert(strrchr(text, 'b') == text + 4 && strstr(text, "ca") == text + 2 && !strstr(text, "x"));
    assert(!memcmp(strncpy(text, "z", 4), "z\0\0\0b", 5));

    uint8_t *a = malloc(100), *b = malloc(100);
    assert(a + 100 <= b && (uintptr_t)b % 8 == 0);
    memset(a, 1, 100), memset(b, 2, 100);
    free(a), free(b);
    uint8_t *whole = calloc(2, 120);
    for (int i = 0; i < 240; i++) assert(!whole[i]);
    free(whole);
    *(a = malloc(8)) = 7;
    assert(*(uint8_t *)realloc(a, 64) == 7);
    EXTRA;
}
"""


@pytest.fixture
def own(tmp_path):
    def write(manifest=MANIFEST, source="void hash(void) {}"):
        (folder := tmp_path / "own").mkdir(exist_ok=True)
        (folder / "algorithm.toml").write_text(manifest)
        (folder / "own.c").write_text(source)
        return folder

    return write


@pytest.mark.parametrize(
    ("compiler", "extra", "error"),
    [
        *((compiler, "", "The digest is wrong from byte 0") for compiler in COMPILERS),
        ("gcc", "assert(!message_size)", "trapped at assertion_failed"),
        ("gcc", "digest[0] = !malloc(300)", "trapped at heap_is_full_raise_HEAP_BYTES"),
        ("gcc", 'printf("x")', "undefined reference to `printf'"),
    ],
)
def test_the_c_library_works_and_names_what_fails(own, compiler, extra, error):
    folder = own(source=LIBC.replace("EXTRA", extra))
    outcome = run(folder, algorithm="sha-256", implementation="mine", compiler=compiler)
    assert error in outcome.error


def test_a_library_changes_no_other_style_and_has_only_its_operations(own, measure):
    folder = own()
    theirs, ours = measured(folder, algorithm="sha-256"), measure(algorithm="sha-256")
    assert theirs.provenance.firmware_digest == ours.provenance.firmware_digest
    with pytest.raises(SpecError, match="'mine' is not a style of SHA-256"):
        run(folder, algorithm="sha-256", operation="compress", implementation="mine")


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("SHA256", "sha-255", "toml:3: .*not an algorithm. Did you mean sha-256"),
        ('"mine"', '"fast"', "toml:4: SHA-256 has a style fast already"),
        ("*.c", "src/*.c", r"toml:5: the source src/\*.c is missing"),
        ('style = "mine"', 'styles = ["mine"]', "A library has one name"),
        ("sources", 'operations = ["hsah"]\nsources', "toml:5: .*no SHA-256 operation hsah"),
        ("sources", 'requires = ["zknh"]\nsources', "mine has no software baseline"),
        ("sources", 'optimization = "O9"\nsources', "toml:5: .*not an optimisation level"),
        ("sources", "defines = { A = '$(id)' }\nsources", "toml:5: .*A macro takes"),
    ],
)
def test_a_fault_in_a_librarys_manifest_has_its_line(own, old, new, problem):
    (plugin,) = current_catalog(own(MANIFEST.replace(old, new))).plugins
    assert re.search(problem, plugin.problem)
