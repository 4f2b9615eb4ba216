import { createHash } from "node:crypto";

import { expect } from "@playwright/test";

import { chart, pick, rows, test } from "../fixtures";

test("the address holds the whole form, which counts its runs", async ({ page }) => {
  await page.goto("/new");
  await expect(page.getByRole("button", { name: "Run the comparison" })).toBeDisabled();
  await pick(page, "SHA-256");
  await expect(page.getByRole("group", { name: "These help" })).toHaveText(
    /algorithmsZbbZbkbZknhZbb\+ZknhZbkb\+Zknh$/,
  );
  await page.getByRole("button", { name: "Every useful combination" }).click();
  await pick(page, "Zkne");
  await page.getByRole("button", { name: "Custom size" }).click();
  await page.getByLabel("Message bytes").fill("100");
  await page.getByLabel("Associated bytes").fill("8");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Advanced" }).click();
  await pick(page, "fast");
  await page.getByLabel("Optimisation level").selectOption("O3");
  await page.getByLabel("Title").pressSequentially("Mine & yours");

  for (const reload of [false, true]) {
    if (reload) await page.reload();
    await expect(page.getByRole("status")).toContainText("24 runs");
    await expect(page.getByText("SHA-256 makes no use of Zkne")).toBeVisible();
    await expect(page.getByRole("checkbox", { name: "100+8 bytes" })).toBeChecked();
    await expect(page.getByLabel("Optimisation level")).toHaveValue("O3");
    await expect(page.getByLabel("Title")).toHaveValue("Mine & yours");
  }
  await page.getByRole("link", { name: "Compare", exact: true }).click();
  await expect(page.getByRole("status")).toContainText("Pick at least one algorithm");
});

test("a sweep is charted against size, and can be edited", async ({ page }) => {
  await page.goto("/new?algorithms=sha-256,ascon-hash256&payloads=&sets=xascon&styles=fast");
  await page.getByRole("button", { name: "Size sweep" }).click();
  await page.getByLabel("From, bytes").fill("4");
  await page.getByLabel("To, bytes").fill("512");
  await page.getByRole("button", { name: "Add", exact: true }).click();
  await page.getByRole("button", { name: "Run the comparison" }).click();
  await expect(chart(page, "Cycles against payload size")).toBeVisible();
  await expect(page.getByRole("list", { name: "Crossovers" })).toContainText("drops below");
  await page.getByRole("link", { name: "Edit" }).click();
  await expect(page.getByRole("status")).toContainText("24 runs");
});

test("pasted bytes are checked, kept and measured", async ({ page }) => {
  await page.goto("/new?algorithms=sha-256");
  await pick(page, "Pasted bytes");
  await page.getByLabel("Message, in hex").fill("héllo");
  await expect(page.getByRole("alert")).toContainText("'h' is not a hex digit");
  await pick(page, "Text");
  await expect(page).toHaveURL(/#message=68c3a96c6c6f/);
  await page.reload();
  await page.getByRole("button", { name: "Run the comparison" }).click();
  await rows(page, "Results").getByRole("link").click();
  await page.getByRole("tab", { name: "Verification" }).click();
  await expect(page.getByText(createHash("sha256").update("héllo").digest("hex"))).toBeVisible();
});

test("the common algorithms lead, and the rest are a click or a search away", async ({ page }) => {
  await page.goto("/new");
  const chips = page.getByRole("region", { name: "Algorithms" }).getByRole("checkbox");
  await expect(page.getByRole("checkbox", { name: "AES-128-GCM" })).toBeAttached();
  expect(await chips.count()).toBeLessThan(25);
  await page.getByRole("searchbox").fill("zksh");
  await pick(page, "SM3");
  await page.getByRole("searchbox").clear();
  await expect(page.getByRole("checkbox", { name: "SM3" })).toBeChecked();
  await page.getByRole("button", { name: /Show all \d+/ }).click();
  expect(await chips.count()).toBeGreaterThan(60);
});

test("no number is changed without a word, however fast it is typed", async ({ page }) => {
  await page.goto("/new?algorithms=sha-256&seeds=500");
  await expect(page.getByRole("alert")).toContainText("seeds=500 is not used. The most is 100.");
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.getByRole("button", { name: "Custom size" }).click();
  await page.getByLabel("Message bytes").fill("2,000,000");
  await expect(page.getByText("The most is 1,048,576.")).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "Run the comparison" })).toBeDisabled();
  await page.getByLabel("Message bytes").fill("100,000");
  await page.keyboard.press("Enter");
  await page.getByLabel("Title").pressSequentially("Boot");
  await expect(page).toHaveURL(/payloads=zigbee,100000&title=Boot$/);
  await expect(page.getByRole("status")).toContainText("2 runs");
});
