import { expect } from "@playwright/test";

import type { AreaReport, Run } from "../src/api/types";
import { number } from "../src/shared/values/format";
import { chart, download, finding, grouped, PAIR, pick, rows, test } from "./fixtures";

test("the recommendation follows the budget and the mix, and a link keeps both", async ({
  page,
  compare,
  request,
}) => {
  const { id } = await compare({
    algorithms: ["aes-128-ccm", "sha-256"],
    extension_sets: ["zkne", "zknh"],
  });
  const { sets } = (await (await request.get("/api/v1/area")).json()) as AreaReport;
  const area = (set: string) =>
    sets.find(({ extensions }) => extensions.join("+") === set)!.added_ge;
  await page.goto(`/c/${id}?chart=area`);
  const verdict = page.getByRole("region", { name: "Recommendation" });
  await expect(verdict).toContainText("build Zkne+Zknh");
  await expect(verdict).toContainText(`${grouped(area("zkne+zknh"))} GE`);
  await expect(chart(page, "Speed-up against area")).toContainText("Pareto front");

  await page.getByLabel("Area budget").fill(String(Math.max(area("zkne"), area("zknh"))));
  await expect(verdict).toContainText("build Zkne for");
  await page.getByLabel("Operations of SHA-256").fill("100");
  await expect(verdict).toContainText("build Zknh for");
  await page.reload();
  await expect(verdict).toContainText("build Zknh for");
  await rows(page, "Workloads").last().getByRole("link").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("SHA-256 on Zigbee with Zknh");
});

test("an estimate is replaced by a synthesis on request", async ({ page, compare }) => {
  test.setTimeout(400_000);
  const { id } = await compare({ ...PAIR, extension_sets: ["xascon+zkne"] });
  await page.goto("/method?tab=area");
  const other = page.getByRole("region", { name: "Any other set" });
  await pick(other, "XAscon");
  await pick(other, "Zkne");
  await expect(other).toContainText("Estimate");

  const table = await page.context().newPage();
  await table.goto(`/c/${id}`);
  const row = rows(table, "Results").last();
  await row.getByRole("button", { name: "Synthesize" }).click();
  await row.getByRole("button", { name: "Cancel the synthesis" }).click();
  await row.getByRole("button", { name: "Synthesize" }).click();
  await expect(row).toContainText(/Synthesizing|Queued/);
  await expect(row).not.toContainText(/Synthesizing|Queued|estimate/i, { timeout: 360_000 });

  await page.reload();
  await expect(rows(page, "Areas of sets").last()).toContainText("XAscon+Zkne");
  const reply = await page.request.get("/api/v1/area/xascon+zkne");
  const exact = (await reply.json()) as { added_ge: number; estimated: boolean };
  expect(exact.estimated).toBe(false);
  await table.getByRole("button", { name: "Export" }).click();
  const latex = await download(table, table.getByRole("menuitem", { name: "LaTeX" }));
  expect(String(latex)).toContain(`& ${grouped(exact.added_ge)} &`);
});

test("another technology gives the figures that the API gives", async ({
  page,
  compare,
  request,
}) => {
  const { id } = (await compare(PAIR)).runs[1]!;
  await page.goto(`/runs/${id}`);
  await page.getByRole("button", { name: "Technology" }).click();
  await page
    .getByLabel("Profile", { exact: true })
    .and(page.getByRole("combobox"))
    .selectOption("core-only");
  await expect(page.getByLabel("RAM write")).toHaveValue("0");
  await page.getByLabel("RAM write").fill("500");
  await page.getByRole("textbox", { name: "Clock" }).fill("32");
  await expect(page).toHaveURL(/mhz=32/);
  await page.reload();

  const priced = await request.get(
    `/api/v1/runs/${id}?technology=core-only&write_fj_per_bit=500&clock_mhz=32`,
  );
  const { energy } = ((await priced.json()) as Run).result!;
  const card = (name: string) => page.getByRole("group", { name });
  await expect(card("Energy (nJ)")).toContainText((energy.total_pj! / 1000).toFixed(1));
  await expect(card("Time (µs)")).toContainText(energy.time_us.toFixed(2));
  await expect(card("Average power")).toContainText(number(energy.average_power_mw, 2));
  await expect(card("Average power")).toContainText(
    `${(energy.operations_per_charge! / 1e9).toPrecision(3)} billion`,
  );
});

test("the method page plots the model against the gates, and states its limits", async ({
  page,
}) => {
  await page.goto("/method?tab=energy");
  await expect(finding(page)).toContainText("This is not silicon");
  const heldOut = await rows(page, "Validation").count();
  await expect(
    chart(page, "Model against gate level")
      .locator(".scatterlayer .trace")
      .last()
      .locator(".point"),
  ).toHaveCount(heldOut);
  await expect(page.getByRole("region", { name: "What is left out" })).toContainText("Glitches");
  await page.goto("/studies/thesis-area");
  await expect(rows(page, "Claims").nth(1)).toContainText(/3,699 GE[\d,]+ GE/);
});

test("a run's silicon is on its page, and total silicon is an axis", async ({ page, compare }) => {
  const { id, runs } = await compare(PAIR);
  const { silicon } = runs[1]!.result!;
  await page.goto(`/runs/${runs[1]!.id}`);
  const card = (name: string) => page.getByRole("group", { name, exact: true });
  await expect(card("Total silicon (µm²)")).toContainText(grouped(silicon!.total_um2!));
  await expect(card("Highest clock (MHz)")).toContainText(number(silicon!.max_clock_mhz));
  await page.getByRole("link", { name: "Every unit's silicon and clock" }).click();
  await expect(page.getByRole("table", { name: "Silicon of sets" })).toContainText(
    grouped(silicon!.added_um2),
  );

  await page.goto(`/c/${id}?chart=pareto&x=silicon&y=shortestTime`);
  const figure = chart(page, "Time at the highest clock against total silicon");
  await expect(figure).toContainText("Total silicon (µm²)");
  await expect(page.getByText("mapping for speed in IHP SG13G2").first()).toBeVisible();
});

test("one button calibrates a user's unit and shows the new run", async ({ page, request }) => {
  test.skip(!process.env.TEST_ALL, "The API's tests run the same job.");
  test.setTimeout(400_000);
  const post = async (path: string, data: object) =>
    (await (await request.post(`/api/v1/${path}`, { data })).json()) as { id: string };
  const start = await request.get("/api/v1/playground/starts/template/extension");
  const { files } = (await start.json()) as { files: Record<string, string> };
  const sources = (await post("sources", { files })).id;
  const spec = { algorithm: "chacha20", extensions: ["xmine"], sources };
  const { id } = await post("runs?wait=60", spec);

  await page.goto(`/runs/${id}`);
  const energy = page.getByRole("group", { name: "Energy (nJ)", exact: true });
  await expect(energy).toContainText("uncalibrated", { timeout: 120_000 });
  await page.getByRole("button", { name: "Calibrate and run again" }).click();
  await expect(page.getByRole("button", { name: "Cancel the calibration" })).toBeVisible();
  await expect(page).not.toHaveURL(new RegExp(id), { timeout: 300_000 });
  await expect(energy).toContainText("core");
  await expect(energy).not.toContainText("uncalibrated");
});
