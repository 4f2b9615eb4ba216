import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";

import { expect, type Page } from "@playwright/test";

import { checkEdits, editor, replaceFile } from "./editor";
import { chart, rows, test } from "./fixtures";

const PAGE = readFileSync("../docs/tutorial.md", "utf8");
const BLOCKS = [...PAGE.matchAll(/^```sh\n(.*?)^```/gms)].map((found) => found[1]!);
const FILES = Object.fromEntries(
  [...PAGE.matchAll(/^`(\S+)`:\n\n```\w+\n(.*?)^```/gms)].map((found) => [found[1]!, found[2]!]),
);

async function expectOnTheFront(page: Page) {
  await page.getByRole("tab", { name: "Trade-offs" }).click();
  await page.getByLabel("Horizontal axis").selectOption("area");
  const front = chart(page, "Cycles against added area").locator(".textpoint");
  await expect(front.filter({ hasText: /\w/ })).toHaveText(["Software", "XChaCha"]);
}

test("in the browser, the tutorial leads from nothing to a Pareto plot", async ({ page }) => {
  test.setTimeout(300_000);
  // The exact area takes a minute, and gates.spec.ts waits for one.
  const syntheses: unknown[] = [];
  await page.route("**/api/v1/area", (route) => {
    syntheses.push(route.request().postDataJSON());
    return route.fulfill({ status: 202, json: null });
  });
  await page.goto("/");
  await page.getByRole("link", { name: "Playground", exact: true }).click();
  await page.getByRole("button", { name: "Check and measure" }).click();
  const table = rows(page, "Beside software and rivals");
  const cycles = (name: string) => table.filter({ hasText: name }).getByRole("cell").nth(1);
  await expect(cycles("Zbkb")).toHaveText(/^[\d,]+$/);
  await expect(cycles("yours")).toHaveText(await cycles("Zbkb").innerText());

  for (const [path, text] of Object.entries(FILES)) await replaceFile(page, path, text);
  const link = await checkEdits(page);
  await expect(page.getByText(/^All \d+ checks passed/)).toBeVisible({ timeout: 120_000 });
  // One instruction fewer in each of the 320 lines of a block, for two blocks.
  await expect(page.getByRole("group", { name: "Cycles" })).toContainText(/6[45]\d fewer than/);
  await expect(page.getByRole("group", { name: "Timing check" })).toContainText("No leak seen");
  await expect(table.first()).toContainText(/XChaCha.*≈ \d+/);
  await expect(page.locator(".listing mark").first()).toHaveText("chacha.xr");
  const sources = /[0-9a-f]{64}/.exec(link)![0];
  await expect
    .poll(() => syntheses)
    .toContainEqual({ sources, core: "ibex", extensions: ["xmine"] });

  await replaceFile(page, "extension.toml", FILES["extension.toml"]!.replace("12", "13"));
  await checkEdits(page);
  await expect(page.getByRole("list", { name: "Problems" })).toContainText(
    /extension\.toml:8 For rs1 = .* imm = 1, the unit gives/,
  );
  await expect(page.locator(".cm-lintRange-error").first()).toContainText("imm");
  await page.goBack();
  await expect(editor(page, "chacha_step.h").or(editor(page, "extension.toml"))).not.toContainText(
    "13",
  );

  await page.getByRole("button", { name: "Take it further" }).click();
  await page.getByRole("menuitem", { name: "Chart it against its rivals" }).click();
  await expect(page.getByRole("note")).toContainText(`version ${sources.slice(0, 8)}`);
  await expectOnTheFront(page);
  await page.getByRole("link", { name: "Edit" }).click();
  await expect(page.getByRole("checkbox", { name: "XChaCha" })).toBeChecked();
});

test("in a shell, the tutorial leads to the same plot", async ({ page }) => {
  test.setTimeout(300_000);
  const home = join(process.env.E2E_DATA!, "newcomer");
  await mkdir(home);
  // In place of the launcher, which has done its installing.
  const launcher = `#!/bin/sh\nexec '${resolve("../.venv/bin/python")}' -P -m isebench_worker "$@"\n`;
  writeFileSync(join(home, "isebench"), launcher, { mode: 0o755 });
  const env = {
    ...process.env,
    HOME: home,
    XDG_CACHE_HOME: process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"),
    ISEBENCH_DATA_DIR: join(home, "data"),
    ISEBENCH_DATABASE_URL: "",
    ISEBENCH_PLUGINS: "",
    ISEBENCH_TOKEN: "",
  };
  const shell = async (script: string) => {
    const { stdout, stderr } = await promisify(execFile)("bash", ["-ec", script], {
      cwd: home,
      env,
    });
    return stdout + stderr;
  };

  const [start, measure, up, compare] = BLOCKS as [string, string, string, string];
  await shell(start);
  for (const [path, text] of Object.entries(FILES))
    writeFileSync(join(home, "isebench-plugins/xmine", path), text);
  const written = await shell(measure);
  expect(written).toContain("chacha.xr: latency: 1 cycle");
  expect(written).toContain("Data addresses: equal");

  const server = spawn("bash", ["-c", `exec ${up.trim()} --port=0`], { cwd: home, env });
  try {
    const url = /http\S+/.exec(String(await once(server.stdout, "data")))![0];
    const link = async () =>
      /http\S+\/c\/\w+/.exec(await shell(compare.replace("localhost:8000", url)))![0];

    await page.goto(await link());
    await expectOnTheFront(page);
    const own = rows(page, "Results").filter({ hasText: "XChaCha" });
    await expect(own).toContainText(/Estimate.*Synthesize.*\(uncalibrated\)/);
    const before = await own.getByRole("cell").nth(4).innerText();

    // An edit needs no restart, and no stored run stands in for the new one.
    await shell(
      "sed -i 's/(a += b,/(a += b, a = chacha_xr(chacha_xr(a, 0, 0), 0, 0),/' ~/isebench-plugins/xmine/chacha_step.h",
    );
    await page.goto(await link());
    await expect(own).toContainText("Verified");
    await expect(own.getByRole("cell").nth(4)).not.toHaveText(before);

    await shell("sed -i 's/^summary =/sumary =/' ~/isebench-plugins/xmine/extension.toml");
    await page.goto(`${url}/catalog`);
    await expect(page.getByRole("alert")).toContainText("xmine/extension.toml:3: sumary");
    await expect(page.getByRole("link", { name: "ChaCha20", exact: true })).toBeVisible();
  } finally {
    server.kill("SIGINT");
    await once(server, "exit");
  }
});
