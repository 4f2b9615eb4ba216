import { describe, expect, it } from "vitest";

import { CATALOG, PROFILE, run } from "../../../testing";
import { INKS } from "../../../charts/figure";
import { barFigure } from "../figures/bars";
import { fields, sortEntries } from "./columns";
import { crossovers, toCurves } from "./crossovers";
import { applyFilters, gain, isPoint, shown, toEntries } from "./entries";
import { toLatex, toMarkdown } from "./exports";
import { findings, warnings } from "./findings";
import { paretoFront } from "./pareto";
import { parseView, VIEW_DEFAULTS, type ViewParameters } from "./view";

const view = (changes: Partial<ViewParameters> = {}) =>
  parseView({ ...VIEW_DEFAULTS, ...changes }, PROFILE);

const entriesOf = (runs: ReturnType<typeof run>[], changes?: Partial<ViewParameters>) =>
  toEntries(runs, CATALOG, view(changes));

const pointsOf = (...given: Parameters<typeof entriesOf>) => entriesOf(...given).filter(isPoint);

const ZKNE = { extensions: ["zkne"] };
const FAST = { implementation: "fast", optimization: "O2" };
const STYLES = [run(1000), run(250, ZKNE), run(500, FAST), run(100, { ...FAST, ...ZKNE })];

describe("baselines", () => {
  const speedUps = (changes?: Partial<ViewParameters>) =>
    entriesOf(STYLES, changes).map((entry) => gain(entry, "cycles"));

  it("are the software of the same style, unless another is chosen", () => {
    expect(speedUps()).toEqual([1, 4, 1, 5]);
    expect(speedUps({ baseline: "zkne" })).toEqual([0.25, 1, 0.2, 1]);
    expect(speedUps({ baselineStyle: "compact" })).toEqual([1, 4, 2, 10]);
  });

  it("still count when the filters hide them", () => {
    const kept = applyFilters(entriesOf(STYLES), view({ sets: "zkne", styles: "fast" }).filters);
    expect(kept.map((entry) => shown(entry, "cycles", true))).toEqual([20]);
  });

  it("give no ratio when they failed or did other work", () => {
    for (const other of [run(null), run(1000, { seed: 1 }), run(1000, { payload: "ipv6" })]) {
      expect(gain(entriesOf([other, run(250, ZKNE)])[1]!, "cycles")).toBeNull();
    }
  });
});

it("reads a damaged link as the default view", () => {
  expect(view({ chart: "constructor", metric: "x", pj: "-1", scale: "?" })).toEqual(view());
});

it("prices each part again under another technology", () => {
  const { values } = entriesOf([run(1000)], { pj: "8", write: "0", mhz: "100" })[0]!;
  expect([values.coreEnergy, values.fetchEnergy, values.dataEnergy]).toEqual([8, 1, 0]);
  expect([values.time, values.power]).toEqual([10, 0.9]);
});

describe("findings", () => {
  const said = (...given: Parameters<typeof entriesOf>) => findings(pointsOf(...given), "software");

  it("give one case in full", () => {
    expect(said(STYLES.slice(0, 2))).toEqual([
      "AES on Zigbee is 4.00× faster with Zkne than in compact software: 250 cycles instead of " +
        "1,000, with the same memory and 75% less modelled energy.",
    ]);
  });

  it("do not call a loss a gain", () => {
    expect(said([run(100), run(200, ZKNE)])[0]).toMatch(/2.00× slower .* 100% more modelled/);
  });

  it("give the range over many cases, and the fastest algorithm", () => {
    const [fastest, range] = said([...STYLES, run(150, { algorithm: "ascon" })]);
    expect(fastest).toMatch(/^AES on Zigbee \(fast\) with Zkne is the fastest.* Ascon .* 1.50×/);
    expect(range).toMatch(/^Zkne is the best set in both cases.* 4.00× to 5.00×/);
  });

  it("warn of mixed toolchains and idle extensions", () => {
    const other = run(250, ZKNE);
    other.result!.provenance.compiler = "gcc 14";
    other.result!.unused_extensions = ["zkne"];
    expect(warnings(pointsOf([run(1000), other]), String)).toEqual([
      "These runs come from different toolchains: gcc 12; gcc 14.",
      "zkne was enabled but never executed in runs of AES.",
    ]);
    expect(warnings(pointsOf(STYLES), String)).toEqual([]);
  });
});

