import { expect } from "@playwright/test";

import type { Comparison, Plan } from "../src/api/types";
import { EXAMPLES } from "../src/features/home/examples";
import { number } from "../src/shared/values/format";
import { chart, finding, grouped, pick, rows, test } from "./fixtures";

test("from the form to the chart to the link", async ({ page, browser, request }) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("/");
  await page.getByRole("link", { name: "Build a comparison" }).click();
  await pick(page, "AES-128-CCM");
  await pick(page, "Zkne");
  await expect(page.getByRole("status")).toContainText("2 runs");
  await page.getByRole("button", { name: "Run the comparison" }).click();

  await expect(finding(page)).toContainText("faster with Zkne than in compact software");
  await pick(page, "Log");
  await expect(chart(page, "Cycles")).toContainText("log scale");
  await page.getByRole("button", { name: "Copy link" }).click();
  const link = await page.evaluate(() => navigator.clipboard.readText());

  const id = new URL(link).pathname.split("/")[2]!;
  const priced = await request.get(`/api/v1/comparisons/${id}?technology=ihp-130`);
  const { runs } = (await priced.json()) as Comparison;
  expect(runs[1]!.result!.outputs).toEqual(runs[0]!.result!.outputs);
  expect(runs[0]!.result!.outputs.tag).toHaveLength(32);

  const colleague = await (await browser.newContext()).newPage();
  await colleague.goto(link);
  for (const reader of [page, colleague]) {
    await expect(chart(reader, "Cycles")).toContainText("log scale");
    for (const [index, { result }] of runs.entries()) {
      const { code_bytes, static_bytes, stack_bytes } = result!.memory;
      await expect(rows(reader, "Results").nth(index)).toContainText(grouped(result!.cycles));
      await expect(chart(reader, "Cycles")).toContainText(grouped(result!.cycles));
      await expect(chart(reader, "Memory")).toContainText(
        grouped(code_bytes + static_bytes + stack_bytes),
      );
      await expect(chart(reader, "Energy")).toContainText(
        number(result!.energy.total_pj! / 1000, 1),
      );
    }
  }
});

/** What the first sentence of each example's finding must say, in the order of the examples. */
const ANSWERS = [
  /faster with Zkne than in compact software/,
  /(AES-128-CCM|Ascon).* is the fastest of its kind here.*(AES-128-CCM|Ascon)/,
  /^The winner depends on the platform: .* ahead.* on /,
  /^The best set is Zknh for SHA-256 and SHA-512; Zbkb for SHA3-256; XAscon for/,
  /^SHA-256 in software overtakes Ascon-Hash256 with XAscon in cycles between/,
  /^Within 2,000 GE, build/,
  /the fewest cycles are .* bytes of memory\. The least memory is/,
  /ML-KEM-768 takes [\d,]+ cycles in software, [\d,]+ with XKyber and/,
  /saves the most for each gate that it adds/,
  /^Secrets show in the data addresses of AES-128-GCM/,
  /^(ECDSA|ML-DSA|HSS).* on 262144 bytes .* is the fastest of its kind here/,
  /^For keygen and decaps together, ML-KEM-768 takes .* X25519 takes .* ECDH P-256 takes/,
  /^ML-DSA-44 sign .*: a median of [\d,]+ cycles .* The seeds range from [\d,]+ to [\d,]+ cycles, and from \d+ to \d+ attempts/,
  /^With no limit on area, XKeccak\+XKyber\+XMlDsa has the fewest cycles/,
];

test("the first page loads no Plotly, and each question gets its answer", async ({ page }) => {
  test.slow();
  expect(ANSWERS).toHaveLength(EXAMPLES.length);
  const scripts: string[] = [];
  page.on("request", (request) => scripts.push(request.url()));
  await page.goto("/", { waitUntil: "networkidle" });
  expect(scripts.filter((url) => url.includes("plotly"))).toEqual([]);

  for (const [index, { question, matrix }] of EXAMPLES.entries()) {
    // These take over 100 million cycles each.
    if (!process.env.TEST_ALL && matrix.algorithms.includes("ml-dsa-44")) {
      const plan = await page.request.post("/api/v1/comparisons/plan", { data: matrix });
      const { specs } = (await plan.json()) as Plan;
      expect(new Set(specs.map(({ algorithm }) => algorithm))).toEqual(new Set(matrix.algorithms));
      continue;
    }
    await page.getByRole("button", { name: question }).click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(question);
    await expect(finding(page).locator("p").first()).toHaveText(ANSWERS[index]!, {
      timeout: 120_000,
    });
    await expect(page.locator("[data-drawn]").first()).toBeVisible();
    await page.goBack();
  }
});

test("a comparison can be built with the keyboard alone", async ({ page }) => {
  await page.goto("/new");
  await page.getByRole("searchbox").focus();
  await page.keyboard.type("sha256 fips 180");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  const submit = page.getByRole("button", { name: "Run the comparison" });
  await expect(submit).toBeEnabled();
  for (let presses = 0; presses < 60; presses++) {
    if (await submit.evaluate((button) => button === document.activeElement)) break;
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
  await expect(finding(page)).toContainText("SHA-256 on Zigbee takes");
});

test("a study sets our figures beside the published ones", async ({ page }) => {
  await page.goto("/studies");
  await page.getByRole("link", { name: "AEADs on a Zigbee packet" }).click();
  const row = rows(page, "Published and measured").nth(1);
  await expect(row).toContainText("11,099");
  await expect(row.getByRole("link")).toHaveCount(0);
  await page.getByRole("button", { name: "Measure these rows" }).click();
  await expect(finding(page)).toContainText("geometric mean");
  await page.reload();
  const ours = await row.getByRole("link").first().innerText();
  await row.getByRole("link").first().click();
  await expect(page.getByRole("group", { name: "Cycles" })).toContainText(ours);
});

test("the API reference renders from this server", async ({ page }) => {
  await page.goto("/docs");
  await page.getByText("Submit Run").click();
  await expect(page.locator(".body-param__example")).toContainText("aes-128-ccm");
});
