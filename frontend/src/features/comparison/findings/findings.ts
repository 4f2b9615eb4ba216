import type { MetricId } from "../../../shared/runs/metrics";
import { number } from "../../../shared/values/format";
import type { Analysis } from "../model/analysis";
import { fastestAlgorithm, wholeExchanges } from "./algorithms";
import { aboutChosenRun } from "./chosenRun";
import { aboutCrossovers } from "./crossings";
import { aboutLeaks } from "./leaks";
import { aboutPlatforms } from "./platforms";
import { aboutSets, spread } from "./sets";
import { aboutTradeOff } from "./tradeOffs";
import { cyclesOf, using } from "./wording";

const MAX_FINDINGS = 3;

/** What the chart is about, where that is one metric. */
function metricOf({ chart, view }: Analysis): MetricId {
  if (chart === "memory" || chart === "energy") return chart;
  return ["heatmap", "size", "waits"].includes(chart) ? view.metric : "cycles";
}

/** What the rows in view show. The first answers the question that the chart asks. */
export function findings(analysis: Analysis): string[] {
  const { points, chart, view } = analysis;
  const metric = metricOf(analysis);
  const [only] = points;
  if (!only) return [];
  const ofSets = view.baselineRun ? aboutChosenRun(analysis) : aboutSets(analysis, metric);
  const general = [...wholeExchanges(points), ...fastestAlgorithm(points)];
  // With several kinds, the fastest of one is the lesser news.
  const setsFirst =
    metric !== "cycles" ||
    chart === "heatmap" ||
    (points.some(({ job }) => job !== only.job) && !wholeExchanges(points).length);
  const ofLeaks = aboutLeaks(points);
  const alone = points.length === 1 && !ofSets.length;
  return [
    ...(chart === "size" ? aboutCrossovers(points, metric) : []),
    ...(chart === "pareto" ? aboutTradeOff(points, view.x, view.y) : []),
    ...(chart === "overview" ? ofLeaks : []),
    ...(chart === "pareto" || view.baselineRun ? [] : aboutPlatforms(points, metric)),
    ...(alone
      ? [
          `${only.phrase} takes ${only.range ? "a median of " : ""}${number(cyclesOf(only))} cycles ${using(only)}.${spread(only)}`,
        ]
      : []),
    ...(setsFirst ? [...ofSets, ...general] : [...general, ...ofSets]),
    ...(chart === "overview" ? [] : ofLeaks),
  ].slice(0, MAX_FINDINGS);
}
