import type { Data, Layout, LayoutAxis } from "plotly.js";

import { FONT } from "../app/theme";

export interface Figure {
  data: Data[];
  layout: Partial<Layout> & { height: number };
  /** On a narrower screen, the chart scrolls sideways. */
  minWidth?: number;
}

export interface Ink {
  text: string;
  faint: string;
  grid: string;
  paper: string;
}

export const INKS: Record<"light" | "dark", Ink> = {
  light: { text: "#1c2029", faint: "#565e6c", grid: "#e8eaee", paper: "#ffffff" },
  dark: { text: "#e3e6ec", faint: "#a0a7b6", grid: "#2c3140", paper: "#181b24" },
};

/** Plotly reads tags and entities in every label. */
export const plain = (text: string) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** Room for these labels at 12 px. Plotly's `automargin` finds it by drawing everything twice. */
export const labelRoom = (labels: string[]) =>
  14 + 7.2 * Math.max(...labels.map((label) => label.length));

export const baseLayout = (ink: Ink): Partial<Layout> => ({
  font: { family: FONT, size: 12, color: ink.text },
  paper_bgcolor: ink.paper,
  plot_bgcolor: ink.paper,
  margin: { l: 88, r: 12, t: 32, b: 44 },
  hovermode: "closest",
  hoverlabel: {
    bgcolor: ink.paper,
    bordercolor: ink.faint,
    font: { color: ink.text },
    align: "left",
  },
  legend: {
    orientation: "h",
    x: 0,
    y: 1,
    yanchor: "bottom",
    itemclick: false,
    itemdoubleclick: false,
  },
});

export const axis = (ink: Ink, title: string, log = false): Partial<LayoutAxis> => ({
  title: {
    text: log ? `${title}, log scale` : title,
    standoff: 8,
    font: { size: 12, color: ink.faint },
  },
  type: log ? "log" : "linear",
  rangemode: "tozero",
  gridcolor: ink.grid,
  zerolinecolor: ink.faint,
  tickfont: { size: 11, color: ink.faint },
  tickformat: ",~f",
  ...(log && { dtick: "D2", minorloglabels: "complete" }),
});

/** For a paper: the figure under its title, and over its caption. */
export function captioned(figure: Figure, title: string, caption: string): Figure {
  const lines = caption.match(/\S.{0,150}(?=\s|$)/g) ?? [];
  const [top, bottom] = [76, 64 + 15 * lines.length];
  const { layout } = figure;
  return {
    data: figure.data,
    layout: {
      ...layout,
      legend: { ...layout.legend, x: 0 },
      height: layout.height + top + bottom - 52,
      margin: {
        ...layout.margin,
        l: 16 + (layout.margin?.l ?? 0),
        r: 24 + (layout.margin?.r ?? 0),
        t: top,
        b: bottom,
      },
      title: {
        text: plain(title),
        x: 0.5,
        y: 1,
        yanchor: "top",
        pad: { t: 16 },
        font: { size: 15 },
      },
      annotations: [
        ...(layout.annotations ?? []),
        {
          text: lines.map(plain).join("<br>"),
          ...{ xref: "paper", x: 1, xanchor: "right", align: "right" },
          ...{ yref: "paper", y: 0, yanchor: "top", yshift: -54 },
          showarrow: false,
          font: { size: 10, color: INKS.light.faint },
        },
      ],
    },
  };
}
