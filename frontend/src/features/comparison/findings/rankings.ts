/** Where two profiles rank the sets differently, by the rule of figures/pricing/rankings.py. */
import type { Catalog } from "../../../api/types";
import { energyOf } from "../../../shared/energy/energy";
import {
  defaultProfile,
  firstProcess,
  type Pricing,
  profilePricing,
} from "../../../shared/energy/prices";
import { groupBy } from "../../../shared/values/collections";
import { count, percent } from "../../../shared/values/format";
import type { Point } from "../model/entries";

/** A lead below this share is no lead. */
const TIE = 0.005;

/** The clearest first. `ahead` takes less energy than `behind` by `first`, and more by `other`. */
export function reversals(points: Point[], first: Pricing, other: Pricing) {
  const priced = points.flatMap((point) => {
    const [ours, theirs] = [first, other].map((each) => energyOf(point.run.result, each).total);
    return ours && theirs ? { point, ours, theirs } : [];
  });
  return groupBy(priced, ({ point }) => point.row)
    .flatMap((row) => row.flatMap((a) => row.map((b) => [a, b] as const)))
    .map(([a, b]) => ({
      ...{ ahead: a.point, behind: b.point },
      ...{ lead: b.ours / a.ours - 1, otherLead: a.theirs / b.theirs - 1 },
    }))
    .filter(({ lead, otherLead }) => Math.min(lead, otherLead) >= TIE)
    .sort((a, b) => Math.min(b.lead, b.otherLead) - Math.min(a.lead, a.otherLead));
}

/** A process is held against the default, and any other profile against the first process. */
export function aboutRankings(points: Point[], pricing: Pricing, catalog: Catalog) {
  const rival = pricing.process ? defaultProfile(catalog) : firstProcess(catalog);
  const [clearest, ...others] = rival
    ? reversals(points, pricing, profilePricing(catalog, rival))
    : [];
  if (!rival || !clearest) return "";
  const { ahead, behind, lead, otherLead } = clearest;
  return (
    `The profiles rank the sets differently. For ${ahead.phrase}, ${behind.setName} takes ${percent(lead, 1)} more ` +
    `energy than ${ahead.setName} here, but ${ahead.setName} takes ${percent(otherLead, 1)} more than ${behind.setName} in “${rival.name}”.` +
    (others.length ? ` The order also changes for ${count(others.length, "other pair")}.` : "")
  );
}
