"""What a plug-in's code size counts, whose sources it may use, and which built-ins give way."""

import re

import pytest

from isebench.catalog.requests.resolve import notices_of, resolve
from isebench.figures.area import area_data, is_fresh
from isebench.loader import current_catalog
from isebench.schema.spec import RunRequest
from isebench_worker.bench import Bench
from isebench_worker.plugins.scaffold import scaffold


def measured(folder, **request):
    bench = Bench.create(catalog=current_catalog(folder))
    assert not [plugin.problem for plugin in bench.catalog.plugins if plugin.problem]
    outcome = bench.run(resolve(RunRequest(**request), bench.catalog))
    assert outcome.error is None, outcome.artifacts["log.txt"].decode()[-3000:]
    assert "warning" not in outcome.artifacts["log.txt"].decode()
    return outcome.result


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


@pytest.fixture
def crc(tmp_path, catalog):
    """The scaffold's hash, with a driver of its own that measures `outer`."""
    _, folder = scaffold("algorithm", "crc", tmp_path, catalog)

    def write(driver, beside="", assembly=""):
        operation = 'operations.hash = { driver = "driver.c", function = "outer" }\nkind ='
        edit(folder / "algorithm.toml", "kind =", operation)
        edit(folder / "algorithm.toml", '["crc.c"]', '["crc.c", "beside.c", "bare.S"]')
        head = '#include "hash.h"\n#include "job.h"\n'
        head += "typedef __typeof__(hash) Hash;\n#define B job.buffers\n"
        (folder / "driver.c").write_text(head + driver)
        (folder / "beside.c").write_text(head + beside)
        (folder / "bare.S").write_text(assembly + "\n")
        return measured(tmp_path, algorithm="crc")

    return write


CALL = "(B[1].data, B[1].size, B[0].data, B[0].size)"
THROUGH_POINTER = f"void outer(Hash *f) {{ f{CALL}; }}"


def sizes(result):
    found = {symbol.name: symbol.bytes for symbol in result.symbols if symbol.kind == "code"}
    # Each function starts on a word.
    assert 0 <= result.memory.code_bytes - sum(found.values()) <= 2 * len(found)
    assert all(found.values())
    return found.keys()


@pytest.mark.parametrize("linkage", ["", "static"])
def test_a_function_in_the_drivers_file_is_counted_and_main_is_not(crc, linkage):
    outer = f"{linkage} __attribute__((noipa)) void outer(void) {{ hash{CALL}; }}"
    assert sizes(crc(outer + "int main(void) { outer(); return 0; }")) == {"outer", "hash"}


def test_what_runs_through_the_callers_pointer_is_counted_with_all_that_it_names(crc):
    driver = """
    static const uint8_t table[200] = {1};
    static __attribute__((noipa)) void rarely(uint8_t *out, size_t i) { *out = table[i]; }
    static void chosen(uint8_t *out, size_t size, const uint8_t *in, size_t length) {
        if (length > 9999) rarely(out, length);
        hash(out, size, in, length);
    }
    static __attribute__((noipa)) Hash *set_up(void) { return chosen; }
    void outer(Hash *);
    int main(void) { outer(set_up()); return 0; }
    """
    result = crc(driver, THROUGH_POINTER)
    assert sizes(result) == {"outer", "chosen", "rarely", "hash"}
    assert result.memory.static_bytes == 200


def test_a_plug_ins_bare_labels_are_functions_too(crc):
    assembly = ".text\n.globl relay\nrelay: nop\nonward: nop\nbeqz zero, out\nout: tail hash"
    driver = "void outer(Hash *); Hash relay; int main(void) { outer(relay); return 0; }"
    result = crc(driver, THROUGH_POINTER, assembly)
    assert [node.function for node in result.profile] == ["outer", "relay", "hash"]
    assert sizes(result) == {"outer", "relay", "hash"}


@pytest.mark.parametrize("lender", ["crc", "Shared code"])
def test_a_plug_in_uses_a_siblings_sources_and_follows_their_edits(tmp_path, catalog, lender):
    _, first = scaffold("algorithm", "crc", tmp_path, catalog)
    _, second = scaffold("algorithm", "another", tmp_path, catalog)
    (second / "another.c").unlink()
    (shared := tmp_path / lender).mkdir(exist_ok=True)
    (shared / "crc.c").write_text((first / "crc.c").read_text())
    edit(second / "algorithm.toml", '"another.c"', f'"../{lender}/crc.c"')
    before = measured(tmp_path, algorithm="another")
    assert list(before.provenance.plugins) == ["another"]

    edit(shared / "crc.c", "~crc", "~undeclared")
    bench = Bench.create(catalog=current_catalog(tmp_path))
    assert bench.catalog.plugins[0].digest != before.provenance.plugins["another"]
    error = bench.run(resolve(RunRequest(algorithm="another"), bench.catalog)).error
    assert re.search(f" {lender}/crc.c:\\d+:.*undeclared", error)


MINU = "0000101 ttttt sssss 101 ddddd 0110011"


@pytest.mark.parametrize(
    ("old", "new", "what"),
    [
        ('id = "xold"', 'id = "zbb"', "id"),
        ('"xold.rol"', '"cpop"', "name of an instruction"),
        ("00iiiii 00000 sssss 000 ddddd 1111011", MINU, "encoding of an instruction"),
    ],
)
def test_a_plug_in_keeps_what_a_later_built_in_extension_took(tmp_path, catalog, old, new, what):
    _, folder = scaffold("extension", "xold", tmp_path, catalog)
    edit(folder / "extension.toml", old, new)
    own = "zbb" if what == "id" else "xold"
    edit(folder / "algorithm.toml", 'requires = ["xold"]', f'requires = ["{own}"]')
    loaded = current_catalog(tmp_path)
    (plugin,) = loaded.plugins
    assert plugin.problem is None
    assert f"has the {what} of the built-in Zbb" in loaded.notices_about(plugin)[0]
    extensions = loaded.on("ibex").extensions
    assert extensions[own].is_plugin
    assert [name for name, e in extensions.items() if e.name == "Zbb"] == []
    assert not loaded.on("ibex").firmware.used(loaded.algorithms["sha-256"], "compact", ["zbb"])
    data = area_data(loaded, "ibex", None)
    assert is_fresh(data, loaded) == is_fresh(area_data(catalog, "ibex", None), catalog)
    assert "zbb" not in data.units or not is_fresh(data, loaded)


def test_a_plug_in_keeps_its_algorithms_id_and_its_parts_name(tmp_path, catalog):
    _, folder = scaffold("algorithm", "crc", tmp_path, catalog)
    edit(folder / "algorithm.toml", 'id = "crc"', 'id = "hmac-sha-256"')
    part = catalog.algorithms["hmac-sha-256"].parts[-1]
    edit(folder / "algorithm.toml", 'parts = ["crc"]', f'parts = ["{part}"]')
    edit(folder / "algorithm.toml", "parts.crc", f"parts.{part}")
    assert len(measured(tmp_path, algorithm="hmac-sha-256").outputs["digest"]) == 8
    loaded, request = current_catalog(tmp_path), RunRequest(algorithm="hmac-sha-256")
    assert "left out while" in notices_of(request, resolve(request, loaded), loaded)[0]
    assert measured(tmp_path, algorithm="hkdf-sha-256").verified