it("finds where curves for the same job cross, also through a tie", () => {
  const curve = (algorithm: string, cycles: number[]) =>
    cycles.map((value, i) => run(value, { algorithm, payload: { message_bytes: 10 * (i + 1) } }));
  const runs = [
    ...curve("aes", [40, 50, 60]),
    ...curve("ascon", [20, 50, 80]),
    ...curve("sha", [1, 99, 1]),
  ];
  const found = crossovers(toCurves(pointsOf(runs), (point) => point.values.cycles));
  expect(found).toMatchObject([
    { from: 10, to: 30, bytes: 20, lowerAfter: { name: "AES · Software" } },
  ]);
});

it("keeps ties on the Pareto front, and drops what is beaten on one axis", () => {
  const at = (...pairs: [number, number][]) => pairs.map(([x, y]) => ({ x, y }));
  expect(paretoFront(at([3, 1], [1, 5], [1, 4], [2, 4], [3, 1], [4, 2]))).toEqual(
    at([1, 4], [3, 1], [3, 1]),
  );
});

it("stacks a relative bar out of shares of the baseline's total, but not on a log axis", () => {
  const lengths = (changes: Partial<ViewParameters>) =>
    (
      barFigure(entriesOf(STYLES.slice(0, 1)), "memory", view(changes), INKS.light)!.data as {
        width?: number;
        x: number[];
      }[]
    )
      .filter((trace) => trace.width)
      .map(({ x }) => x[0]);
  expect(lengths({ scale: "relative" })).toEqual([50, 30, 20]);
  expect(lengths({ axis: "log" })).toEqual([1000]);
});

it("sorts by figure, with missing ones last either way", () => {
  const entries = entriesOf([run(null, { seed: 1 }), run(9), run(10, ZKNE)]);
  const sorted = (sort: string) =>
    sortEntries(entries, fields(entries, view()), sort).map((e) => e.values.cycles);
  expect([sorted("cycles"), sorted("-cycles")]).toEqual([
    [9, 10, null],
    [10, 9, null],
  ]);
});

it("escapes a title in each export", () => {
  const entries = entriesOf(STYLES);
  const sheet = {
    title: "a|b_{c}\\<d>",
    fields: fields(entries, view()),
    entries,
    note: "5%",
    link: "http://x",
  };
  expect(toMarkdown(sheet)).toContain("### a\\|b\\_{c}\\\\\\<d\\>\n");
  expect(toLatex(sheet)).toContain(
    "\\caption{a\\textbar{}b\\_\\{c\\}\\textbackslash{}\\textless{}d\\textgreater{}}",
  );
  expect(toLatex(sheet)).toContain("Zkne & 250 & 4.00$\\times$ &");
});

describe("seeds", () => {
  const seeded = (cycles: (number | null)[], changes = {}) =>
    cycles.map((each, seed) => run(each, { ...changes, seed }));
  const medians = (runs: ReturnType<typeof run>[]) => toEntries(runs, CATALOG, view(), true);

  it("shows the run with the median, and its speed-up over the baseline's median", () => {
    const [software, zkne] = medians([
      ...seeded([900, 1000, 800]),
      ...seeded([10, 30, 40, 20], ZKNE),
    ]);
    expect([software!.values.cycles, software!.range]).toEqual([900, [800, 1000]]);
    expect([zkne!.run.spec.seed, zkne!.range, gain(zkne!, "cycles")]).toEqual([3, [10, 40], 45]);
    expect(zkne!.rowName).toBe("AES · Zigbee");
  });

  it("gives no median while a seed has no result", () => {
    const [entry] = medians(seeded([900, null, 800]));
    expect([entry!.values.cycles, entry!.range]).toEqual([null, null]);
  });
});

it("sets no core against another, and says that there are two", () => {
  const points = pointsOf([
    run(1000),
    run(400, { core: "cva6" }),
    run(100, { ...ZKNE, core: "cva6" }),
  ]);
  expect(gain(points[2]!, "cycles")).toBe(4);
  expect(points[0]!.job).not.toBe(points[1]!.job);
  expect(warnings(points, String)[0]).toContain("different cores, ibex and cva6");
});
