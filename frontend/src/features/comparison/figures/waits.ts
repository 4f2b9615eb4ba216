/** A metric against the wait states of the flash. */
import type { Data } from "plotly.js";

import { axis, baseLayout, type Figure, type Ink, plain } from "../../../charts/figure";
import { FLASH, memoryText, memoryTraits } from "../../../shared/platform/memory";
import { distinct, groupBy } from "../../../shared/values/collections";
import { count } from "../../../shared/values/format";
import { type Point, shown } from "../model/entries";
import type { View } from "../model/view";
import { axisTitle, lineStyle, valueText } from "./labels";

/** One curve for the runs that differ only in their wait states. */
export function waitCurves(points: Point[], { metric, relative }: View) {
  const samples = points.flatMap((point) => {
    const [simulated, value] = [point.run.result.memory_system, shown(point, metric, relative)];
    if (!simulated || value === null) return [];
    const memory = { ...FLASH, ...simulated };
    const series = point.anyMemory + memoryText({ ...memory, wait_states: 0 });
    return { point, memory, value, series };
  });
  const kinds = distinct(samples.map(({ memory }) => memoryTraits(memory).join()));
  return groupBy(samples, ({ series, point }) => series + point.set).map((group) => {
    const [{ point, memory, series }] = group;
    const traits = kinds.length > 1 ? memoryTraits(memory).join(", ") || "plain flash" : "";
    return {
      name: [point.anyMemoryName, traits, point.setName].filter(Boolean).join(" · "),
      ...{ series, color: point.color },
      samples: group
        .map(({ memory, value }) => ({ waits: memory.wait_states, value }))
        .sort((a, b) => a.waits - b.waits),
    };
  });
}

export function waitsFigure(points: Point[], view: View, ink: Ink): Figure | null {
  const curves = waitCurves(points, view);
  if (!curves.some(({ samples }) => samples.length > 1)) return null;
  const { metric, relative, log } = view;
  const series = distinct(curves.map((curve) => curve.series));
  const keys = curves.map(({ name, color, ...curve }) => ({
    ...{ name, color },
    ...lineStyle(series.indexOf(curve.series)),
  }));
  const data = curves.map(({ name, samples }, index): Data => {
    const { color, symbol, dash } = keys[index]!;
    return {
      ...{ type: "scatter", mode: "lines+markers", name: plain(name), hoverinfo: "text" },
      x: samples.map(({ waits }) => waits),
      y: samples.map(({ value }) => value),
      line: { color, width: 2, dash },
      marker: { size: 7, symbol },
      hovertext: samples.map(
        ({ waits, value }) =>
          `<b>${plain(name)}</b><br>${count(waits, "wait state")}<br>` +
          `${axisTitle(metric, relative)}: ${valueText(metric, value, relative)}`,
      ),
    };
  });
  const tickvals = distinct(curves.flatMap(({ samples }) => samples.map(({ waits }) => waits)));
  return {
    data,
    keys,
    layout: {
      ...baseLayout(ink),
      height: 480,
      showlegend: true,
      xaxis: {
        ...axis(ink, "Wait states of the flash", false),
        tickvals,
        rangemode: "normal",
        zeroline: false,
      },
      yaxis: axis(ink, axisTitle(metric, relative), log),
    },
  };
}
