/** What is typed is kept, and what is in view travels to runs, exports and commands. */
import { execSync } from "node:child_process";

import { expect, type Page } from "@playwright/test";

import type { Comparison } from "../src/api/types";
import { download, finding, PAIR, pick, rows, test } from "./fixtures";

const MIX = {
  algorithms: ["aes-128-ccm", "sha-256", "ascon-aead128"],
  extension_sets: ["zkne", "zknh", "xascon"],
};

const inLink = (page: Page, name: string) => new URL(page.url()).searchParams.get(name);

test("no quick edit is lost on a slow machine", async ({ page, compare }) => {
  const { id } = await compare(MIX);
  await page.goto(`/c/${id}?chart=area`);
  const weights = page.getByLabel("Operations of");
  await weights.first().selectText();
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 6 });
  for (const [index, weight] of ["50", "1,000", "3"].entries()) {
    await weights.nth(index).selectText();
    await page.keyboard.type(weight);
  }
  await expect.poll(() => inLink(page, "mix")).toBe("50,1000,3");

  await page.getByRole("button", { name: "ISE sets" }).click();
  // All within one task, so that no render comes between them.
  await page
    .getByRole("menuitem", { name: /^(Software|Zkne|Zknh)$/ })
    .first()
    .waitFor();
  await page
    .getByRole("menuitem", { name: /^(Software|Zkne|Zknh)$/ })
    .evaluateAll((items: HTMLElement[]) => items.forEach((item) => item.click()));
  await expect.poll(() => inLink(page, "sets")).toBe("none,zkne,zknh");
  await session.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  await page.reload();
  await expect(weights.nth(1)).toHaveValue("1,000");
});

test("a figure is read as typed, or refused with the cause", async ({ page, compare }) => {
  await page.goto(`/c/${(await compare(PAIR)).id}?columns=all&mhz=32`);
  await page.getByRole("button", { name: "Technology" }).click();
  await page.getByLabel("Battery").clear();
  await page.getByLabel("Battery").pressSequentially("2,400");
  await page.getByLabel("Clock").fill("0");
  await expect(page.getByRole("alert")).toHaveText(
    "The least is 0.001 MHz. The value 32 is still in use.",
  );
  await expect(page.getByText("at 32 MHz, and a charge is 2,400 mWh")).toBeVisible();
  expect([inLink(page, "mwh"), inLink(page, "mhz")]).toEqual(["2400", "32"]);
});

test("the baseline and the technology reach every export, command and run", async ({
  page,
  compare,
}) => {
  const { id, runs } = await compare({ ...PAIR, title: "Größe ≤ 2 kB" });
  const [software, zkne] = runs.map(({ result }) => result!);
  const { core_pj, fetch_pj, data_pj } = software!.energy;
  const energy = (core_pj! * 2.5 + fetch_pj + data_pj) / 1000;
  const speedUp = zkne!.cycles / software!.cycles;
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`/c/${id}?baseline=zkne&pj=10`);
  await expect(finding(page)).toContainText("faster with Zkne than in software");
  await page.getByRole("button", { name: "Export" }).click();

  const copied = async (name: string, suffix = "") => {
    await page.getByRole("menuitem", { name }).click();
    const command = await page.evaluate(() => navigator.clipboard.readText());
    return String(
      execSync(command + suffix, { cwd: "..", env: { ...process.env, COLUMNS: "200" } }),
    );
  };
  const again = JSON.parse(await copied("Copy as curl", " --silent --noproxy '*'")) as Comparison;
  expect(again.runs[0]!.result!.energy.total_pj! / 1000).toBeCloseTo(energy);
  expect(await copied("Copy as a command line")).toMatch(
    new RegExp(`none .* ${speedUp.toFixed(2)}x .* ${energy.toFixed(1)}`),
  );

  const saved = page.waitForEvent("download");
  const csv = String(await download(page, page.getByRole("menuitem", { name: "CSV" })));
  expect((await saved).suggestedFilename()).toBe("größe-2-kb.csv");
  const [head, first] = csv.split("\r\n").map((line) => line.split(","));
  const cell = (name: string) => first![head!.indexOf(name)];
  expect(cell("baseline_id")).toBe(runs[1]!.id);
  expect(Number(cell("speedup"))).toBeCloseTo(speedUp, 3);
  expect(Number(cell("total_pj")) / 1000).toBeCloseTo(energy);

  await rows(page, "Results").first().getByRole("link").click();
  await expect(page.getByRole("group", { name: "Energy (nJ)" })).toContainText(energy.toFixed(1));
});

test("chosen runs are copied with their own bytes", async ({ page, compare, request }) => {
  const inputs = { message: "ab".repeat(200) };
  const { runs } = await compare({ algorithms: ["sha-256"], inputs });
  const chosen = await request.post("/api/v1/comparisons/from-runs", {
    data: { run_ids: [runs[0]!.id] },
  });
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`/c/${((await chosen.json()) as Comparison).id}`);
  await page.getByRole("button", { name: "Export" }).click();
  await page.getByRole("menuitem", { name: "Copy as a command line" }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(
    `--input=message=${inputs.message}`,
  );
});

test("a chart names what it leaves out, and offers no metric that it cannot draw", async ({
  page,
  compare,
}) => {
  const { id } = await compare({ ...MIX, payloads: [16, 64] });
  await page.goto(`/c/${id}?chart=size&baseline=zkne`);
  await pick(page, "Relative");
  await expect(page.getByRole("note")).toHaveText(
    "Left out, as there is no run of this baseline to compare with: SHA-256 and Ascon-AEAD128 (8 rows).",
  );
  await page.goto(`/c/${id}?chart=pareto&x=area&axis=log`);
  await expect(page.getByRole("note")).toContainText("zero added area: Software (6 rows)");
  await page.goto(`/c/${id}?chart=heatmap`);
  await expect(page.getByRole("option", { name: "Added area" })).toBeDisabled();
});

test("a saved chart keeps its title, legend, plot and caption apart", async ({ page, compare }) => {
  const title = "A long title that says all about the sensor node and its traffic. "
    .repeat(3)
    .trim();
  const styles = { implementations: ["compact", "fast"], payloads: [16, 64] };
  await page.goto(`/c/${(await compare({ ...MIX, ...styles, title })).id}?chart=size`);
  const svg = String(await download(page, page.getByRole("button", { name: /as SVG/ })));
  await page.goto("about:blank");
  await page.setContent(`<body style="margin: 0">${svg}`);
  await expect(page.locator(".title")).toContainText(title);
  await expect(page.locator(".legendtext")).toContainText(Array(12).fill(" · "));
  const whole = (await page.locator("body > svg").boundingBox())!;
  let top = 0;
  for (const part of [".title", ".legend .groups, .legend .scrollbox", ".gridlayer", ".caption"]) {
    const { x, y, width, height } = (await page.locator(part).first().boundingBox())!;
    expect(y, part).toBeGreaterThanOrEqual(top);
    expect([x >= 0, x + width <= whole.width], part).toEqual([true, true]);
    top = y + height;
  }
  expect(top).toBeLessThan(whole.height);
});
