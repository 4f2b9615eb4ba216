import type { Run } from "../../../api/types";
import { clockText } from "../../../shared/area/silicon";
import { distinct } from "../../../shared/values/collections";
import {
  batteryDays,
  energyOf,
  inProcess,
  operationsPerCharge,
} from "../../../shared/energy/energy";
import type { Pricing } from "../../../shared/energy/prices";
import { capitalize, MISSING, number, roughly, times } from "../../../shared/values/format";
import { heading, METRIC_IDS, type MetricId, METRICS } from "../../../shared/runs/metrics";
import { leaks, OBSERVABLES } from "../../../shared/runs/timing";
import { checksOf, type Entry, gain, isRejected, talliesOf } from "./entries";
import type { View } from "./view";

/** A column of the table, on the page and in exports alike. */
export interface Field {
  id: string;
  heading: string;
  numeric: boolean;
  value: (entry: Entry) => number | string | null;
  text: (entry: Entry) => string;
}

export const label = (id: string, heading: string, text: Field["text"]): Field => ({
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

const COSTS: MetricId[] = ["area", "silicon", "shortestTime", "energy"];
const MAIN: MetricId[] = ["coldCycles", "perByte", "code", "static", "stack", ...COSTS];
const FROM_FLASH: MetricId[] = ["coldCycles", "perByte", "stalls", "flash", "ram", ...COSTS];

const area: Field = {
  ...metric("area"),
  text: ({ run, values }) =>
    number(values.area) + (run.result?.area.estimated ? " (estimate)" : ""),
};

const clock: Field = {
  ...figure(
    "clock",
    "Highest clock (MHz)",
    ({ run }) => run.result?.silicon?.max_clock_mhz ?? null,
    number,
  ),
  text: ({ run }) => clockText(run.result?.silicon ?? {}),
};

const range: Field = {
  ...figure("range", "Range over seeds", ({ range }) => range && range[1] - range[0], number),
  text: ({ range }) => (range ? `${number(range[0])} to ${number(range[1])}` : MISSING),
};

/** That of the run with the median cycles, and the range over the seeds. */
function tally(name: string): Field {
  const of = ({ result }: Run) => result?.tallies?.[name] ?? null;
  return {
    ...figure(`tally.${name}`, capitalize(name.replaceAll("_", " ")), ({ run }) => of(run), number),
    text: ({ run, runs, range }) => {
      if (of(run) === null || !range) return number(of(run));
      const all = runs.map((each) => of(each)!);
      return `${number(of(run))} (${number(Math.min(...all))} to ${number(Math.max(...all))})`;
    },
  };
}

const verdict = label("accepted", "Input rejected", (entry) =>
  entry.run.result ? (isRejected(entry) ? "yes" : "no") : MISSING,
);

const timing = label("timing", "Secrets show in", (entry) => {
  if (!checksOf(entry).length) return MISSING;
  const names = leaks(checksOf(entry)).map((id) => OBSERVABLES[id].toLowerCase());
  return names.join(", ") || "nothing";
});

/** The energy with its marks, and its uncertainty. */
function energyFields(entries: Entry[], pricing: Pricing): Field[] {
  const mark = ({ run: { result } }: Entry) => {
    const own = result && inProcess(result, pricing);
    if ((own ?? result?.energy)?.uncalibrated.length) return " (uncalibrated)";
    return own?.scaled.length ? " (unit scaled)" : "";
  };
  const error = ({ run }: Entry) => run.result && energyOf(run.result, pricing).uncertainty;
  return [
    { ...metric("energy"), text: (entry) => number(entry.values.energy, 1) + mark(entry) },
    ...(entries.some(error) ? [figure("uncertainty", "± (nJ)", error, (v) => number(v, 1))] : []),
  ];
}

export function fields(entries: Entry[], { allColumns: all, pricing }: View): Field[] {
  const measured = (id: MetricId) => entries.some((entry) => entry.values[id] !== null);
  const main = entries.some(({ run }) => run.spec.memory_system) ? FROM_FLASH : MAIN;
  const metrics = (all ? METRIC_IDS.filter((id) => id !== "cycles") : main).filter(measured);
  const counters = all
    ? distinct(entries.flatMap(({ run }) => Object.keys(run.result?.counters ?? {})))
    : [];
  const special: Partial<Record<MetricId, Field[]>> = {
    area: [area],
    shortestTime: [clock, metric("shortestTime")],
    energy: energyFields(entries, pricing),
  };
  return [
    label("case", "Case", (entry) => entry.rowName),
    label("set", "ISE set", (entry) => entry.setName),
    entries.some((entry) => entry.range)
      ? { ...metric("cycles"), heading: "Median cycles" }
      : metric("cycles"),
    ...(entries.some((entry) => entry.range) ? [range] : []),
    ...distinct(entries.flatMap(talliesOf)).map(tally),
    ...(entries.some(isRejected) ? [verdict] : []),
    figure("speedup", "Speed-up", (entry) => gain(entry, "cycles"), times),
    ...(entries.some(({ split }) => split)
      ? [
          figure("fromSoftware", "From software", ({ split }) => split?.software ?? null, times),
          figure("fromExtension", "From extension", ({ split }) => split?.extension ?? null, times),
        ]
      : []),
    ...(entries.some((entry) => checksOf(entry).length) ? [timing] : []),
    ...metrics.flatMap((id) => special[id] ?? metric(id)),
    ...(measured("energy")
      ? [figure("energyGain", "Energy gain", (e) => gain(e, "energy"), times)]
      : []),
    ...(all
      ? [
          figure(
            "charge",
            "Operations per charge",
            (e) => operationsPerCharge(e.values.energy, pricing),
            roughly,
          ),
          figure(
            "battery",
            "Life on a charge (days)",
            ({ run }) => run.result && batteryDays(run.result, pricing),
            (days) => number(days, 1),
          ),
        ]
      : []),
    ...counters
      .filter((name) => !(name in METRICS))
      .map((name) =>
        figure(`counter.${name}`, name, (e) => e.run.result?.counters[name] ?? null, number),
      ),
  ];
}

/** `sort` is a field's id, after a minus for descending order. Missing figures come last. */
export function sortEntries(entries: Entry[], among: Field[], sort: string) {
  const field = among.find(({ id }) => id === sort.replace(/^-/, ""));
  if (!field) return entries;
  const collator = new Intl.Collator("en", { numeric: true });
  const sign = sort.startsWith("-") ? -1 : 1;
  return entries.toSorted((first, second) => {
    const [a, b] = [field.value(first), field.value(second)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return sign * (field.numeric ? Number(a) - Number(b) : collator.compare(String(a), String(b)));
  });
}
