import { isFinished, type Run } from "../../../api/types";
import { UNVERIFIED } from "../../../shared/catalog/names";
import { distinct, groupBy } from "../../../shared/values/collections";
import { count, listed } from "../../../shared/values/format";
import { type Entry, isRejected, type Point, talliesOf } from "../model/entries";

export const isLost = (run: Run) => isFinished(run) && !run.result;

/** How many runs failed or were cancelled, and the first cause. Empty if none. */
export function aboutLostRuns(all: Entry[]) {
  const lost = all.flatMap((entry) => entry.runs.filter(isLost).map((run) => ({ entry, run })));
  if (!lost.length) return "";
  const rows = distinct(lost.map(({ entry }) => entry)).length;
  const effect = lost.some(({ entry }) => entry.runs.length > 1)
    ? `so ${count(rows, "row")} ${rows > 1 ? "have" : "has"} no median to chart`
    : `and the charts leave ${rows > 1 ? "them" : "it"} out`;
  const failure = lost.find(({ run }) => run.error);
  const cause = failure
    ? ` ${failure.entry.rowName} (${failure.entry.setName}): ${failure.run.error}`
    : "";
  return `${count(lost.length, "run")} ended without a result, ${effect}.${cause}`;
}

/** What a reader should know before quoting the figures. */
export function warnings(points: Point[], extensionName: (id: string) => string): string[] {
  const origins = points.map(({ run }) => run.result.provenance);
  const found: string[] = [];
  if (points.some(({ run }) => run.spec.binary)) {
    found.push(
      `${UNVERIFIED} Its code size is that of the functions that ran, and its static data that of the whole file.`,
    );
  }
  const versions = origins.flatMap(({ plugins }) => Object.entries(plugins));
  for (const [[name, first], ...others] of groupBy(versions, ([name]) => name)) {
    if (name !== "user_sources" && others.some(([, digest]) => digest !== first))
      found.push(`These runs come from different versions of the plug-in ${name}.`);
  }
  const byCore = groupBy(points, ({ run }) => run.spec.core);
  if (byCore.length > 1) {
    const names = listed(byCore.map(([first]) => first.facets.cores.label));
    found.push(
      `These runs are on different cores, ${names}, whose cycles cost different time and area. Each speed-up is over its own core.`,
    );
  }
  const differing = (of: (origin: (typeof origins)[number]) => string) =>
    groupBy(points, ({ run, facets }) => `${run.spec.core} ${facets.compilers.value}`)
      .map((group) => distinct(group.map(({ run }) => of(run.result.provenance))).filter(Boolean))
      .filter((values) => values.length > 1);
  for (const tool of ["compiler", "simulator", "core_package_version"] as const) {
    for (const tools of differing((origin) => origin[tool]))
      found.push(`These runs come from different toolchains: ${tools.join("; ")}.`);
  }
  // A run with a user's sources has a digest of its own, and the page says whose they are.
  const builtIn = points.filter(({ run }) => !run.spec.sources);
  if (distinct(builtIn.map(({ run }) => run.result.provenance.source_digest)).length > 1) {
    found.push("These runs come from different versions of the firmware or the RTL.");
  }
  if (differing((origin) => origin.energy_model).length) {
    found.push("These runs were priced by different energy models.");
  }
  for (const unit of distinct(points.flatMap(({ run }) => run.result.energy.uncalibrated))) {
    found.push(`Energy is uncalibrated for ${extensionName(unit)}: the unit's own is left out.`);
  }
  const idle = points.flatMap((point) =>
    point.run.result.unused_extensions.map((id) => ({ id, point })),
  );
  for (const group of groupBy(idle, ({ id }) => id)) {
    const works = distinct(group.map(({ point }) => point.work)).join(", ");
    found.push(`${extensionName(group[0].id)} was enabled but never executed in runs of ${works}.`);
  }
  const works = (some: Point[]) => listed(distinct(some.map(({ work }) => work)), 4);
  const rejected = points.filter(isRejected);
  if (rejected.length) {
    found.push(
      `${works(rejected)} rejected its input in some runs, whose cycles may be those of an early exit.`,
    );
  }
  const sampled = points.filter((point) => !point.range && talliesOf(point).length);
  if (sampled.length) {
    found.push(
      `The cycles of ${works(sampled)} vary with the inputs, and each row is one sample. Several seeds give a median and a range.`,
    );
  }
  return distinct(found);
}
