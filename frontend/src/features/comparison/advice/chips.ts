/** The rules are those of figures/advice/ in the backend, and python.test.ts holds them to it. */
import type { AreaReport } from "../../../api/types";
import type { Goal } from "../../../shared/advice/types";
import { type SetArea, setArea, unitsOf } from "../../../shared/area/setArea";
import { setKey, setMembers, SOFTWARE } from "../../../shared/catalog/names";
import { distinct, least } from "../../../shared/values/collections";
import type { Point } from "../model/entries";
import { neededBy, type Workload } from "./workloads";

/** A core that could be built, and what the mix of workloads costs on it. */
export interface Chip {
  set: string;
  area: SetArea;
  /** For each workload that has a weight, the best run that needs no other extension. */
  runs: Point[];
  /** How many times less than in software, for the whole mix. NaN without an energy model. */
  gains: Record<Goal, number>;
}

export const MAX_CHIPS = 4096;

/** A chip runs any firmware that needs only some of its units, so every union of sets is a candidate. */
function unions(sets: string[], isPossible: (set: string) => boolean) {
  let [found, isWhole] = [[SOFTWARE], true];
  for (const set of sets) {
    isWhole &&= found.length < MAX_CHIPS;
    const joined = (isWhole ? found : [SOFTWARE]).map((other) =>
      setKey(distinct([...setMembers(other), ...setMembers(set)])),
    );
    found = distinct([...found, ...joined.filter(isPossible)]);
  }
  return { found, isWhole };
}

/**
 * Smallest first. A chip with a unit that none of its runs needs is left out. `isWhole` is false if
 * there were too many unions to try them all.
 */
export function toChips(all: Workload[], goal: Goal, report: AreaReport) {
  const workloads = all.filter(({ weight }) => weight > 0);
  const cost = (runs: Point[], of: Goal) =>
    runs.reduce((sum, run, index) => sum + workloads[index]!.weight * (run.values[of] ?? NaN), 0);
  // Of equals, the run that needs least, and then the one with the fewest idle units.
  const ranked = workloads.map(({ points }) =>
    points
      .map((point) => ({ point, needs: neededBy(point), value: point.values[goal] ?? 0 }))
      .sort(
        (a, b) =>
          a.value - b.value ||
          a.needs.length - b.needs.length ||
          a.point.run.spec.extensions.length - b.point.run.spec.extensions.length,
      ),
  );
  const chosenOn = (units: string[]) =>
    ranked.map((options) => options.find(({ needs }) => needs.every((id) => units.includes(id)))!);
  const software = chosenOn([]).map(({ point }) => point);
  const needed = distinct(ranked.flat().map(({ needs }) => setKey(needs)));
  const { found, isWhole } = unions(needed, (set) => !!setArea(report, set));

  const chips = (workloads.length ? found : []).flatMap((set): Chip | [] => {
    const [area, units] = [setArea(report, set), setMembers(set)];
    const chosen = chosenOn(units);
    const runs = chosen.map(({ point }) => point);
    const gain = (of: Goal) => cost(software, of) / cost(runs, of);
    return area && distinct(chosen.flatMap(({ needs }) => needs)).length === units.length
      ? { set, area, runs, gains: { cycles: gain("cycles"), energy: gain("energy") } }
      : [];
  });
  return { chips: chips.sort((a, b) => a.area.ge - b.area.ge), isWhole };
}

/** Of equals, the smaller. */
export const bestChip = (chips: Chip[], goal: Goal, budget: number) =>
  least(
    chips.filter(({ area }) => area.ge <= budget),
    (chip) => -chip.gains[goal],
  );

/** What a chip saves for each thousand gates that it adds, as a share of the software's cost. */
export const savedPerKge = ({ area, gains }: Chip, of: Goal) =>
  area.ge > 0 && gains[of] ? ((1 - 1 / gains[of]) * 1000) / area.ge : null;

/**
 * The server's data lacks a plug-in's unit, but a run's area is that of its plug-ins' units and of
 * the rest of its set. Units that only ever ran together count as one.
 */
export function withPlugins(report: AreaReport, points: Point[]): AreaReport {
  const lacking = (known: AreaReport, set: string) =>
    unitsOf(known, set).filter((unit) => !setArea(known, setKey(unit.split("+"))));
  const order = (point: Point) => [lacking(report, point.set).length, setMembers(point.set).length];
  const sorted = [...new Map(points.map((point) => [point.set, point])).values()].sort(
    (a, b) => order(a)[0]! - order(b)[0]! || order(a)[1]! - order(b)[1]!,
  );
  return sorted.reduce((known, { set, run }) => {
    const [units, stored] = [lacking(known, set), run.result.area.added_ge];
    const sized = (ge: number) =>
      ({ ...known, units: { ...known.units, [units.join("+")]: { ge } } }) as AreaReport;
    const rest = units.length ? setArea(sized(0), set) : undefined;
    return rest && stored !== null ? sized(stored - rest.ge) : known;
  }, report);
}
