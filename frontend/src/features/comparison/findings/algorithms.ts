/** How the algorithms stand against each other. */
import { SOFTWARE } from "../../../shared/catalog/names";
import { payloadBytes } from "../../../shared/runs/metrics";
import { distinct, groupBy, least } from "../../../shared/values/collections";
import { listed, number, times } from "../../../shared/values/format";
import type { Point } from "../model/entries";
import { keyOf } from "../model/seeds";
import { contender, cyclesOf, isTie, leastOnes, using, usingAny } from "./wording";

/** Among algorithms that could do the same job, on the largest payload. */
export function fastestAlgorithm(points: Point[]) {
  const rivalries = groupBy(
    points,
    (point) => `${point.job} ${point.facets.payloads.value}`,
  ).filter((rivals) => rivals.some(({ work }) => work !== rivals[0].work));
  const rivals = least(rivalries, ([first]) => -payloadBytes(first.run.result));
  if (!rivals) return [];
  const fastest = leastOnes(rivals, cyclesOf);
  const first = fastest[0]!;
  const second = least(
    rivals.filter(({ work }) => work !== first.work),
    cyclesOf,
  )!;
  const [own, other] = [cyclesOf(first), cyclesOf(second)];
  const named = `${first.phrase} ${usingAny(fastest.filter(({ row }) => row === first.row))}`;
  const cycles = `${first.range ? "a median of " : ""}${number(own)} cycles`;
  const here =
    points.some(({ platform }) => platform !== first.platform) && rivals.length < points.length
      ? "on that platform"
      : "here";
  return [
    isTie(other / own)
      ? `${named} ties with ${contender(second)} as the fastest of its kind ${here}, at ${cycles}${own === other ? "" : ` against ${number(other)}`}.`
      : `${named} is the fastest of its kind ${here}, at ${cycles}; ${contender(second)} takes ${times(other / own)} as many.`,
  ];
}

const [MAX_EXCHANGES, MAX_SETS] = [4, 3];

/** The steps of a key exchange add up, so that a classical one can be set against a KEM. */
export function wholeExchanges(points: Point[]) {
  const steps = points.filter(({ kind }) => kind === "kem" || kind === "key-agreement");
  const exchanges = groupBy(steps, ({ run, runs }) =>
    keyOf(run.spec, { operation: "", extensions: [], ...(runs.length > 1 && { seed: 0 }) }),
  ).flatMap((members) => {
    const operations = distinct(members.map(({ run }) => run.spec.operation));
    const totals = groupBy(members, ({ set }) => set)
      .filter((own) => own.length === operations.length)
      .map((own) => ({ point: own[0], cycles: own.reduce((sum, p) => sum + cyclesOf(p), 0) }));
    const best = least(totals, ({ cycles }) => cycles);
    const named = totals.filter(
      (total) => totals.length <= MAX_SETS || total === best || total.point.set === SOFTWARE,
    );
    return best && operations.length > 1 ? { operations, best, named } : [];
  });
  if (!exchanges.length || exchanges.length > MAX_EXCHANGES) return [];
  const parts = exchanges
    .sort((a, b) => a.best.cycles - b.best.cycles)
    .map(({ operations, best: { point }, named }) => {
      const name = `${point.facets.algorithms.label}${point.details && ` (${point.details})`}`;
      const costs = named.map(
        (total, index) => `${number(total.cycles)}${index ? "" : " cycles"} ${using(total.point)}`,
      );
      return `For ${listed(operations)} together, ${name} takes ${listed(costs)}.`;
    });
  return [`${parts.join(" ")}${steps[0]!.range ? " These are sums of medians." : ""}`];
}
