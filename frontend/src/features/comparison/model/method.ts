import type { Catalog } from "../../../api/types";
import { distinct } from "../../../shared/values/collections";
import { compilerName, hostName, UNVERIFIED } from "../../../shared/catalog/names";
import { memoryName, MODELLED_MEMORY } from "../../../shared/platform/memory";
import type { Point } from "./entries";

/** One sentence on how the figures were obtained, which travels with every export. */
export function methodOf(points: Point[], catalog: Catalog) {
  if (!points.length) return "";
  const built = points.filter(({ run }) => !run.spec.binary);
  const all = (of: (run: Point["run"]) => string, between = ", ", among = points) =>
    distinct(among.map(({ run }) => of(run))).join(between);
  const simulator = all(({ result }) => result.provenance.simulator.split(" ", 2).join(" "));
  const compiler = all(
    ({ spec, result }) => {
      const version = /\d+\.\d+\.\d+(?=( \(.*\))?$)/.exec(result.provenance.compiler)?.[0];
      return version
        ? `${compilerName(catalog, spec.compiler)} ${version}`
        : result.provenance.compiler;
    },
    " and ",
    built,
  );
  const styles = all(
    ({ spec }) => `${spec.implementation} firmware at -${spec.optimization}`,
    ", ",
    built,
  );
  const hasBinary = built.length < points.length;
  const withCaches = points.filter(({ run }) => run.result.cold_cycles && !run.spec.memory_system);
  const fromFlash = points.filter(({ run }) => run.spec.memory_system);
  const memories = distinct(points.map(({ run }) => memoryName(catalog, run.spec.memory_system)));
  const from = memories.length > 1 ? `${memories.length} memory systems` : memories[0];
  const cached = distinct(withCaches.map(({ facets }) => facets.cores.label));
  const sources = distinct(
    points.flatMap(({ run }) => run.result.provenance.user_sources?.slice(0, 12) ?? []),
  );
  const seeds = points[0]!.runs.length;
  return (
    `Measured by ISEbench under ${simulator}, on the RTL of ${all(({ spec }) => hostName(catalog, { ...spec, memory_system: undefined }), " and of ")}` +
    `${fromFlash.length ? `, from ${from}` : ""}` +
    (built.length
      ? `; ${styles} from ${compiler}; every output ${hasBinary ? "of that " : ""}verified.`
      : ".") +
    (hasBinary ? ` ${UNVERIFIED}` : "") +
    (sources.length
      ? ` Some code or RTL is a user's, from sources ${sources.join(" and ")}.`
      : "") +
    (points.some(({ run }) => run.result.provenance.user_oracle)
      ? " The user's algorithms were verified only against the user's own oracle."
      : "") +
    (fromFlash.length ? ` ${MODELLED_MEMORY}` : "") +
    (fromFlash.some(({ run }) => run.result.cold_cycles) ? " With a cache, cycles are warm." : "") +
    (cached.length ? ` Cycles on ${cached.join(" and ")} are with warm caches.` : "") +
    (seeds > 1 ? ` Each figure is of the run with the median cycles of ${seeds} seeds.` : "")
  );
}
