"""The tables of docs/energy.md."""

from isebench.catalog.catalog import default_catalog
from isebench.figures.energy import reprice
from isebench.figures.energy_model import IHP, shipped_model
from isebench.figures.pricing.process import ProcessModel
from isebench.figures.technologies import choose_technology, load_technologies
from isebench.schema.result import Result
from isebench.schema.spec import RunSpec
from isebench.studies.metrics import figures_of
from tools.tables.figures import Table, measured, name_of, result_of, set_name, slow, study


def profiles() -> Table:
    table: Table = [
        ("Profile", "Core, pJ a cycle of software SHA-256", "RAM read / write, fJ a bit", "MHz")
    ]
    for each in sorted(load_technologies(None), key=lambda each: not each.is_process):
        core = f"{each.core_pj_per_cycle:.3g}"
        if each.is_process:
            core += " before glitches"
        elif each.id != "library":
            core += ", assumed"
        memory = f"{each.read_fj_per_bit:,.5g} / {each.write_fj_per_bit:,.5g}"
        table.append((f"`{each.id}`", core, memory, f"{each.clock_mhz:g}"))
    return table


def example() -> Table:
    technology = choose_technology(load_technologies(None), IHP, {})
    chips: dict[str, dict[str, object]] = {
        "Software": {},
        "Zkne": {"extensions": ["zkne"]},
        "Zkne, `flash`": {"extensions": ["zkne"], "memory_system": "flash"},
        "Zkne, `cached-flash`": {"extensions": ["zkne"], "memory_system": "cached-flash"},
    }
    runs = [measured(algorithm="aes-128-ccm", implementation="fast", **c) for c in chips.values()]
    energies = [reprice(result, technology) for result in runs]
    accesses = [result.accesses for result in runs if result.accesses]
    parts = {
        "Core": "core_pj",
        "Glitches, within the core": "glitch_pj",
        "Fetch": "fetch_pj",
        "Data": "data_pj",
        "Leakage": "leakage_pj",
        "Total": "total_pj",
        "Its uncertainty": "uncertainty_pj",
    }
    return [
        ("Figure", *chips),
        ("Words fetched", *(each.fetches for each in accesses)),
        ("Loads and stores retired", *(r.counters["loads"] + r.counters["stores"] for r in runs)),
        ("Data accesses", *(each.loads + each.stores for each in accesses)),
        *(
            (f"{label}, nJ", *(f"{getattr(each, field) / 1000:,.1f}" for each in energies))
            for label, field in parts.items()
        ),
        ("Battery life, days", *(round(each.battery_days or 0) for each in energies)),
    ]


def _specs() -> list[RunSpec]:
    source = study("two-libraries")
    return [spec for row in source.rows for spec in source.specs_of(row, default_catalog())]


@slow
def libraries() -> Table:
    table: Table = [
        (
            *("Run", "Core's gain in OSU", "Shift in IHP, without glitches", "With glitches"),
            *("Total gain, `default`", "Total gain, `ihp-130`", "Core, were the unit scaled"),
        )
    ]
    for spec in _specs():
        result = result_of(spec)
        own = figures_of(result, result_of(spec.baseline()))
        table.append(
            (
                f"{name_of(spec.algorithm)} with {set_name(spec.extensions)}",
                f"{own['core_gain']:.2f}",
                *(f"{own[name]:+.1f}%" for name in ("library_gain_shift", "core_gain_shift")),
                *(f"{own[name]:.2f}" for name in ("energy_gain", "ihp_energy_gain")),
                f"{_error_of_scaling(spec, result):+.1%}",
            )
        )
    return table


def _error_of_scaling(spec: RunSpec, result: Result) -> float:
    """By what share the core's energy would be off if the run's units were a plug-in's."""
    fitted = ProcessModel.of(shipped_model(technology=IHP))
    units = [unit.id for unit in default_catalog().for_spec(spec).hardware.units(spec.extensions)]
    counts = result.counters | result.activity
    scaled = fitted.without_units().scaling(shipped_model())
    return scaled.core_of(counts, units).core_pj / fitted.core_of(counts, units).core_pj - 1
