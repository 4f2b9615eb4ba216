import type { Result } from "../../api/types";
import { clockOf, energyOf } from "../energy/energy";
import type { Pricing } from "../energy/prices";

export interface Metric {
  name: string;
  /** Empty where the name says it. */
  unit: string;
  digits: 0 | 1 | 2;
  read: (result: Result, pricing: Pricing) => number | null;
}

export const payloadBytes = ({ sizes }: Result) =>
  (sizes.message_bytes ?? 0) + (sizes.ad_bytes ?? 0);

const metric = (name: string, unit: string, digits: Metric["digits"], read: Metric["read"]) => ({
  name,
  unit,
  digits,
  read,
});

/** For each of them, less is better. */
export const METRICS = {
  cycles: metric("Cycles", "", 0, (r) => r.cycles),
  coldCycles: metric("Cycles with cold caches", "", 0, (r) => r.cold_cycles),
  perByte: metric("Cycles per byte", "", 1, (r) =>
    payloadBytes(r) ? r.cycles / payloadBytes(r) : null,
  ),
  instructions: metric("Instructions", "", 0, (r) => r.instructions),
  memory: metric(
    "Memory",
    "bytes",
    0,
    ({ memory }) => memory.code_bytes + memory.static_bytes + memory.stack_bytes,
  ),
  code: metric("Code", "bytes", 0, (r) => r.memory.code_bytes),
  static: metric("Static data", "bytes", 0, (r) => r.memory.static_bytes),
  stack: metric("Stack", "bytes", 0, (r) => r.memory.stack_bytes),
  flash: metric("Flash footprint", "bytes", 0, (r) => r.memory.flash_bytes ?? null),
  ram: metric("RAM footprint", "bytes", 0, (r) => r.memory.ram_bytes ?? null),
  flashReads: metric("Flash reads", "", 0, (r) => r.counters.flash_reads ?? null),
  stalls: metric("Flash stall cycles", "", 0, ({ memory_system, counters }) =>
    memory_system ? counters.fetch_stall_cycles! + counters.load_stall_cycles! : null,
  ),
  cacheMisses: metric("Cache misses", "", 0, (r) => r.counters.cache_misses ?? null),
  energy: metric("Energy", "nJ", 1, (r, pricing) => energyOf(r, pricing).total),
  coreEnergy: metric("Core energy", "nJ", 1, (r, pricing) => energyOf(r, pricing).core),
  fetchEnergy: metric("Fetch energy", "nJ", 1, (r, pricing) => energyOf(r, pricing).fetch),
  dataEnergy: metric("Data energy", "nJ", 1, (r, pricing) => energyOf(r, pricing).data),
  leakageEnergy: metric("Leakage energy", "nJ", 1, (r, pricing) => energyOf(r, pricing).leakage),
  flashEnergy: metric("Flash energy", "nJ", 1, (r, pricing) => energyOf(r, pricing).flash),
  cacheEnergy: metric("Cache energy", "nJ", 1, (r, pricing) => energyOf(r, pricing).cache),
  time: metric("Time", "µs", 2, (r, pricing) => r.cycles / clockOf(r, pricing)),
  power: metric("Average power", "mW", 2, (r, pricing) => {
    const { total } = energyOf(r, pricing);
    return total && (total * clockOf(r, pricing)) / r.cycles;
  }),
  area: metric("Added area", "GE", 0, (r) => r.area.added_ge),
  silicon: metric("Total silicon", "µm²", 0, (r) => r.silicon?.total_um2 ?? null),
  unitSilicon: metric("Silicon of the units", "µm²", 0, (r) => r.silicon?.added_um2 ?? null),
  memorySilicon: metric("Silicon of the memory", "µm²", 0, ({ silicon }) =>
    silicon?.sram_um2 == null ? null : silicon.sram_um2 + (silicon.flash_um2 ?? 0),
  ),
  shortestTime: metric(
    "Time at the highest clock",
    "µs",
    2,
    (r) => r.silicon?.shortest_time_us ?? null,
  ),
} satisfies Record<string, Metric>;

export type MetricId = keyof typeof METRICS;

export const METRIC_IDS = Object.keys(METRICS) as MetricId[];

export const heading = ({ name, unit }: Metric) => (unit ? `${name} (${unit})` : name);

/** The metric's name within a sentence. */
export const inLowerCase = (id: MetricId) => METRICS[id].name.toLowerCase().replace(/^ram/, "RAM");

export const restsOnAssumption = (id: MetricId) => id === "power" || /energy/i.test(id);

export const restsOnSilicon = (id: string) => id === "shortestTime" || /silicon$/i.test(id);

export const restsOnClock = (id: MetricId) => id === "time" || id === "power";
