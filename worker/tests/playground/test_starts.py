"""Each place to start works as it is, and a copy of a built-in gives the original's figures."""

import pytest

from isebench.catalog.authoring.folder import from_texts
from isebench.catalog.authoring.naming import described
from isebench.catalog.authoring.starts import every_start, files_of
from isebench.catalog.authoring.trial import plan_trial
from isebench.catalog.requests.resolve import resolve
from isebench.catalog.user_sources import with_sources
from isebench.schema.playground import TrialRequest
from isebench.schema.spec import RunRequest
from tools.depth import TEST_ALL

STARTS = {start.id: start for start in every_start()}
COPIES = [key for key in STARTS if not key.startswith("template/")]
PLANNED = ["template/library", "template/mac", "extension/zbkb", "extension/xaesv1-small"]
MEASURED = ["extension/xascon", "variant/chacha-rounds.fast.zbkb"]


def trial_of(key, bench):
    files = files_of(*key.split("/"), bench.catalog)
    assert from_texts(described(files).files).files == files
    catalog = with_sources(bench.catalog, files)
    request = TrialRequest(core=STARTS[key].core)
    return files, plan_trial(request, catalog, bench.settings.max_cycles)


@pytest.mark.parametrize("key", STARTS if TEST_ALL else PLANNED)
def test_a_start_loads_and_has_something_to_be_set_against(key, bench):
    _, plan = trial_of(key, bench)
    own = [row for row in plan.rows if row.role == "yours"]
    assert own
    assert [bool(row.spec.sources) for row in plan.rows] == [row in own for row in plan.rows]
    assert not plan.rows[plan.baseline].spec.extensions


@pytest.mark.parametrize("key", COPIES if TEST_ALL else MEASURED)
def test_a_copy_is_verified_and_takes_the_cycles_of_its_original(key, bench):
    files, plan = trial_of(key, bench)
    theirs = bench.with_sources(files)
    spec = plan.rows[0].spec.model_copy(update={"timing_check": False})
    outcome = theirs.run(spec)
    assert outcome.result, outcome.error
    original = spec.model_dump(exclude={"sources", "sources_in_baseline", "without_area"}) | {
        "implementation": spec.implementation.removesuffix("-mine"),
        "extensions": [name.removeprefix("my-") for name in spec.extensions],
    }
    built_in = bench.run(resolve(RunRequest(**original), bench.catalog)).result
    # In a style such as fast-small-tables, the original has other parts around it than its copy.
    if built_in.variant == outcome.result.variant:
        assert outcome.result.cycles == built_in.cycles
    # Its software is the built-in, but only its own sources name its style.
    if key in MEASURED:
        assert theirs.run(spec.baseline()).result.cycles > outcome.result.cycles
