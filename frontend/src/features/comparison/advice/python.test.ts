/** Holds the tab to the server's advice. tools/advice_fixtures.py writes the cases. */
import { expect, it } from "vitest";

import type { AreaReport } from "../../../api/types";
import { setMembers } from "../../../shared/catalog/names";
import { run } from "../../../testing";
import { advice as python } from "../model/fixtures.json";
import { analysed } from "../model/testing";
import { bestChip, toChips, withPlugins } from "./chips";
import { toWorkloads } from "./workloads";

it("recommends the same chip, area and speed-up for every budget", () => {
  const { questions, ...areas } = python;
  for (const { counts, runs, answers } of questions) {
    const made = (runs as [string, string, string[], number, number][]).map(
      ([algorithm, implementation, extensions, cycles, added_ge]) => {
        const one = run(cycles, { algorithm, implementation, extensions });
        one.result!.area.added_ge = added_ge;
        return one;
      },
    );
    const { points } = analysed(made);
    const countOf = (row: string) =>
      Object.entries(counts).find(([algorithm]) => row.includes(`"${algorithm}"`))![1];
    const report = withPlugins({ ...areas, current: true } as unknown as AreaReport, points);
    const { chips } = toChips(toWorkloads(points, countOf), "cycles", report);
    for (const answer of answers) {
      const budget = answer[0] as number;
      const { set, area, gains } = bestChip(chips, "cycles", budget)!;
      expect([budget, setMembers(set), area.ge, gains.cycles]).toEqual(answer);
    }
  }
});
