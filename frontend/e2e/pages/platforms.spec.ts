import { expect } from "@playwright/test";

import { chart, finding, pick, rows, test } from "../fixtures";

test("a described flash goes from the builder to its chart, its run and Explore", async ({
  page,
}) => {
  await page.goto("/new?algorithms=aes-128-ccm&sets=zkne&styles=fast");
  await page.getByRole("button", { name: "Describe your flash" }).click();
  await expect(page.getByRole("button", { name: "Run the comparison" })).toBeDisabled();
  await page.getByLabel("Wait states", { exact: true }).fill("32");
  await expect(page.getByRole("button", { name: "Add the memory system" })).toBeDisabled();
  await page.getByLabel("Instruction cache").selectOption("1 KiB");
  await page.getByRole("button", { name: /^Add it with/ }).click();
  await pick(page, "Flash with 8 wait states, 1 KiB cache");
  await page.reload();
  await expect(page.getByRole("status")).toContainText("12 runs");
  await page.getByRole("button", { name: "Run the comparison" }).click();

  await expect(chart(page, "Cycles against wait states")).toBeVisible();
  await expect(finding(page)).toContainText("with Zkne is the winner on all 6 platforms");
  await expect(page.getByText("Left out, as ideal memory has no flash")).toBeVisible();
  await page.getByLabel("Metric").selectOption("coldCycles");
  await expect(chart(page, "Cycles with cold caches against wait states")).toBeVisible();
  await page.getByRole("button", { name: "Memory systems" }).click();
  await page.getByRole("menuitem", { name: "Flash with 5 wait states, 1 KiB cache" }).click();
  await page.keyboard.press("Escape");
  await expect(rows(page, "Results")).toHaveCount(2);

  await rows(page, "Results").last().getByRole("link").first().click();
  await expect(page.getByRole("columnheader", { name: "Cache misses" })).toBeVisible();
  await expect(page.getByText(/flash at an assumed 3,000 fJ a bit/).first()).toBeVisible();
  await page.getByRole("tab", { name: "Counters and sizes" }).click();
  await expect(rows(page, "Memory events")).toHaveCount(8);

  await page.goto("/explore?memory_system=ws=2/cache=1k&core=ibex&compiler=gcc");
  await expect(rows(page, "Stored runs")).toHaveText([/2 wait states/, /2 wait states/]);
});
