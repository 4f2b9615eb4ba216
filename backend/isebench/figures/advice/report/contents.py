"""What the report says, in order. It adds nothing to the answer but headings."""

from collections.abc import Iterator

from isebench.figures.advice import words
from isebench.figures.advice.report import charts
from isebench.figures.advice.report.blocks import (
    Block,
    Bullets,
    Cell,
    Document,
    Link,
    Paragraph,
    Section,
    Table,
)
from isebench.figures.numbers import figure, times
from isebench.schema.advice import Advice, AdviceRun, Candidate

_NOTHING = "-"


def document(advice: Advice, server: str | None = None) -> Document:
    opening: list[Block] = [Paragraph(advice.sentence, leads=True)]
    if advice.exact_area:
        opening.append(Paragraph(advice.exact_area.sentence))
    if notes := [*(remark.text for remark in advice.remarks), *advice.notices]:
        opening.append(Bullets(notes))
    sections = [
        Section("The chips compared", list(_comparison(advice))),
        Section("The front, and how the answer moves with the budget", list(_front(advice))),
        Section("What each extension contributes", list(_contributions(advice))),
        Section("Where the remaining cycles go", list(_remaining(advice))),
        Section("The question", list(_question(advice))),
        Section("Assumptions", [Bullets(advice.assumptions)]),
        Section("Every run", list(_runs(advice, server)), is_appendix=True),
    ]
    return Document(advice.title, opening, [section for section in sections if section.blocks])


def _area(ge: float, estimated: bool) -> str:
    return f"{'about ' * estimated}{figure(ge)}"


def _energy(picojoules: float | None) -> str:
    return "no model" if picojoules is None else words.energy(picojoules)


def _bytes(size: int, chip: Candidate) -> str:
    return f"{'at most ' * chip.footprint_is_upper_bound}{size:,}"


def _comparison(advice: Advice) -> Iterator[Block]:
    roles = {"Recommended": advice.best, "Runner-up": advice.runner_up, "Baseline": advice.baseline}
    chips = {role: chip for role, chip in roles.items() if chip}
    rows = {
        "Chip": [chip.name for chip in chips.values()],
        "Added area (GE)": [_area(c.added_ge, c.estimated) for c in chips.values()],
        "Total area (GE)": [
            _NOTHING if c.total_ge is None else _area(c.total_ge, c.estimated)
            for c in chips.values()
        ],
        "Total silicon (µm²)": [
            _NOTHING if c.total_um2 is None else _bytes(round(c.total_um2), c)
            for c in chips.values()
        ],
        "Highest clock (MHz)": [
            figure(c.max_clock_mhz) + " (lowered)" * bool(c.lowers_clock) for c in chips.values()
        ],
        "Cycles": [figure(chip.cycles) for chip in chips.values()],
        "Cycles with a cold cache": [figure(chip.cold_cycles) for chip in chips.values()],
        "Time at the highest clock": [
            words.time(c.shortest_time_us) if c.shortest_time_us else _NOTHING
            for c in chips.values()
        ],
        "Speed-up": [times(chip.speedup) for chip in chips.values()],
        "Energy, modelled": [_energy(chip.energy_pj) for chip in chips.values()],
        "Its uncertainty, from the model's worst error": [
            f"±{words.energy(pj)}" if (pj := chip.energy_uncertainty_pj) else _NOTHING
            for chip in chips.values()
        ],
        "Energy gain": [times(chip.energy_gain) for chip in chips.values()],
        "Battery life (days)": [figure(chip.battery_days, 1) for chip in chips.values()],
        "Workloads on one charge": [figure(chip.workloads_per_charge) for chip in chips.values()],
        "Flash (bytes)": [_bytes(chip.flash_bytes, chip) for chip in chips.values()],
        "RAM (bytes)": [_bytes(chip.ram_bytes, chip) for chip in chips.values()],
    }
    shown = [[name, *cells] for name, cells in rows.items() if set(cells) != {_NOTHING}]
    yield Table(["Figure", *(f">{role}" for role in chips)], shown)


def _front(advice: Advice) -> Iterator[Block]:
    if not advice.front:
        return
    if len(advice.candidates) > 1:
        yield charts.front_chart(advice)
    yield Paragraph("Each chip is the best for any budget from its own area up to the next row's.")
    rows = [
        [
            _area(chip.added_ge, chip.estimated),
            chip.name,
            figure(chip.cycles),
            times(chip.speedup),
            _energy(chip.energy_pj),
            times(chip.energy_gain),
        ]
        for chip in advice.front
    ]
    chosen = next((row for row, step in enumerate(advice.budget_steps) if step.chosen), None)
    headings = [">Added area (GE)", "Chip", ">Cycles", ">Speed-up", ">Energy", ">Energy gain"]
    if any(chip.total_um2 for chip in advice.front):
        headings.append(">Total silicon (µm²)")
        rows = [[*row, figure(c.total_um2)] for row, c in zip(rows, advice.front, strict=True)]
    yield Table(headings, rows, chosen)


