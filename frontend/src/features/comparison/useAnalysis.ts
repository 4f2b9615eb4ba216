import { useMemo } from "react";

import { useCatalog } from "../../api/queries";
import type { Comparison } from "../../api/types";
import { useUrlState } from "../../shared/useUrlState";
import { applyFilters, baselineName, isPoint, toEntries } from "./model/entries";
import { methodOf } from "./model/method";
import { parseView, VIEW_DEFAULTS } from "./model/view";

/** A comparison as the address asks to see it. Every part of the page draws on this. */
export function useAnalysis(comparison: Comparison) {
  const catalog = useCatalog();
  const [parameters, setView] = useUrlState(VIEW_DEFAULTS);
  const analysis = useMemo(() => {
    const asked = parseView(parameters);
    const stored = comparison.runs.find((run) => run.result)?.result?.energy.core_pj_per_cycle;
    // One assumption prices every run, also where they were stored with different ones.
    const pjPerCycle = asked.pjPerCycle ?? stored ?? catalog.technology.core_pj_per_cycle;
    const view = { ...asked, pjPerCycle };
    const all = toEntries(comparison.runs, catalog, view);
    const entries = applyFilters(all, view.filters);
    const points = entries.filter(isPoint);
    const [baseline, method] = [baselineName(entries, catalog, view), methodOf(points, catalog)];
    return { comparison, view, all, entries, points, baseline, method };
  }, [catalog, comparison, parameters]);
  return { analysis, setView };
}

export type AnalysisProps = ReturnType<typeof useAnalysis>;
export type Analysis = AnalysisProps["analysis"];
