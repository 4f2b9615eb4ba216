"""The search finds what trying every set, style and platform finds."""

import itertools
import math
import random
from dataclasses import replace

import pytest

from isebench.figures.advice.answer import advise
from isebench.figures.advice.measured import Measured
from isebench.figures.advice.question import pose
from isebench.figures.advice.search import frontier
from isebench.figures.area import area_data, area_of
from isebench.figures.speed import shipped_speed, speed_of
from isebench.schema.advice import AdviceRequest
from isebench.schema.run import Status
from tools.depth import TEST_ALL

ALGORITHMS = ["aes-128-ccm", "aes-128-gcm", "sha-256", "ascon-aead128", "sm4-ctr", "sm3", "aes-128"]
EXTENSIONS = ["zkne", "zknd", "zksed", "zbkb", "zbb", "zknh", "zbkc", "xascon", "xsboxaddr", "zksh"]
EXTENSIONS += ["xaesv1", "xaesv1-small", "xaesv5-small"]


@pytest.fixture(autouse=True)
def always_prune(monkeypatch):
    monkeypatch.setattr(frontier, "FEW_SETS", 0)


def every_chip(request, catalog, styles_of, figures_of):
    """The area and cost of each chip that uses all its units. It shares nothing with the search."""
    found, first = {}, None
    for place, platform in enumerate(request.platforms):
        view, data = catalog.on(platform.core), area_data(catalog, platform.core, None)
        size = data.core_ge + (platform.cache_ge or 0)
        first = first or size
        for count in range(len(request.extensions) + 1):
            for chip in itertools.combinations(request.extensions, count):
                if view.hardware.conflict(chip) or (area := area_of(data, chip)) is None:
                    continue
                options = [
                    [
                        (item.count * cost, run, used)
                        for spec in styles_of(place, index)
                        for used in [used_by(view, spec, chip)]
                        for cost, run in [figures_of(spec, chip, used)]
                        if not (run.failure or (request.constant_time and run.leak))
                    ]
                    for index, item in enumerate(request.workload)
                ]
                fitting = (each for each in itertools.product(*options) if fits(request, each))
                if request.max_silicon_um2:
                    limit = request.max_silicon_um2
                    fitting = (e for e in fitting if silicon(platform, chip, e) <= limit)

                best = min(fitting, key=lambda each: sum(c for c, _, _ in each), default=None)
                if best and {name for _, _, used in best for name in used} == set(chip):
                    found[place, chip] = size - first + area.added_ge, sum(c for c, _, _ in best)
    return found


def used_by(view, spec, chip):
    algorithm = view.algorithms[spec.algorithm]
    return view.firmware.used(algorithm, spec.implementation, chip, spec.operation)


def silicon(platform, chip, chosen):
    speed, (flash, ram) = shipped_speed(platform.core), needs(chosen)
    flash /= 1 if platform.memory_system == "ideal" else 4
    memory = (flash + ram) * speed.sram.area_um2 / speed.sram.bytes
    cache = round((platform.cache_ge or 0) * speed.nand2_um2)
    return round(speed.core_um2 + speed_of(speed, chip).added_um2 + cache + memory)


def needs(chosen):
    programs = {run.image: run for _, run, _ in chosen}.values()
    ram = sum(r.static_ram_bytes for r in programs) + max(r.stack_bytes for _, r, _ in chosen)
    return sum(run.flash_bytes for run in programs), ram


def fits(request, chosen):
    flash, ram = needs(chosen)
    return flash <= (request.max_flash_bytes or math.inf) and ram <= (
        request.max_ram_bytes or math.inf
    )


def assert_agrees(answer, chips, goal="cycles"):
    """For every budget, in the best chip and the runner-up."""
    field = "energy_pj" if goal == "energy" else "cycles"
    for budget in {area for area, _ in chips.values()}:
        expected = sorted(cost for area, cost in chips.values() if area <= budget)[:2]
        given = sorted(getattr(c, field) for c in answer.candidates if c.added_ge <= budget)[:2]
        assert given == pytest.approx(expected, rel=1e-6), budget
    for chip in answer.candidates:
        figures = chip.added_ge, getattr(chip, field)
        assert figures == pytest.approx(chips[chip.platform, tuple(chip.extensions)], rel=1e-6)


