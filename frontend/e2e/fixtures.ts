import { readFile } from "node:fs/promises";

import { test as base, expect, type Locator, type Page } from "@playwright/test";

import type { Comparison, Matrix } from "../src/api/types";

interface Fixtures {
  /** Submits a matrix through the API, and waits for it unless told not to. */
  compare: (matrix: Matrix, wait?: number) => Promise<Comparison>;
}

/** Every test also fails on a script error, a policy violation or a request to another host. */
export const test = base.extend<Fixtures>({
  page: async ({ page }, provide) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (entry) => /Content Security/.test(entry.text()) && faults.push(entry.text()),
    );
    page.on("request", (request) => {
      if (!/^(http:\/\/127\.0\.0\.1:|data:|blob:)/.test(request.url())) faults.push(request.url());
    });
    await provide(page);
    expect(faults).toEqual([]);
  },
  compare: ({ request }, provide) =>
    provide(async (data, wait = 60) => {
      const reply = await request.post(`/api/v1/comparisons?wait=${wait}`, { data });
      expect(reply.ok(), await reply.text()).toBe(true);
      return (await reply.json()) as Comparison;
    }),
});

export const PAIR: Matrix = { algorithms: ["aes-128-ccm"], extension_sets: [["zkne"]] };

export const grouped = (value: number | undefined) => value!.toLocaleString("en-US");

export const chart = (page: Page, title: string) =>
  page.getByRole("img", { name: `${title} chart` });

export const rows = (page: Page, table: string) =>
  page.getByRole("table", { name: table, exact: true }).locator("tbody tr");

export const finding = (page: Page) => page.getByRole("region", { name: "Finding" });

/** Chips and segments hide their input behind its label. */
export const pick = (within: Page | Locator, label: string | RegExp) =>
  within.locator("label").getByText(label, { exact: true }).click();

export async function download(page: Page, trigger: Locator) {
  const [file] = await Promise.all([page.waitForEvent("download"), trigger.click()]);
  return readFile(await file.path());
}
