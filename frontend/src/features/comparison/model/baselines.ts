import type { Result, Run } from "../../../api/types";
import { setKey, SOFTWARE } from "../../../shared/catalog/names";
import { toolsOf } from "../../../shared/runs/origin";
import { keyOf } from "./seeds";
import type { View } from "./view";

type Choice = Pick<View, "baseline" | "baselineStyle"> & Partial<Pick<View, "baselineRun">>;

/**
 * The id of each run's baseline, by the run's own. The rule is that of figures/baselines.py: the
 * run of the chosen set, and style, that does the same work and was built by the same tools.
 */
export function pairRuns(runs: Run[], { baseline, baselineStyle, baselineRun }: Choice) {
  if (baselineRun) {
    const measured = runs.filter(({ result }) => result);
    const chosen = measured.find(({ id }) => id === baselineRun)?.id;
    return new Map(measured.map(({ id }) => [id, chosen]));
  }
  // A style has its own optimisation level, and may be a library from a plug-in or a user's sources.
  const changes = {
    extensions: [],
    ...(baselineStyle && {
      implementation: "",
      optimization: "",
      sources: undefined,
      sources_in_baseline: undefined,
    }),
  };
  const environmentOf = (result: Result) =>
    baselineStyle ? toolsOf(result) : result.provenance.environment_digest;
  const keyed = runs.flatMap(({ id, spec, result }) =>
    result ? { id, spec, key: keyOf(spec, changes) + environmentOf(result) } : [],
  );
  const candidates = keyed.filter(
    ({ spec }) =>
      setKey(spec.extensions) === baseline && [spec.implementation, ""].includes(baselineStyle),
  );
  const byKey = new Map(candidates.map(({ key, id }) => [key, id]));
  return new Map([
    ...keyed.map(({ key, id }) => [id, byKey.get(key)] as const),
    ...candidates.map(({ id }) => [id, id] as const),
  ]);
}

/** The server pairs each run with software. Any other pairing is made here, with no request. */
export const baselineIds = (runs: Run[], choice: Choice) =>
  choice.baseline === SOFTWARE && !choice.baselineStyle && !choice.baselineRun
    ? new Map(runs.map(({ id, baseline_id }) => [id, baseline_id ?? undefined]))
    : pairRuns(runs, choice);
