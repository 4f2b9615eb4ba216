import type { Catalog, Result } from "../../api/types";
import { exactly } from "../values/format";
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
} as const;

export type PriceId = keyof typeof PRICES;
export type Pricing = Record<PriceId, number>;

export const PRICE_IDS = Object.keys(PRICES) as PriceId[];
/** Only a run from flash has a use for these. */
export const FLASH_PRICES: PriceId[] = ["flash", "cache"];
export const PRICING_DEFAULTS: Record<PriceId, string> = {
  pj: "",
  read: "",
  write: "",
  flash: "",
  cache: "",
  mhz: "",
  mwh: "",
};
const MAX_PRICE = 1_000_000;

const NJ_IN_MWH = 3.6e9;

/** A run that was stored before flash was modelled has no price for it. */
type Profile = Partial<Record<(typeof PRICES)[PriceId]["field"], number | null>>;

export const priceRule = (id: PriceId) => ({
  min: PRICES[id].least,
  max: MAX_PRICE,
  unit: PRICES[id].unit,
});

/** The profile's figures, except where the address holds a sensible one. */
export const pricingOf = (profile: Profile, asked = PRICING_DEFAULTS) =>
  Object.fromEntries(
    PRICE_IDS.map((id) => [
      id,
      readNumber(asked[id], priceRule(id)).value ?? profile[PRICES[id].field] ?? 0,
    ]),
  ) as Pricing;

/** Technology figures under their names in the API, which are also the command line's flags. */
export type Prices = Partial<Record<(typeof PRICES)[PriceId]["field"], string>>;

/** What another tool needs to give the page's figures. Nothing if those are the stored ones. */
export const askedPrices = (asked: Record<PriceId, string>, pricing: Pricing): Prices =>
  PRICE_IDS.some((id) => asked[id])
    ? Object.fromEntries(
        PRICE_IDS.filter((id) => asked[id] || !FLASH_PRICES.includes(id)).map((id) => [
          PRICES[id].field,
          String(pricing[id]),
        ]),
      )
    : {};

/** A sentence for each figure in the address that `pricingOf` cannot use. */
export const refusedPrices = (asked: Record<PriceId, string>) =>
  PRICE_IDS.flatMap((id) => {
    const { problem } = readNumber(asked[id], priceRule(id));
    return asked[id] && problem ? `The link's ${id}=${asked[id]} is not used. ${problem}` : [];
  });

/** The technology figures of this page's address, as a query string for a link to another page. */
export function pricingQuery(search: string) {
  const asked = [...new URLSearchParams(search)].filter(([name]) => Object.hasOwn(PRICES, name));
  return String(new URLSearchParams(asked));
}

export const isFromFlash = (result: Result | null) => Boolean(result?.memory_system);

/** The prices that these results were stored under: a run's from flash, if there is one. */
export const storedProfile = (results: (Result | null)[]) =>
  (results.find(isFromFlash) ?? results.find(Boolean))?.energy;

export const defaultProfile = (catalog: Catalog) => catalog.technologies[0]!;

const bits = (bytes = 0, halves = 0, words = 0, doubles = 0) =>
  8 * bytes + 16 * halves + 32 * words + 64 * doubles;

/** In nJ. It mirrors `reprice` in figures/energy.py, so that a change needs no request. */
export function energyOf({ energy, counters: n, memory_system: memory }: Result, pricing: Pricing) {
  const fetched = 32 * (n.instructions ?? 0) - 16 * (n.compressed_instructions ?? 0);
  const loaded = bits(n.loads_8, n.loads_16, n.loads_32, n.loads_64) - bits(n.flash_loaded_bytes);
  const stored = bits(n.stores_8, n.stores_16, n.stores_32, n.stores_64);
  const line = bits(memory?.line_bytes);
  const flash = memory ? (n.flash_reads! * line * pricing.flash) / 1e6 : null;
  const tables = ((n.flash_reads_for_loads ?? 0) * line * pricing.flash) / 1e6;
  const cache = memory?.cache_bytes
    ? ((32 * n.fetched_words! + line * n.cache_misses!) * pricing.cache) / 1e6
    : null;
  const fetch = flash === null ? (fetched * pricing.read) / 1e6 : flash - tables + (cache ?? 0);
  const data = (loaded * pricing.read + stored * pricing.write) / 1e6 + tables;
  const core =
    energy.core_pj === null
      ? null
      : (energy.core_pj * pricing.pj) / energy.core_pj_per_cycle / 1000;
  return { core, fetch, data, flash, cache, total: core === null ? null : core + fetch + data };
}

/** If the battery fed nothing else. */
export const operationsPerCharge = (nanojoules: number | null, { mwh }: Pricing) =>
  nanojoules ? (mwh * NJ_IN_MWH) / nanojoules : null;

export const energyNote = ({ pj, read, write, flash, cache }: Pricing, fromFlash = false) =>
  `Energy is modelled: the core from gate-level activity, scaled to an assumed ${exactly(pj)} pJ a cycle ` +
  `for software SHA-256; ${fromFlash ? "RAM" : "memory"} at ${exactly(read)} fJ a bit read and ${exactly(write)} fJ a bit written` +
  `${fromFlash ? `; flash at an assumed ${exactly(flash)} fJ a bit, and a cache at ${exactly(cache)}` : ""}.`;

export const clockNote = ({ mhz, mwh }: Pricing) =>
  `Time and power are at ${exactly(mhz)} MHz, and a charge is ${exactly(mwh)} mWh.`;
