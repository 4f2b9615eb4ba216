import { expect, it } from "vitest";

import type { Catalog, Comparison, Run, Technology } from "../../../api/types";
import { inFirstProcess } from "../../../shared/energy/offered";
import { CATALOG, PROFILE, run } from "../../../testing";
import { analyse } from "../model/analysis";
import { VIEW_DEFAULTS } from "../model/view";
import { aboutRankings } from "./rankings";

const technologies = [
  { ...PROFILE, id: "default", name: "Scaled" },
  { ...PROFILE, id: "real", name: "Real", is_process: true, cores: ["ibex"], macros: [] },
] as unknown as Technology[];
const catalog: Catalog = { ...CATALOG, technologies };

function inProcess(made: Run, core_pj: number) {
  const core = { core_pj, scaled_pj: 0, leakage_uw: 0, clock_mhz: 500, worst_error_percent: 1 };
  const accesses = { fetches: 0, loads: 0, stores: 0, flash_loads: 0 };
  return {
    ...made,
    result: { ...made.result, accesses, processes: { real: core } },
  } as unknown as Run;
}

const comparisonOf = (runs: Run[]) => ({ runs, finished: true }) as Comparison;

function said(runs: Run[], technology = "") {
  const { points, view } = analyse(comparisonOf(runs), catalog, { ...VIEW_DEFAULTS, technology });
  return aboutRankings(points, view.pricing, catalog);
}

it("says when two profiles rank the sets of one case differently, and only then", () => {
  const [software, zkne] = [run(1100), run(1000, { extensions: ["zkne"] })];
  const reversed = [inProcess(software, 100), inProcess(zkne, 120)];
  expect(said(reversed)).toMatch(
    /10.0% more energy than Zkne here, but Zkne takes 20.0% more .*Real/,
  );
  expect(said(reversed, "real")).toMatch(/Zkne takes 20.0% more energy than .* here, .*Scaled/);
  expect(said([inProcess(software, 100), inProcess(zkne, 100.2)])).toBe("");
  expect(said([inProcess(run(1100, { algorithm: "sha" }), 100), reversed[1]!])).toBe("");
});

it("opens a new comparison in the process, unless that would lose figures", () => {
  const opened = (runs: Run[], view = "") => inFirstProcess(catalog, comparisonOf(runs), view);
  expect(opened([run(null)], "chart=size")).toBe("chart=size&technology=real");
  expect(opened([run(null)], "pj=10")).toBe("pj=10");
  expect(opened([run(null, { core: "cva6" })])).toBe("");
  const older = { ...run(9), result: { ...run(9).result!, processes: {} } };
  expect(opened([inProcess(run(10), 1), older])).toBe("");
});
