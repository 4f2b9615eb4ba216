import { Button, Switch } from "@mantine/core";
import { type CSSProperties, useState } from "react";

import { type Advice, type Candidate, GAIN_NAMES } from "../../../shared/advice/types";
import { clockText, duration, LOWERED } from "../../../shared/area/silicon";
import { setKey } from "../../../shared/catalog/names";
import { SetLabel } from "../../../shared/catalog/SetLabel";
import { column, DataTable } from "../../../shared/ui/DataTable";
import { Note, Section } from "../../../shared/ui/Layout";
import {
  exactly,
  listed,
  MISSING,
  number,
  percent,
  roughly,
  times,
} from "../../../shared/values/format";
import { itemName, RunLink } from "./Runs";

type Props = { advice: Advice };

const MAX_PARTS = 3;

const area = ({ added_ge, estimated }: { added_ge: number; estimated: boolean }) =>
  `${estimated ? "≈ " : ""}${number(added_ge)}`;

const microjoules = (pj: number | null) => number(pj === null ? null : pj / 1e6, 2);

const gainName = ({ request }: Advice) => GAIN_NAMES[request.goal ?? "cycles"];

const ESTIMATES = "An area after ≈ is estimated from its units, and not synthesized as a set.";

export function Contributions({ advice }: Props) {
  type Row = Advice["contributions"][number];
  const { contributions } = advice;
  if (!contributions.length) return null;
  const columns = [
    column<Row>("Extension", ({ extension }) => <SetLabel set={extension} />),
    column<Row>("Area (GE)", area, "number"),
    column<Row>(
      `${gainName(advice)} on this chip`,
      ({ gain }) => (gain === null ? "Needed for the limits" : times(gain)),
      "number",
    ),
    column<Row>(`${gainName(advice)} alone`, ({ gain_alone }) => times(gain_alone), "number"),
    column<Row>("Cycles saved", ({ cycles_saved }) => number(cycles_saved), "number"),
    column<Row>("Energy saved (µJ)", (row) => microjoules(row.energy_saved_pj), "number"),
    column<Row>(
      "Used by",
      ({ items }) => listed(items.map((index) => itemName(advice, index))),
      "prose",
    ),
  ];
  return (
    <Section
      title="What each extension contributes"
      subtitle="The recommended chip against the same chip without that extension. Alone, it is against the bare core."
    >
      <DataTable label="Contributions" columns={columns} rows={contributions} />
      <Note>
        Energy is modelled.{" "}
        {contributions.length > 1 &&
          "Extensions overlap, so these do not add up to the chip's gain. "}
        {contributions.some(({ estimated }) => estimated) && ESTIMATES}
      </Note>
    </Section>
  );
}

export function Remaining({ advice }: Props) {
  type Row = Advice["items"][number];
  if (!advice.items.length) return null;
  const columns = [
    column<Row>(
      "Item",
      ({ name, label }) => (
        <span className="item-name">
          {label && <b>{label}</b>}
          {name}
        </span>
      ),
      "prose",
    ),
    column<Row>("Share of the cycles", ({ share }) => (
      <>
        <span className="share" style={{ "--share": `${100 * share}%` } as CSSProperties} />
        {percent(share, 1)}
      </>
    )),
    column<Row>("Count", ({ count }) => exactly(count), "number"),
    column<Row>(
      "Cycles a call",
      ({ run, cycles }) => <RunLink {...{ advice, id: run }}>{number(cycles)}</RunLink>,
      "number",
    ),
    column<Row>(
      "In software",
      ({ baseline_run: id, baseline_cycles: cycles, baseline_style: style }) => (
        <span className="item-name">
          <RunLink {...{ advice, id }}>{number(cycles)}</RunLink>
          <small>{style}</small>
        </span>
      ),
      "number",
    ),
    column<Row>("Speed-up", ({ speedup }) => times(speedup), "number"),
    column<Row>("Code", ({ extensions_used, style, style_is_fixed }) => (
      <span className="item-name">
        <SetLabel set={setKey(extensions_used)} />
        <small>{style_is_fixed ? `${style}, as asked` : style}</small>
      </span>
    )),
    column<Row>(
      "Largest parts",
      ({ parts }) =>
        parts
          .slice(0, MAX_PARTS)
          .map(({ name, share }) => `${name} ${percent(share)}`)
          .join(", ") || MISSING,
      "prose",
    ),
  ];
  return (
    <Section
      title="Where the remaining cycles go"
      subtitle="Each item on the recommended chip, the costliest first. A figure leads to its run and its flame graph."
    >
      <DataTable
        label="Items"
        columns={columns}
        rows={advice.items.toSorted((a, b) => b.share - a.share)}
      />
    </Section>
  );
}

