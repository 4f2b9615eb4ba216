"""Tells from three short runs that a long message would pass the cycle limit."""

from threading import Event

from isebench.schema.payload import MAX_PAYLOAD_BYTES, PayloadSizes
from isebench_worker.build.simulator import Simulator
from isebench_worker.pipeline import measure
from isebench_worker.pipeline.prepare import Prepared, prepare
from isebench_worker.pipeline.simulate import simulate
from isebench_worker.runner.errors import RunError

_STEP_BYTES = 2048
# A run that the forecast puts within this of the limit is simulated all the same.
_MARGIN = 1.02


def check_forecast(
    simulator: Simulator, run: Prepared, max_cycles: int, cancelled: Event | None
) -> None:
    """Raise in a moment what the simulation would take until the limit to find.

    Only work that grows by the same cycles with each step of length counts. Work that varies with
    the data, such as a signature's attempts, does not, so the forecast errs on the low side.
    """
    size, rate = run.sizes.get("message_bytes", 0), run.algorithm.rate_bytes or 1
    if size <= MAX_PAYLOAD_BYTES:
        return
    step = -(-_STEP_BYTES // rate) * rate
    first, second, third = (
        _costs(simulator, run, n * step, max_cycles, cancelled) for n in (1, 2, 3)
    )
    growth = ((second.get(a, 0) - c, third.get(a, 0) - second.get(a, 0)) for a, c in first.items())
    cycles = size / step * sum(one for one, two in growth if one == two > 0)
    if cycles > _MARGIN * max_cycles:
        raise RunError(
            f"A message of {size:,} bytes would take about {round(cycles, -4):,.0f} cycles or "
            f"more, and the limit is {max_cycles:,}. Shorten it, or raise ISEBENCH_MAX_CYCLES."
        )


def _costs(
    simulator: Simulator, run: Prepared, size: int, max_cycles: int, cancelled: Event | None
) -> dict[int, int]:
    """The cycles at each address, with a message of this size.

    Attempts may grow evenly by chance, and share addresses with the hashing of the message. So an
    algorithm that has them gives a single sum, of all that is neither repeated nor public.
    """
    spec = run.spec.model_copy(update={"payload": PayloadSizes(message_bytes=size)})
    short = prepare(spec, simulator.catalog, simulator.cache_dir)
    report = simulate(
        simulator,
        short.firmware,
        short.operation.function,
        short.job,
        extensions=spec.extensions,
        max_cycles=max_cycles,
        cancelled=cancelled,
        memory=spec.memory,
    )
    if repeated := run.algorithm.repeated_functions:
        tree = measure.call_tree(report, short.firmware.image, simulator.core, simulator.catalog)
        keys = measure.classify(tree, {"varies": [*repeated, *run.algorithm.public_functions]})
        return {0: sum(node.self_cycles for node, key in zip(tree, keys, strict=True) if not key)}
    return {address: cycles for address, cycles, _ in report.addresses}
