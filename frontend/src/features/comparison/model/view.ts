import type { Technology } from "../../../api/types";
import {
  askedPrices,
  PRICING_DEFAULTS,
  pricingOf,
  refusedPrices,
} from "../../../shared/energy/prices";
import { METRIC_IDS, type MetricId } from "../../../shared/runs/metrics";
import { SOFTWARE } from "../../../shared/catalog/names";
import { readNumber } from "../../../shared/values/typedNumber";
import { oneOf, splitList } from "../../../shared/browser/useUrlState";

/** What a share link holds. Links stay valid for good, so a name or value here never changes. */
export const VIEW_DEFAULTS = {
  chart: "",
  scale: "absolute",
  axis: "linear",
  baseline: SOFTWARE,
  baselineStyle: "",
  baselineRun: "",
  metric: "cycles",
  x: "memory",
  y: "cycles",
  ...PRICING_DEFAULTS,
  budget: "",
  goal: "cycles",
  mix: "",
  algorithms: "",
  payloads: "",
  styles: "",
  sets: "",
  cores: "",
  memories: "",
  compilers: "",
  seeds: "median",
  sort: "",
  columns: "main",
};

export type ViewParameters = typeof VIEW_DEFAULTS;

export const CHARTS = {
  overview: "Overview",
  cycles: "Cycles",
  memory: "Memory",
  energy: "Energy",
  heatmap: "Speed-up",
  size: "Payload size",
  waits: "Wait states",
  pareto: "Trade-offs",
  area: "Area and advice",
};

export type ChartId = keyof typeof CHARTS;

export const FILTERS = [
  "algorithms",
  "payloads",
  "styles",
  "sets",
  "cores",
  "memories",
  "compilers",
] as const;

export type FilterId = (typeof FILTERS)[number];

const amount = (text: string, otherwise: number) => readNumber(text).value ?? otherwise;

const CHOICES = {
  chart: ["", ...Object.keys(CHARTS)],
  scale: ["absolute", "relative"],
  axis: ["linear", "log"],
  ...{ metric: METRIC_IDS, x: METRIC_IDS, y: METRIC_IDS },
  goal: ["cycles", "energy"],
  seeds: ["median", "each"],
  columns: ["main", "all"],
} satisfies Partial<Record<keyof ViewParameters, string[]>>;

/** A sentence for each part of a link that is damaged, and for which the default stands in. */
export function refusedParts(parameters: ViewParameters, technologies?: Technology[]) {
  const isBad = (text: string) => text && readNumber(text).problem;
  const names = [
    ...Object.entries<string[]>(CHOICES)
      .filter(([name, options]) => !options.includes(parameters[name as keyof typeof CHOICES]))
      .map(([name]) => name as keyof typeof CHOICES),
    ...(isBad(parameters.budget) ? (["budget"] as const) : []),
    ...(parameters.mix.split(",").some(isBad) ? (["mix"] as const) : []),
  ];
  return [
    ...names.map(
      (name) =>
        `The link's ${name}=${parameters[name]} is not understood, so the default stands in.`,
    ),
    ...refusedPrices(parameters, technologies),
  ];
}

/** `profile` gives the prices that the address leaves out. */
export function parseView(
  parameters: ViewParameters,
  profile: Parameters<typeof pricingOf>[0],
  technologies?: Technology[],
) {
  const metric = (name: "metric" | "x" | "y") =>
    oneOf(parameters[name], [VIEW_DEFAULTS[name] as MetricId, ...METRIC_IDS]);
  const filters = FILTERS.map((name) => [name, splitList(parameters[name])]);
  const pricing = pricingOf(profile, parameters, technologies);
  return {
    /** Undefined leaves the choice to the size of the comparison. */
    chart: (Object.keys(CHARTS) as ChartId[]).find((id) => id === parameters.chart),
    relative: parameters.scale === "relative",
    log: parameters.axis === "log",
    baseline: parameters.baseline,
    /** Empty means each run's own style. */
    baselineStyle: parameters.baselineStyle,
    /** The id of one run that is the baseline of all, in place of a set and a style. */
    baselineRun: parameters.baselineRun,
    metric: metric("metric"),
    x: metric("x"),
    y: metric("y"),
    pricing,
    /** For an export or a command that is to give the same figures. */
    prices: askedPrices(parameters, pricing),
    budget: amount(parameters.budget, Infinity),
    goal: oneOf(parameters.goal, ["cycles", "energy"]),
    /** A weight for each case, in the comparison's order. Those beyond its end weigh 1. */
    mix: parameters.mix.split(",").map((weight) => amount(weight, 1)),
    /** An empty list lets everything through. */
    filters: Object.fromEntries(filters) as Record<FilterId, string[]>,
    eachSeed: parameters.seeds === "each",
    sort: parameters.sort,
    allColumns: parameters.columns === "all",
  };
}

export type View = ReturnType<typeof parseView>;
