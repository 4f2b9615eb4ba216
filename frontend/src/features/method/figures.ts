import type { Data } from "plotly.js";

import type { Catalog, EnergyModel } from "../../api/types";
import { axis, baseLayout, type Figure, type Ink, plain } from "../../charts/figure";
import { setColor } from "../../shared/ui/colors";
import { number } from "../../shared/values/format";
import { setKey } from "../../shared/catalog/names";

type Point = EnergyModel["points"][number];

/** In pJ, with glitches where they were simulated. */
export const onGates = (point: Point) => point.gate_pj + (point.glitch_pj ?? 0);
export const byModel = (point: Point) =>
  point.model_pj + (point.glitch_pj === null ? 0 : (point.model_glitch_pj ?? 0));

export const errorOf = (point: Point) => 100 * (byModel(point) / onGates(point) - 1);

/** The model against the gates: its energy per cycle, which a long run cannot flatter, or its error. */
export function validationFigure(
  { points }: EnergyModel,
  show: "energy" | "error",
  catalog: Catalog,
  ink: Ink,
): Figure {
  const x = (point: Point) => onGates(point) / point.cycles;
  const y = (point: Point) => (show === "error" ? errorOf(point) : byModel(point) / point.cycles);
  const span = [Math.min(...points.map(x)), Math.max(...points.map(x))];
  const trace = (heldOut: boolean): Data => {
    const own = points.filter((point) => point.held_out === heldOut);
    return {
      ...{ type: "scatter", mode: "markers", hoverinfo: "text" },
      name: heldOut ? "Held out, in its ISE set's colour" : "Fitted to",
      x: own.map(x),
      y: own.map(y),
      hovertext: own.map((point) => `${plain(point.name)}<br>Error: ${number(errorOf(point), 2)}%`),
      marker: heldOut
        ? {
            size: 9,
            symbol: "diamond",
            opacity: 1,
            color: own.map((p) => setColor(catalog, setKey(p.extensions))),
            line: { width: 1, color: ink.text },
          }
        : { size: 4, color: ink.faint, opacity: 0.4 },
    };
  };
  const loose = { rangemode: "normal", zeroline: false } as const;
  return {
    data: [
      {
        ...{ type: "scatter", mode: "lines", name: "No error", hoverinfo: "skip" },
        ...{ x: span, y: show === "error" ? [0, 0] : span },
        line: { color: ink.faint, width: 1, dash: "dash" },
      },
      trace(false),
      trace(true),
    ],
    layout: {
      ...baseLayout(ink),
      height: 400,
      xaxis: { ...axis(ink, "Gate level (pJ a cycle)"), ...loose },
      yaxis: {
        ...axis(ink, show === "error" ? "Error of the model (%)" : "Model (pJ a cycle)"),
        ...loose,
      },
    },
  };
}
