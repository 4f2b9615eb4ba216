import type { Run, RunSpec } from "../../../api/types";
import { groupBy } from "../../../shared/values/collections";

export interface Cell {
  /** The one with the median of the cycles, the lower of two. Until all succeed, one that has not. */
  run: Run;
  /** With every seed. */
  runs: Run[];
  /** Null for a single seed, or until all have succeeded. */
  range: [number, number] | null;
}

/**
 * Equal for specs that differ at most in `changes`. A waveform changes no figure.
 * Without its extensions, a run has a user's sources only if its software has: see `RunSpec.baseline`.
 */
export const keyOf = (spec: RunSpec, changes: Partial<RunSpec>) =>
  JSON.stringify({
    ...spec,
    waveform: undefined,
    without_area: undefined,
    ...(changes.extensions && !spec.sources_in_baseline && { sources: undefined }),
    ...changes,
  });

/**
 * A median is always a run that took place, so its other figures belong to its cycles.
 * The rule is that of figures/medians.py.
 */
export function overSeeds(runs: Run[]): Cell[] {
  return groupBy(runs, ({ spec }) => keyOf(spec, { seed: 0 })).map((group) => {
    const unfinished = group.find((run) => !run.result);
    if (unfinished) return { run: unfinished, runs: group, range: null };
    const sorted = group.toSorted((a, b) => a.result!.cycles - b.result!.cycles);
    const [least, most] = [sorted[0]!.result!.cycles, sorted.at(-1)!.result!.cycles];
    const run = sorted[Math.floor((sorted.length - 1) / 2)]!;
    return { run, runs: group, range: group.length > 1 ? [least, most] : null };
  });
}

export const oneByOne = (runs: Run[]): Cell[] =>
  runs.map((run) => ({ run, runs: [run], range: null }));
