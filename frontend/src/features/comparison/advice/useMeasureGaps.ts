import { use } from "react";

import { api, unwrap } from "../../../api/client";
import {
  SourcesContext,
  submitMatrix,
  submitRun,
  submitSelection,
  useOpenComparison,
} from "../../../api/queries";
import type { Comparison } from "../../../api/types";
import { splitList, useQueryString } from "../../../shared/browser/useUrlState";
import { setMembers } from "../../../shared/catalog/names";
import { distinct } from "../../../shared/values/collections";
import type { Gap } from "./unmeasured";

async function widened({ id, title, matrix }: Comparison, gaps: Gap[], sources?: string) {
  if (matrix) {
    const added = distinct(gaps.map(({ set }) => set)).map(setMembers);
    return submitMatrix({
      ...matrix,
      title,
      extension_sets: [...(matrix.extension_sets ?? []), ...added],
    });
  }
  // The page has only digests of long inputs.
  const params = { path: { id }, query: { brief: true } };
  const { runs } = (await unwrap(api.GET("/api/v1/comparisons/{id}", { params }))) as Comparison;
  const specs = new Map(runs.map((run) => [run.id, run.spec]));
  const ids = [...specs.keys()];
  for (const { set, row } of gaps) {
    const spec = {
      ...specs.get(row.run.id)!,
      extensions: setMembers(set),
      waveform: null,
      sources,
    };
    ids.push((await submitRun(spec)).id);
  }
  return submitSelection({ title, run_ids: distinct(ids) });
}

/** Opens a comparison that has the gaps' runs too. Its rows keep their order, and so their weights. */
export function useMeasureGaps(comparison: Comparison, gaps: Gap[]) {
  const sources = use(SourcesContext);
  const view = new URLSearchParams(useQueryString());
  const filter = splitList(view.get("sets"));
  if (filter.length) view.set("sets", distinct([...filter, ...gaps.map(({ set }) => set)]).join());
  return useOpenComparison<void>(() => widened(comparison, gaps, sources), String(view));
}
