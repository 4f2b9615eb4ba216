/** The sentences that go with an energy: how it was priced, how sure it is, and what it lacks. */
import type { Result } from "../../api/types";
import { distinct } from "../values/collections";
import { exactly, number, percent } from "../values/format";
import { clockOf, energyOf, highestRate, inProcess } from "./energy";
import type { PriceId, Pricing } from "./prices";

const span = (values: number[], format: (value: number) => string) =>
  distinct([Math.min(...values), Math.max(...values)].map((value) => format(value))).join(" to ");

const perAccess = (femtojoules: number) => number((32 * femtojoules) / 1000, 1);

function basis({ process, given, pj, read, write, flash, cache }: Pricing, fromFlash: boolean) {
  if (!process) {
    return (
      `Energy is modelled: the core from gate-level activity, scaled to an assumed ${exactly(pj)} pJ a cycle ` +
      `for software SHA-256; ${fromFlash ? "RAM" : "memory"} at ${exactly(read)} fJ a bit read and ${exactly(write)} fJ a bit written` +
      `${fromFlash ? `; flash at an assumed ${exactly(flash)} fJ a bit, and a cache at ${exactly(cache)}` : ""}.`
    );
  }
  const isGiven = (...ids: PriceId[]) => ids.some((id) => given.includes(id));
  const ofCache = isGiven("cache") ? `an assumed ${exactly(cache)}` : "its macro's energy";
  return (
    `Energy is modelled in ${process.name}: the core from its gates, with leakage; each access to RAM at ` +
    `${isGiven("read", "write") ? "an assumed" : "its macro's"} ${perAccess(read)} pJ a read and ${perAccess(write)} pJ a write` +
    `${fromFlash ? `; flash at an assumed ${exactly(flash)} fJ a bit, and a cache at ${ofCache}` : ""}.`
  );
}

function aboutError(results: Result[], pricing: Pricing) {
  const priced = results.map((result) => energyOf(result, pricing)).filter(({ total }) => total);
  const errors = priced.flatMap(({ uncertainty: e, total }) => (e === null ? [] : e / total!));
  return [
    errors.length > 0 &&
      `The model's worst error is ±${span(errors, (each) => percent(each, 1))} of the total.`,
    errors.length < priced.length && "An older run has its model's error only in its provenance.",
  ];
}

function aboutGlitches(results: Result[], pricing: Pricing) {
  if (pricing.process) {
    const cores = results.flatMap((result) => inProcess(result, pricing) ?? []);
    const shares = cores.map(({ glitch_pj, core_pj }) => glitch_pj / core_pj);
    return cores.length > 0 && `Glitches are included: ${span(shares, percent)} of the core.`;
  }
  const known = results.flatMap(({ processes }) => Object.entries(processes ?? {}).slice(0, 1));
  const added = known.map(([, { glitch_pj, core_pj }]) => glitch_pj / (core_pj - glitch_pj));
  return (
    known[0] && `Glitches would add ${span(added, percent)} to the core, as in ${known[0][0]}.`
  );
}

/** For the `results` in view. Without any, it says what holds for every run. */
export const energyNote = (pricing: Pricing, fromFlash = false, results: Result[] = []) =>
  [
    basis(pricing, fromFlash),
    ...aboutError(results, pricing),
    aboutGlitches(results, pricing),
    pricing.leftOut.length > 0 && `Left out: ${pricing.leftOut.join("; ")}.`,
  ]
    .filter(Boolean)
    .join(" ");

export function clockNote(pricing: Pricing, results: Result[] = []) {
  const slower = results.map((each) => clockOf(each, pricing)).filter((mhz) => mhz < pricing.mhz);
  const except = slower.length
    ? `, or at the ${span(slower, (mhz) => number(mhz, 1))} MHz that a slower netlist meets`
    : "";
  return `Time and power are at ${exactly(pricing.mhz)} MHz${except}, and a charge is ${exactly(pricing.mwh)} mWh.`;
}

export const batteryNote = ({ rate, sleep }: Pricing) =>
  `Battery life assumes ${exactly(rate)} operation${rate === 1 ? "" : "s"} a second and ${exactly(sleep)} µW of sleep, and leaves out all other work and self-discharge.`;

/** Whether another run of the same spec would give it an energy in this profile. */
export const lacksCounts = (result: Result, { process }: Pricing) =>
  Boolean(process) && result.energy.core_pj !== null && !result.accesses;

/** Why a run has no total in this profile, if it has none. */
export function whyUnpriced(result: Result, pricing: Pricing) {
  const { core_pj, core_method } = result.energy;
  // The rest of a core's method describes the memory of the profile that the run was stored under.
  if (core_pj === null)
    return pricing.process ? core_method.replace(/(?<=\.) .*/, "") : core_method;
  if (!pricing.process || inProcess(result, pricing)) return null;
  return lacksCounts(result, pricing)
    ? `A run that was stored without the counts of memory accesses has no total in ${pricing.process.name}, and only a lower bound for fetch and data. It keeps its figures in the other profiles, and a new run has both.`
    : `The worker that made the run had no model of its core in ${pricing.process.name}.`;
}

/** What casts doubt on the energies of these results in a process. */
export function processCautions(
  results: Result[],
  pricing: Pricing,
  unitName = (id: string) => id,
) {
  const cores = results.flatMap((result) => inProcess(result, pricing) ?? []);
  const missed = cores.map(({ clock_mhz }) => clock_mhz).filter((mhz) => mhz < pricing.mhz);
  return [
    ...distinct(cores.flatMap(({ scaled }) => scaled)).map(
      (unit) =>
        `The energy of ${unitName(unit)} is scaled from the default library's, and not fitted in ${pricing.process!.name}. Deep logic, such as an S-box, glitches and can take several times that, which the ± does not cover.`,
    ),
    pricing.given.includes("mhz") &&
      missed.length > 0 &&
      `A netlist that is priced meets only ${span(missed, (mhz) => number(mhz, 1))} MHz, not ${exactly(pricing.mhz)}. One that is mapped for that clock would take more energy.`,
    cores.some(({ stale }) => stale) &&
      "The RTL had changed since the energy model was fitted, so its error may not hold.",
  ].filter((text) => text !== false);
}

export const whyNoBatteryLife = (result: Result, pricing: Pricing) =>
  pricing.rate > highestRate(result, pricing)
    ? `The core does at most ${number(highestRate(result, pricing), 1)} of these operations a second.`
    : "The device would draw nothing.";
