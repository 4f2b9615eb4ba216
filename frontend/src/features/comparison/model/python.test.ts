/** Holds the rules that the page repeats to Python's. tools/fixtures.py writes the cases. */
import { expect, it } from "vitest";

import type {
  AreaReport,
  Catalog,
  MemoryChoice,
  Result,
  RunSpec,
  Technology,
} from "../../../api/types";
import { setArea } from "../../../shared/area/setArea";
import { fileName } from "../../../shared/browser/save";
import { payloadName, payloadText, setKey } from "../../../shared/catalog/names";
import { batteryDays, energyOf, operationsPerCharge } from "../../../shared/energy/energy";
import { PRICING_DEFAULTS, pricingOf } from "../../../shared/energy/prices";
import { exactText, memoryName, memoryText, memoryValues } from "../../../shared/platform/memory";
import { type MetricId, METRICS } from "../../../shared/runs/metrics";
import { number, times } from "../../../shared/values/format";
import { readNumber } from "../../../shared/values/typedNumber";
import { run } from "../../../testing";
import { baselineIds } from "./baselines";
import { gain } from "./entries";
import python from "./fixtures.json";
import { analysed } from "./testing";

it("names a payload alike", () => {
  const payloads = Object.entries(python.payloadNames).map(([id, name]) => ({ id, name }));
  for (const { payload, text, name } of python.payloads) {
    expect(payloadText(payload)).toBe(text);
    expect(payloadName({ payloads } as Catalog, payload)).toBe(name);
  }
});

it("names a memory system alike", () => {
  const catalog = { memory_systems: python.memoryPresets } as Catalog;
  for (const { memory, text, name } of python.memories) {
    expect(memoryText(memory as MemoryChoice)).toBe(text);
    expect(memoryName(catalog, memory as MemoryChoice)).toBe(name);
    expect(memoryName(catalog, text)).toBe(name);
    const values = memoryValues(catalog, text);
    expect(values ? exactText(catalog, values) : "ideal").toBe(text);
  }
});

it("gives a set the same area", () => {
  for (const { cases, ...report } of python.areas) {
    for (const [members, expected] of cases) {
      const set = setKey(members as string[]);
      const area = setArea({ ...report, current: true } as unknown as AreaReport, set);
      expect(area ? { ge: area.ge, estimated: area.estimated } : null, set).toEqual(expected);
    }
  }
});

it("takes the same baselines, medians and speed-ups", () => {
  for (const comparison of python.comparisons) {
    const made = comparison.runs as [string, Partial<RunSpec>, number | null, string][];
    const runs = made.map(([id, spec, cycles, environment]) => {
      const one = { ...run(cycles, spec), id };
      if (one.result) one.result.provenance.environment_digest = environment;
      return one;
    });
    const expectSplits = (link: Record<string, string>, wanted: Record<string, unknown>) => {
      const of = (matrix?: { seeds: number[] }) =>
        analysed(runs, link, matrix).all.map(({ split }) =>
          split ? [split.software, split.extension] : null,
        );
      expect({ gains: of(), medianGains: of({ seeds: [0, 1, 2, 3] }) }).toEqual(wanted);
    };
    for (const { run, ...splits } of comparison.byRun) expectSplits({ baselineRun: run }, splits);
    for (const { set, style, baselines, rows, ...splits } of comparison.views) {
      const link = { baseline: setKey(set), baselineStyle: style };
      expectSplits(link, splits);
      expect(analysed(runs, link).all.map(({ baseline }) => baseline?.run.id ?? null)).toEqual(
        baselines,
      );
      const medians = analysed(runs, link, { seeds: [0, 1, 2, 3] }).all;
      expect(
        medians.map((row) => [row.run.result && row.run.id, row.range ?? [], gain(row, "cycles")]),
      ).toEqual(rows);
    }
  }
});

it("takes the server's word for the pairing with software", () => {
  const runs = [run(1000), run(250, { extensions: ["zkne"] })];
  const paired = (baseline_id: string | null) =>
    baselineIds([runs[0]!, { ...runs[1]!, baseline_id }], analysed(runs).view).get(runs[1]!.id);
  expect([paired(null), paired("other")]).toEqual([undefined, "other"]);
});

it("prices a run alike", () => {
  for (const { asked, priced, ...own } of python.prices) {
    const result = own.result as unknown as Result;
    const profiles = python.profiles as unknown as Technology[];
    const pricing = pricingOf(profiles[0]!, { ...PRICING_DEFAULTS, ...asked }, profiles);
    const read = (id: MetricId) => METRICS[id].read(result, pricing);
    const nano = (pj: number | null) => pj && pj / 1000;
    const pairs = [
      [read("coreEnergy"), nano(priced.core_pj)],
      [read("fetchEnergy"), nano(priced.fetch_pj)],
      [read("dataEnergy"), nano(priced.data_pj)],
      [read("flashEnergy"), nano(priced.flash_pj)],
      [read("cacheEnergy"), nano(priced.cache_pj)],
      [read("energy"), nano(priced.total_pj)],
      [read("time"), priced.time_us],
      [read("power"), priced.average_power_mw],
      [operationsPerCharge(read("energy"), pricing), priced.operations_per_charge],
      [read("leakageEnergy"), nano(priced.leakage_pj)],
      [energyOf(result, pricing).uncertainty, nano(priced.uncertainty_pj)],
      [batteryDays(result, pricing), priced.battery_days],
    ];
    // Python rounds to a femtojoule.
    for (const [ours, theirs] of pairs)
      expect(theirs ? ours! / theirs : ours).toEqual(theirs ? expect.closeTo(1, 4) : theirs);
  }
});

it("prints and reads numbers alike, and names a file alike", () => {
  for (const [value, ...texts] of python.printed as [number, ...string[]][]) {
    const ours = [number(value), number(value, 1), number(value, 2), times(value)];
    expect(ours.map((text) => text.replace("×", "x"))).toEqual(texts);
  }
  for (const [text, value] of python.typed)
    expect(readNumber(text as string, { min: -9 }).value ?? null, String(text)).toBe(value);
  for (const [title, name] of python.fileNames) expect(fileName(title!, "csv")).toBe(name);
});
