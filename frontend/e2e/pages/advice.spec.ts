import { type APIRequestContext, expect, type Page } from "@playwright/test";

import type { Matrix } from "../../src/api/types";
import type { Advice, AdviceRequest } from "../../src/shared/advice/types";
import { number, times } from "../../src/shared/values/format";
import { chart, download, rows, test } from "../fixtures";

const verdict = (page: Page) => page.getByRole("region", { name: "Recommendation" });

async function advise(request: APIRequestContext, question: AdviceRequest) {
  const data = { ...question, synthesize: false };
  const reply = await request.post("/api/v1/advice?wait=60", { data });
  expect(reply.status(), await reply.text()).toBe(200);
  return (await reply.json()) as Advice;
}

async function shownAdvice(page: Page) {
  const id = new URL(page.url()).pathname.split("/").at(-1)!;
  return (await (await page.request.get(`/api/v1/advice/${id}?wait=60`)).json()) as Advice;
}

test("a workload from a file becomes a report, which follows its counts", async ({ page }) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Get advice for your workload" }).click();
  const csv =
    "\ufeffAlgorithm;Implementation;Count;Label\r\nAES128-CCM;compact;50;<b>Frames</b>\r\n";
  await page
    .getByLabel("Workload file")
    .setInputFiles({ name: "day.csv", mimeType: "text/csv", buffer: Buffer.from(csv) });
  await expect(page.getByLabel("Count of item 1")).toHaveValue("50");
  await page.getByRole("button", { name: "Add an item" }).click();
  await page.keyboard.type("sha256");
  await page.getByRole("option", { name: "SHA-256", exact: true }).click();
  await page.getByLabel("Style of item 2").selectOption("compact");
  await page.getByLabel("Payload of item 2").fill("zigbe");
  await page.getByLabel("Area budget").fill("1,200");
  for (const name of ["Zkne", "Zknh"]) {
    await page.getByRole("combobox", { name: "Extensions to consider" }).fill(name);
    await page.getByRole("option", { name, exact: true }).click();
  }
  await page.reload();
  await page.getByRole("button", { name: "Find the best chip" }).click();
  await expect(page.getByRole("alert").last()).toContainText(/Item 2, payload: .*zigbee/);
  await page.getByLabel("Payload of item 2").fill("zigbee");
  await page.keyboard.press("Enter");

  await expect(verdict(page)).toContainText("Build Ibex with Zkne:");
  const first = await shownAdvice(page);
  await expect(verdict(page)).toContainText(first.sentence);
  await expect(rows(page, "Items").first()).toContainText("<b>Frames</b>");
  await expect(rows(page, "Items").first()).toContainText(number(first.items[0]!.cycles));
  await expect(chart(page, "Speed-up against area")).toContainText("Pareto front");

  await page.getByLabel("Count of item 2").selectText();
  await page.keyboard.type("50000", { delay: 120 });
  await expect(verdict(page)).toContainText("Build Ibex with Zknh:");
  await expect(rows(page, "Items").first()).toContainText("50,000");
  await page.getByLabel("Most flash").fill("10");
  await expect(verdict(page)).toContainText("Nothing fits");
  await page.reload();
  await expect(page.getByLabel("Most flash")).toHaveValue("10");

  await page.goBack();
  await expect(verdict(page)).toContainText(first.sentence);
  await expect(page.getByLabel("Count of item 2")).toHaveValue("1");
  await page.getByRole("button", { name: "Export" }).click();
  const report = await download(page, page.getByRole("menuitem", { name: "JSON" }));
  expect((JSON.parse(String(report)) as Advice).best).toEqual(first.best);
  await page.goBack();
  await expect(page.getByLabel("Area budget")).toHaveValue("1,200");
});

