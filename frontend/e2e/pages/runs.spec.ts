import { expect } from "@playwright/test";

import { download, finding, grouped, PAIR, rows, test } from "../fixtures";

test("a run shows where its cycles went, and how it was obtained", async ({ page, compare }) => {
  const { runs } = await compare({ algorithms: ["ascon-128"], extension_sets: ["xascon"] });
  const { id, result } = runs[1]!;
  await page.goto(`/runs/${id}`);
  await expect(page.getByRole("group", { name: "Cycles" })).toContainText(grouped(result!.cycles));

  const dearest = result!.profile.toSorted((a, b) => b.self_cycles - a.self_cycles)[0]!;
  await page
    .getByRole("group", { name: "Flame graph" })
    .getByText(dearest.function)
    .first()
    .click();
  await expect(page.locator("mark").first()).toHaveText(/^asconsigma/);
  await page.getByRole("tab", { name: "Counters" }).click();
  await expect(rows(page, "Instruction counts").first()).toContainText(
    grouped(result!.counters.asconsigma0l),
  );
  await expect(rows(page, "Symbols")).toHaveCount(result!.symbols.length);
  await page.getByRole("tab", { name: "Source" }).click();
  await page.getByLabel("File", { exact: true }).selectOption("rtl/extensions/xascon/xascon.h");
  await expect(page.locator("pre")).toContainText(".insn r 0x2b");
  await page.getByRole("tab", { name: "Verification" }).click();
  await expect(page.getByText(result!.provenance.verified_against)).toBeVisible();

  await page.getByRole("button", { name: "Download" }).click();
  const elf = await download(page, page.getByRole("menuitem", { name: "firmware.elf" }));
  expect(elf.toString("latin1", 1, 4)).toBe("ELF");
});

test("two runs are set side by side, function by function", async ({ page, compare }) => {
  const { runs } = await compare(PAIR);
  await page.goto(`/runs/${runs[1]!.id}`);
  await page.getByRole("button", { name: "Beside software" }).click();
  const first = rows(page, "Functions").first();
  for (const { result } of runs) {
    const own = result!.profile.find((node) => node.function === "aes_encrypt")!.self_cycles;
    await expect(first).toContainText(grouped(own));
  }
  await expect(page.getByRole("table", { name: "Instructions in B" })).toContainText("aes32esmi");
  await expect(page.getByRole("table", { name: "Instructions in A" })).not.toContainText(
    "aes32esmi",
  );
});

test("stored runs are filtered, sorted, paged and ticked into a comparison", async ({
  page,
  compare,
}) => {
  const payloads = Array.from({ length: 30 }, (_, i) => 16 * (30 - i));
  await compare({ algorithms: ["aes-192-ctr"], payloads, extension_sets: ["zkne"] });
  await page.goto("/explore");
  await page.getByLabel("Algorithm").selectOption("aes-192-ctr");
  await page.getByLabel("Extension").selectOption("zkne");
  await page.getByRole("button", { name: "Cycles" }).click();
  const stored = rows(page, "Stored runs");
  await expect(stored.first()).toContainText(/CTR16 bytes.*Zkne/);
  await stored.first().getByRole("checkbox").check();
  await page.getByRole("button", { name: "Next" }).click();
  await expect(stored).toHaveCount(5);
  await stored.last().getByRole("checkbox").check();
  await page.getByRole("button", { name: "Compare 2 runs" }).click();
  await expect(finding(page)).toContainText("Zkne");
  await expect(rows(page, "Results")).toHaveCount(4);
});

test("the catalog explains an extension, and leads to the builder", async ({ page }) => {
  await page.goto("/catalog?tab=extensions");
  const zkne = page.getByRole("region", { name: "Zkne" });
  await expect(zkne.getByRole("row", { name: "aes32esmi" })).toContainText(
    "imm10011rs2rs1000rd0110011",
  );
  await expect(zkne).toContainText("RISC-V Cryptography Extensions");
  await page.getByRole("tab", { name: "Algorithms" }).click();
  await page.getByRole("link", { name: "SHA-512", exact: true }).click();
  await expect(page.getByRole("status")).toContainText("6 runs");
});

test("a wrong link says so", async ({ page }) => {
  for (const [path, text] of [
    [`/c/${"a".repeat(20)}`, "no comparison with that id"],
    ["/runs/abc", "Was a link cut short?"],
    ["/elsewhere", "no page at this address"],
  ] as const) {
    await page.goto(path);
    await expect(page.getByRole("main")).toContainText(text);
  }
});

test("the catalog's search finds an extension, and what it helps", async ({ page }) => {
  await page.goto("/catalog");
  await page.getByRole("searchbox").pressSequentially("zkne");
  await expect(page.getByRole("link", { name: "AES-128-CCM", exact: true })).toBeVisible();
  await expect(page.getByRole("link", { name: "SHA-256", exact: true })).toBeHidden();
  await page.getByRole("tab", { name: "Extensions" }).click();
  await expect(page.getByRole("region", { name: "Zkne", exact: true })).toBeVisible();
  await expect(page.getByRole("region", { name: "Zknh" })).toBeHidden();
});

test("on a phone, a study's figures are in view, each with its method", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 720 });
  await page.goto("/studies/marshall-table-6");
  const first = rows(page, "Published and measured").first();
  await expect(first).toContainText(/Schoolbook, reduction by multiplication.*80/);
  await page.mouse.wheel(0, 200);
  await expect(first.getByRole("cell").last()).toBeInViewport({ ratio: 1 });
});
