import type { Data } from "plotly.js";

import { axis, baseLayout, type Figure, type Ink, plain } from "../../../charts/figure";
import { distinct } from "../../../shared/values/collections";
import { number } from "../../../shared/values/format";
import type { Crossover, Curve } from "../model/crossovers";
import type { View } from "../model/view";
import { axisTitle, lineStyle, valueText } from "./labels";

const CROSSOVER = "Crossover, interpolated";

export const describeCrossover = ({ from, to, lowerBefore, lowerAfter }: Crossover) =>
  `Between ${number(from)} and ${number(to)} bytes, ${lowerAfter.name} drops below ${lowerBefore.name}.`;

export function sizeFigure(
  curves: Curve[],
  crossings: Crossover[],
  view: View,
  ink: Ink,
): Figure | null {
  if (!curves.some((curve) => curve.samples.length > 1)) return null;
  const { metric, relative, log } = view;
  const series = distinct(curves.map(({ first, variant }) => first.series + variant));
  const keys = curves.map(({ name, first, variant }) => {
    const index = series.indexOf(first.series + variant);
    return { name, color: first.color, ...lineStyle(index) };
  });
  const data = curves.map(({ name, samples }, index): Data => {
    const { color, symbol, dash } = keys[index]!;
    return {
      type: "scatter",
      mode: "lines+markers",
      name: plain(name),
      x: samples.map(({ bytes }) => bytes),
      y: samples.map(({ value }) => value),
      line: { color, width: 2, dash },
      marker: { size: 7, symbol },
      hovertext: samples.map(
        ({ bytes, value }) =>
          `<b>${plain(name)}</b><br>${number(bytes)} bytes<br>` +
          `${axisTitle(metric, relative)}: ${valueText(metric, value, relative)}`,
      ),
      hoverinfo: "text",
    };
  });
  if (crossings.length) {
    keys.push({ name: CROSSOVER, color: ink.text, symbol: "circle-open", dash: undefined });
    data.push({
      type: "scatter",
      mode: "markers",
      name: CROSSOVER,
      x: crossings.map(({ bytes }) => bytes),
      y: crossings.map(({ value }) => value),
      marker: { symbol: "circle-open", size: 14, color: ink.text, line: { width: 1.5 } },
      hovertext: crossings.map((crossing) => plain(describeCrossover(crossing))),
      hoverinfo: "text",
    });
  }
  return {
    data,
    keys,
    layout: {
      ...baseLayout(ink),
      height: 480,
      showlegend: true,
      xaxis: axis(ink, "Message and associated data (bytes)", log),
      yaxis: axis(ink, axisTitle(metric, relative), log),
    },
  };
}
