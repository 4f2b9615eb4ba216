/** What the comparison would have to measure for its recommendation to be the best there is. */
import type { AreaReport, Catalog, RunSpec } from "../../../api/types";
import { setArea } from "../../../shared/area/setArea";
import { setKey, setMembers } from "../../../shared/catalog/names";
import { distinct, groupBy } from "../../../shared/values/collections";
import type { Analysis } from "../model/analysis";
import { isPoint, type Point } from "../model/entries";
import { neededBy, type Workload } from "./workloads";

/** A set for which a row has code of its own, and no run. */
export interface Gap {
  set: string;
  row: Point;
}

/** The sets that the spec's algorithm has code for, in its operation and style and on its core. */
function setsWithCode(catalog: Catalog, spec: RunSpec) {
  const algorithm = catalog.algorithms.find(({ id }) => id === spec.algorithm);
  const usable = algorithm?.operations.find(({ id }) => id === spec.operation)?.extensions ?? [];
  // A style such as `fast-karatsuba` lists only the sets that give other code than `fast`.
  const styles = [spec.implementation, spec.implementation.split("-")[0]];
  return (algorithm?.implementations_by_core[spec.core] ?? [])
    .flatMap(({ id, extension_sets }) => (styles.includes(id) ? extension_sets : []))
    .filter((set) => set.every((id) => usable.includes(id)));
}

/**
 * Among the extensions in view, and within the budget. While everything fits together, a part of a
 * set that was measured is no gap: the firmware had its code to choose from.
 */
export function gapsOf(
  workloads: Workload[],
  { all, view, comparison }: Analysis,
  catalog: Catalog,
  report: AreaReport,
): Gap[] {
  const points = workloads.flatMap(({ points, weight }) => (weight > 0 ? points : []));
  const inView = distinct(points.flatMap(({ set }) => setMembers(set)));
  const fits = (set: string) => (setArea(report, set)?.ge ?? Infinity) <= view.budget;
  const allFits = !!setArea(report, setKey(inView)) && fits(setKey(inView));
  const byRow = new Map(groupBy(all, ({ row }) => row).map((group) => [group[0].row, group]));

  return groupBy(points, ({ row }) => row).flatMap(([row]) => {
    const { spec } = row.run;
    const tried = byRow
      .get(row.row)!
      .flatMap((entry) => [setMembers(entry.set), ...(isPoint(entry) ? [neededBy(entry)] : [])]);
    const refused = comparison.skipped.filter(
      (cell) =>
        cell.algorithm === spec.algorithm &&
        cell.operation === spec.operation &&
        cell.implementation === spec.implementation &&
        cell.core === spec.core,
    );
    const isCovered = (set: string[]) =>
      refused.some(({ extensions }) => setKey(extensions) === setKey(set)) ||
      tried.some(
        (other) =>
          set.every((id) => other.includes(id)) && (allFits || other.length === set.length),
      );
    const open = setsWithCode(catalog, spec).filter(
      (set) => set.every((id) => inView.includes(id)) && !isCovered(set),
    );
    return distinct(open.map(setKey))
      .filter((set) => setArea(report, set) && fits(set))
      .map((set) => ({ set, row }));
  });
}
