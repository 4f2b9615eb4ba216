/** A technology profile as the address asks for it. */
import type { Catalog, Result, Technology } from "../../api/types";
import { readNumber } from "../values/typedNumber";

/** The figures of a technology profile: a name in the address, and its field in the API. */
export const PRICES = {
  pj: { field: "core_pj_per_cycle", label: "Assumed core energy", unit: "pJ/cycle", least: 0.001 },
  read: { field: "read_fj_per_bit", label: "RAM read", unit: "fJ/bit", least: 0 },
  write: { field: "write_fj_per_bit", label: "RAM write", unit: "fJ/bit", least: 0 },
  flash: { field: "flash_fj_per_bit", label: "Assumed flash read", unit: "fJ/bit", least: 0 },
  cache: { field: "cache_fj_per_bit", label: "Assumed cache access", unit: "fJ/bit", least: 0 },
  mhz: { field: "clock_mhz", label: "Clock", unit: "MHz", least: 0.001 },
  mwh: { field: "battery_mwh", label: "Battery", unit: "mWh", least: 0.001 },
  sleep: { field: "sleep_uw", label: "Sleep power", unit: "µW", least: 0 },
  rate: { field: "operations_per_second", label: "Operations", unit: "/s", least: 0 },
} as const;

export type PriceId = keyof typeof PRICES;

export interface Pricing extends Record<PriceId, number> {
  /** The profile, where it is a process: that prices a run absolutely, and `pj` has no part. */
  process?: Technology;
  /** The figures that the address gives. */
  given: PriceId[];
  leftOut: string[];
}

export const PRICE_IDS = Object.keys(PRICES) as PriceId[];
/** Only a run from flash has a use for these. */
export const FLASH_PRICES: PriceId[] = ["flash", "cache"];
/** How the device is used, which no choice of a profile changes. */
export const USE_PRICES: PriceId[] = ["sleep", "rate"];

export type AskedPricing = Record<PriceId | "technology", string>;

export const PRICING_DEFAULTS: AskedPricing = {
  ...{ technology: "", pj: "", read: "", write: "", flash: "", cache: "" },
  ...{ mhz: "", mwh: "", sleep: "", rate: "" },
};
const MAX_PRICE = 1_000_000;

/** An older run lacks the figures that came after it. */
type Profile = Partial<Record<(typeof PRICES)[PriceId]["field"], number | null>>;

export const priceRule = (id: PriceId) => ({
  min: PRICES[id].least,
  max: MAX_PRICE,
  unit: PRICES[id].unit,
});

/** The profile that the address names, or else `stored`, with any sensible figure that it holds. */
export function pricingOf(
  stored: Profile,
  asked = PRICING_DEFAULTS,
  technologies: Technology[] = [],
): Pricing {
  const named = technologies.find(({ id }) => id === asked.technology);
  const [profile, usual] = [named ?? stored, technologies[0]];
  const process = named?.is_process ? named : undefined;
  const typed = (id: PriceId) =>
    process && id === "pj" ? undefined : readNumber(asked[id], priceRule(id)).value;
  const figures = PRICE_IDS.map((id) => {
    const { field } = PRICES[id];
    return [id, typed(id) ?? profile[field] ?? usual?.[field] ?? 0];
  });
  return {
    ...(Object.fromEntries(figures) as Record<PriceId, number>),
    process,
    given: PRICE_IDS.filter((id) => typed(id) !== undefined),
    leftOut: (named ?? usual)?.left_out ?? [],
  };
}

/** One of the catalog's profiles as it is. By default, that which runs are stored under. */
export const profilePricing = ({ technologies }: Catalog, profile = technologies[0]!) =>
  pricingOf(profile, { ...PRICING_DEFAULTS, technology: profile.id }, technologies);

/** Technology figures under their names in the API, which are also the command line's flags. */
export type Prices = Partial<Record<(typeof PRICES)[PriceId]["field"] | "technology", string>>;

/** What another tool needs to give the page's figures. Nothing if those are the stored ones. */
export function askedPrices(asked: AskedPricing, pricing: Pricing): Prices {
  const figures = (ids: PriceId[]) =>
    Object.fromEntries(ids.map((id) => [PRICES[id].field, String(pricing[id])]));
  if (pricing.process) return { technology: pricing.process.id, ...figures(pricing.given) };
  if (!Object.keys(PRICING_DEFAULTS).some((name) => asked[name as keyof AskedPricing])) return {};
  const optional = asked.technology ? USE_PRICES : [...FLASH_PRICES, ...USE_PRICES];
  return figures(PRICE_IDS.filter((id) => asked[id] || !optional.includes(id)));
}

/** A sentence for each part of the address that `pricingOf` cannot use. */
export function refusedPrices(asked: AskedPricing, technologies: Technology[] = []) {
  const named = technologies.find(({ id }) => id === asked.technology);
  const problems = PRICE_IDS.filter((id) => asked[id]).map((id) => [
    id,
    id === "pj" && named?.is_process
      ? `${named.name} prices the core from its own gates.`
      : readNumber(asked[id], priceRule(id)).problem,
  ]);
  if (asked.technology && !named) problems.push(["technology", "This server has no such profile."]);
  return (problems as [keyof AskedPricing, string | undefined][]).flatMap(([name, problem]) =>
    problem ? `The link's ${name}=${asked[name]} is not used. ${problem}` : [],
  );
}

/** The technology figures of this page's address, as a query string for a link to another page. */
export function pricingQuery(search: string) {
  const asked = [...new URLSearchParams(search)];
  return String(new URLSearchParams(asked.filter(([n]) => Object.hasOwn(PRICING_DEFAULTS, n))));
}

export const isFromFlash = (result: Result | null) => Boolean(result?.memory_system);

/** The prices that these results were stored under: a run's from flash, if there is one. */
export const storedProfile = (results: (Result | null)[]) =>
  (results.find(isFromFlash) ?? results.find(Boolean))?.energy;

export const defaultProfile = (catalog: Catalog) => catalog.technologies[0]!;

/** The profile that is offered first. */
export const firstProcess = (catalog: Catalog) => catalog.technologies.find((t) => t.is_process);

/** For a list to choose from. */
export const profileOptions = ({ technologies }: Catalog) =>
  technologies
    .toSorted((a, b) => Number(b.is_process) - Number(a.is_process))
    .map(({ id, name }) => ({ value: id, label: name }));
