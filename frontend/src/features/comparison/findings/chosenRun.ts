/** What stands in for the sentences on ISE sets, where one run is the baseline of all. */
import { least } from "../../../shared/values/collections";
import { number } from "../../../shared/values/format";
import type { Analysis } from "../model/analysis";
import { gain } from "../model/entries";
import { cyclesOf, pace, using } from "./wording";

export function aboutChosenRun({ points, baseline }: Analysis): string[] {
  const others = points.filter((point) => point.baseline && point.baseline !== point);
  const best = least(others, cyclesOf);
  if (!best) return [];
  const ratio = gain(best, "cycles")!;
  const how = pace(ratio) + (pace(ratio).endsWith("fast") ? " as" : " than");
  const lead = others.length > 1 ? ", the quickest of the others shown," : "";
  return [
    `${best.phrase} ${using(best)}${lead} is ${how} ${baseline}: ${number(cyclesOf(best))} cycles against ${number(best.baseline!.values.cycles)}.`,
  ];
}