test("a scenario shows its sources, and its advice can be cancelled", async ({ page }) => {
  await page.goto(`${process.env.WORKERLESS_URL}/advise#request={"workload":[{"algo`);
  await expect(page.getByRole("alert")).toContainText("cut short or damaged");
  await page.getByRole("region", { name: "Scenarios" }).getByRole("button").first().click();
  const sources = page.getByRole("region", { name: "The workload's sources" });
  await expect(sources.getByRole("listitem").first()).toBeVisible();
  const [count, note] = [page.getByLabel("Count of item 1"), page.getByLabel("Note of item 1")];
  const [before, source] = [await count.inputValue(), await note.inputValue()];
  await count.fill("123");
  await expect(note).toHaveValue(
    `The count was changed from ${before}, of which the note said: ${source}`,
  );
  await count.fill(before);
  await expect(note).toHaveValue(source);

  await page.getByRole("button", { name: "Find the best chip" }).dblclick();
  await expect(page.getByRole("region", { name: "Progress" })).toContainText("No worker is alive");
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("alert")).toContainText("This advice was cancelled");
});

const FAST_IPV6 = { implementations: ["fast"], payloads: ["ipv6"] };
const AGREEMENTS: { name: string; matrix: Matrix; budget?: number; best: string }[] = [
  {
    name: "a union that was never run",
    matrix: { ...FAST_IPV6, algorithms: ["ml-kem-768"], extension_sets: ["zbkb", "xkyber"] },
    best: "XKyber+Zbkb",
  },
  {
    name: "a part of one set with another",
    matrix: {
      ...FAST_IPV6,
      algorithms: ["aes-128-ccm", "sha-256", "sha3-256"],
      extension_sets: ["zkne+zknh", "zbkb"],
    },
    budget: 1400,
    best: "Zbkb+Zkne",
  },
];

for (const { name, matrix, budget, best } of AGREEMENTS) {
  test(`the comparison's tab comes to the advice: ${name}`, async ({ page, compare, request }) => {
    const { id, runs } = await compare(matrix);
    await page.goto(`/c/${id}?chart=area&budget=${budget ?? ""}`);
    await expect(verdict(page)).toContainText("may do better");
    await expect(verdict(page)).not.toContainText("build");
    await page.getByRole("button", { name: /^Measure (it|them)$/ }).click();
    await expect(verdict(page)).toContainText(`build ${best} for`);

    await page.getByRole("link", { name: "Get full advice" }).click();
    await expect(page.getByLabel("Style of item 1")).toHaveValue("fast");
    const link = new URLSearchParams(new URL(page.url()).hash.slice(1));
    const extensions = [...new Set(runs.flatMap(({ spec }) => spec.extensions))];
    const question = { ...(JSON.parse(link.get("request")!) as AdviceRequest), extensions };
    const chip = (await advise(request, question)).best!;
    expect(chip.name).toBe(best);
    await page.goBack();
    await expect(verdict(page)).toContainText(`${times(chip.speedup)} faster`);
    await expect(verdict(page)).toContainText(`${number(chip.added_ge)} GE`);
  });
}

test("the tab takes one platform at a time, and a workload once", async ({ page, compare }) => {
  const { id, runs } = await compare({
    ...{ algorithms: ["sha-256"], extension_sets: ["zknh"] },
    ...{ implementations: ["compact", "fast"], memory_systems: ["ideal", "flash"] },
  });
  const speedup = (memory?: string) => {
    const fewest = (units: number) =>
      Math.min(
        ...runs
          .filter(({ spec }) => spec.memory_system === memory && spec.extensions.length === units)
          .map(({ result }) => result!.cycles),
      );
    return `${times(fewest(0) / fewest(1))} faster`;
  };
  await page.goto(`/c/${id}?chart=area`);
  await expect(verdict(page)).toContainText(speedup());
  await expect(rows(page, "Workloads")).toHaveCount(1);
  await page.getByLabel("Recommend for").selectOption({ index: 1 });
  await page.reload();
  await expect(verdict(page)).toContainText(speedup("flash"));
});
