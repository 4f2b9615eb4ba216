/** Splits a speed-up over other code. The rule is that of figures/gains.py. */
import type { Run, RunSpec } from "../../../api/types";
import { setKey, setMembers } from "../../../shared/catalog/names";
import { pairRuns } from "./baselines";
import type { Entry } from "./entries";
import type { View } from "./view";

export interface Split {
  /** The baseline's cycles over those of `through`. */
  software: number;
  /** The cycles of `through` over the row's own. */
  extension: number;
  /** The row's own code, with only the baseline's extensions. */
  through: Entry;
}

/** And nothing else differs. What a binary computes is its owner's word. */
function isOtherCode(ours: RunSpec, theirs: RunSpec) {
  const agree = (...fields: (keyof RunSpec)[]) =>
    fields.every((name) => JSON.stringify(ours[name]) === JSON.stringify(theirs[name]));
  return (
    Boolean(ours.binary || theirs.binary || agree("algorithm", "operation", "payload")) &&
    agree("core", "memory_system", "data_independent_timing") &&
    !agree("implementation", "binary", "function")
  );
}

/** Gives each entry whose baseline is other code its `split`. */
export function addSplits(byRun: Map<string, Entry>, runs: Run[], view: View) {
  if (!view.baselineStyle && !view.baselineRun) return;
  const chosen = byRun.get(view.baselineRun)?.run.spec.extensions;
  const baseline = chosen ? setKey(chosen) : view.baseline;
  const steps = pairRuns(runs, { baseline, baselineStyle: "" });
  for (const entry of byRun.values()) {
    const { spec } = entry.run;
    const through = byRun.get(steps.get(entry.run.id) ?? "");
    const [own, middle, base] = [entry, through, entry.baseline].map((each) => each?.values.cycles);
    if (!own || !middle || !base || !isOtherCode(spec, entry.baseline!.run.spec)) continue;
    if (setMembers(baseline).every((id) => spec.extensions.includes(id)))
      entry.split = { software: base / middle, extension: middle / own, through: through! };
  }
}

export const SPLIT_NOTE =
  "From software is the baseline's cycles over those of the row's own code with the baseline's ISE set. From extension is the rest, and their product is the speed-up.";
