"""The tables of docs/port.md."""

from isebench.catalog.manifests.base import PortFeature
from isebench_worker.bench import Bench
from isebench_worker.build.firmware import build_program
from isebench_worker.build.job import lay_out
from isebench_worker.build.simulator import Simulator
from isebench_worker.pipeline.measure import call_tree
from isebench_worker.pipeline.simulate import simulate
from isebench_worker.plugins.exercise import DRIVER
from tools.tables.figures import Table

_FEATURES: dict[PortFeature, str] = {
    "third-source": "Third source",
    "reads-destination": "Reads its destination",
    "register-pair": "Register pair",
    "plain-state": "State on the plain port",
    "pipelined": "Pipelined port",
}
_SAVED = ("xkeccak", "xbignum")
_MACROS = [f"{name}_{step}" for name in _SAVED for step in ("save", "restore")]
_ROOM = 256


def support() -> Table:
    cores = [core for core in Bench.create().catalog.cores.values() if not core.preset_of]
    table: Table = [("A unit with", *(core.name for core in cores))]
    for feature, label in _FEATURES.items():
        reasons = (core.port_lacks.get(feature) for core in cores)
        table.append((label, *(f"No. {why}" if why else "Yes" for why in reasons)))
    return table


def saving() -> Table:
    models = [model for model in Bench.create().models.values() if model.core.xlen == 32]
    measured = [_saving_on(model) for model in models]
    names = (model.core.name for model in models)
    table: Table = [("Save / restore, cycles", "State, bits", "Saved, bytes", *names)]
    for name in _SAVED:
        extension = models[0].catalog.extensions[name]
        save, restore = f"{name}_save", f"{name}_restore"
        cells = (f"{each[save]['cycles']} / {each[restore]['cycles']}" for each in measured)
        table.append(
            (extension.name, extension.state_bits, 4 * measured[0][save]["stores"], *cells)
        )
    return table


def _saving_on(model: Simulator) -> dict[str, dict[str, int]]:
    """The counts of a function with each macro, less those of an empty one."""
    bodies = {f"with_{macro}": f"{macro} a1" for macro in _MACROS} | {"empty": ""}
    calls = "".join(f"call {name}\n" for name in bodies)
    bodies["subject"] = f"keccak.init zero\nbn.top zero\nmv a2, ra\n{calls}mv ra, a2"
    source = "".join(f'#include "{name}.h"\n' for name in ("assembly", *_SAVED))
    source += ".option norvc\n"
    source += "".join(
        f"function {n}\n{body}\nret\nend_function {n}\n" for n, body in bodies.items()
    )
    firmware = build_program(
        model.catalog,
        model.core,
        model.cache_dir,
        files={"saving/driver.c": DRIVER.encode(), "saving/subject.S": source.encode()},
        driver="saving/driver.c",
        function="subject",
        sources=["saving/subject.S"],
        extensions=_SAVED,
    )
    job = lay_out(firmware.image.address_of("job"), {"in": b""}, {"out": _ROOM}, True)
    report = simulate(model, firmware, "subject", job, extensions=_SAVED, max_cycles=100_000)
    tree = call_tree(report, firmware.image, model.core, model.catalog)
    counts = {node.function: node.counters for node in tree}
    return {
        macro: {key: n - counts["empty"].get(key, 0) for key, n in counts[f"with_{macro}"].items()}
        for macro in _MACROS
    }
