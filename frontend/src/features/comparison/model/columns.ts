import { distinct } from "../../../shared/collections";
import { operationsPerCharge } from "../../../shared/energy";
import { number, roughly, times } from "../../../shared/format";
import { heading, METRIC_IDS, type MetricId, METRICS } from "../../../shared/metrics";
import { type Entry, gain } from "./entries";
import type { View } from "./view";

/** A column of the table, on the page and in exports alike. */
export interface Field {
  id: string;
  heading: string;
  numeric: boolean;
  value: (entry: Entry) => number | string | null;
  text: (entry: Entry) => string;
}

const label = (id: string, heading: string, text: Field["text"]): Field => ({
  id,
  heading,
  numeric: false,
  value: text,
  text,
});

const figure = (
  id: string,
  heading: string,
  value: (entry: Entry) => number | null,
  format: (value: number | null) => string,
): Field => ({ id, heading, numeric: true, value, text: (entry) => format(value(entry)) });

const metric = (id: MetricId) =>
  figure(
    id,
    heading(METRICS[id]),
    (e) => e.values[id],
    (value) => number(value, METRICS[id].digits),
  );

const MAIN: MetricId[] = ["perByte", "code", "static", "stack", "area", "energy"];

const area: Field = {
  ...metric("area"),
  text: ({ run, values }) =>
    number(values.area) + (run.result?.area.estimated ? " (estimate)" : ""),
};

export function fields(entries: Entry[], { allColumns: all, pricing }: View): Field[] {
  const measured = (id: MetricId) => entries.some((entry) => entry.values[id] !== null);
  const metrics = (all ? METRIC_IDS.filter((id) => id !== "cycles") : MAIN).filter(measured);
  const counters = distinct(entries.flatMap(({ run }) => Object.keys(run.result?.counters ?? {})));
  return [
    label("case", "Case", (entry) => entry.rowName),
    label("set", "ISE set", (entry) => entry.setName),
    metric("cycles"),
    figure("speedup", "Speed-up", (entry) => gain(entry, "cycles"), times),
    ...metrics.map((id) => (id === "area" ? area : metric(id))),
    figure("energyGain", "Energy gain", (entry) => gain(entry, "energy"), times),
    ...(all
      ? [
          figure(
            "charge",
            "Operations per charge",
            (e) => operationsPerCharge(e.values.energy, pricing),
            roughly,
          ),
        ]
      : []),
    ...(all ? counters : [])
      .filter((name) => !(name in METRICS))
      .map((name) =>
        figure(`counter.${name}`, name, (e) => e.run.result?.counters[name] ?? null, number),
      ),
  ];
}

const collator = new Intl.Collator("en", { numeric: true });

/** `sort` is a field's id, after a minus for descending order. Missing figures come last. */
export function sortEntries(entries: Entry[], among: Field[], sort: string) {
  const field = among.find(({ id }) => id === sort.replace(/^-/, ""));
  if (!field) return entries;
  const sign = sort.startsWith("-") ? -1 : 1;
  return entries.toSorted((first, second) => {
    const [a, b] = [field.value(first), field.value(second)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return sign * (field.numeric ? Number(a) - Number(b) : collator.compare(String(a), String(b)));
  });
}
