/** Whether the answer holds from one core, memory system or compiler to the next. */
import { LAYOUT_NOISE } from "../../../shared/platform/memory";
import type { MetricId } from "../../../shared/runs/metrics";
import { distinct, groupBy, least } from "../../../shared/values/collections";
import { percent, times } from "../../../shared/values/format";
import { gain, type Point } from "../model/entries";
import { isTie, noun, using } from "./wording";

/** One algorithm, style and set, with its run on each platform in the same order. */
type Contender = Point[];

const MAX_NAMED = 3;

const nameOf = ([point]: Contender) =>
  `${point!.work}${point!.settings && ` (${point!.settings})`} ${using(point!)}`;

/** Those that could stand in for each other, and ran on every platform that any of them did. */
function rivalries(points: Point[], metric: MetricId) {
  const measured = points.filter(({ values }) => values[metric]);
  return groupBy(measured, (point) => `${point.purpose} ${point.facets.payloads.value}`).flatMap(
    (members) => {
      const platforms = distinct(members.map(({ platform }) => platform));
      const contenders = groupBy(members, (point) => point.anyPlatform + point.set)
        .filter((own) => own.length === platforms.length)
        .map((own) => platforms.map((each) => own.find(({ platform }) => platform === each)!));
      return platforms.length > 1 && contenders.length > 1 ? [contenders] : [];
    },
  );
}

/** How many times less `a` takes than `b` on one platform, or 1 where that is within the noise. */
function lead(a: Point, b: Point, metric: MetricId) {
  const ratio = b.values[metric]! / a.values[metric]!;
  const isNoise = a.run.result.memory_system && Math.max(ratio, 1 / ratio) <= 1 + LAYOUT_NOISE;
  return isNoise || isTie(ratio) ? 1 : ratio;
}

function winners(contenders: Contender[], metric: MetricId) {
  const best = contenders[0]!.map((_, at) => least(contenders, (c) => c[at]!.values[metric]!)!);
  const isBest = (contender: Contender, at: number) =>
    lead(best[at]![at]!, contender[at]!, metric) === 1;
  const always = least(
    contenders.filter((contender) => contender.every((_, at) => isBest(contender, at))),
    (contender) => -best.filter((each) => each === contender).length,
  );
  return { best, always };
}

/** Each winner, on the platform where it is furthest ahead of another. */
function clearWins(best: Contender[], metric: MetricId) {
  const wins = distinct(best).flatMap((winner) => {
    const leads = winner.flatMap((point, at) =>
      best[at] === winner
        ? distinct(best).map((rival) => ({ point, rival, by: lead(point, rival[at]!, metric) }))
        : [],
    );
    const { point, rival, by } = least(leads, ({ by }) => -by)!;
    const behind = distinct(best).length > 2 ? ` of ${nameOf(rival)}` : "";
    return by > 1
      ? `${nameOf(winner)} is ${times(by)} ahead${behind} on ${point.platformName}`
      : [];
  });
  const more = wins.length > MAX_NAMED ? [`${wins.length - MAX_NAMED} more win elsewhere`] : [];
  return [...wins.slice(0, MAX_NAMED), ...more].join("; ");
}

/** The widest change of places between two that differ in one thing: algorithm, style or set. */
function reversal(contenders: Contender[], metric: MetricId) {
  const alike: ((point: Point) => string)[] = [
    ({ settings, set }) => settings + set,
    ({ work, set }) => work + set,
    ({ anyPlatform }) => anyPlatform,
  ];
  const found = alike
    .flatMap((key) => groupBy(contenders, ([point]) => key(point!)))
    .flatMap((group) => group.flatMap((a, index) => group.slice(index + 1).map((b) => [a, b])))
    .map(([a, b]) => {
      const leads = a!.map((point, at) => lead(point, b![at]!, metric));
      const [won, lost] = [Math.max(...leads), Math.min(...leads)];
      const where = (ratio: number) => a![leads.indexOf(ratio)]!.platformName;
      return { a: a!, b: b!, won, lost, where, margin: Math.min(won, 1 / lost) };
    })
    .filter(({ margin }) => margin > 1);
  const widest = least(found, ({ margin }) => -margin);
  if (!widest) return "";
  const { a, b, won, lost, where } = widest;
  return ` But ${nameOf(a)} is ${times(won)} ahead of ${nameOf(b)} on ${where(won)}, and ${times(1 / lost)} behind it on ${where(lost)}.`;
}

/** The set whose gain over its baseline moves most. */
function movingGain(points: Point[], metric: MetricId) {
  const paired = points.filter((point) => point.baseline !== point && gain(point, metric));
  const ranges = groupBy(paired, (point) => point.anyPlatform + point.set).map((own) => {
    const [low, high] = [1, -1].map((sign) => least(own, (p) => sign * gain(p, metric)!)!);
    return { low: low!, high: high!, from: gain(low!, metric)!, to: gain(high!, metric)! };
  });
  const widest = least(ranges, ({ from, to }) => from / to);
  if (!widest || isTie(widest.to / widest.from)) return [];
  const { low, high, from, to } = widest;
  const what = metric === "cycles" ? "speed-up" : `gain in ${noun(metric)}`;
  return [
    `The ${what} of ${low.task}${low.settings && ` (${low.settings})`} ${using(low)} runs from ` +
      `${times(from)} on ${low.platformName} to ${times(to)} on ${high.platformName}.`,
  ];
}

export function aboutPlatforms(points: Point[], metric: MetricId) {
  const judged = rivalries(points, metric).map((all) => ({ all, ...winners(all, metric) }));
  const chosen = judged.find(({ always }) => !always) ?? judged[0];
  if (!chosen) return movingGain(points, metric);
  const { all, best, always } = chosen;
  const first = all[0]![0]!;
  const manyPayloads = points.some((p) => p.facets.payloads.value !== first.facets.payloads.value);
  const payload =
    manyPayloads && first.run.spec.payload ? ` for ${first.facets.payloads.label}` : "";
  const subject = `${metric === "cycles" ? "" : ` in ${noun(metric)}`}${payload}`;
  const tie = always?.some((point) => point.run.result.memory_system)
    ? `, or within the ${percent(LAYOUT_NOISE)} that the layout of code moves a run from flash,`
    : ", or level with it,";
  const verdict = always
    ? `${nameOf(always)} is the winner${subject}${distinct(best).length > 1 ? tie : ""} on ${best.length > 2 ? `all ${best.length}` : "both"} platforms.${reversal(all, metric)}`
    : `The winner${subject} depends on the platform: ${clearWins(best, metric)}.`;
  return [verdict, ...movingGain(points, metric)];
}
