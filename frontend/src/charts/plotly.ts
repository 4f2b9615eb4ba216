/** Plotly is larger than all the rest, so it loads only when a chart is near. */
export const loadPlotly = () =>
  import("plotly.js-cartesian-dist-min").then((module) => module.default);
