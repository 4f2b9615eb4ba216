import { execSync } from "node:child_process";

import { expect } from "@playwright/test";

import type { Comparison } from "../src/api/types";
import { chart, download, finding, grouped, PAIR, pick, rows, test } from "./fixtures";

test("a link restores the chart, baseline, filters, order and assumption", async ({
  page,
  compare,
}) => {
  const { id, runs } = await compare({
    algorithms: ["sha-256", "aes-128-ccm"],
    extension_sets: ["zbkb", "zkne+zknh"],
  });
  await page.goto(`/c/${id}`);
  await expect(page.getByRole("alert")).toContainText(
    "Zkne was enabled but never executed in runs of SHA-256",
  );
  await page.getByRole("tab", { name: "Energy" }).click();
  await page.getByLabel("Baseline", { exact: true }).selectOption("zbkb");
  await pick(page, "Relative");
  await page.getByLabel("Assumed core energy").fill("10");
  await page.getByRole("button", { name: "Algorithms" }).click();
  await page.getByRole("menuitem", { name: "SHA-256" }).click();
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Cycles", exact: true }).click();
  await expect(page).toHaveURL(/sort=cycles/);
  await page.reload();

  const { energy } = runs[0]!.result!;
  const repriced = (energy.core_pj! * 2.5 + energy.fetch_pj + energy.data_pj) / 1000;
  await expect(rows(page, "Results")).toHaveText([/Zkne\+Zknh/, /Zbkb.*1\.00×/, /Software/]);
  await expect(rows(page, "Results").last()).toContainText(repriced.toFixed(1));
  await expect(chart(page, "Energy")).toContainText("Energy (% of baseline)");
  await expect(page.getByRole("region", { name: "Energy", exact: true })).toContainText(
    "10 pJ a cycle",
  );
});

test("runs can be cancelled and retried, and zoom outlasts their results", async ({
  page,
  compare,
  request,
}) => {
  await compare({ algorithms: ["sha-256"], payloads: [1] });
  const payloads = [1, ...Array.from({ length: 8 }, (_, i) => 40_000 + i)];
  const { id } = await compare({ algorithms: ["sha-256"], payloads }, 0);
  await request.post(`/api/v1/comparisons/${id}/cancel`);
  await page.goto(`/c/${id}?chart=cycles`);
  await expect(page.getByRole("alert")).toContainText("ended without a result");

  const cycles = chart(page, "Cycles");
  const area = (await cycles.locator(".nsewdrag").boundingBox())!;
  const range = () =>
    cycles.evaluate(
      (element) =>
        (element as unknown as { layout: { xaxis: { range: number[] } } }).layout.xaxis.range,
    );
  await page.mouse.move(area.x + 40, area.y + 50);
  await page.mouse.down();
  await page.mouse.move(area.x + 160, area.y + 50, { steps: 4 });
  await page.mouse.up();
  await expect.poll(async () => (await range())[0]).toBeGreaterThan(0);
  const zoomed = await range();

  await page.getByRole("button", { name: "Retry all" }).click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect(rows(page, "Results").filter({ hasText: "Simulating" }).first()).toBeVisible();
  await expect(rows(page, "Results").filter({ hasText: "Verified" })).toHaveCount(payloads.length);
  await expect(cycles.locator(".bars .point")).toHaveCount(payloads.length + 1);
  expect(await range()).toEqual(zoomed);
  await page.getByRole("button", { name: "Reset zoom" }).click();
  await expect.poll(async () => (await range())[0]).toBe(0);
});

test("a failed run says why, and is not charted", async ({ page, compare }) => {
  const { id } = await compare({ ...PAIR, payloads: [30_000], implementations: ["bytewise"] });
  await page.goto(`/c/${id}`);
  await expect(page.getByRole("alert")).toContainText("after 32,000,000 cycles");
  await expect(chart(page, "Cycles").locator(".textpoint")).toHaveCount(1);
  await rows(page, "Results").first().getByRole("link").click();
  await expect(page.getByRole("alert")).toContainText("failed in its simulate stage");
});

