import { expect, it } from "vitest";

import type { AreaReport, Catalog, Run, RunSpec } from "../../../api/types";
import { CATALOG, run } from "../../../testing";
import { analysed } from "../model/testing";
import { bestChip, savedPerKge, toChips, withPlugins } from "./chips";
import { gapsOf } from "./unmeasured";
import { toWorkloads } from "./workloads";

const REPORT = {
  current: true,
  units: { zbkb: { ge: 400 }, zkne: { ge: 900 }, zknh: { ge: 700 } },
  sets: [
    { extensions: [], added_ge: 0 },
    { extensions: ["zbkb"], added_ge: 500 },
    { extensions: ["zkne"], added_ge: 1000 },
  ],
} as unknown as AreaReport;

const RUNS = [
  run(1000),
  run(900, { extensions: ["zbkb"] }),
  run(200, { extensions: ["zkne"] }),
  run(1000, { algorithm: "sha" }),
  run(500, { algorithm: "sha", extensions: ["zbkb"] }),
];

type Weights = (row: string) => number;

function chipsOf(runs: Run[], weightOf: Weights = () => 1, report = REPORT) {
  const { points } = analysed(runs);
  return toChips(toWorkloads(points, weightOf), "cycles", withPlugins(report, points)).chips;
}

const chips = (sha: number) => chipsOf(RUNS, (row) => (row.includes('"sha"') ? sha : 1));

const summary = (runs: Run[], weightOf?: Weights) =>
  chipsOf(runs, weightOf).map(({ set, area, gains }) => [set, area.ge, gains.cycles]);

function changed(cycles: number, spec: Partial<RunSpec>, result: object) {
  const made = run(cycles, spec);
  return { ...made, result: { ...made.result!, ...result } };
}

it("offers the union of measured sets, with an estimated area", () => {
  const all = chips(1);
  expect(all.map(({ set, area, gains }) => [set, area.ge, area.estimated, gains.cycles])).toEqual([
    ["none", 0, false, 1],
    ["zbkb", 500, false, 2000 / 1400],
    ["zkne", 1000, false, 2000 / 1200],
    ["zbkb_zkne", 1500, true, 2000 / 700],
  ]);
  expect(savedPerKge(all[1]!, "cycles")).toBeCloseTo(0.6);
});

it("recommends by budget and by mix", () => {
  const best = (sha: number, budget: number) => bestChip(chips(sha), "cycles", budget)?.set;
  expect([best(1, 499), best(1, 1000), best(1, 1500)]).toEqual(["none", "zkne", "zbkb_zkne"]);
  expect(best(10, 1000)).toBe("zbkb");
  expect(best(0, Infinity)).toBe("zkne");
});

it("recommends nothing from areas that are for other RTL", () => {
  expect(chipsOf(RUNS, undefined, { ...REPORT, current: false })).toEqual([]);
});

it("builds a chip from the part of a set that a run needed", () => {
  const both = changed(200, { extensions: ["zkne", "zknh"] }, { unused_extensions: ["zknh"] });
  expect(summary([run(1000), both])).toEqual([
    ["none", 0, 1],
    ["zkne", 1000, 5],
  ]);
});

it("keeps a plug-in's set that has only an estimated area, and sizes its unit from that", () => {
  const area = { added_ge: 800, estimated: true };
  const runs = [
    ...RUNS,
    changed(100, { algorithm: "sha", extensions: ["xown", "zbkb"] }, { area }),
  ];
  expect(summary(runs)).toContainEqual(["xown_zbkb", 800, 2000 / 1000]);
  expect(bestChip(chipsOf(runs), "cycles", Infinity)).toMatchObject({
    set: "xown_zbkb_zkne",
    area: { ge: 1800, estimated: true },
  });
});

const STYLED = [
  ...RUNS,
  run(600, { implementation: "fast", optimization: "O2" }),
  run(300, { implementation: "fast", optimization: "O2", extensions: ["zkne"] }),
];

it("counts a workload once, in its best style on each chip", () => {
  expect(summary(STYLED)).toEqual([
    ["none", 0, 1],
    ["zbkb", 500, 1600 / 1100],
    ["zkne", 1000, 1600 / 1200],
    ["zbkb_zkne", 1500, 1600 / 700],
  ]);
});

it("reads a link that has a weight for each style", () => {
  const weigh = (compact: number, fast: number) => (row: string) =>
    row.includes('"sha"') ? 0 : row.includes('"fast"') ? fast : compact;
  const workload = (...weights: [number, number]) => {
    const { weight, points } = toWorkloads(analysed(STYLED).points, weigh(...weights))[0]!;
    return [weight, points.length];
  };
  expect([workload(7, 7), workload(0.5, 1), workload(0, 7), workload(0, 0)]).toEqual([
    [7, 5],
    [0.5, 5],
    [7, 2],
    [0, 5],
  ]);
});

it("sets no run against software from other tools", () => {
  const provenance = { ...run(1).result!.provenance, environment_digest: "other" };
  expect(summary([run(1000), changed(1, { extensions: ["zkne"] }, { provenance })])).toEqual([
    ["none", 0, 1],
  ]);
});

it("names the sets that have code, fit the budget and were never run", () => {
  const [aes] = CATALOG.algorithms;
  const sets = [["zbkb"], ["zkne"], ["zknd"], ["zbkb", "zkne"], ["zkne", "zknh"]];
  const operations = [{ id: "encrypt", extensions: ["zbkb", "zkne", "zknh"] }];
  const styles = { ibex: [{ id: "compact", extension_sets: sets }] };
  const algorithms = [{ ...aes, operations, implementations_by_core: styles }];
  const gaps = (runs: Run[], budget = "") => {
    const analysis = analysed(runs, { budget });
    analysis.comparison.skipped = [];
    const catalog = { ...CATALOG, algorithms } as unknown as Catalog;
    const workloads = toWorkloads(analysis.points, () => 1);
    return gapsOf(workloads, analysis, catalog, REPORT).map(({ set }) => set);
  };
  const both = run(150, { extensions: ["zbkb", "zkne"] });
  expect([gaps(RUNS), gaps(RUNS, "1499"), gaps([...RUNS, both])]).toEqual([["zbkb_zkne"], [], []]);
  expect([gaps([run(1000), both]), gaps([run(1000), both], "600")]).toEqual([[], ["zbkb"]]);
});
