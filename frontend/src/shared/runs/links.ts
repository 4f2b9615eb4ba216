import { pricingQuery } from "../energy/prices";

/** A link to `path` with this view, and with the technology figures that the query `from` has. */
export function withPrices(path: string, from: string, view: Record<string, string> = {}) {
  const given = Object.entries(view).filter(([, value]) => value);
  const query = [String(new URLSearchParams(given)), pricingQuery(from)].filter(Boolean).join("&");
  return query ? `${path}?${query}` : path;
}
