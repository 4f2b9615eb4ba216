/** It mirrors `reprice` in figures/energy.py, so that a change of profile needs no request. */
import type { Result } from "../../api/types";
import type { Pricing } from "./prices";

const NJ_IN_MWH = 3.6e9;
const SECONDS_IN_DAY = 86_400;
const WORD_BITS = 32;

const bits = (bytes = 0, halves = 0, words = 0, doubles = 0) =>
  8 * bytes + 16 * halves + 32 * words + 64 * doubles;

/** The core's figures in the profile's process, if it is one and the run has them. */
export const inProcess = ({ processes }: Result, { process }: Pricing) =>
  process && processes[process.id];

/** In MHz: the profile's clock, or what the netlist meets if that is less. A given clock stands. */
export function clockOf(result: Result, pricing: Pricing) {
  const met = pricing.given.includes("mhz") ? undefined : inProcess(result, pricing)?.clock_mhz;
  return Math.min(pricing.mhz, met ?? Infinity);
}

/** What the retired instructions need, for a run whose accesses were not counted. */
const fewestAccesses = (n: Result["counters"]) => ({
  fetches: n.instructions! - Math.floor(n.compressed_instructions! / 2),
  loads: n.loads!,
  stores: n.stores!,
  flash_loads: Math.min(n.loads!, n.flash_loaded_bytes ?? 0),
});

function ramBits({ counters: n, accesses }: Result, { process }: Pricing) {
  if (process) {
    const { fetches, loads, flash_loads, stores } = accesses ?? fewestAccesses(n);
    return [fetches, loads - flash_loads, stores].map((words) => WORD_BITS * words);
  }
  return [
    32 * (n.instructions ?? 0) - 16 * (n.compressed_instructions ?? 0),
    bits(n.loads_8, n.loads_16, n.loads_32, n.loads_64) - bits(n.flash_loaded_bytes),
    bits(n.stores_8, n.stores_16, n.stores_32, n.stores_64),
  ];
}

/** In fJ a bit, of a read and of a fill. */
function cachePrices(bytes: number, { process, given, cache }: Pricing): [number, number] {
  const macros = given.includes("cache") ? [] : (process?.macros ?? []);
  const macro = macros.find((each) => each.bytes >= bytes) ?? macros.at(-1);
  if (!macro) return [cache, cache];
  return [(1000 * macro.read_pj) / WORD_BITS, (1000 * macro.write_pj) / WORD_BITS];
}

function memoryEnergy(result: Result, pricing: Pricing) {
  const { counters: n, memory_system: memory } = result;
  const [fetched = 0, loaded = 0, stored = 0] = ramBits(result, pricing);
  const line = bits(memory?.line_bytes);
  const flash = memory ? (n.flash_reads! * line * pricing.flash) / 1e6 : null;
  const tables = ((n.flash_reads_for_loads ?? 0) * line * pricing.flash) / 1e6;
  let cache = null;
  if (memory?.cache_bytes) {
    const [read, fill] = cachePrices(memory.cache_bytes, pricing);
    cache = (WORD_BITS * n.fetched_words! * read + line * n.cache_misses! * fill) / 1e6;
  }
  const fetch = flash === null ? (fetched * pricing.read) / 1e6 : flash - tables + (cache ?? 0);
  const data = (loaded * pricing.read + stored * pricing.write) / 1e6 + tables;
  return { fetch, data, flash, cache };
}

function macroLeakage({ memory, memory_system }: Result, { process }: Pricing) {
  const macro = process?.macros.at(-1);
  const besides = memory_system ? memory_system.cache_bytes : memory.flash_bytes;
  return macro ? (macro.leakage_uw * ((memory.ram_bytes ?? 0) + (besides ?? 0))) / macro.bytes : 0;
}

const UNPRICED = { core: null, glitches: null, leakage: null, uncertainty: null };

function coreEnergy(result: Result, pricing: Pricing) {
  if (pricing.process) {
    const own = inProcess(result, pricing);
    if (!own) return UNPRICED;
    const time = result.cycles / clockOf(result, pricing);
    return {
      core: own.core_pj / 1000,
      glitches: own.glitch_pj / 1000,
      leakage: ((own.leakage_uw + macroLeakage(result, pricing)) * time) / 1000,
      uncertainty: (own.core_pj * own.worst_error_percent) / 1e5,
    };
  }
  const { core_pj, core_pj_per_cycle, worst_error_percent: worst } = result.energy;
  if (core_pj === null) return UNPRICED;
  const core = (core_pj * pricing.pj) / core_pj_per_cycle / 1000;
  return { ...UNPRICED, core, uncertainty: worst == null ? null : (core * worst) / 100 };
}

/** In nJ. `glitches` are a part of `core`, and `flash` and `cache` parts of `fetch` and `data`. */
export function energyOf(result: Result, pricing: Pricing) {
  const parts = { ...coreEnergy(result, pricing), ...memoryEnergy(result, pricing) };
  const { core, fetch, data, leakage } = parts;
  const total = core === null ? null : core + fetch + data + (leakage ?? 0);
  return { ...parts, total };
}

/** If the battery fed nothing else. */
export const operationsPerCharge = (nanojoules: number | null, { mwh }: Pricing) =>
  nanojoules ? (mwh * NJ_IN_MWH) / nanojoules : null;

/** The most operations a second that the core can do. */
export const highestRate = (result: Result, pricing: Pricing) =>
  (1e6 * clockOf(result, pricing)) / result.cycles;

/** Asleep between the operations. Null without an energy, or if the core cannot keep the rate. */
export function batteryDays(result: Result, pricing: Pricing) {
  const { total } = energyOf(result, pricing);
  const asleep = 1 - pricing.rate / highestRate(result, pricing);
  if (total === null || asleep < 0) return null;
  const perSecond = total * pricing.rate + 1000 * pricing.sleep * asleep;
  return perSecond < 1e-12 ? null : (pricing.mwh * NJ_IN_MWH) / perSecond / SECONDS_IN_DAY;
}