export function Budgets({ advice, onChoose }: Props & { onChoose: (budget: number) => void }) {
  type Row = Advice["budget_steps"][number];
  if (advice.budget_steps.length < 2) return null;
  const columns = [
    column<Row>("Budget", ({ from_ge }) => `From ${number(Math.ceil(from_ge))} GE`),
    column<Row>("Build", ({ candidate, chosen }) => (chosen ? <b>{candidate}</b> : candidate)),
    column<Row>(gainName(advice), ({ gain }) => times(gain), "number"),
    column<Row>("This report", ({ chosen, from_ge }) =>
      chosen ? (
        <b>Recommended</b>
      ) : (
        <Button
          variant="default"
          size="compact-xs"
          aria-label={`Use this budget of ${number(Math.ceil(from_ge))} GE`}
          onClick={() => onChoose(Math.ceil(from_ge))}
        >
          Use this budget
        </Button>
      ),
    ),
  ];
  return (
    <Section
      title="How the answer moves with the budget"
      subtitle="Each chip is the best until the budget reaches the next."
    >
      <DataTable label="Budgets" columns={columns} rows={advice.budget_steps} />
    </Section>
  );
}

export function Candidates({ advice: { candidates, front, best, runner_up } }: Props) {
  const [all, setAll] = useState(false);
  if (!candidates.length) return null;
  const standing = ({ name, within_budget, on_front }: Candidate) => {
    if (name === best?.name) return <b>Recommended</b>;
    if (name === runner_up?.name) return "Runner-up";
    if (!within_budget) return "Over the budget";
    return on_front ? "Fits" : "Fits, but off the front";
  };
  const bytes = (of: "flash_bytes" | "ram_bytes" | "total_um2") => (chip: Candidate) =>
    `${chip.footprint_is_upper_bound ? "≤ " : ""}${number(chip[of])}`;
  const hasCache = candidates.some(({ cold_cycles }) => cold_cycles !== null);
  const columns = [
    column<Candidate>("Chip", ({ name }) => (name === best?.name ? <b>{name}</b> : name), "prose"),
    column<Candidate>("Added area (GE)", area, "number"),
    column<Candidate>("Cycles", ({ cycles }) => number(cycles), "number"),
    ...(hasCache
      ? [column<Candidate>("With a cold cache", (chip) => number(chip.cold_cycles), "number")]
      : []),
    column<Candidate>("Speed-up", ({ speedup }) => times(speedup), "number"),
    column<Candidate>("Energy (µJ)", ({ energy_pj }) => microjoules(energy_pj), "number"),
    column<Candidate>("± (µJ)", (chip) => microjoules(chip.energy_uncertainty_pj), "number"),
    column<Candidate>("Energy gain", ({ energy_gain }) => times(energy_gain), "number"),
    column<Candidate>("Battery life (days)", (chip) => number(chip.battery_days, 1), "number"),
    column<Candidate>("Workloads a charge", (chip) => roughly(chip.workloads_per_charge), "number"),
    column<Candidate>("Flash (bytes)", bytes("flash_bytes"), "number"),
    column<Candidate>("RAM (bytes)", bytes("ram_bytes"), "number"),
    ...(candidates.some(({ total_um2 }) => total_um2 != null)
      ? [
          column<Candidate>("Total silicon (µm²)", bytes("total_um2"), "number"),
          column<Candidate>("Highest clock (MHz)", clockText, "number"),
          column<Candidate>(
            "Time at the highest clock",
            ({ shortest_time_us }) => duration(shortest_time_us),
            "number",
          ),
        ]
      : []),
    column<Candidate>("Standing", standing),
  ];
  const rows = candidates.filter((chip) => all || chip.on_front || chip.name === runner_up?.name);
  return (
    <Section
      title="The Pareto front"
      subtitle="The whole workload on each chip that no smaller one beats, and on the runner-up."
      actions={
        candidates.length > front.length && (
          <Switch
            label={`All ${number(candidates.length)} candidates`}
            checked={all}
            onChange={(event) => setAll(event.currentTarget.checked)}
          />
        )
      }
    >
      <DataTable label="Chips" columns={columns} rows={rows} />
      <Note>
        Energy is modelled, and ± is its model's worst error. The assumptions say what it leaves
        out. {rows.some(({ estimated }) => estimated) && ESTIMATES}{" "}
        {rows.some((chip) => chip.footprint_is_upper_bound) &&
          "A size after ≤ adds up several programs, which may have code and tables in common."}{" "}
        {rows.some((chip) => chip.lowers_clock) && LOWERED}
      </Note>
    </Section>
  );
}
