"""A core's presets, built in and from a plug-in."""

from dataclasses import replace

import pytest
import yaml

from isebench.catalog.catalog import load_catalog
from isebench.catalog.requests.resolve import resolve
from isebench.catalog.sources import Origin, Sources
from isebench.figures import area
from isebench.loader import current_catalog
from isebench.schema.errors import ManifestError
from isebench.schema.spec import RunRequest
from isebench_worker.bench import Bench
from isebench_worker.build.core_files import package_root

HEAD = 'id = "mine"\nname = "Mine"\nsummary = "For a test."\n'
SLOW = f'{HEAD}preset_of = "ibex"\n[parameters]\nRV32M = "RV32MSlow"\n'


def with_preset(folder, text):
    (folder / "mine").mkdir()
    (folder / "mine/core.toml").write_text(text)
    return current_catalog(folder)


def test_what_a_preset_can_run_follows_from_its_parameters(catalog):
    assert list(catalog.cores)[:3] == ["ibex", "ibex-maxperf", "ibex-micro"]
    micro, maxperf, default = (catalog.cores[f"ibex{n}"] for n in ("-micro", "-maxperf", ""))
    assert (catalog.on(micro.id).platform.isa, micro.timing_modes) == ("rv32ec", False)
    assert (micro.firmware.march, micro.firmware.mabi) == ("rv32ec_zicsr", "ilp32e")
    assert micro.synthesis.register_file.startswith("15 x 32")
    assert (maxperf.firmware, maxperf.features) == (default.firmware, default.features)


@pytest.mark.parametrize(("core", "upstream"), [("ibex", "small"), ("ibex-maxperf", "maxperf")])
def test_only_the_hardening_departs_from_upstreams_configuration(catalog, tmp_path, core, upstream):
    """Upstream's values are pasted as they are, which a preset may do."""
    ours = catalog.cores[core]
    theirs = yaml.safe_load((package_root(ours) / "ibex_configs.yaml").read_text())[upstream]
    lines = "".join(f"{name} = {theirs[name]!r}\n" for name in ours.choices)
    pasted = with_preset(tmp_path, f'{HEAD}preset_of = "ibex"\n[parameters]\n{lines}')
    assert pasted.cores["mine"].parameters == ours.parameters | {"SecureIbex": "false"}


def test_a_preset_of_a_preset_can_take_back_what_that_left_out(tmp_path):
    text = f'{HEAD}Preset-Of = " Ibex-Micro"\n[parameters]\nrv32m = "rv32mfast"\n'
    core = with_preset(tmp_path, text).cores["mine"]
    assert (core.firmware.march, core.firmware.libgcc_march) == ("rv32emc_zicsr", "rv32em")
    assert (core.preset_of, core.timing_modes, core.is_plugin) == ("ibex", False, True)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "RV32M =",
            "ICache =",
            ":6: Ibex has no parameter ICache that a preset can set. It has Se",
        ),
        ('"RV32MSlow"', '"quick"', ":6: RV32M cannot be 'quick'. Its values: RV32MNone (no mult"),
        ('"RV32MSlow"', "true", ":6: RV32M cannot be true."),
        ('"RV32MSlow"', "1.5", ":6: RV32M cannot be 1.5."),
        ("Slow", "None", ":6: RV32M = RV32MNone cannot go with SecureIbex = true. Ibex does not"),
        ("RV32M =", "rv32m = 2\nRV32M =", ": RV32M is given twice."),
        ('"ibex"', '"cva6"', ":4: cva6 is no core with parameters. Name ibex or "),
        ('preset_of = "ibex"\n', "", ": preset_of"),
        ('"mine"', '"ibex-micro"', ":1: the id ibex-micro is taken by rtl/cores/ibex-micro."),
        ("[parameters]", 'features = ["m"]\n[parameters]', ":5: features"),
        ("[parameters]", "[model]", ":5: a preset has only"),
        ('RV32M = "RV32MSlow"\n', "", ":5: parameters"),
    ],
)
def test_a_faulty_preset_is_left_out_with_its_line(tmp_path, old, new, message):
    catalog = with_preset(tmp_path, SLOW.replace(old, new))
    assert catalog.plugins[0].problem.startswith("mine/core.toml:")
    assert message in catalog.plugins[0].problem
    assert "mine" not in catalog.cores


def test_a_users_sources_cannot_add_a_core(catalog):
    own = Sources({"core.toml": SLOW.encode()}, Origin.USER)
    with pytest.raises(ManifestError, match="only the operator's plug-ins can add a core"):
        load_catalog(catalog.sources.mounting("rtl/cores/plugin-mine", own))


def test_a_plugins_preset_runs_and_says_what_it_lacks(tmp_path, measure):
    catalog = with_preset(tmp_path, SLOW)
    bench = Bench.create(catalog=catalog)
    # This build is the quickest to make.
    bench = replace(bench, models={"mine": replace(bench.models["mine"], random_power_on=True)})
    request = {"algorithm": "chacha20-poly1305", "extensions": ["zbkb"]}
    result = bench.run(resolve(RunRequest(**request, core="mine"), catalog)).result
    default = measure(**request)

    waits = "multiply_wait_cycles"
    assert result.counters[waits] > 5 * default.counters[waits]
    assert result.counters["instructions"] == default.counters["instructions"]
    assert result.provenance.core_parameters["RV32M"] == 1
    assert list(result.provenance.plugins) == ["mine"]
    assert result.energy.core_pj is None
    assert "Mine has no energy model" in result.energy.core_method
    alone = area.shipped_area("ibex").units["zbkb"].ge
    assert dict(result.area) == {"core_ge": None, "added_ge": alone, "estimated": True}
    assert "area --core mine" in area.area_data(catalog, "mine", None).method
