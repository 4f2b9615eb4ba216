import type { Result } from "../api/types";

/** In nJ. The core's part is proportional to the assumption, so another needs no new run. */
export function energyOf({ energy }: Result, pjPerCycle = energy.core_pj_per_cycle) {
  const scale = pjPerCycle / energy.core_pj_per_cycle;
  const core = energy.core_pj === null ? null : (energy.core_pj * scale) / 1000;
  const [fetch, data] = [energy.fetch_pj / 1000, energy.data_pj / 1000];
  return { core, fetch, data, total: core === null ? null : core + fetch + data };
}

export const energyNote = (pjPerCycle: number) =>
  `Energy is modelled: the core at an assumed ${pjPerCycle} pJ a cycle, with or without ` +
  "extensions, and fetch and data by the bits moved to and from 28 nm SRAM.";

export const MAX_PJ_PER_CYCLE = 10_000;

/** The assumption that a URL holds, if it is a sensible one. */
export function parseAssumption(text: string) {
  const value = Number(text);
  return value > 0 && value <= MAX_PJ_PER_CYCLE ? value : undefined;
}