test("without a worker, the page says so and runs can be cancelled", async ({ page }) => {
  await page.goto(`${process.env.WORKERLESS_URL}/explore?algorithm=sha-512`);
  await expect(page.getByText("No run passes these filters")).toBeVisible();
  await page.goto(`${process.env.WORKERLESS_URL}/new?algorithms=sha-256&sets=zknh`);
  await page.getByRole("button", { name: "Run the comparison" }).click();
  await expect(page.getByRole("alert")).toContainText("No worker is alive");
  await rows(page, "Results").first().getByRole("button", { name: "Cancel" }).click();
  await expect(rows(page, "Results")).toHaveText([/Cancelled/, /Queued/]);
  await page.getByRole("button", { name: "Cancel all" }).click();
  await expect(page.getByText("None of these runs has a result.")).toBeVisible();
});

test("a row's Retry takes all its seeds, and another open page follows", async ({
  page,
  request,
}) => {
  const server = process.env.WORKERLESS_URL!;
  const data = { algorithms: ["sha-512"], extension_sets: ["zknh"], seeds: [1, 2, 3] };
  const { id } = (await (
    await request.post(`${server}/api/v1/comparisons`, { data })
  ).json()) as Comparison;
  await request.post(`${server}/api/v1/comparisons/${id}/cancel`);
  const colleague = await page.context().newPage();
  for (const reader of [colleague, page]) {
    await reader.goto(`${server}/c/${id}`);
    await expect(reader.getByText("6 runs ended without a result, so 2 rows")).toBeVisible();
  }
  await rows(page, "Results").first().getByRole("button", { name: "Retry 3 seeds" }).dblclick();
  for (const reader of [page, colleague]) {
    await expect(reader.getByText("3 of 6 runs finished")).toBeVisible();
    await expect(rows(reader, "Results")).toHaveText([/Queued/, /Cancelled/]);
  }

  await page.context().setOffline(true);
  await expect(page.getByText(/does not answer|connection/i).first()).toBeVisible();
  await request.post(`${server}/api/v1/comparisons/${id}/cancel`);
  await page.context().setOffline(false);
  await expect(page.getByText("6 runs ended without a result")).toBeVisible();
});

test("every export has the figures, and a title stays text", async ({ page, compare }) => {
  const title = `=1+1 <b>x</b> & <a href="/x">$5_%</a> 'q' $(true) | \\`;
  const { id, runs } = await compare({ ...PAIR, title });
  const cycles = runs[1]!.result!.cycles;
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`/c/${id}`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
  await expect(finding(page)).toBeVisible();

  const item = async (name: string) => {
    await expect(page.getByRole("menu")).toBeHidden();
    await page.getByRole("button", { name: "Export" }).click();
    return page.getByRole("menuitem", { name });
  };
  const exported = async (name: string) => String(await download(page, await item(name)));
  expect(await exported("CSV")).toContain(`,${cycles},`);
  expect(JSON.parse(await exported("JSON"))).toMatchObject({ title, runs });
  const markdown = await exported("Markdown");
  expect(markdown).toContain("### =1+1 \\<b\\>x\\</b\\> \\&");
  expect(markdown).toContain(`| Zkne | ${grouped(cycles)} |`);
  expect(await exported("LaTeX")).toContain("\\$5\\_\\%\\textless{}/a\\textgreater{}");

  const svg = String(
    await download(page, page.getByRole("button", { name: "Save Energy as SVG" })),
  );
  const text = await page.evaluate(
    (markup) =>
      new DOMParser().parseFromString(markup, "image/svg+xml").documentElement.textContent,
    svg,
  );
  expect(text).toContain(title);
  expect(text).toContain("4 pJ a cycle");
  const png = await download(page, page.getByRole("button", { name: "Save Cycles as PNG" }));
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 3000]);

  for (const [name, suffix] of [
    ["Copy as curl", " --silent --noproxy '*'"],
    ["Copy as a command line", " --json"],
  ] as const) {
    await (await item(name)).click();
    await page.keyboard.press("Escape");
    const command = await page.evaluate(() => navigator.clipboard.readText());
    const again = JSON.parse(String(execSync(command + suffix, { cwd: ".." }))) as Comparison;
    expect([again.title, again.runs[1]!.result!.cycles]).toEqual([title, cycles]);
  }
});
