/** Sentences on what a view leaves out, and on what it cannot use of its link. */
import { distinct, groupBy } from "../../../shared/values/collections";
import { count, listed } from "../../../shared/values/format";
import { inLowerCase, type MetricId } from "../../../shared/runs/metrics";
import { type Entry, facetOptions, isPoint, passing, type Point } from "./entries";
import { FILTERS, type View } from "./view";

const MAX_NAMED = 4;

/** Names them by algorithm if that says exactly which, and else one by one. */
function which(some: Entry[], among: Entry[]) {
  const whole = (of: (entry: Entry) => string) => {
    const names = new Set(some.map(of));
    return among.filter((entry) => names.has(of(entry))).length === some.length && [...names];
  };
  const names =
    whole(({ work }) => work) ||
    whole(({ setName }) => setName) ||
    whole(({ rowName }) => rowName) ||
    distinct(some.map(({ rowName, setName }) => `${rowName} · ${setName}`));
  return listed(names, MAX_NAMED);
}

/** `reasonOf` completes "Left out, as …", or is false for a row that is shown. */
export function leftOut<T extends Entry>(entries: T[], reasonOf: (entry: T) => string | false) {
  const reasoned = entries.map((entry) => ({ entry, reason: reasonOf(entry) || "" }));
  return groupBy(reasoned, ({ reason }) => reason)
    .filter(([{ reason }]) => reason)
    .map((group) => {
      const some = group.map(({ entry }) => entry);
      return `Left out, as ${group[0].reason}: ${which(some, entries)} (${count(some.length, "row")}).`;
    })
    .join(" ");
}

/** Why a chart has no place for a row's figure, if so. */
export function whyUnshown(entry: Entry, metric: MetricId, view: Pick<View, "relative" | "log">) {
  const [own, name] = [entry.values[metric], inLowerCase(metric)];
  if (!isPoint(entry)) return "there is no result";
  if (own === null) return `there is no figure for ${name}`;
  if (view.relative && !entry.baseline) return "there is no run of this baseline to compare with";
  if (view.relative && !entry.baseline?.values[metric]) return `the baseline has no ${name}`;
  return view.log && own === 0 && `a log axis has no place for zero ${name}`;
}

/** On the rows that have a result but no speed-up. */
export function unpaired(points: Point[]) {
  const some = points.filter(({ baseline }) => !baseline);
  if (!some.length) return "";
  return `There is no result of that baseline, from the same tools and sources, for ${which(some, points)}.`;
}

/** What the link asks for that this comparison does not have. */
export function unmet(all: Entry[], view: View) {
  const lacks = (id: (typeof FILTERS)[number], value: string) =>
    !passing(facetOptions(all, id), [value]).length;
  const missing = [
    ...FILTERS.flatMap((id) =>
      view.filters[id].filter((v) => lacks(id, v)).map((v) => `${id}=${v}`),
    ),
    ...(view.baselineRun && !all.some(({ runs }) => runs.some(({ id }) => id === view.baselineRun))
      ? [`baselineRun=${view.baselineRun}`]
      : []),
    ...(!view.baselineRun &&
    lacks("sets", view.baseline) &&
    !all.every(({ run }) => run.spec.binary)
      ? [`baseline=${view.baseline}`]
      : []),
    ...(view.baselineStyle && lacks("styles", view.baselineStyle)
      ? [`baselineStyle=${view.baselineStyle}`]
      : []),
  ];
  return missing.length ? [`No run here matches the link's ${listed(missing, MAX_NAMED)}.`] : [];
}
