"""Runs as a table, for spreadsheets and data frames."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from isebench.figures.baselines import SOFTWARE, Baseline, Choice, baselines_of
from isebench.figures.gains import gains_of
from isebench.figures.medians import Row, over_seeds
from isebench.schema.memory import COUNTERS, MemorySystem, memory_text
from isebench.schema.payload import payload_label, payload_text
from isebench.schema.result import Accesses, Result
from isebench.schema.run import Run

if TYPE_CHECKING:  # The client makes tables too, and is installed without the catalog's packages.
    from isebench.catalog.catalog import Catalog

_SPEC = ("algorithm", "operation", "implementation", "payload", "extensions", "core")
_SETTINGS = ("optimization", "data_independent_timing", "seed")
_SIZES = ("message_bytes", "ad_bytes", "nonce_bytes", "tag_bytes", "output_bytes")
_RESULT = ("verified", "variant", "cycles", "instructions", "speedup", "baseline_id")
_MEMORY = ("code_bytes", "static_bytes", "stack_bytes")
_ENERGY = ("core_pj", "fetch_pj", "data_pj", "total_pj", "core_pj_per_cycle", "technology")
_POWER = ("clock_mhz", "time_us", "average_power_mw", "battery_mwh", "operations_per_charge")
_AREA = ("core_ge", "added_ge", "area_estimated")
_PROVENANCE = ("compiler", "simulator", "energy_model", "source_digest")
COLUMNS = (
    *("id", "status", *_SPEC, *_SETTINGS, *_SIZES, *_RESULT),
    *(*_MEMORY, *_ENERGY, *_POWER, *_AREA, *_PROVENANCE, "error"),
    *("cold_cycles", "energy_uncalibrated", "secrets_show_in"),
)
_OVER_SEEDS = ("median_cycles", "fewest_cycles", "most_cycles", "median_speedup")
_PLATFORM = (
    *("memory_system", *MemorySystem.model_fields, "compiler_id", "flash_bytes", "ram_bytes"),
    *("flash_pj", "cache_pj"),
)
_PRICING = (
    *("process", "glitch_pj", "leakage_pj", "uncertainty_pj", "energy_scaled", "energy_left_out"),
    *("energy_note", "sleep_uw", "operations_per_second", "battery_days"),
    *(f"accesses_{name}" for name in Accesses.model_fields),
)
_USERS = ("sources", "user_oracle")
_SILICON = (
    *("core_um2", "added_um2", "sram_um2", "flash_um2", "total_um2", "max_clock_mhz"),
    *("lowers_clock", "shortest_time_us", "silicon_process", "silicon_estimated", "silicon_scaled"),
)
_AFTER_COUNTERS = ("accepted", *_OVER_SEEDS, "payload_with_options")
_AFTER_TALLIES = (*_PLATFORM, *_USERS, *_SILICON, *_PRICING)
_OPTIONAL = ("binary", "function")
_ROWS_AT_ONCE = 100


def to_csv(runs: Sequence[Run], against: Choice = SOFTWARE) -> str:
    """A figure that is missing stays empty, as does `speedup` if the baseline is not in `runs`."""
    return "".join(csv_chunks(runs, against, medians=True))


def csv_chunks(
    runs: Sequence[Run], against: Choice = SOFTWARE, medians: bool = False
) -> Iterator[str]:
    """`medians` is for runs that hold every seed of their comparison."""
    counters, baselines = counters_in(runs), baselines_of(runs, against)
    tallies = list(dict.fromkeys(n for run in runs if run.result for n in run.result.tallies))
    rows = over_seeds(runs, baselines) if medians else []
    seeds = {run.id: row for row in rows if len(row.cycles) > 1 for run in row.runs}
    more = _more(runs, against)
    yield csv_header(counters, tallies, more)
    for start in range(0, len(runs), _ROWS_AT_ONCE):
        some = runs[start : start + _ROWS_AT_ONCE]
        yield csv_rows(some, counters, baselines, tallies, seeds, more)


def _more(runs: Sequence[Run], against: Choice) -> dict[str, Mapping[str, object]]:
    """The columns that only some tables have, each with its values by run id."""
    gains, binaries = gains_of(runs, against).items(), [run for run in runs if run.spec.binary]
    columns: dict[str, Mapping[str, object]] = {
        "speedup_from_software": {key: round(gain.software, 4) for key, gain in gains},
        "speedup_from_extension": {key: round(gain.extension, 4) for key, gain in gains},
        "binary": {run.id: run.spec.binary for run in binaries},
        "function": {run.id: run.spec.function for run in binaries},
        "baseline_verified": {},
    }
    if any(run.id == against.run for run in binaries):
        columns["baseline_verified"] = {run.id: False for run in runs if run.result}
    return {name: values for name, values in columns.items() if values}


def file_name(title: str, extension: str) -> str:
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", title).lower())
    return f"{'-'.join(words)[:80].rstrip('-') or 'isebench'}.{extension}"


def counters_in(runs: Sequence[Run]) -> list[str]:
    return list(dict.fromkeys(name for run in runs if run.result for name in run.result.counters))


def counter_names(catalog: "Catalog") -> list[str]:
    """All that a run can have, for a table whose header is written before its runs are read."""
    events = [name for core in catalog.cores.values() for name in core.counters]
    mnemonics = [name for view in catalog.platforms for _, name, _ in view.decoder.instructions()]
    return [*events, *mnemonics, *COUNTERS]


def tally_names(catalog: "Catalog") -> list[str]:
    return sorted({name for algorithm in catalog.algorithms.values() for name in algorithm.tallies})


def csv_header(
    counters: Sequence[str], tallies: Sequence[str] = (), more: Iterable[str] = ()
) -> str:
    columns = _columns(counters, tallies, more)
    return _lines([{name: name for name in columns}], columns)


def csv_rows(
    runs: Sequence[Run],
    counters: Sequence[str],
    baselines: Mapping[str, Baseline],
    tallies: Sequence[str] = (),
    seeds: Mapping[str, Row] | None = None,
    more: Mapping[str, Mapping[str, object]] | None = None,
) -> str:
    """`seeds` has, by run id, the row of all the seeds that a run is one of."""
    rows = []
    for run in runs:
        row = {"id": run.id, "status": run.status.value, "error": run.error, **vars(run.spec)}
        row["payload"] = payload_label(run.spec.payload)
        row["payload_with_options"] = payload_text(run.spec.payload)
        row["extensions"] = "+".join(run.spec.extensions)
        row.update(vars(run.spec.memory) if run.spec.memory else {})
        # The column `compiler` has the version that a result was built with.
        row["compiler_id"] = row.pop("compiler")
        if result := run.result:
            for part in (result, result.memory, result.energy, result.provenance, result.area):
                row.update(vars(part))
            for name, value in result.silicon or ():
                row[name if name in _SILICON else f"silicon_{name}"] = value
            row.update(result.sizes, area_estimated=result.area.estimated)
            row.update(result.counters, energy_uncalibrated=" ".join(result.energy.uncalibrated))
            row.update(_pricing(result))
            row.update({_tally_column(name, counters): n for name, n in result.tallies.items()})
            if seeds and (over := seeds.get(run.id)) and over.median and over.median.result:
                figures = (over.median.result.cycles, over.cycles[0], over.cycles[-1])
                speedup = over.speedup and round(over.speedup, 4)
                row.update(zip(_OVER_SEEDS, (*figures, speedup), strict=True))
            row.update(sources=run.spec.sources, user_oracle=result.provenance.user_oracle)
            if check := result.timing_check:
                row["secrets_show_in"] = " ".join(check.differing) or "nothing"
            if baseline := baselines.get(run.id):
                row["baseline_id"] = baseline.id
                row["speedup"] = round(baseline.cycles / result.cycles, 4)
        row["memory_system"] = memory_text(run.spec.memory_system)
        row |= {name: values.get(run.id) for name, values in (more or {}).items()}
        rows.append(row | {k: _as_text(v) for k, v in row.items() if isinstance(v, str)})
    return _lines(rows, _columns(counters, tallies, more or ()))


def _pricing(result: Result) -> dict[str, object]:
    energy = result.energy
    notes = [energy.core_method] if energy.total_pj is None else energy.cautions
    return {
        "energy_scaled": " ".join(energy.scaled),
        "energy_left_out": "; ".join(energy.left_out),
        "energy_note": " ".join(notes),
        **{f"accesses_{name}": count for name, count in result.accesses or ()},
    }


def _columns(counters: Sequence[str], tallies: Sequence[str], more: Iterable[str]) -> list[str]:
    last = (_tally_column(name, counters) for name in tallies)
    columns = [*COLUMNS, *counters, *_AFTER_COUNTERS, *last, *_AFTER_TALLIES, *more]
    return list(dict.fromkeys(columns))


def _tally_column(name: str, counters: Sequence[str]) -> str:
    """A plug-in chooses its tallies' names, and none may overwrite another figure."""
    taken = (*COLUMNS, *counters, *_AFTER_COUNTERS, *_AFTER_TALLIES, *_OPTIONAL)
    return f"tally_{name}" if name in taken else name


def _lines(rows: Iterable[Mapping[str, object]], columns: Sequence[str]) -> str:
    out = io.StringIO()
    writer = csv.DictWriter(out, columns, extrasaction="ignore")
    writer.writerows(rows)
    return out.getvalue()


def _as_text(value: str) -> str:
    """Keeps a spreadsheet from reading text as a formula."""
    return f"'{value}" if value.startswith(("=", "+", "-", "@", "\t", "\r")) else value
