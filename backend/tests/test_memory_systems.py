"""Memory systems and compilers in specs, matrices and searches."""

import pytest

from isebench.catalog.requests.planning import plan
from isebench.schema.errors import SpecError
from isebench.schema.matrix import Matrix
from isebench.schema.memory import MemorySystem, memory_text, parse_memory


@pytest.mark.parametrize(
    ("typed", "exact"),
    [
        (" Cached Flash ", "cached-flash"),
        ("flash/wait_states=3", "flash"),
        ("flash/cache=4 KiB", "cached-flash"),
        ("cache-bytes=4,096", "cached-flash"),
        ("cached-flash/cache=0", "flash"),
        ("Wait States = 5, prefetch; tables=RAM", "flash/wait_states=5/prefetch/tables=ram"),
        ("cached-flash/ws=0/prefetch=no/", "flash/wait_states=0/cache_bytes=4096"),
        ('{"line_bytes": 32}', "flash/line_bytes=32"),
        (MemorySystem(), "flash"),
    ],
)
def test_a_memory_system_has_one_exact_form(typed, exact):
    assert memory_text(parse_memory(typed)) == exact
    assert parse_memory(exact) == parse_memory(typed)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("flsh", "Did you mean flash"),
        ("", "is not a memory system"),
        ("ideal/prefetch", "Ideal memory has no options"),
        ("flash/wait_states=32", "wait_states: Input should be less than or equal to 31"),
        ("flash/wait_states=2.5", "wait_states: Input should be a valid integer"),
        ("flash/wait_states", "Give it a value"),
        ("flash/ws=1/wait=2", "given twice"),
        ("flash/ways=2", "not an option of a memory system"),
        ("flash/cache=3k", "power of two, such as 2048 or 4096"),
        ("flash/cache=big", "is not a size"),
        ("flash/cache=8", "cannot hold a line of 16"),
        ("flash/tables=rom", "'flash' or 'ram'"),
        ("{wait_states: 5}", "Invalid JSON"),
    ],
)
def test_a_wrong_memory_system_is_refused_with_the_cause(typed, cause):
    with pytest.raises(SpecError, match=cause):
        parse_memory(typed)


def test_the_defaults_leave_a_spec_and_its_digest_as_they_were(spec):
    stated = spec(memory_system="Ideal", compiler="GCC")
    assert stated.digest() == spec().digest()
    assert not {"memory_system", "compiler"} & stated.model_dump().keys()


def test_cva6_is_left_out_of_the_cells_from_flash(catalog):
    axes = {"cores": ["ibex", "cva6"], "memory_systems": ["ideal", "flash", {}]}
    planned = plan(Matrix(algorithms=["sha-256"], **axes), catalog)
    cells = [(spec.core, spec.memory_system) for spec in planned.specs]
    assert cells == [("ibex", "ideal"), ("ibex", "flash"), ("cva6", "ideal")]
    (skipped,) = planned.skipped
    assert (skipped.memory_system, "caches of its own" in skipped.reason) == ("flash", True)


def test_stored_runs_are_found_by_each_part_of_their_platform(client):
    axes = {"cores": ["ibex", "cva6"], "compilers": ["gcc", "clang"]}
    memories = ["ideal", "flash", {"wait_states": 5}]
    matrix = {"algorithms": ["sha-256"], "memory_systems": memories, **axes}
    assert len(client.post("/comparisons", json=matrix).json()["runs"]) == 8

    def found(**filters):
        return len(client.get("/runs", params=filters).json()["items"])

    assert (found(core="CVA6"), found(compiler="clang"), found(memory_system="flash")) == (2, 4, 2)
    assert found(core="ibex", memory_system="ws=5", compiler="gcc") == 1
    assert found(core="cva6", memory_system="flash") == 0
    refused = client.post("/runs", json={"algorithm": "sha-256", "memory_system": {"ways": 2}})
    assert (refused.status_code, "memory_system.ways" in refused.text) == (422, True)
