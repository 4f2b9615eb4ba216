"""What a manifest declares is used, and nothing is guessed from a name or from a source's text."""

import re
import shutil

import pytest

from isebench import resources
from isebench.catalog.catalog import load_catalog
from isebench.catalog.requests.resolve import check_cycles, resolve
from isebench.catalog.sources import Origin, Sources
from isebench.loader import current_catalog
from isebench.schema.errors import SpecError
from isebench.schema.spec import RunRequest
from isebench_worker.bench import Bench
from isebench_worker.build.units import is_pipelined
from isebench_worker.plugins.check import checks
from isebench_worker.plugins.scaffold import scaffold
from isebench_worker.runner.errors import RunError


@pytest.fixture
def plugin(tmp_path, catalog):
    """Write a scaffold, change its files, and give a bench with it."""

    def make(kind, **edits):
        _, folder = scaffold(kind, "mine", tmp_path, catalog)
        for name, edit in edits.items():
            (path,) = folder.glob(f"{name}.*")
            path.write_text(edit(path.read_text()))
        return Bench.create(catalog=current_catalog(tmp_path))

    return make


def run(bench, **request):
    return bench.run(resolve(RunRequest(algorithm="mine", **request), bench.catalog))


def above_the_parts(lines):
    return lambda text: text.replace("\n# Add a variant", f"{lines}\n# Add a variant")


@pytest.mark.parametrize("kind", ["mac", "kdf", "signature", "key-agreement"])
def test_the_scaffold_of_each_kind_passes_its_checks(plugin, kind):
    bench = plugin(kind)
    (loaded,) = bench.catalog.plugins
    assert loaded.problem is None
    plain = [check for ((name, check),) in checks(loaded, bench) if "/compact/none" in name]
    assert [check()[:8] for check in plain] == ["verified"] * len(plain) != []


def test_a_signature_is_made_for_verify_and_a_wrong_one_is_a_result(plugin):
    bench = plugin("signature")
    keys = run(bench, operation="keygen", seed=5).result.outputs
    signed = run(bench, operation="sign", inputs={"sk": keys["sk"], "Msg": "6162"}).result.outputs
    given = {"pk": keys["pk"], "message": "6162", **signed}
    results = [run(bench, inputs=i).result for i in ({}, given, given | {"message": "6163"})]
    assert [(r.accepted, r.tag_valid, r.key_valid) for r in results] == [
        (True, None, None),
        (True, None, None),
        (False, None, None),
    ]
    with pytest.raises(SpecError, match="A given pk needs its signature"):
        run(bench, inputs={"pk": keys["pk"]})
    with pytest.raises(SpecError, match="no secret input"):
        run(bench, timing_check=True)


def test_signing_is_checked_with_other_keys_even_if_one_is_given(plugin):
    leak = "for (volatile int i = 0; i < sk[0]; i++);\n    (void)randomness,"
    bench = plugin("signature", mine=lambda text: text.replace("(void)randomness,", leak))
    result = run(bench, operation="sign", inputs={"sk": "01020304"}, timing_check=True).result
    assert "key_seed" in result.timing_check.secrets
    assert "cycles" in result.timing_check.differing


def test_a_manifest_changes_the_role_of_a_buffer(plugin):
    public = above_the_parts("operations.mac.buffers.message = { Secret = false }")
    check = run(plugin("mac", algorithm=public), timing_check=True).result.timing_check
    assert check.secrets == ["key"]


def test_a_misspelt_buffer_is_refused_at_its_line(plugin):
    bench = plugin("mac", algorithm=above_the_parts("operations.mac.buffers.kye.secret = true"))
    assert "mac has no buffer kye" in bench.catalog.plugins[0].problem


def test_an_operation_past_the_cycle_limit_is_refused_before_it_runs(plugin):
    bench = plugin("mac", algorithm=above_the_parts("operations.mac.least_cycles = 5000"))
    spec = resolve(RunRequest(algorithm="mine"), bench.catalog)
    check_cycles(spec, bench.catalog, 5000)
    with pytest.raises(SpecError, match="takes over 5,000 cycles, and the limit is 4,999"):
        check_cycles(spec, bench.catalog, 4999)


def test_a_long_message_past_the_cycle_limit_is_not_simulated(fault_of):
    error = fault_of(algorithm="sha-512", payload="1MiB")
    assert "1,048,576 bytes would take about" in error


def test_a_variant_runs_only_where_the_core_has_what_it_needs(plugin):
    bench = plugin("algorithm", algorithm=lambda text: text + 'needs = ["misaligned-access"]\n')
    assert run(bench).error is None
    with pytest.raises(SpecError, match="needs misaligned access, which CVA6 lacks"):
        run(bench, core="cva6")


def test_a_users_oracle_is_named_as_theirs(plugin, catalog):
    files = plugin("algorithm").catalog.plugins[0].files
    tree = catalog.sources.mounting("firmware/algorithms/theirs", Sources(files, Origin.USER))
    result = run(Bench.create(catalog=load_catalog(tree))).result
    assert result.provenance.verified_against.startswith("the user's own oracle")


def unit_of(bench, core="ibex", name="mine"):
    view = bench.catalog.on(core)
    return view, view.hardware.every_unit[name]


def test_a_comment_does_not_make_a_unit_pipelined(plugin):
    bench = plugin("extension", ise_mine=lambda text: f"// It has no settled_i.\n{text}")
    assert not is_pipelined(*unit_of(bench))


def test_the_ports_of_a_unit_that_declares_none_are_read_from_its_module(tmp_path):
    folder = shutil.copytree(resources.ROOT / "rtl/extensions/xgf128", tmp_path / "mine")
    manifest = folder / "extension.toml"
    head = manifest.read_text().partition("[instructions]")[0].replace('"xgf128"', '"mine"')
    head = head.replace('port = "pipelined"\n', "").replace("stateful = true\n", "")
    head = re.sub(r"state_bits = .*\n", "", head)
    encoding = "0000000 ttttt sssss 000 ddddd 1111011"
    manifest.write_text(f'{head}[instructions]\nmine = {{ encoding = "{encoding}", cycles = 1 }}')
    view, unit = unit_of(Bench.create(catalog=current_catalog(tmp_path)), "cva6")
    assert (unit.port, unit.stateful, is_pipelined(view, unit)) == (None, True, True)


def test_a_port_that_the_core_lacks_is_refused(plugin):
    bench = plugin("extension", extension=lambda text: f'port = "pipelined"\n{text}')
    assert "has the pipelined port" in bench.catalog.on("ibex").refusals["mine"]


def test_a_port_that_the_module_lacks_is_refused(tmp_path):
    folder = tmp_path / "mine"
    folder.mkdir()
    for name in ("ise_zknh64.sv", "model.py"):
        shutil.copy(resources.ROOT / "rtl/extensions/zknh/rv64" / name, folder)
    encoding = "0000000 ttttt sssss 000 ddddd 1111011"
    (folder / "extension.toml").write_text(
        'id = "mine"\nname = "Mine"\nsummary = "Mine."\nstandard = "None"\nratified = false\n'
        'xlen = 64\nport = "pipelined"\nmodule = "ise_zknh64"\nsources = ["ise_zknh64.sv"]\n'
        f'[instructions]\nmine = {{ encoding = "{encoding}", cycles = 1 }}'
    )
    bench = Bench.create(catalog=current_catalog(tmp_path))
    with pytest.raises(RunError, match='needs port = "plain"'):
        bench.models["cva6"].libraries(["mine"])[0].path()
