import { expect, type Page } from "@playwright/test";

import type { Run } from "../../src/api/types";
import { PAIR, rows, test } from "../fixtures";

/** On this server, runs stay queued. */
const WORKERLESS = process.env.WORKERLESS_URL!;

function posts(page: Page) {
  const paths: string[] = [];
  page.on("request", (request) => {
    const last = new URL(request.url()).pathname.split("/").at(-1)!;
    if (request.method() === "POST" && last !== "plan") paths.push(last);
  });
  return paths;
}

test("technology figures go from a run to side by side, back, and into its commands", async ({
  page,
  compare,
}) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const { runs } = await compare(PAIR);
  const { energy, cycles } = runs[1]!.result!;
  const { core_pj, core_pj_per_cycle, fetch_pj, data_pj } = energy;
  const nanojoules = (((core_pj! * 50) / core_pj_per_cycle + fetch_pj + data_pj) / 1000).toFixed(1);
  await page.goto(`/runs/${runs[1]!.id}?pj=50&mhz=1`);
  await page.getByRole("button", { name: "Beside software" }).click();
  await expect(rows(page, "Totals").filter({ hasText: /^Energy/ })).toContainText(nanojoules);
  await page.getByRole("link", { name: "Swap" }).click();
  await expect(page).toHaveURL(new RegExp(`${runs[1]!.id}/vs/`));
  await expect(page.getByRole("heading", { name: /^A: .*Zkne/ })).toBeVisible();
  await page.getByRole("link", { name: "Open A" }).click();
  await expect(page.getByRole("group", { name: "Energy" })).toContainText(nanojoules);
  await expect(page.getByRole("group", { name: "Time (µs)" })).toContainText(
    cycles.toLocaleString("en"),
  );

  await page.getByRole("button", { name: "Download" }).click();
  for (const name of ["Copy as curl", "Copy as a command line"]) {
    await page.getByRole("menuitem", { name }).click();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/pj.per.cycle=50\b/);
  }
});

test("Explore tells runs apart, shows no old rows, and keeps its ticks", async ({
  page,
  compare,
}) => {
  await compare({ algorithms: ["hight"], seed: 7, data_independent_timing: false });
  await compare({ algorithms: ["hight"], timing_check: true });
  await page.goto("/explore?algorithm=hight");
  const stored = rows(page, "Stored runs");
  await expect(stored).toContainText([/Ibexdata-independent0none found/, /Ibexvariable7–/]);
  await stored.first().getByRole("checkbox").check();
  await stored.last().getByRole("link").click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("HIGHT");
  await page.goBack();
  await expect(stored.first().getByRole("checkbox")).toBeChecked();

  await page.route(/\/api\/v1\/runs\?/, () => undefined);
  await page.getByLabel("Algorithm").selectOption("sm3");
  await expect(page.getByRole("status", { name: "Loading" })).toBeVisible();
  await expect(stored).toHaveCount(0);
});

test("a double click acts once", async ({ page }) => {
  const sent = posts(page);
  await page.goto(`${WORKERLESS}/new?algorithms=sm3&payloads=77`);
  await page.getByRole("button", { name: "Run the comparison" }).dblclick();
  await rows(page, "Results").getByRole("link").click();
  // Slow enough for Retry to have taken the place of Cancel.
  await page.getByRole("button", { name: "Cancel", exact: true }).dblclick({ delay: 150 });
  await expect(page.getByRole("button", { name: "Retry" })).toBeVisible();
  await page.getByRole("button", { name: "Retry" }).evaluate((button: HTMLElement) => {
    button.click();
    button.click();
  });
  await expect(page.getByRole("button", { name: "Cancel", exact: true })).toBeVisible();
  expect(sent).toEqual(["comparisons", "cancel", "runs"]);
});

test("a study is remembered, cancelled and retried, and notices a lost connection", async ({
  page,
  request,
}) => {
  const study = `${WORKERLESS}/studies/thesis-hash-ipv6`;
  await page.goto(study);
  await page.getByRole("button", { name: "Measure these rows" }).click();
  await page.getByRole("button", { name: "Cancel all" }).click();
  const cancelled = page.getByText(/Of (\d+) runs, \1 runs were cancelled/);
  await expect(cancelled).toBeVisible();
  const link = page.url();
  await page.goto(study);
  await expect(page).toHaveURL(link);
  await page.getByRole("button", { name: "Retry all" }).click();
  await page.getByRole("button", { name: "Cancel all" }).click();
  await expect(cancelled).toBeVisible();

  const comparison = new URL(link).searchParams.get("c");
  await request.post(`${WORKERLESS}/api/v1/comparisons/${comparison}/retry`);
  await expect(page.getByRole("status")).toContainText(/^0 of \d+ runs finished/);

  const lost = page.getByText("The connection to the server is lost");
  await page.context().setOffline(true);
  await expect(lost).toBeVisible();
  await page.context().setOffline(false);
  await expect(lost).toBeHidden();
});

test("side by side retries a cancelled run in its place", async ({ page, request }) => {
  const submit = async (payload: number) => {
    const data = { algorithm: "sm3", payload };
    return ((await (await request.post(`${WORKERLESS}/api/v1/runs`, { data })).json()) as Run).id;
  };
  const [a, b] = [await submit(78), await submit(79)];
  await page.goto(`${WORKERLESS}/runs/${a}/vs/${b}?mhz=8`);
  await page.getByRole("button", { name: "Cancel B" }).click();
  await page.getByRole("button", { name: "Retry B" }).click();
  await expect(page.getByRole("button", { name: "Cancel B" })).toBeVisible();
  await expect(page).toHaveURL(new RegExp(`${a}/vs/(?!${b})\\w+\\?mhz=8`));
});

test("a new page starts at its top, and Back returns to where one was", async ({ page }) => {
  const scrolled = () => page.evaluate(() => scrollY);
  await page.goto("/studies");
  const last = page.getByRole("main").getByRole("link").last();
  await last.scrollIntoViewIfNeeded();
  const before = await scrolled();
  expect(before).toBeGreaterThan(500);
  await last.click();
  await expect(page.getByRole("region", { name: "Finding" })).toBeVisible();
  expect(await scrolled()).toBe(0);
  await page.goBack();
  await expect.poll(scrolled).toBe(before);
  await page.goto("/catalog");
  await expect(page.getByRole("link", { name: "SHA-512", exact: true })).toBeVisible();
  expect(await scrolled()).toBe(0);
});

test("a first build shows its progress, in place of a warning about workers", async ({
  page,
  request,
}) => {
  const build = { title: "Building the Ibex simulator", step: "Compiling the model" };
  let builds = [{ ...build, finished_steps: 1, total_steps: 3, holds_up_runs: true }];
  await page.route("**/api/v1/status", async (route) =>
    route.fulfill({ json: { ...((await (await route.fetch()).json()) as object), builds } }),
  );
  const data = { algorithm: "sm3", payload: 80 };
  const { id } = (await (await request.post(`${WORKERLESS}/api/v1/runs`, { data })).json()) as Run;
  await page.goto(`${WORKERLESS}/runs/${id}`);
  const notice = page.getByRole("region", { name: "Builds under way" });
  await expect(notice).toContainText("Ibex simulator, step 2 of 3: Compiling the model.");
  await expect(page.getByText("No worker is alive")).toBeHidden();
  builds = [];
  await expect(page.getByText("No worker is alive")).toBeVisible();
  await expect(notice).toBeHidden();
  await page.unrouteAll({ behavior: "ignoreErrors" });
});
