import { expect } from "@playwright/test";

import type { Comparison, Run } from "../../src/api/types";
import { number } from "../../src/shared/values/format";
import { finding, PAIR, pick, rows, test } from "../fixtures";

test("a link keeps its stored profile, and the process gives the API's figures", async ({
  page,
  compare,
  request,
}) => {
  const { id, runs } = await compare(PAIR);
  const nanojoules = ({ result }: Run) => number(result!.energy.total_pj! / 1000, 1);
  await page.goto(`/c/${id}`);
  await expect(rows(page, "Results").nth(1)).toContainText(nanojoules(runs[1]!));

  const profile = page.getByRole("combobox", { name: "Profile" });
  await profile.selectOption({ index: 0 });
  await expect(page).toHaveURL(/technology=ihp-130/);
  await expect(page.getByLabel("Assumed core energy")).toBeHidden();
  const query = "technology=ihp-130&sleep_uw=0.5&operations_per_second=20";
  const reply = await request.get(`/api/v1/comparisons/${id}?${query}`);
  const priced = ((await reply.json()) as Comparison).runs[1]!;
  await expect(rows(page, "Results").nth(1)).toContainText(nanojoules(priced));

  await page.goto(`/runs/${priced.id}?technology=ihp-130`);
  await page.getByLabel("Sleep power").fill("0.5");
  await page.getByLabel("Operations").fill("20");
  const { battery_days, uncertainty_pj } = priced.result!.energy;
  const card = (name: string) => page.getByRole("group", { name });
  await expect(card("Life on one charge")).toContainText(`${number(battery_days)} days`);
  await expect(card("Energy (nJ)")).toContainText(`± ${number(uncertainty_pj! / 1000, 1)}`);
  await page.getByLabel("Operations").fill("1,000,000");
  await expect(card("Life on one charge")).toContainText("The core does at most");

  await page.goto("/method?tab=energy");
  await pick(page, "IHP SG13G2, 130 nm");
  await expect(finding(page)).toContainText("No scale is assumed");
});
