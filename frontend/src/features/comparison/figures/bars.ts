import type { Annotations, Data } from "plotly.js";

import { axis, baseLayout, type Figure, type Ink, labelRoom, plain } from "../../../charts/figure";
import { energyOf } from "../../../shared/energy/energy";
import { groupBy } from "../../../shared/values/collections";
import { times } from "../../../shared/values/format";
import { type MetricId, METRICS } from "../../../shared/runs/metrics";
import { MAX_BARS } from "../model/analysis";
import { type Entry, gain, shown } from "../model/entries";
import type { View } from "../model/view";
import { axisTitle, hoverText, valueText } from "./labels";

const PARTS: Partial<Record<MetricId, MetricId[]>> = {
  memory: ["code", "static", "stack"],
  energy: ["coreEnergy", "fetchEnergy", "dataEnergy", "leakageEnergy"],
};

/** The hue belongs to the ISE set, so the parts of a bar differ in texture. */
const TEXTURES = [
  { alpha: "", shape: "" },
  { alpha: "", shape: "/" },
  { alpha: "70", shape: "" },
  { alpha: "70", shape: "." },
] as const;

/** The first cases, each whole. */
export function fittingBars(entries: Entry[]) {
  let bars = 0;
  return groupBy(entries, ({ row }) => row).filter(
    ({ length }) => (bars += length) - length < MAX_BARS,
  );
}

/** Horizontal bars, grouped by case. A run without a result keeps its place, so nothing jumps. */
export function barFigure(entries: Entry[], metric: MetricId, view: View, ink: Ink): Figure | null {
  const { relative, log } = view;
  const bars: { entry: Entry; y: number; total: number | null }[] = [];
  const headings: Partial<Annotations>[] = [];
  let y = 0;
  for (const row of fittingBars(entries)) {
    headings.push({
      ...{ text: plain(row[0].rowName), font: { size: 12, weight: 600 }, showarrow: false },
      ...{ xref: "paper", x: 0, xanchor: "left", xshift: 2, y: y + 0.08, bgcolor: ink.paper },
    });
    for (const entry of row) bars.push({ entry, y: ++y, total: shown(entry, metric, relative) });
    y += 1.25;
  }
  const drawn = bars.filter(({ total }) => (log ? total : total !== null));
  if (!drawn.some(({ total }) => total)) return null;

  // Stacked lengths mean nothing on a logarithmic axis.
  const known = PARTS[metric]?.filter((id) => drawn.some(({ entry }) => entry.values[id] !== null));
  const parts = (log ? undefined : known) ?? [metric];
  const data = parts.flatMap((part, index): Data[] => {
    const { alpha, shape } = TEXTURES[index]!;
    const marker = (colors: string[]) => {
      const color = colors.map((each) => each + alpha);
      const pattern = { shape, size: 5, solidity: 0.55 };
      return { color, pattern, line: { color: ink.paper, width: 1 } };
    };
    const name = METRICS[part].name.replace(" energy", "");
    const common = { type: "bar", orientation: "h", name } as const;
    return [
      {
        ...common,
        showlegend: false,
        width: 0.76,
        x: drawn.map(({ entry }) => shown(entry, part, relative, metric)),
        y: drawn.map((bar) => bar.y),
        marker: marker(drawn.map(({ entry }) => entry.color)),
        hovertext: drawn.map(({ entry }) => hoverText(entry, metric, ...(known ?? []))),
        hoverinfo: "text",
      },
      {
        ...common,
        showlegend: parts.length > 1,
        x: [0],
        y: [0],
        hoverinfo: "skip",
        marker: marker([ink.faint]),
      },
    ];
  });

  // The range over seeds, or the energy model's error, on the scale of the bar.
  const reach = ({ entry, total }: (typeof bars)[number], end: 0 | 1) => {
    const { range, values, run } = entry;
    if (metric === "cycles" && range) return (total! * range[end]) / values.cycles!;
    const error = metric === "energy" && energyOf(run.result!, view.pricing).uncertainty;
    return error ? total! * (1 + ((2 * end - 1) * error) / values.energy!) : total!;
  };
  if (drawn.some((bar) => reach(bar, 0) !== reach(bar, 1))) {
    data.push({
      ...{ type: "scatter", mode: "markers", hoverinfo: "skip", showlegend: false },
      x: drawn.map((bar) => bar.total),
      y: drawn.map((bar) => bar.y),
      marker: { opacity: 0 },
      error_x: {
        ...{ type: "data", symmetric: false, color: ink.text, thickness: 1.2, width: 4 },
        array: drawn.map((bar) => reach(bar, 1) - bar.total!),
        arrayminus: drawn.map((bar) => bar.total! - reach(bar, 0)),
      },
    });
  }

  // A label goes after a short bar, and there must be room for it after the longest.
  const totals = drawn.map((bar) => reach(bar, 1));
  const [low, high] = [Math.min(...totals), Math.max(...totals)];
  const start = Math.floor(Math.log10(low / 1.5));
  const range = log ? [start, start + (Math.log10(high) - start) * 1.36] : [0, high * 1.36];
  data.push({
    type: "scatter",
    mode: "text",
    x: totals,
    y: drawn.map((bar) => bar.y),
    text: drawn.map(({ entry, total }) => {
      const ratio = metric === "cycles" && entry.baseline !== entry && gain(entry, metric);
      return ` ${valueText(metric, total, relative)}${ratio ? `  <b>${times(ratio)}</b>` : ""}`;
    }),
    textposition: "middle right",
    textfont: { size: 11 },
    cliponaxis: true,
    hoverinfo: "skip",
    showlegend: false,
  });

  const pitch = bars.length <= 4 ? 40 : bars.length <= 12 ? 28 : 22;
  return {
    data,
    layout: {
      ...baseLayout(ink),
      height: Math.round(y * pitch) + 78,
      margin: { l: labelRoom(bars.map(({ entry }) => entry.setName)), r: 4, t: 34, b: 44 },
      barmode: "stack",
      legend: {
        ...baseLayout(ink).legend,
        traceorder: "normal",
        x: -0.12,
        font: { size: 11 },
      },
      annotations: headings,
      xaxis: {
        ...axis(ink, axisTitle(metric, relative), log),
        range,
        tickangle: 0,

        nticks: 5,
        ...(log && { dtick: 1 }),
      },
      yaxis: {
        range: [y - 0.6, -0.5],
        tickvals: bars.map((bar) => bar.y),
        ticktext: bars.map(({ entry }) => `${plain(entry.setName)} `),
        ...{ fixedrange: true, showgrid: false, zeroline: false },
      },
    },
  };
}
