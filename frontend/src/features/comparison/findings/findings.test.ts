import { expect, it, onTestFinished } from "vitest";

import type { Result, Run, TimingCheck } from "../../../api/types";
import { CATALOG, run } from "../../../testing";
import { analysed } from "../model/testing";
import { findings } from "./findings";
import { aboutLostRuns, warnings } from "./warnings";

const said = (...given: Parameters<typeof analysed>) => findings(analysed(...given));

const having = (made: Run, more: Partial<Result>) => ({
  ...made,
  result: { ...made.result!, ...more },
});

const ZKNE = { extensions: ["zkne"] };
const ZBKB = { extensions: ["zbkb"] };
const FAST = { implementation: "fast", optimization: "O2" };
const STYLES = [run(1000), run(250, ZKNE), run(500, FAST), run(100, { ...FAST, ...ZKNE })];

it("gives one case in full", () => {
  expect(said(STYLES.slice(0, 2))).toEqual([
    "AES on Zigbee is 4.00× faster with Zkne than in compact software: 250 cycles instead of " +
      "1,000, with the same memory and 75% less modelled energy.",
  ]);
});

it("calls no slower set the best", () => {
  expect(said(STYLES, { baseline: "zkne" })).toEqual([
    "The baseline, Zkne of the same style, is ahead in both cases: the best of the others takes " +
      "4.00× to 5.00× as many cycles.",
  ]);
});

it("reads a tie as a tie", () => {
  expect(said([run(1000), run(999, ZKNE)])).toEqual([
    "AES on Zigbee is about as fast with Zkne as in compact software: 999 cycles instead of " +
      "1,000, with the same memory and about the same modelled energy.",
  ]);
  expect(said([run(1000), run(1000, { algorithm: "ascon" })])).toEqual([
    "AES on Zigbee in software ties with Ascon in software as the fastest of its kind here, at 1,000 cycles.",
  ]);
});

it("names each algorithm's best set over a heatmap", () => {
  const sha = [run(900, { algorithm: "sha" }), run(600, { algorithm: "sha", ...ZBKB })];
  expect(said([...STYLES, ...sha], { chart: "heatmap" })[0]).toMatch(
    /^The best set is Zkne for AES; Zbkb for SHA\. The speed-up is 1\.50× to 5\.00×/,
  );
});

it("speaks of the chart's own metric", () => {
  const large = { memory: { ...run(1).result!.memory, code_bytes: 1500 } };
  expect(said([run(1000), having(run(250, ZKNE), large)], { chart: "memory" })[0]).toContain(
    "is ahead in one case: the best of the others takes 2.00× as much memory.",
  );
});

it("gives the last crossover over a chart of sizes, whatever the baseline and the scale", () => {
  const curve = (algorithm: string, cycles: number[]) =>
    cycles.map((each, i) => run(each, { algorithm, payload: { message_bytes: 10 * (i + 1) } }));
  const runs = [...curve("aes", [10, 30, 30, 40]), ...curve("ascon", [20, 25, 35, 50])];
  expect(said(runs, { chart: "size", scale: "relative", baseline: "zkne" })[0]).toBe(
    "AES in software overtakes Ascon in software in cycles between 20 and 30 bytes, and is behind " +
      "at no larger size measured. They change places 2 times, first between 10 and 20 bytes.",
  );
});

it("gives the ends of a trade-off, and the best use of a gate", () => {
  const sized = (made: Run, added_ge: number) =>
    having(made, { area: { added_ge, core_ge: 1, estimated: false } });
  const runs = [sized(run(1000), 0), sized(run(200, ZKNE), 800), sized(run(700, ZBKB), 100)];
  expect(said(runs, { chart: "pareto", x: "area" }).slice(0, 2)).toEqual([
    "For AES on Zigbee, Zbkb saves the most for each gate that it adds: 300 cycles of software's 1,000, for 100 GE.",
    "For AES on Zigbee, the fewest cycles are 200, with Zkne, for 800 GE of added area. " +
      "The least added area is 0 GE, in software, for 1,000 cycles: 5.00× as many.",
  ]);
});

it("leads with what a timing check found", () => {
  const checked = (made: Run, equal: boolean) => {
    const check = { cycles: { equal: true }, instructions: { equal: true }, addresses: { equal } };
    return having(made, { timing_check: check as TimingCheck });
  };
  const runs = [checked(run(1000), false), checked(run(250, ZKNE), true)];
  expect(said(runs)[0]).toBe(
    "Secrets show in the data addresses of AES in software. The timing check found no leak in the other row.",
  );
  expect(said(runs, { sets: "zkne" })[0]).toMatch(
    /^The timing check found no leak in AES with Zkne/,
  );
});

it("adds up the steps of a key exchange, for the sets that have them all", () => {
  const catalog = CATALOG.algorithms as { id: string; kind: string }[];
  const kem = { id: "kem", name: "KEM", kind: "kem", operations: [], implementations_by_core: {} };
  catalog.push(kem);
  onTestFinished(() => void catalog.pop());
  const step = (cycles: number, operation: string, set = {}) =>
    run(cycles, { algorithm: "kem", payload: null, operation, ...set });
  const runs = [step(1000, "keygen"), step(500, "keygen", ZKNE), step(1, "keygen", ZBKB)];
  expect(said([...runs, step(2000, "decaps"), step(700, "decaps", ZKNE)])[0]).toBe(
    "For keygen and decaps together, KEM takes 3,000 cycles in software and 1,200 with Zkne.",
  );
});

it("gives cycles that vary as a median and a range, with the attempts", () => {
  const runs = [3, 1, 7].map((attempts, seed) =>
    having(run(300 * attempts, { seed }), { tallies: { attempts } }),
  );
  expect(said(runs, {}, { seeds: [0, 1, 2] })).toEqual([
    "AES on Zigbee takes a median of 900 cycles in software. The seeds range from 300 to 2,100 cycles, and from 1 to 7 attempts, in software.",
  ]);
});

it("counts the runs without a result, and not their rows", () => {
  const seeds = [0, 1, 2];
  const runs = seeds.flatMap((seed) => [
    run(null, { seed }),
    run(seed ? null : 9, { seed, ...ZKNE }),
  ]);
  expect(aboutLostRuns(analysed(runs, {}, { seeds }).all)).toBe(
    "5 runs ended without a result, so 2 rows have no median to chart.",
  );
});

it("warns of mixed toolchains, idle extensions, rejections and single samples", () => {
  const other = having(run(250, ZKNE), {
    unused_extensions: ["zkne"],
    accepted: false,
    tallies: { attempts: 3 },
  });
  other.result.provenance.compiler = "gcc 14";
  expect(warnings(analysed([run(1000), other]).points, String)).toEqual([
    "These runs come from different toolchains: gcc 12; gcc 14.",
    "zkne was enabled but never executed in runs of AES.",
    "AES rejected its input in some runs, whose cycles may be those of an early exit.",
    "The cycles of AES vary with the inputs, and each row is one sample. Several seeds give a median and a range.",
  ]);
  expect(warnings(analysed(STYLES).points, String)).toEqual([]);
});
