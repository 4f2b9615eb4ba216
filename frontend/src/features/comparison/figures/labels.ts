import type { Dash } from "plotly.js";

import { plain } from "../../../charts/figure";
import { number } from "../../../shared/values/format";
import { heading, type MetricId, METRICS } from "../../../shared/runs/metrics";
import type { Entry } from "../model/entries";

export const axisTitle = (id: MetricId, relative: boolean) =>
  relative ? `${METRICS[id].name} (% of baseline)` : heading(METRICS[id]);

export const valueText = (id: MetricId, value: number | null, relative: boolean) =>
  relative ? `${number(value, 1)}%` : number(value, METRICS[id].digits);

export const hoverText = (entry: Entry, ...metrics: MetricId[]) =>
  [
    `<b>${plain(entry.setName)}</b>`,
    plain(entry.rowName),
    ...metrics.map((id) => `${heading(METRICS[id])}: ${valueText(id, entry.values[id], false)}`),
    ...(entry.range
      ? [
          `Cycles over ${entry.runs.length} seeds: ${entry.range.map((n) => number(n)).join(" to ")}`,
        ]
      : []),
  ].join("<br>");

export const SYMBOLS = [
  "circle",
  "square",
  "triangle-up",
  "diamond",
  "cross",
  "triangle-down",
  "star",
  "hexagon",
];

const DASHES: Dash[] = ["solid", "dash", "dot", "dashdot"];

/** The hue belongs to the ISE set, so the series of a chart differ in these. */
export const lineStyle = (series: number) => ({
  symbol: SYMBOLS[series % SYMBOLS.length]!,
  dash: DASHES[series % DASHES.length],
});
