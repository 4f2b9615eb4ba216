import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

import { checkEdits, editor, openFile, replaceFile, VERSION } from "../editor";
import { download, test } from "../fixtures";

// With no worker, a version is stored and its manifests are read, and nothing is built.
test.use({ baseURL: process.env.WORKERLESS_URL });

test("nothing that is typed is lost to a reload, a check, Back or a deletion", async ({ page }) => {
  const step = editor(page, "chacha_step.h");
  const append = async (text: string) => {
    await step.press("Control+End");
    await page.keyboard.type(text);
  };
  await page.goto("/play");
  await openFile(page, "chacha_step.h");
  await append("// one");
  await page.reload();
  await expect(step).toContainText("// one");

  // It goes on while the version is on its way.
  await page.route(
    "**/check",
    async (route) => {
      await page.keyboard.type(" two");
      await route.continue();
    },
    { times: 1 },
  );
  await step.press("Control+End");
  const first = await checkEdits(page);
  await expect(step).toContainText("// one two");
  await expect(page.getByText("You have edited since")).toBeVisible();
  const second = await checkEdits(page);
  await expect(page.getByText("You have edited since")).toBeHidden();
  await append(" three");
  await page.goBack();
  await expect(page).toHaveURL(first);
  await expect(step).toContainText(/\/\/ one$/);
  await page.goForward();
  await expect(page).toHaveURL(second);
  await expect(step).toContainText("// one two three");

  await page.getByRole("button", { name: "Delete this file" }).click();
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(step).toContainText("// one two three");
  await page.getByRole("button", { name: "Rename this file" }).click();
  await page.getByLabel("Path").fill("MODEL.py");
  await page.keyboard.press("Enter");
  await expect(page.getByText("model.py is there already.")).toBeVisible();
  await page.getByLabel("Path").fill("steps\\mine.h");
  await page.keyboard.press("Enter");
  await expect(editor(page, "steps/mine.h")).toContainText("// one two three");

  await replaceFile(page, "algorithm.toml", '[[parts.chacha-rounds]]\nstyels = ["compact"]\n');
  await checkEdits(page);
  await openFile(page, "model.py");
  await page.getByRole("button", { name: "algorithm.toml:2" }).click();
  await expect(page.locator(".cm-lintRange-error").first()).toContainText("styels");
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

test("a copy of a built-in comes back from a zip file, and a folder from Windows is read", async ({
  page,
}) => {
  const startFrom = () => page.getByRole("button", { name: "Start from…" }).click();
  await page.goto("/play");
  await startFrom();
  await page.getByLabel("Search").fill("xascon linear");
  await page.getByRole("link", { name: /^XAscon/ }).click();
  await editor(page, "my_ise_xascon.sv").click();
  const link = new URL(await checkEdits(page)).pathname;
  await page.getByRole("button", { name: "Take it further" }).click();
  const buffer = await download(page, page.getByRole("menuitem", { name: /^Download/ }));

  const folder = join(process.env.E2E_DATA!, "My plug-in");
  mkdirSync(folder, { recursive: true });
  const manifest = 'id = "xwin"\r\n[instructions.mix]\r\nresult = "~rs1"\r\n';
  const encoding = 'encoding = "0000000 00000 sssss 000 ddddd 1111011"\r\n';
  writeFileSync(join(folder, "Extension.toml"), `\ufeff${manifest}${encoding}`, "utf16le");
  writeFileSync(join(folder, "wave.fst"), "");
  await startFrom();
  await page.getByLabel("Folder", { exact: true }).setInputFiles(folder);
  await expect(editor(page, "extension.toml")).toContainText('result = "~rs1"');
  await expect(page.getByText("Left out as not a source file: 'wave.fst'.")).toBeVisible();
  await expect(page.getByText("Nothing to measure", { exact: true })).toBeVisible();

  const zip = { name: "a.zip", mimeType: "application/zip" };
  await startFrom();
  await page.getByLabel("Zip file").setInputFiles({ ...zip, buffer: buffer.subarray(0, 200) });
  await expect(page.getByRole("dialog")).toContainText("is a damaged one");
  await page.getByLabel("Zip file").setInputFiles({ ...zip, buffer });
  await expect(page).toHaveURL(({ pathname }) => pathname === link && VERSION.test(pathname));

  await page.getByRole("tab", { name: "Your binary" }).click();
  await expect(page.getByRole("note")).toContainText("unverified");
  await page.locator('input[type="file"]').setInputFiles({ ...zip, buffer });
  await expect(page.getByText("It is not an ELF file.")).toBeVisible();

  await page.goto(`${process.env.SHARED_URL}/play`);
  await expect(page.getByRole("alert")).toContainText("ISEBENCH_ALLOW_SOURCES=true");
  await expect(page.getByRole("button", { name: "Check and measure" })).toBeDisabled();
});
