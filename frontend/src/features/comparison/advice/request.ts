import type { AdviceRequest, Goal } from "../../../shared/advice/types";
import { distinct } from "../../../shared/values/collections";
import type { Analysis } from "../model/analysis";
import type { Workload } from "./workloads";

/** The tab's question, for full advice. A style stays fixed if the comparison has no other. */
export function toRequest(all: Workload[], goal: Goal, analysis: Analysis): AdviceRequest {
  const { comparison, view } = analysis;
  const workloads = all.filter(({ weight }) => weight > 0);
  const { core, memory_system, compiler } = workloads[0]!.points[0]!.run.spec;
  return {
    title: comparison.title,
    goal,
    ...(Number.isFinite(view.budget) && { budget_ge: view.budget }),
    platforms: [{ core, memory_system, compiler }],
    workload: workloads.map(({ points, weight }) => {
      const { spec } = points[0]!.run;
      const styles = distinct(points.map(({ run }) => run.spec.implementation));
      // A run on this page has only the digest of a long input, and the matrix has its bytes.
      const inputs = Object.entries(spec.inputs).map(
        ([name, bytes]) => [name, comparison.matrix?.inputs?.[name] ?? bytes] as const,
      );
      return {
        ...{ algorithm: spec.algorithm, operation: spec.operation, payload: spec.payload },
        count: weight,
        ...(styles.length === 1 && { implementation: spec.implementation }),
        ...(comparison.matrix?.optimization && { optimization: comparison.matrix.optimization }),
        ...(!spec.data_independent_timing && { data_independent_timing: false }),
        ...(spec.seed > 0 && { seed: spec.seed }),
        ...(inputs.length > 0 && { inputs: Object.fromEntries(inputs) }),
      };
    }),
  };
}
