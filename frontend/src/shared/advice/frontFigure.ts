import { axis, baseLayout, type Figure, type Ink, plain } from "../../charts/figure";
import { number, times } from "../values/format";
import { GAIN_NAMES, type Goal } from "./types";

const MAX_LABELS = 10;
// As shares of the plot: a letter's width, on a phone and elsewhere, and a line's height.
const LETTER = { narrow: 0.027, wide: 0.012 };
const LINE = 0.05;

export interface Dot {
  name: string;
  color: string;
  ge: number;
  estimated: boolean;
  gain: number;
  onFront: boolean;
  isBest: boolean;
}

interface Look {
  of: Goal;
  budget: number;
  ink: Ink;
  narrow: boolean;
}

/** The best chip's label, then those of the front, then the rest, each only where there is room. */
function labels(dots: Dot[], [left, right]: number[], [low, high]: number[], letter: number) {
  const place = ({ ge, gain }: Dot) => ({
    x: (ge - left!) / (right! - left!),
    y: (gain - low!) / (high! - low!),
  });
  const taken = dots.map(place).map(({ x, y }) => ({ from: x, to: x, y }));
  const rank = ({ isBest, onFront }: Dot) => Number(isBest) + Number(onFront);
  const wanted = dots.length <= MAX_LABELS ? dots : dots.filter(rank);
  return wanted
    .toSorted((a, b) => rank(b) - rank(a))
    .flatMap((dot) => {
      const [{ x, y }, width] = [place(dot), letter * (dot.name.length + 2)];
      const places = [
        // The front's steps leave this side of a chip free.
        { position: "top left", from: x - width, to: x - 0.001, y: y + 0.6 * LINE },
        { position: "top right", from: x + 0.001, to: x + width, y: y + 0.6 * LINE },
        { position: "bottom right", from: x + 0.001, to: x + width, y: y - 0.6 * LINE },
        { position: "bottom left", from: x - width, to: x - 0.001, y: y - 0.6 * LINE },
      ].filter(({ from, to, y }) => from >= 0 && to <= 1 && y > 0);
      const free = places.find((box) =>
        taken.every((t) => Math.abs(t.y - box.y) >= LINE || t.to < box.from || t.from > box.to),
      );
      if (free) taken.push(free);
      return free ? { dot, position: free.position } : [];
    });
}

/** Each chip's gain against its added area. `dots` are smallest first. */
export function frontFigure(dots: Dot[], { of, budget, ink, narrow }: Look): Figure | null {
  if (dots.length < 2) return null;
  const at = (some: Dot[]) => ({ x: some.map(({ ge }) => ge), y: some.map(({ gain }) => gain) });
  const padded = (values: number[]) => {
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const margin = 0.08 * (most - least || 1);
    return [least - margin / 2, most + margin];
  };
  const [xRange, yRange] = [padded([0, ...at(dots).x]), padded([1, ...at(dots).y])];
  const labelled = labels(dots, xRange, yRange, LETTER[narrow ? "narrow" : "wide"]);
  const quiet = { type: "scatter", showlegend: false, cliponaxis: false } as const;
  return {
    data: [
      {
        ...{ type: "scatter", mode: "lines", name: "Pareto front", hoverinfo: "skip" },
        ...at(dots.filter(({ onFront }) => onFront)),
        line: { color: ink.faint, width: 1.5, dash: "dot", shape: "hv" },
      },
      {
        ...{ ...quiet, mode: "text", hoverinfo: "skip" },
        ...at(labelled.map(({ dot }) => dot)),
        text: labelled.map(({ dot }) => `  ${plain(dot.name)}   `),
        // Plotly takes a list here, though its types do not.
        textposition: labelled.map(({ position }) => position) as never,
        textfont: { size: 11 },
      },
      {
        ...{ ...quiet, mode: "markers", hoverinfo: "skip", name: "Recommended", showlegend: true },
        ...at(dots.filter(({ isBest }) => isBest)),
        marker: { symbol: "circle-open", size: 20, color: ink.text, line: { width: 1.5 } },
      },
      {
        ...{ ...quiet, mode: "markers", hoverinfo: "text" },
        ...at(dots),
        hovertext: dots.map(
          ({ name, ge, estimated, gain }) =>
            `<b>${plain(name)}</b><br>${number(ge)} GE${estimated ? ", estimated" : ""}` +
            `<br>${GAIN_NAMES[of]}: ${times(gain)}`,
        ),
        marker: {
          color: dots.map(({ color }) => color),
          symbol: dots.map(({ estimated }) => (estimated ? "circle-open" : "circle")),
          size: dots.map(({ onFront }) => (onFront ? 11 : 8)),
          opacity: 1,
          line: { width: 2, color: dots.map(({ color }) => color) },
        },
      },
    ],
    layout: {
      ...baseLayout(ink),
      margin: { ...baseLayout(ink).margin, l: 60 },
      height: 360,
      showlegend: true,
      xaxis: { ...axis(ink, "Added area (GE)"), range: xRange, zeroline: false },
      yaxis: { ...axis(ink, `${GAIN_NAMES[of]} over software`), ticksuffix: "×", range: yRange },
      shapes:
        xRange[0]! <= budget && budget <= xRange[1]!
          ? [
              {
                ...{ type: "line", x0: budget, x1: budget, yref: "paper", y0: 0, y1: 1 },
                ...{ name: "Budget", showlegend: true },
                line: { color: ink.text, width: 1, dash: "dash" },
              },
            ]
          : [],
    },
  };
}
