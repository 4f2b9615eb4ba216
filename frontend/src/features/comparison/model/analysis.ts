import type { Catalog, Comparison } from "../../../api/types";
import { defaultProfile, isFromFlash, storedProfile } from "../../../shared/energy/prices";
import { memoryValues } from "../../../shared/platform/memory";
import { distinct } from "../../../shared/values/collections";
import { baselineIds } from "./baselines";
import { applyFilters, baselineName, facetOptions, isPoint, toEntries } from "./entries";
import { methodOf } from "./method";
import { unmet } from "./omissions";
import { type ChartId, parseView, refusedParts, type ViewParameters } from "./view";

export const MAX_BARS = 40;

export const hasSeeds = ({ matrix }: Comparison) => (matrix?.seeds?.length ?? 0) > 1;

/** Bars suit a few cases, curves a sweep, and the heatmap whatever else is large. */
function defaultChart(all: ReturnType<typeof toEntries>, catalog: Catalog): ChartId {
  const waits = all.map(({ run }) => memoryValues(catalog, run.spec.memory_system)?.wait_states);
  if (distinct(waits).length >= 4) return "waits";
  if (facetOptions(all, "payloads").length >= 5) return "size";
  return all.length > MAX_BARS && facetOptions(all, "sets").length > 1 ? "heatmap" : "overview";
}

/** A comparison as the address asks to see it. Every part of the page draws on this. */
export function analyse(comparison: Comparison, catalog: Catalog, parameters: ViewParameters) {
  const { runs } = comparison;
  // One profile prices every run, also where they were stored under different ones.
  const stored = storedProfile(runs.map(({ result }) => result));
  const view = parseView(parameters, stored ?? defaultProfile(catalog), catalog.technologies);
  const all = toEntries(runs, catalog, view, {
    medians: hasSeeds(comparison) && !view.eachSeed,
    baselines: baselineIds(runs, view),
  });
  const entries = applyFilters(all, view.filters);
  const points = entries.filter(isPoint);
  return {
    comparison,
    view,
    chart: view.chart ?? defaultChart(all, catalog),
    /** Every row; those that pass the filters; and of these, the ones with a result. */
    ...{ all, entries, points },
    results: points.map(({ run }) => run.result),
    fromFlash: runs.some(({ result }) => isFromFlash(result)),
    baseline: baselineName(entries, catalog, view),
    linkProblems: [...refusedParts(parameters, catalog.technologies), ...unmet(all, view)],
    method: methodOf(points, catalog),
  };
}

export type Analysis = ReturnType<typeof analyse>;
