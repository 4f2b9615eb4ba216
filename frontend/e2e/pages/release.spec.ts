/** Every name and value that the first release put into a link still opens the same view. */
import { expect, type Page } from "@playwright/test";

import type { Plan, StudyReport } from "../../src/api/types";
import { PAIR, rows, test } from "../fixtures";

/** Follows a link within the page, which is much quicker than loading it anew. */
const follow = (page: Page, link: string) =>
  page.evaluate((link) => {
    history.pushState({ key: link }, "", link);
    dispatchEvent(new PopStateEvent("popstate"));
  }, link);

const plannedMatrix = async (page: Page) =>
  ((await (await page.waitForResponse("**/plan")).json()) as Plan).matrix;

const selectedTab = (page: Page) => page.getByRole("tab", { selected: true });

test("links to the builder", async ({ page }) => {
  const planned = plannedMatrix(page);
  await page.goto(
    "/new?algorithms=aes-128-ccm,sm3&payloads=ipv6,100%2B8%2Fnonce%3D12&sets=zbkb_zkne" +
      "&styles=fast&operations=decrypt&cores=ibex,cva6&optimization=O3&timing=variable&seed=7" +
      "&seeds=2&check=timing&title=A+%26+B#key=000102030405060708090a0b0c0d0e0f",
  );
  expect(await planned).toMatchObject({
    ...{
      algorithms: ["aes-128-ccm", "sm3"],
      payloads: ["ipv6", { message_bytes: 100, ad_bytes: 8, nonce_bytes: 12 }],
    },
    ...{ extension_sets: [["zbkb", "zkne"]], implementations: ["fast"], operations: ["decrypt"] },
    ...{ cores: ["ibex", "cva6"], optimization: "O3", data_independent_timing: false },
    ...{ seed: 7, seeds: [7, 8], timing_check: true },
    inputs: { key: "000102030405060708090a0b0c0d0e0f" },
  });
  await expect(page.getByLabel("Title")).toHaveValue("A & B");

  const empty = plannedMatrix(page);
  await follow(page, "/new?algorithms=sm3#message=");
  expect(await empty).toMatchObject({ payloads: [], inputs: { message: "" } });
});

test("links to runs", async ({ page, compare }) => {
  const [a, b] = (await compare(PAIR)).runs.map(({ id }) => id);
  await page.goto(`/runs/${b}?pj=50&read=1&write=2&mhz=3&mwh=4`);
  await expect(page.getByRole("main")).toContainText(
    /50 pJ a cycle.* 1 fJ a bit read and 2 fJ a bit written.* 3 MHz.* 4 mWh/,
  );
  const tabs = {
    ...{ counters: "Counters", provenance: "verification", timing: "Timing", waveform: "Waveform" },
    ...{ profile: "Profile", disassembly: "Disassembly", source: "Source" },
  };
  const file = "firmware/runtime/bytes.c";
  for (const [tab, name] of Object.entries(tabs)) {
    await follow(page, `/runs/${b}?tab=${tab}&function=aead_encrypt&file=${file}`);
    await expect(selectedTab(page)).toContainText(name);
    if (tab === "disassembly")
      await expect(page.getByLabel("Function")).toHaveValue("aead_encrypt");
  }
  await expect(page.getByLabel("File", { exact: true })).toHaveValue(file);
  await follow(page, `/runs/${a}/vs/${b}?function=aead_encrypt`);
  await expect(page.getByRole("heading", { name: "aead_encrypt in B" })).toBeVisible();
});

test("links to Explore, the catalog, the method and a study", async ({ page, request }) => {
  const filters = "algorithm=sm3&extension=none&payload=64&implementation=fast&status=failed";
  const listed = page.waitForRequest(/\/api\/v1\/runs\?/);
  await page.goto(`/explore?${filters}&sort=-cycles&pages=9.9,5.5`);
  const asked = (await listed).url();
  for (const part of [filters, "sort=-cycles&limit=25&cursor=5.5"]) expect(asked).toContain(part);
  await expect(page.getByRole("heading", { name: "Page 3" })).toBeVisible();

  for (const [link, name] of Object.entries({
    "/catalog?tab=extensions": "Extensions",
    "/catalog?tab=algorithms": "Algorithms",
    "/method?tab=measurement": "Cycles and memory",
    "/method?tab=energy": "Energy",
    "/method?tab=area&core=cva6": "Area",
  })) {
    await follow(page, link);
    await expect(selectedTab(page)).toContainText(name);
  }
  await expect(page.getByRole("radio", { name: "CVA6" })).toBeChecked();

  const reply = await request.post("/api/v1/studies/qiu-figure-2/run?wait=60");
  const { comparison_id, metrics, rows: measured } = (await reply.json()) as StudyReport;
  const metric = Object.keys(metrics).at(-1)!;
  await follow(
    page,
    `/studies/qiu-figure-2?c=${comparison_id}&metric=${metric}&style=fast-bitserial`,
  );
  await expect(page.getByLabel("Figure", { exact: true })).toHaveValue(metric);
  await expect(page.getByRole("radio", { name: "fast-bitserial" })).toBeChecked();
  await expect(rows(page, "Published and measured").getByRole("link").first()).toHaveAttribute(
    "href",
    `/runs/${measured[0]!.ours[0]!.run_id}`,
  );
});
