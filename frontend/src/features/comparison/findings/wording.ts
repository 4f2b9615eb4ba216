import { SOFTWARE } from "../../../shared/catalog/names";
import { inLowerCase, type MetricId, METRICS } from "../../../shared/runs/metrics";
import { number, percent, times } from "../../../shared/values/format";
import type { Entry, Point } from "../model/entries";

/** A ratio that would print as 1.00× is a tie. */
export const isTie = (ratio: number) => times(Math.max(ratio, 1 / ratio)) === times(1);

export const cyclesOf = ({ run }: Point) => run.result.cycles;

export const using = ({ set, setName }: Entry) =>
  set === SOFTWARE ? "in software" : `with ${setName}`;

/** For runs of one case that tie: `in software or with Zbkb`. */
export const usingAny = (tied: Entry[]) => [...new Set(tied.map(using))].join(" or ");

/** `AES-128-CCM (fast) with Zkne`, where the sentence names the payload once. */
export const contender = (entry: Entry) =>
  `${entry.work}${entry.details && ` (${entry.details})`} ${using(entry)}`;

export const noun = (metric: MetricId) =>
  `${metric === "energy" ? "modelled " : ""}${inLowerCase(metric)}`;

/** `6,602 cycles`, `1,200 bytes of memory` */
export function amount(value: number, metric: MetricId) {
  const { unit, digits } = METRICS[metric];
  return `${number(value, digits)} ${unit && `${unit} of `}${noun(metric)}`;
}

/** All the items that share the least value. */
export function leastOnes<T>(items: T[], valueOf: (item: T) => number) {
  const lowest = Math.min(...items.map(valueOf));
  return items.filter((item) => valueOf(item) === lowest);
}

/** `3.83× faster`, for a speed-up. */
export function pace(ratio: number) {
  if (isTie(ratio)) return ratio === 1 ? "as fast" : "about as fast";
  return ratio > 1 ? `${times(ratio)} faster` : `${times(1 / ratio)} slower`;
}

/** `59% less`, for one figure over another. */
export function share(ratio: number) {
  if (isTie(ratio)) return ratio === 1 ? "the same" : "about the same";
  return `${percent(Math.abs(ratio - 1))} ${ratio < 1 ? "less" : "more"}`;
}
