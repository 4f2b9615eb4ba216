"""What a variant says that it needs is enough and is needed, and a second compiler takes it too.

Each test takes the fewest runs that have all of a folder's variants. Unless TEST_ALL is set, it
takes one run each from a few folders.
"""

import re
from functools import cache

import pytest

from isebench.catalog.catalog import default_catalog, load_catalog
from isebench.catalog.combinations import label, offered
from isebench.studies.study import default_studies
from isebench_worker.bench import Bench, Conditions
from isebench_worker.build.firmware import compile_firmware
from isebench_worker.runner.errors import RunError
from tools.depth import TEST_ALL
from tools.sweeps import cheapest_cover, recorded_cycles, variants_of

CATALOG = default_catalog()
FOLDERS = sorted({algorithm.folder for algorithm in CATALOG.algorithms.values()})
# Cores that lack one thing each. Firmware is only built for them.
PRESETS = {"m": 'RV32M = "RV32MNone"\nSecureIbex = false', "32-registers": "RV32E = true"}
LONGEST_RUN = 1_000_000
THESIS = sorted(
    {
        row.algorithm
        for name, study in default_studies().items()
        if name.startswith(("thesis-hash", "thesis-aead"))
        for row in study.rows
    }
)


def each_folder(*always):
    names = [folder.rpartition("/")[2] for folder in FOLDERS]
    return pytest.mark.parametrize("folder", names if TEST_ALL else always)


def runs_of(folder, core, catalog=CATALOG, keep=lambda spec: True):
    own = [a for a in catalog.algorithms.values() if a.folder.endswith(f"/{folder}")]
    specs = cheapest_cover(filter(keep, offered(catalog, core, own)), catalog)
    return specs if TEST_ALL else specs[-1:]


def warnings_in(log):
    return [line for line in log.splitlines() if "warning:" in line.lower()]


def needs_of(spec):
    return {need for variant in variants_of(spec, CATALOG) for need in variant.needs}


@cache
def catalog_with_presets(declaring):
    """Unless `declaring`, no variant says what it needs, so every core is given the same ones."""
    files = dict(CATALOG.sources)
    for need, parameters in PRESETS.items():
        head = f'id = "no-{need}"\nname = "No {need}"\nsummary = "For a test."\npreset_of = "ibex"'
        files[f"rtl/cores/no-{need}/core.toml"] = f"{head}\n[parameters]\n{parameters}\n".encode()
    for path in () if declaring else [path for path in files if path.endswith("algorithm.toml")]:
        files[path] = re.sub(rb"(?m)^needs = .*\n", b"", files[path])
    return load_catalog(files)


def at_odd_addresses(spec):
    """Each buffer that the kind's header lets have any alignment."""
    algorithm = CATALOG.algorithms[spec.algorithm]
    operation = algorithm.operations[spec.operation]
    names = [*operation.inputs, *operation.outputs]
    takes_bytes = algorithm.kind != "kem" and spec.operation in ("derive", "keygen", "agree")
    if not (spec.payload or takes_bytes):
        names = [name for name in names if name in ("key", "block")]
    return Conditions(misalignment={name: 1 + index % 3 for index, name in enumerate(names)})


@pytest.mark.parametrize("core", CATALOG.cores)
def test_every_operation_of_every_algorithm_is_offered_on_every_core(core):
    """Only TinyCrypt's interface is for 32-bit cores alone."""
    firmware = CATALOG.on(core).firmware
    lacking = {
        algorithm.folder.rpartition("/")[2]
        for algorithm in CATALOG.algorithms.values()
        if not all(firmware.styles(algorithm, operation) for operation in algorithm.operations)
    }
    assert lacking == (set() if CATALOG.cores[core].xlen == 32 else {"tinycrypt"})


@pytest.mark.parametrize("name", THESIS)
def test_the_thesis_algorithms_keep_their_fast_code_without_misaligned_access(name):
    assert "misaligned-access" not in CATALOG.cores["picorv32"].features
    specs = [
        spec
        for spec in offered(CATALOG, "ibex", [CATALOG.algorithms[name]])
        if spec.implementation == "fast"
    ]
    assert specs
    assert [label(spec) for spec in specs if "misaligned-access" in needs_of(spec)] == []


@pytest.mark.parametrize("core", ["picorv32", "ibex-micro"])
@each_folder("aes-ccm", "ascon", "sha2", "sha3")
def test_what_a_small_core_is_offered_verifies_at_odd_addresses(bench, core, folder):
    """One traps on a misaligned access, and the other has neither M nor 32 registers.

    A long run is only built, since the time of one without a multiplier is many times its record.
    """
    for spec in runs_of(folder, core):
        if recorded_cycles(spec) > LONGEST_RUN:
            log = compile_firmware(spec, CATALOG, bench.settings.cache_dir).log
        else:
            outcome = bench.run(spec, conditions=at_odd_addresses(spec))
            assert outcome.error is None, label(spec)
            log = outcome.artifacts["log.txt"].decode()
        assert warnings_in(log) == [], label(spec)


@each_folder("chacha")
def test_what_needs_only_32_registers_builds_without_a_multiplier(bench, folder):
    catalog = catalog_with_presets(declaring=True)

    def needs_registers(spec):
        return any("32-registers" in variant.needs for variant in variants_of(spec, catalog))

    for spec in runs_of(folder, "no-m", catalog, needs_registers):
        log = compile_firmware(spec, catalog, bench.settings.cache_dir).log
        assert warnings_in(log) == [], label(spec)


@pytest.mark.parametrize("need", PRESETS)
@each_folder("chacha")
def test_a_run_that_declares_a_need_does_not_build_without_it(bench, need, folder):
    """C builds without M too, but its products then become calls."""
    catalog = catalog_with_presets(declaring=False)
    for spec in runs_of(folder, "ibex", keep=lambda spec: need in needs_of(spec)):
        lacking = spec.model_copy(update={"core": f"no-{need}"})
        try:
            firmware = compile_firmware(lacking, catalog, bench.settings.cache_dir)
        except RunError:
            continue
        calls = {symbol.name for symbol in firmware.operation_image.symbols}
        assert need == "m", label(spec)
        assert calls & {"__mulsi3", "__muldi3"}, label(spec)


def test_a_run_that_declares_misaligned_access_traps_without_it():
    bench = Bench.create(catalog=catalog_with_presets(declaring=False))
    needy = {
        id(variant)
        for variants in CATALOG.on("ibex").firmware.parts.values()
        for variant in variants
        if "misaligned-access" in variant.needs
    }
    specs = runs_of("kmac", "ibex", keep=lambda spec: "misaligned-access" in needs_of(spec))
    assert needy <= {id(variant) for spec in specs for variant in variants_of(spec, CATALOG)}
    for spec in specs:
        lacking = spec.model_copy(update={"core": "picorv32"})
        assert "misaligned" in bench.run(lacking, conditions=at_odd_addresses(spec)).error.lower()


@pytest.mark.parametrize("core", ["ibex", "ibex-micro", "cva6"] if TEST_ALL else ["ibex"])
@each_folder("ascon", "curve25519")
def test_clang_compiles_it_without_a_warning(bench, core, folder):
    for spec in runs_of(folder, core):
        by_clang = spec.model_copy(update={"compiler": "clang"})
        log = compile_firmware(by_clang, CATALOG, bench.settings.cache_dir).log
        assert "clang" in log
        assert warnings_in(log) == [], label(spec)
