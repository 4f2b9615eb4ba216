/** A comparison's rows as the workloads of one chip. */
import { SOFTWARE } from "../../../shared/catalog/names";
import { toolsOf } from "../../../shared/runs/origin";
import { distinct, groupBy } from "../../../shared/values/collections";
import type { Entry, Point } from "../model/entries";
import { keyOf } from "../model/seeds";

/** One job, however many styles it was measured in, and how often the chip does it. */
export interface Workload {
  key: string;
  name: string;
  /** Its runs in every style and with every set, software included. */
  points: Point[];
  weight: number;
}

const HOW = { extensions: [], implementation: "", optimization: "", timing_check: undefined };
const WHERE = { core: "", memory_system: undefined, compiler: undefined };

/** The same for rows that do the same job, in any style and on any platform. */
export const jobKey = ({ run, runs }: Entry) =>
  keyOf(run.spec, { ...HOW, ...WHERE, ...(runs.length > 1 && { seed: 0 }) });

/**
 * `points` are of one platform. A link has a weight for each row, and so for each style of a job:
 * zero leaves that style out, and the job counts once, with the greatest weight that was changed.
 * A run is left out if its job has no result in software from the same tools.
 */
export function toWorkloads(points: Point[], weightOf: (row: string) => number): Workload[] {
  const workloads = groupBy(points, jobKey).flatMap((members) => {
    const weighed = members.filter(({ row }) => weightOf(row) > 0);
    const offered = weighed.length ? weighed : members;
    const software = offered.findLast(({ set }) => set === SOFTWARE);
    if (!software) return [];
    const changed = offered.map(({ row }) => weightOf(row)).filter((weight) => weight !== 1);
    return {
      key: jobKey(software),
      points: offered.filter((point) => toolsOf(point.run.result) === toolsOf(software.run.result)),
      weight: changed.length ? Math.max(...changed) : 1,
    };
  });
  return workloads.map((workload) => {
    const [{ task, run }] = workload.points as [Point];
    const alike = workloads.filter(({ points }) => points[0]!.task === task);
    const seeds = distinct(alike.map(({ points }) => points[0]!.run.spec.seed));
    const tag =
      seeds.length === alike.length ? `seed ${run.spec.seed}` : workload.points[0]!.details;
    return { ...workload, name: alike.length > 1 ? `${task} (${tag})` : task };
  });
}

/** The extensions that a run's code needs: those of its set that it executed. */
export const neededBy = ({ run, runs }: Point) =>
  run.spec.extensions.filter((id) =>
    runs.some(({ result }) => !result?.unused_extensions.includes(id)),
  );
