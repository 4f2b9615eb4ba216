import type { AreaReport, Catalog } from "../../../api/types";
import type { Goal } from "../../../shared/advice/types";
import { setName, SOFTWARE } from "../../../shared/catalog/names";
import { distinct } from "../../../shared/values/collections";
import { listed, number, percent } from "../../../shared/values/format";
import { pace, share } from "../findings/wording";
import type { Chip } from "./chips";
import type { Gap } from "./unmeasured";
import type { Workload } from "./workloads";

const MAX_NAMED = 4;

interface Facts {
  workloads: Workload[];
  best?: Chip;
  goal: Goal;
  budget: number;
  report: AreaReport;
  catalog: Catalog;
  /** A set that may do better has not been measured, so nothing is recommended yet. */
  isOpen: boolean;
}

export function verdict({ workloads, best, goal, budget, report, catalog, isOpen }: Facts) {
  if (workloads.length && workloads.every(({ weight }) => !weight))
    return "The mix is empty. Give a workload a number of operations above zero.";
  if (!best)
    return "A recommendation needs a workload with a software result, and current area data.";
  const within = Number.isFinite(budget) ? `Within ${number(budget)} GE` : "With no limit on area";
  if (best.set === SOFTWARE) return `${within}, no measured set does better than software.`;
  const [{ area, gains }, name] = [best, setName(catalog, best.set)];
  const aim = goal === "cycles" ? "fewest cycles" : "least energy";
  const energy = gains.energy ? ` on ${share(1 / gains.energy)} modelled energy` : "";
  const ofCore = report.core_ge ? ` (${percent(area.ge / report.core_ge, 1)} of the core)` : "";
  return (
    `${within}, ${isOpen ? `${name} has the ${aim} measured so far` : `build ${name} for the ${aim}`}: ` +
    `this mix runs ${pace(gains.cycles)}${energy}, for ` +
    `${area.estimated ? "an estimated " : ""}${number(area.ge)} GE${ofCore}.` +
    (area.lengthensPath ? " It lengthens the critical path." : "")
  );
}

export function onGaps(gaps: Gap[], catalog: Catalog) {
  const sets = distinct(gaps.map(({ set }) => setName(catalog, set)));
  const works = distinct(gaps.map(({ row }) => row.work));
  return (
    `${listed(sets, MAX_NAMED)} may do better, and ${sets.length > 1 ? "have" : "has"} not been ` +
    `measured for ${listed(works, MAX_NAMED, "or")}.`
  );
}
