import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

import { expect } from "@playwright/test";

import type { Run } from "../../src/api/types";
import { download, finding, grouped, pick, rows, test } from "../fixtures";

const PROGRAM = `
.globl main, work
main: mv s0, ra
      call work
      li a0, '<'
      call putchar
1:    j 1b
work: li a0, 3000
2:    addi a0, a0, -1
      bnez a0, 2b
      ret
`;

function linked(folder: (name: string) => string) {
  writeFileSync(folder("main.S"), PROGRAM);
  const startup = ["-T", "../firmware/startup/link.ld", "../firmware/startup/start.S"];
  const flags = ["-march=rv32imc", "-mabi=ilp32", "-nostdlib", "-o", folder("a.elf")];
  execFileSync("riscv64-unknown-elf-gcc", [...flags, ...startup, folder("main.S")]);
  return readFileSync(folder("a.elf"));
}

test("a binary is unverified wherever it shows, and a baseline only if picked", async ({
  page,
  request,
}, info) => {
  const data = linked((name) => info.outputPath(name));
  const { id: binary } = (await (await request.post("/api/v1/binaries", { data })).json()) as Run;
  const reply = await request.post("/api/v1/runs?wait=60", { data: { binary, function: "work" } });
  const run = (await reply.json()) as Run;
  const name = `work of unverified binary ${binary.slice(0, 8)}`;

  await page.goto(`/runs/${run.id}`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
  await expect(page.getByRole("alert")).toContainText(/Unverified: .* stopped for good at main/);
  await expect(page.getByText("Verified", { exact: true })).toHaveCount(0);
  await page.getByRole("tab", { name: "Console" }).click();
  await expect(page.getByRole("region", { name: "Console" }).locator("pre")).toHaveText("<");

  await page.getByRole("button", { name: "Compare" }).click();
  const dialog = page.getByRole("dialog");
  await pick(dialog, "Flash");
  await dialog.getByLabel("Algorithm").selectOption("sha-256");
  await dialog.getByLabel("Its ISE set").fill("zknh");
  await dialog.getByRole("button", { name: "Compare" }).click();
  await expect(rows(page, "Results").filter({ hasText: "Unverified" })).toHaveCount(2);
  await expect(rows(page, "Results")).toHaveCount(6);
  await expect(rows(page, "Split of the gain")).toHaveCount(0);

  await page.getByLabel("One run as the baseline").selectOption(run.id);
  await expect(finding(page)).toContainText(`than ${name}`);
  await expect(rows(page, "Split of the gain")).toContainText([grouped(run.result!.cycles)]);
  await page.getByRole("button", { name: "Export" }).click();
  const table = await download(page, page.getByRole("menuitem", { name: "Markdown" }));
  expect(table.toString()).toMatch(/From extension[^]*Nothing checked what an unverified binary/);
});

test("a library becomes the baseline with one click", async ({ page, request, compare }) => {
  const start = await request.get("/api/v1/playground/starts/template/library");
  const { files } = (await start.json()) as { files: unknown };
  const stored = await request.post("/api/v1/sources", { data: { files } });
  const { id, runs } = await compare({
    sources: ((await stored.json()) as { id: string }).id,
    algorithms: ["sha-256"],
    implementations: ["mine", "fast"],
    extension_sets: [["zknh"]],
  });
  await page.goto(`/c/${id}`);
  await page.getByRole("button", { name: "Compare with mine" }).click();
  const cycles = runs.map(({ result }) => grouped(result!.cycles));
  await expect(rows(page, "Split of the gain")).toHaveText([new RegExp(cycles.join(".*×"))]);
});