def _contributions(advice: Advice) -> Iterator[Block]:
    if not advice.contributions:
        return
    yield Paragraph(
        "Each row compares the recommended chip with the same chip without that extension. "
        "Extensions overlap, so the rows do not add up."
    )
    gain, rows = charts.gain_name(advice), []
    for each in advice.contributions:
        users = (advice.items[index] for index in each.items)
        rows.append(
            [
                each.name,
                _area(each.added_ge, each.estimated),
                "needed for the limits" if each.cycles_saved is None else figure(each.cycles_saved),
                times(each.gain),
                times(each.gain_alone),
                "; ".join(dict.fromkeys(item.label or item.name for item in users)),
            ]
        )
    headings = ["Extension", ">Area (GE)", ">Cycles saved", f">{gain}", f">{gain} alone"]
    yield Table([*headings, "Used by"], rows)


def _remaining(advice: Advice) -> Iterator[Block]:
    if not advice.items:
        return
    yield charts.cycles_chart(advice)
    rows = [
        [
            f"{item.label}: {item.name}" if item.label else item.name,
            item.style + " (fixed)" * item.style_is_fixed,
            f"{item.cycles:,}",
            f"{item.baseline_cycles:,} ({item.baseline_style})",
            times(item.speedup),
            words.percent(item.share),
            ", ".join(f"{part.name} {part.share:.0%}" for part in item.parts),
        ]
        for item in sorted(advice.items, key=lambda item: -item.share)
    ]
    headings = ["Item", "Style", ">Cycles a call", ">Baseline", ">Speed-up", ">Share"]
    headings.append("Largest parts")
    yield Table(headings, rows)


def _question(advice: Advice) -> Iterator[Block]:
    request = advice.request
    if request.description:
        yield Paragraph(request.description)
    limits = {
        f"at most {words.area(request.budget_ge or 0)} added": request.budget_ge is not None,
        f"{request.max_flash_bytes or 0:,} bytes of flash": request.max_flash_bytes is not None,
        f"{request.max_ram_bytes or 0:,} bytes of RAM": request.max_ram_bytes is not None,
        f"{words.silicon(request.max_silicon_um2 or 0)} of silicon": bool(request.max_silicon_um2),
        "constant-time code only": request.constant_time,
    }
    goal = "least energy" if request.goal == "energy" else "fewest cycles"
    given = words.listed(text for text, applies in limits.items() if applies)
    yield Paragraph(f"The goal is the {goal}, with {given or 'no limits'}.")
    items = zip(advice.item_names, request.workload, strict=True)
    rows = [
        [
            str(number),
            name,
            words.amount(item.count),
            ": ".join(filter(None, [item.label, item.note])),
        ]
        for number, (name, item) in enumerate(items, 1)
    ]
    columns = 4 if any(row[3] for row in rows) else 3
    yield Table([">No.", "Item", ">Count", "Note"][:columns], [row[:columns] for row in rows])
    platforms = [
        [
            str(number),
            platform.name + " (left out)" * bool(platform.left_out),
            figure(platform.core_ge),
            figure(platform.cache_ge or None),
            figure(platform.added_ge),
        ]
        for number, platform in enumerate(advice.platforms, 1)
    ]
    headings = [">No.", "Platform", ">Core (GE)", ">Cache, assumed (GE)", ">Added (GE)"]
    yield Table(headings, platforms)
    if request.references:
        yield Paragraph(f"References: {'; '.join(request.references)}.")


def _runs(advice: Advice, server: str | None) -> Iterator[Block]:
    made = f"{advice.finished_at or advice.created_at:%Y-%m-%d at %H:%M} UTC"
    yield Paragraph(
        f"ISEbench gave this answer on {made}, from {words.counted(len(advice.runs), 'run')}. "
        "Items and platforms have their numbers from the question."
    )
    if server:
        yield Paragraph(Link(f"{server}/a/{advice.id}", f"{server}/a/{advice.id}"))
    reasons = list(dict.fromkeys(run.left_out for run in advice.runs if run.left_out))
    headings = ["Item", "Platform", "Style", "Extensions", ">Cycles", ">Energy", ">Flash", ">RAM"]
    rows = [_run(run, server, reasons) for run in advice.runs]
    kept = [i for i in range(9) if (i != 1 or len(advice.platforms) > 1) and (i < 8 or reasons)]
    headings.append("Left out")
    yield Table([headings[i] for i in kept], [[row[i] for i in kept] for row in rows])
    if reasons:
        yield Bullets([f"Reason {number}: {reason}" for number, reason in enumerate(reasons, 1)])


def _run(run: AdviceRun, server: str | None, reasons: list[str]) -> list[Cell]:
    cycles = str(run.status) if run.cycles is None else f"{run.cycles:,}"
    return [
        ", ".join(str(index + 1) for index in run.items),
        str(run.platform + 1),
        run.style,
        "+".join(run.extensions) or "none",
        Link(cycles, f"{server}/runs/{run.id}") if server else cycles,
        _NOTHING if run.energy_pj is None else words.energy(run.energy_pj),
        figure(run.flash_bytes),
        figure(run.ram_bytes),
        f"Reason {reasons.index(run.left_out) + 1}" if run.left_out else "",
    ]
