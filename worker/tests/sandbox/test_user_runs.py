"""A user's sources in specs, matrices and results."""

import json
import os

import pytest
from pydantic import ValidationError

from isebench.catalog.requests.planning import plan
from isebench.catalog.requests.resolve import notices_of, resolve
from isebench.catalog.user_sources import with_sources
from isebench.figures.baselines import baselines_of
from isebench.loader import current_catalog
from isebench.schema.errors import SpecError
from isebench.schema.matrix import Matrix
from isebench.schema.run import unstored_run
from isebench.schema.spec import RunRequest
from isebench.schema.values.digest import digest_of
from isebench_worker.build import firmware
from isebench_worker.runner.cache import write_tree
from tools.depth import TEST_ALL

MANIFEST = b"""
[[parts.chacha-rounds]]
name = "mine"
styles = ["compact"]
rank = 1
sources = ["../chacha/rounds_compact.c"]
"""
STEP = b"#define CHACHA_STEP(a, b, d, n) (a += b, d ^= a, d = d << n | d >> (32 - n))\n"
RANKED = {"algorithm.toml": MANIFEST, "chacha_step.h": STEP}


def test_a_matrix_shares_the_runs_in_which_the_sources_have_no_part(bench, template, spec):
    theirs = bench.with_sources(files := template("extension"))
    sets = [["mine"], ["zbkb"]]
    matrix = Matrix(algorithms=["chacha20"], extension_sets=sets, sources=[digest_of(files)])
    software, mine, rival = specs = plan(matrix, theirs.catalog).specs
    assert (software, rival) == (spec("chacha20"), spec("chacha20", extensions=["zbkb"]))
    assert "sources" not in software.model_dump()
    assert (mine.sources, mine.baseline()) == (digest_of(files), software)
    assert resolve(RunRequest(**mine.model_dump()), theirs.catalog) == mine

    runs = [unstored_run(each, theirs.run(each), "2026-01-01T00:00:00Z") for each in specs]
    assert runs[0].result == bench.run(software).result
    assert baselines_of(runs)[runs[1].id].id == runs[0].id
    origins = [run.result.provenance for run in runs]
    assert [each.user_sources for each in origins] == [None, digest_of(files), None]
    assert not origins[1].user_oracle
    assert (runs[1].result.area.estimated, runs[1].result.area.added_ge > 300) == (True, True)


def test_software_of_the_users_own_is_the_baseline(catalog, spec):
    theirs = with_sources(catalog, RANKED)
    software = resolve(RunRequest(algorithm="chacha20"), theirs)
    assert (
        resolve(RunRequest(algorithm="chacha20", extensions="zbkb"), theirs).baseline() == software
    )
    assert software.sources == theirs.user_sources
    request = RunRequest(algorithm="sha-256", sources=theirs.user_sources)
    assert resolve(request, theirs) == spec("sha-256")
    assert "no part in this run" in notices_of(request, spec("sha-256"), theirs)[0]


def test_sources_leave_no_trace_in_the_servers_own_runs(bench, template, spec):
    theirs = bench.with_sources(RANKED)
    before = bench.run(spec("chacha20")).result
    own = theirs.run(request := resolve(RunRequest(algorithm="chacha20"), theirs.catalog)).result
    assert "mine" in own.variant
    assert bench.run(spec("chacha20")).result == theirs.run(spec("chacha20")).result == before
    # Nor is a spec with sources ever measured without them.
    for other in (bench, bench.with_sources(template("algorithm"))):
        assert f"does not know the sources {request.sources}" in other.run(request).error
    with pytest.raises(SpecError, match="No sources with that id"):
        resolve(RunRequest(**request.model_dump()), bench.catalog)


def test_a_result_says_when_the_oracle_was_the_users(template, run_sources):
    result = run_sources(template("algorithm"), inputs={"message": "616263"}).result
    assert result.outputs == {"digest": "c2412435"}
    assert result.provenance.user_oracle
    assert result.provenance.verified_against == "the user's own oracle (crc32 of Python's zlib)"


def test_an_oracle_in_the_sandbox_makes_inputs_and_rejects_them(template, run_sources):
    files = template("signature")
    result = run_sources(files).result
    wrong = {"signature": "00" * result.sizes["signature_bytes"]}
    assert (result.accepted, run_sources(files, inputs=wrong).result.accepted) == (True, False)


def test_a_run_need_not_wait_for_the_area_and_can_check_its_timing(template, run_sources):
    options = {"extensions": ["mine"], "without_area": True, "timing_check": True}
    result = run_sources(template("extension"), "chacha20", **options).result
    assert (result.area.added_ge, result.timing_check.differing) == (None, [])


def test_a_fork_of_the_operators_plugin_loads_in_its_place(template, tmp_path):
    write_tree(tmp_path / "mine", files := template("extension"))
    theirs = with_sources(host := current_catalog(tmp_path), files)
    origins = [each.every_extension["mine"].origin for each in (host, theirs)]
    assert origins == ["operator", "user"]


@pytest.mark.parametrize(
    ("sources", "cause"), [("abc", "64 hex digits"), (["a" * 64, "b" * 64], "takes one id")]
)
def test_a_wrong_id_is_refused(sources, cause):
    with pytest.raises(ValidationError, match=cause):
        Matrix(algorithms=["sha-256"], sources=sources)


def test_the_command_line_takes_a_folder_as_untrusted(cli, template, tmp_path):
    write_tree(tmp_path, files := template("algorithm"))
    run = json.loads(cli("run", "mine", "--sources", tmp_path, "--json").stdout)
    assert run["spec"]["sources"] == run["result"]["provenance"]["user_sources"] == digest_of(files)
    missing = cli("run", "mine", "--sources", "0" * 64, ISEBENCH_DATA_DIR=str(tmp_path / "none"))
    assert (missing.returncode, "no sources with that id" in missing.stderr) == (2, True)


def test_an_edit_compiles_only_the_sources_that_read_the_file(template, run_sources, monkeypatch):
    def files(factor, offset):
        return template(
            "algorithm",
            {
                "algorithm.toml": ('["mine.c"]', '["mine.c", "other.c"]'),
                "mine.c": ("uint32_t crc = 0xffffffff", '#include "start.h"\nuint32_t crc = START'),
                "start.h": f"#define START (0xffffffff - {offset}) // {salt}\n",
                "other.c": f"int other(int x) {{ return {factor} * x; }} // {salt}\n",
            },
        )

    def compiled(sources):
        commands.clear()
        error = run_sources(sources).error
        return [c[c.index("-c") + 1].rpartition("/")[2] for c in commands if "-c" in c], error

    salt, commands, call = os.urandom(8).hex(), [], firmware.call
    monkeypatch.setattr(firmware, "call", lambda c, *a, **k: commands.append(c) or call(c, *a, **k))
    assert compiled(files(2, 0))[1] is None
    assert compiled(files(3, 0)) == (["other.c"], None)
    names, error = compiled(files(3, 1))
    assert (names, error[:19]) == (["mine.c"], "The digest is wrong")


@pytest.mark.skipif(not TEST_ALL, reason="it builds a simulator")
def test_a_waveform_with_a_users_unit_is_built_and_written_in_the_sandbox(template, run_sources):
    options = {"extensions": ["mine"], "waveform": {"cycles": 100}}
    outcome = run_sources(template("extension"), "chacha20", **options)
    assert (outcome.error, len(outcome.artifacts["waveform.fst"]) > 1000) == (None, True)