def made_up(catalog, spec, seed):
    """Figures of no pattern, which only the program decides: more units may well be slower."""
    view, algorithm = catalog.for_spec(spec), catalog.algorithms[spec.algorithm]
    asked = algorithm, spec.implementation, spec.extensions, spec.operation
    used = used_by(view, spec, spec.extensions)
    code = [(v.folder, v.sources, v.defines, v.requires) for v in view.firmware.variants(*asked)]
    image = f"{seed} {spec.algorithm} {spec.operation} {spec.optimization} {code}"
    sizes = random.Random(image)
    rng = random.Random(f"{image} {used} {spec.payload} {spec.core} {spec.memory_system}")
    return Measured(
        id=spec.digest(),
        key=(spec.baseline().digest(), tuple(spec.extensions)),
        status=Status.SUCCEEDED,
        failure="It trapped." if used and rng.random() < 0.1 else None,
        leak="It leaks." if rng.random() < 0.2 else None,
        cycles=int(10**6 * rng.uniform(0.2, 1) * 0.6 ** len(used)),
        flash_bytes=sizes.randrange(1000, 9000),
        static_ram_bytes=sizes.choice([0, 0, 100, 200]),
        stack_bytes=rng.randrange(100, 500),
        image=image,
    )


@pytest.mark.parametrize("seed", range(200 if TEST_ALL else 6))
def test_with_any_figures_and_limits_no_better_chip_is_passed_over(catalog, seed):
    rng = random.Random(seed)
    items = [{"algorithm": name, "count": rng.randint(1, 9)} for name in rng.sample(ALGORITHMS, 2)]
    other = {"operation": "decrypt"} if items[0]["algorithm"] == "aes-128" else {"payload": "ble"}
    cached = {"memory_system": "cached-flash", "cache_ge": rng.randrange(3000)}
    request = AdviceRequest(
        workload=[*items, items[0] | other],
        extensions=rng.sample(EXTENSIONS, 7),
        platforms=[{}, *rng.sample([cached, {"memory_system": "flash"}], rng.randint(0, 1))],
        max_flash_bytes=rng.choice([None, rng.randrange(5000, 14000)]),
        max_ram_bytes=rng.choice([None, None, rng.randrange(350, 700)]),
        constant_time=rng.random() < 0.3,
        max_silicon_um2=shipped_speed("ibex").core_um2 + rng.randrange(60, 450) * 1000
        if seed % 2
        else None,
    )
    question, runs = pose(request, catalog), []
    while (step := advise(question, runs, {})).missing:
        runs += (made_up(catalog, spec, seed) for spec in step.missing)
    known = {}

    def figures_of(spec, _chip, used):
        if (key := (id(spec), *used)) not in known:
            known[key] = made_up(catalog, spec.model_copy(update={"extensions": used}), seed)
        return known[key].cycles, known[key]

    def styles_of(place, index):
        return question.plans[place].jobs[index].software.values()

    chips = every_chip(question.request, catalog, styles_of, figures_of)
    assert_agrees(step.answer, chips)
    assert (step.answer.best is None) == (not chips)


@pytest.mark.parametrize("goal", ["cycles", "energy"])
def test_the_answer_is_that_of_running_every_set_with_exactly_its_units(
    catalog, ask, run_once, goal
):
    """Zkne and Zknd share a unit, and the two XAesV2 differ in latency."""
    extensions = ["zknd", "zkne", "xaesv2", "xaesv2-small", *["zbkb", "zknh"] * TEST_ALL]
    style = {} if TEST_ALL else {"implementation": "compact"}
    items = [
        {"algorithm": "aes-128", "operation": "encrypt", "count": 9, **style},
        {"algorithm": "aes-128", "operation": "decrypt", "count": 2, **style},
        *[{"algorithm": "sha-256", "operation": "compress", "count": 1}] * TEST_ALL,
    ]
    answer = ask(*items, extensions=extensions, goal=goal, budget_ge=0)
    jobs = pose(answer.request, catalog).plans[0].jobs

    def figures_of(spec, chip, _used):
        result = run_once(spec.model_copy(update={"extensions": list(chip)})).result
        cost = result.energy.total_pj if goal == "energy" else result.cycles
        return cost, Measured("", ("", ()), Status.SUCCEEDED)

    chips = every_chip(answer.request, catalog, lambda _, i: jobs[i].software.values(), figures_of)
    assert_agrees(answer, chips, goal)
    assert ["zknd", "zkne"] in [chip.extensions for chip in answer.front]


def test_a_run_with_exactly_the_units_has_the_last_word(catalog):
    items = [{"algorithm": name, "implementation": "fast"} for name in ("sha-256", "sm3")]
    question, runs = pose(AdviceRequest(workload=items, extensions="zknh+zksh"), catalog), []
    while (step := advise(question, runs, {})).missing:
        for spec in step.missing:
            used = used_by(catalog.on("ibex"), spec, spec.extensions)
            cycles = 9000 if len(spec.extensions) == 2 else 500 if used else 1000
            runs.append(replace(made_up(catalog, spec, 0), cycles=cycles, failure=None))
    assert (step.answer.best.extensions, step.answer.best.cycles) == (["zksh"], 1500)
